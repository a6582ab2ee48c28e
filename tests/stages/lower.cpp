#include "lower.hpp"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Tooling/Tooling.h"
#include "lowering/lowering.hpp"

namespace mn::tool::test {
namespace {

class Action : public clang::ASTFrontendAction {
 public:
  Action(LoweringOptions options, LoweringResult& result, clang::DiagnosticConsumer& diagnostics)
      : options_(options), result_(result), diagnostics_(diagnostics) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    compiler.getDiagnostics().setClient(&diagnostics_, false);
    compiler.getDiagnosticOpts().ShowCarets = false;
    return MakeLoweringConsumer(compiler, options_, result_);
  }

  LoweringOptions options_;
  LoweringResult& result_;
  clang::DiagnosticConsumer& diagnostics_;
};

}  // namespace

Lowered Lower(const std::string& source, bool lineDirectives) {
  LoweringResult result;
  clang::TextDiagnosticBuffer diagnostics;
  clang::tooling::runToolOnCodeWithArgs(
      std::make_unique<Action>(LoweringOptions{lineDirectives, true}, result, diagnostics),
      "#include <movenext/movenext.hpp>\n#line 1\n" + source,
      {"-std=c++17", "-w", "-Xclang", "-fcoroutines", "-DMN_PARSE_ONLY", "-I", RUNTIME_HEADERS,
       "-resource-dir", CLANG_RESOURCES});

  Lowered lowered{result.summaries, "", {}};
  for (const FileEdit& edit : result.edits) lowered.text += edit.text;
  for (auto error = diagnostics.err_begin(); error != diagnostics.err_end(); ++error)
    lowered.errors.push_back(error->second);
  return lowered;
}

}  // namespace mn::tool::test
