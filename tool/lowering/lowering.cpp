#include "lowering/lowering.hpp"

#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "check/checks.hpp"
#include "check/held_assertions.hpp"
#include "check_plan/copyable.hpp"
#include "check_plan/instance.hpp"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "emit/file_edits.hpp"
#include "plan/planner.hpp"
#include "plan/summarise.hpp"
#include "verify/verify.hpp"

namespace mn::tool {
using namespace clang;

namespace {

unsigned PresentPacking(const CompilerInstance& compiler) {
  if (!compiler.hasSema()) return 0;
  const Sema::AlignPackInfo& state = compiler.getSema().AlignPackStack.CurrentValue;
  return state.IsPackSet() ? state.getPackNumber() : 0;
}

void CheckLifetimes(const Findings& findings, Diagnostics& diagnostics) {
  BorrowAnalysis borrows;
  CheckDangling(findings, borrows, diagnostics);
  CheckOwners(findings, borrows, diagnostics);
  CheckSelfDeletion(findings, borrows, diagnostics);
}

class CheckingConsumer : public ASTConsumer {
 public:
  explicit CheckingConsumer(CompilerInstance& compiler)
      : engine_(compiler.getDiagnostics()),
        parseErrors_(engine_),
        tokens_(compiler.getPreprocessor(), [] { return 0U; }) {
    engine_.setSuppressAllDiagnostics(true);
  }

  void HandleTranslationUnit(ASTContext& context) override {
    tokens_.Finish();
    if (parseErrors_.hasErrorOccurred()) return;
    engine_.setSuppressAllDiagnostics(false);
    const Findings findings = FindInUnit(context, tokens_);
    Diagnostics diagnostics(engine_);
    CheckMachines(findings, tokens_, diagnostics);
    CheckLifetimes(findings, diagnostics);
  }

 private:
  DiagnosticsEngine& engine_;
  DiagnosticErrorTrap parseErrors_;
  TokenStream tokens_;
};

class LoweringConsumer : public ASTConsumer {
 public:
  LoweringConsumer(CompilerInstance& compiler, const LoweringOptions& options, LoweringResult& result)
      : compiler_(compiler),
        options_(options),
        result_(result),
        tokens_(compiler.getPreprocessor(), [&compiler] { return PresentPacking(compiler); }),
        diagnostics_(compiler.getDiagnostics()),
        assertions_(compiler) {}

  void HandleTranslationUnit(ASTContext& context) override {
    tokens_.Finish();
    assertions_.ReportRuntimes();
    if (compiler_.getDiagnostics().hasFatalErrorOccurred()) return;
    const Findings findings = FindInUnit(context, tokens_);
    const auto isMachine = [](const Coroutine& each) {
      return GeneratorKindOf(each.function->getReturnType()) == GeneratorKind::Machine;
    };
    if (HasErrors() || llvm::none_of(findings.coroutines, isMachine)) assertions_.Release();
    result_.needsAnotherPass = assertions_.HoldsUsers();
    CheckMachines(findings, tokens_, diagnostics_);
    CheckMarks(findings, diagnostics_);
    if (options_.isFirstPass) {
      CheckLifetimes(findings, diagnostics_);
      CheckSaveables(findings, tokens_, diagnostics_);
    }

    std::vector<Generator> generators;
    for (const Coroutine& coroutine : findings.coroutines) {
      std::optional<Generator> generator = CheckSignature(coroutine, compiler_.getSema(), diagnostics_);
      if (!generator) continue;
      if (coroutine.lambda == nullptr && !coroutine.function->isTemplated())
        generator->saveable = coroutine.saveable;
      generators.push_back(*generator);
    }
    for (std::size_t i = 0; i < generators.size(); i++) {
      const bool holdsAnother =
          i + 1 < generators.size() && generators[i].tokens.Contains(generators[i + 1].tokens);
      holdsAnother ? Postpone(generators[i]) : Lower(generators[i]);
    }
    if (options_.requiresCopyable) RequireCopyable(changes_.plans, diagnostics_);
    if (HasErrors()) return;

    for (const Plan& plan : changes_.plans) result_.unitFacts.Add(plan.copying);
    if (options_.isFirstPass)
      result_.unitFacts.SetOutlines(PlanOutlines(findings.namedTypes, changes_.plans, compiler_.getSema()));
    for (const Mark& mark : tokens_.Marks())
      (postponedHeads_.contains(mark.next) ? changes_.keptMarks : changes_.erasedMarks).push_back(mark);
    result_.edits = EmitEdits(changes_, tokens_, options_.lineDirectives);
  }

 private:
  bool HasErrors() const { return compiler_.getDiagnosticClient().getNumErrors() > 0; }

  void Postpone(const Generator& generator) {
    result_.needsAnotherPass = true;
    const TokenIndex body = tokens_.RangeOfStatement(*CoroutineBodyOf(*generator.function)).first;
    for (TokenIndex token = generator.tokens.first; token <= body; token++) postponedHeads_.insert(token);
  }

  void Lower(const Generator& generator) {
    const auto isInside = [&](SourceLocation error) {
      const SourceManager& sources = tokens_.Sources();
      const CharSourceRange range = sources.getExpansionRange(generator.function->getSourceRange());
      return error.isValid() &&
             sources.isPointWithin(sources.getExpansionLoc(error), range.getBegin(), range.getEnd());
    };
    if (llvm::any_of(assertions_.OtherErrors(), isInside)) return;
    const unsigned errors = diagnostics_.ErrorCount();
    const auto isClean = [&] { return diagnostics_.ErrorCount() == errors; };
    tokens_.TakeMiss();
    const BodyIndex index = IndexBody(tokens_, *generator.function);
    if (index.hasErrors && HasErrors()) return;
    CheckBody(index, tokens_, diagnostics_);
    if (index.tooDeep.isValid()) return;
    CheckOrder(index, diagnostics_);
    CheckInitialisers(index, tokens_, diagnostics_);
    if (!isClean()) return;

    Plan plan = PlanGenerator(generator, index, tokens_, escapes_, compiler_.getSema(), diagnostics_,
                              {options_.lineDirectives, options_.summarise || options_.requiresCopyable});
    if (isClean() && tokens_.TakeMiss()) {
      diagnostics_.Error(generator.function->getLocation(),
                         "this generator uses syntax that movenext cannot follow");
    }
    if (isClean()) CheckUnwrittenWork(plan, index, tokens_, diagnostics_);
    for (const FunctionDecl* instantiation : generator.instantiations) {
      if (isClean())
        CheckInstantiation(plan, index, *instantiation, tokens_, escapes_, compiler_.getSema(), diagnostics_);
    }
    if (!isClean()) return;
    for (const Flaw& flaw : VerifyPlan(plan, index, escapes_.OfGenerator(*generator.function), tokens_)) {
      diagnostics_.Error(tokens_[flaw.token].location,
                         "internal error: movenext would lower this generator wrongly: %0; please report it")
          << flaw.text;
    }
    if (!isClean()) return;

    if (options_.summarise) result_.summaries.push_back(Summarise(plan, generator, tokens_));
    if (generator.kind == GeneratorKind::Machine) {
      for (const FunctionDecl* declaration : generator.function->redecls()) {
        // A specialisation's first declaration is its template's.
        const TokenRange result = tokens_.RangeOf(WrittenResultOf(*declaration).getSourceRange());
        if (machineResults_.insert(result.first).second) changes_.machineResults.push_back(result);
      }
    }
    changes_.plans.push_back(std::move(plan));
  }

  CompilerInstance& compiler_;
  LoweringOptions options_;
  LoweringResult& result_;
  TokenStream tokens_;
  Diagnostics diagnostics_;
  HeldAssertions assertions_;
  EscapeAnalysis escapes_;
  Changes changes_;
  llvm::DenseSet<TokenIndex> machineResults_;
  /// The tokens that a mark which must stay for the next pass can stand before.
  llvm::DenseSet<TokenIndex> postponedHeads_;
};

}  // namespace

std::unique_ptr<ASTConsumer> MakeLoweringConsumer(CompilerInstance& compiler, const LoweringOptions& options,
                                                  LoweringResult& result) {
  return std::make_unique<LoweringConsumer>(compiler, options, result);
}

std::unique_ptr<ASTConsumer> MakeCheckingConsumer(CompilerInstance& compiler) {
  return std::make_unique<CheckingConsumer>(compiler);
}

}  // namespace mn::tool
