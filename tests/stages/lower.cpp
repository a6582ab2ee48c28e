#include "lower.hpp"

#include <doctest/doctest.h>

#include "check/checks.hpp"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "lowering/lowering.hpp"

namespace mn::tool::test {
namespace {

using MakeConsumer = llvm::function_ref<std::unique_ptr<clang::ASTConsumer>(clang::CompilerInstance&)>;

class Action : public clang::ASTFrontendAction {
 public:
  Action(MakeConsumer make, clang::DiagnosticConsumer& diagnostics)
      : make_(make), diagnostics_(diagnostics) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    compiler.getDiagnostics().setClient(&diagnostics_, false);
    compiler.getDiagnosticOpts().ShowCarets = false;
    return make_(compiler);
  }

  MakeConsumer make_;
  clang::DiagnosticConsumer& diagnostics_;
};

std::vector<std::string> ErrorsOfParse(const std::string& source, MakeConsumer make) {
  clang::TextDiagnosticBuffer diagnostics;
  clang::tooling::runToolOnCodeWithArgs(std::make_unique<Action>(make, diagnostics),
                                        "#include <movenext/movenext.hpp>\n#line 1\n" + source,
                                        {"-std=c++17", "-w", "-Xclang", "-fcoroutines", "-DMN_PARSE_ONLY",
                                         "-I", RUNTIME_HEADERS, "-resource-dir", CLANG_RESOURCES});
  std::vector<std::string> errors;
  for (auto error = diagnostics.err_begin(); error != diagnostics.err_end(); ++error)
    errors.push_back(error->second);
  return errors;
}

class Examiner : public clang::ASTConsumer {
 public:
  Examiner(clang::CompilerInstance& compiler, llvm::function_ref<void(const Parsed&)> examine)
      : compiler_(compiler), examine_(examine), tokens_(compiler.getPreprocessor(), [] { return 0U; }) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    tokens_.Finish();
    if (compiler_.getDiagnostics().hasErrorOccurred()) return;
    Diagnostics diagnostics(compiler_.getDiagnostics());
    Parsed parsed{context, compiler_.getSema(), tokens_, diagnostics, {}};
    for (const Coroutine& coroutine : FindInUnit(context, tokens_).coroutines) {
      if (auto generator = CheckSignature(coroutine, parsed.sema, diagnostics))
        parsed.generators.push_back(*generator);
    }
    examine_(parsed);
  }

 private:
  clang::CompilerInstance& compiler_;
  llvm::function_ref<void(const Parsed&)> examine_;
  TokenStream tokens_;
};

}  // namespace

Lowered Lower(const std::string& source, bool lineDirectives) {
  LoweringResult result;
  const std::vector<std::string> errors = ErrorsOfParse(source, [&](clang::CompilerInstance& compiler) {
    return MakeLoweringConsumer(compiler, {lineDirectives, true}, result);
  });
  Lowered lowered{result.summaries, "", errors};
  for (const FileEdit& edit : result.edits) lowered.text += edit.text;
  return lowered;
}

void Examine(const std::string& source, llvm::function_ref<void(const Parsed&)> examine) {
  const std::vector<std::string> errors = ErrorsOfParse(source, [&](clang::CompilerInstance& compiler) {
    return std::make_unique<Examiner>(compiler, examine);
  });
  CHECK_MESSAGE(errors.empty(), llvm::join(errors, "\n"));
}

}  // namespace mn::tool::test
