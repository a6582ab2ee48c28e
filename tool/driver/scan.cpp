#include "driver/scan.hpp"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "driver/unit_recorder.hpp"

namespace mn::tool {
namespace {

class MarkWatcher : public clang::PPCallbacks {
 public:
  MarkWatcher(const clang::IdentifierInfo* mark, bool& isSeen) : mark_(mark), isSeen_(isSeen) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    if (name.getIdentifierInfo() == mark_) isSeen_ = true;
  }

 private:
  const clang::IdentifierInfo* mark_;
  bool& isSeen_;
};

/// ".../movenext/" for a mark that the runtime defines; empty for any other.
llvm::StringRef RuntimeFolder(const clang::SourceManager& sources, const clang::MacroInfo& mark) {
  const llvm::StringRef header = sources.getFilename(mark.getDefinitionLoc());
  const llvm::StringRef folder = "movenext/";
  const std::size_t start = header.rfind(folder);
  return start == llvm::StringRef::npos ? "" : header.take_front(start + folder.size());
}

class ScanAction : public clang::PreprocessorFrontendAction {
 public:
  ScanAction(UnitRecorder& recorder, bool& mayHoldGenerator, bool& usesGenerators)
      : recorder_(recorder), mayHoldGenerator_(mayHoldGenerator), usesGenerators_(usesGenerators) {}

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    const clang::SourceManager& sources = preprocessor.getSourceManager();
    const clang::IdentifierInfo* mark = preprocessor.getIdentifierInfo("MN_GENERATOR");
    recorder_.Watch(preprocessor);
    preprocessor.addPPCallbacks(std::make_unique<MarkWatcher>(mark, mayHoldGenerator_));
    preprocessor.IgnorePragmas();
    preprocessor.EnterMainSourceFile();

    const clang::IdentifierInfo* start = preprocessor.getIdentifierInfo("StartCoroutine");
    const clang::IdentifierInfo* machine = preprocessor.getIdentifierInfo("Machine");
    const clang::IdentifierInfo* names = preprocessor.getIdentifierInfo("Names");
    const auto spells = [](const clang::Token& word, const clang::IdentifierInfo* name) {
      return word.is(clang::tok::identifier) && word.getIdentifierInfo() == name;
    };
    clang::Token token{};
    while (!mayHoldGenerator_ && token.isNot(clang::tok::eof)) {
      const bool followsMachine = spells(token, machine);
      preprocessor.Lex(token);
      // The user may have forgotten the mark, which only a parse can tell.
      // A unit that names objects for a save must tell of their members.
      const bool needsLowering =
          token.isOneOf(clang::tok::kw_co_yield, clang::tok::kw_co_await, clang::tok::kw_co_return) ||
          (spells(token, names) && preprocessor.isMacroDefined("MN_SAVEABLE"));
      if (!needsLowering && !spells(token, start) && !(followsMachine && token.is(clang::tok::less)))
        continue;
      const clang::MacroInfo* definition = preprocessor.getMacroInfo(mark);
      const clang::SourceLocation location = sources.getExpansionLoc(token.getLocation());
      if (definition == nullptr || sources.isInSystemHeader(location)) continue;
      const llvm::StringRef runtime = RuntimeFolder(sources, *definition);
      if (runtime.empty() || !sources.getFilename(location).starts_with(runtime))
        (needsLowering ? mayHoldGenerator_ : usesGenerators_) = true;
    }
  }

  UnitRecorder& recorder_;
  bool& mayHoldGenerator_;
  bool& usesGenerators_;
};

}  // namespace

Scan ScanForGenerators(const Frontend& frontend) {
  UnitRecorder recorder(frontend.Command().directory);
  bool mayHoldGenerator = false;
  bool usesGenerators = false;
  clang::DiagnosticConsumer errorCounter;
  const bool isClean = frontend.Run(std::make_unique<ScanAction>(recorder, mayHoldGenerator, usesGenerators),
                                    {}, &errorCounter);
  if (mayHoldGenerator) return {ScanVerdict::MayHoldGenerator, {}};
  return {isClean ? ScanVerdict::HoldsNone : ScanVerdict::HasErrors, std::move(recorder).Finish({}),
          usesGenerators};
}

}  // namespace mn::tool
