#include "driver/passes.hpp"

#include <fmt/core.h>

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "driver/body_skipper.hpp"
#include "driver/compiler_guise.hpp"
#include "driver/edits.hpp"
#include "driver/failure.hpp"
#include "driver/gcc_edits.hpp"
#include "driver/library_watch.hpp"
#include "driver/mirror.hpp"
#include "driver/paths.hpp"
#include "driver/unit_recorder.hpp"

namespace mn::tool {
namespace {

/// One fatal error, in place of the hundreds that the runtime's headers would give.
void RequireCxx17(clang::CompilerInstance& compiler) {
  if (compiler.getLangOpts().CPlusPlus17) return;
  const clang::SourceManager& sources = compiler.getSourceManager();
  clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
  diagnostics.Report(sources.getLocForStartOfFile(sources.getMainFileID()),
                     diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal,
                                                 "generators need C++17 or later; pass -std=c++17"));
}

/// What one parse leads to.
struct Round {
  Guise guise = Guise::Clang;
  bool askedForCompiler = false;
  bool isClean = false;
  bool madeProgress = false;
  LoweringResult result{};
  Unit unit{};
};

class LoweringAction : public clang::ASTFrontendAction {
 public:
  LoweringAction(UnitRecorder& recorder, const LoweringOptions& options, Round& round)
      : recorder_(recorder), options_(options), round_(round) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*input*/) override {
    RequireCxx17(compiler);
    recorder_.Watch(compiler.getPreprocessor());
    WatchStandardLibrary(compiler.getPreprocessor());
    WearGuise(compiler.getPreprocessor(), round_.guise, round_.askedForCompiler);
    return SkipLibraryBodies(compiler, MakeLoweringConsumer(compiler, options_, round_.result));
  }

  UnitRecorder& recorder_;
  const LoweringOptions& options_;
  Round& round_;
};

/// What only GCC reads may be beyond Clang, so those errors are not shown. GCC then meets an `#error`.
Round RunRound(const Frontend& frontend, const LoweringOptions& options, const FileOverlay& overlay,
               Guise guise, const UnitFacts& earlier) {
  Round round{guise};
  round.result.unitFacts = earlier;
  UnitRecorder recorder(frontend.Command().directory);
  clang::DiagnosticConsumer silent;
  round.isClean = frontend.Run(std::make_unique<LoweringAction>(recorder, options, round), overlay,
                               guise == Guise::Gcc ? &silent : nullptr);
  if (!round.isClean) round.result = {};
  round.madeProgress = !round.result.edits.empty();
  round.unit = std::move(recorder).Finish(std::move(round.result.edits));
  return round;
}

class CheckingAction : public clang::ASTFrontendAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*input*/) override {
    return SkipLibraryBodies(compiler, MakeCheckingConsumer(compiler));
  }
};

void RefuseForcedGenerators(const Unit& unit, const std::string& precompiled) {
  for (std::size_t index = 0; index < unit.files.size(); index++) {
    const SourceFile& file = unit.files[index];
    const std::vector<TextEdit> edits = MergeInclusions(file);
    if (edits.empty()) continue;
    for (const std::size_t includer : FilesThatReach(unit, {index})) {
      if (!unit.files[includer].isForced || IsSameFile(unit.files[includer].path, precompiled)) continue;
      throw SourceError(file.name, file.text, edits.front().range.begin,
                        fmt::format("a generator cannot be reached through -include or a precompiled header "
                                    "('{}'); #include its header from the source files instead",
                                    unit.files[includer].name));
    }
  }
}

}  // namespace

void ParseAndCheck(const Frontend& frontend) {
  if (!frontend.Run(std::make_unique<CheckingAction>(), {}, nullptr)) throw SourceError();
}

std::vector<GeneratorSummary> ParseAndLower(const Frontend& frontend, LoweringOptions options, Unit& unit,
                                            ForcedGenerators forced) {
  const CompileCommand& command = frontend.Command();
  std::vector<GeneratorSummary> summaries;
  FileOverlay overlay;
  UnitFacts facts;
  for (;; options.isFirstPass = false) {
    Round round = RunRound(frontend, options, overlay, Guise::Clang, facts);
    LoweringResult& result = round.result;
    unit = std::move(round.unit);
    if (!round.isClean) throw SourceError();
    if (result.needsAnotherPass && !round.madeProgress) throw std::logic_error("a pass lowered nothing");
    if (round.askedForCompiler && HasConditionalGenerators(unit))
      MergeGccEdits(unit, RunRound(frontend, options, overlay, Guise::Gcc, {}).unit);

    if (forced == ForcedGenerators::Refuse) RefuseForcedGenerators(unit, command.precompiled);
    const bool areIncludesKnown = ApplyEditsToUnit(unit);
    llvm::append_range(summaries, result.summaries);
    for (SourceFile& file : unit.files) {
      if (file.isLowered) overlay[file.name] = file.text;
      file.isLowered = overlay.count(file.name) != 0;
    }
    facts = std::move(result.unitFacts);
    if (!result.needsAnotherPass && areIncludesKnown) break;
  }
  // Each source that uses a precompiled header tells the facts of both.
  const std::string ending = IsSameFile(command.input, command.precompiled) ? "" : facts.Text();
  unit.files.front().text += ending;
  unit.files.front().isLowered |= !ending.empty();
  return summaries;
}

}  // namespace mn::tool
