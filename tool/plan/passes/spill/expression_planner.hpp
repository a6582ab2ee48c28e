// Splits an expression that suspends into steps.
//
// Whatever is evaluated before a suspension is evaluated by a step, into storage, and its tokens are
// rewritten to name that storage. What is left of the expression, its "residue", holds no suspension:
//
//     total = Scale(x) + co_await Ask();
//
//     value = Scale(x);
//     current.AwaitChild(Ask());
//     ...suspend...
//     total = value + current.Result<int>();
#pragma once

#include <functional>

#include "plan/passes/spill/scope_recorder.hpp"
#include "plan/passes/spill/temporaries.hpp"

namespace mn::tool {

class ExpressionPlanner {
 public:
  /// `planStatement` is for the statements inside a statement-expression.
  ExpressionPlanner(Planning& planning, ScopeRecorder& scopes,
                    std::function<void(const clang::Stmt&)> planStatement);

  TemporaryRules& Rules() { return rules_; }

  /// Leaves a residue in place of `expression`. `keep` says that its temporaries must outlive the statement
  /// that evaluates that residue.
  void Split(const clang::Expr& expression, bool keep, Steps& steps);
  /// Evaluates all of an expression whose value is not used. `isCast` says that the user cast it to void.
  void Discard(const clang::Expr& expression, bool keep, Steps& steps, bool isCast = false);
  /// Runs the statements of `expression`, and leaves its value as the residue.
  void SplitStatementExpression(const clang::StmtExpr& expression, Steps& steps);
  /// Splits a variable's initialiser. The temporaries that it extends are guarded by `owner`.
  void SplitInitialiser(const clang::Expr& init, std::optional<GateId> owner, Steps& steps);
  /// The same, where all of its temporaries are extended.
  void SplitKeepingAll(const clang::Expr& init, GateId owner, Steps& steps);

  /// Says that no more of the full-expression follows `expression`.
  void NoteWhole(const clang::Expr& expression);

  /// Builds an object that lives as long as `owner` from `source`. `init`, if any, is how Clang converts it.
  EntityId HoldExtended(GateId owner, clang::QualType type, const Code& source, const clang::Expr* init,
                        TokenIndex position, Steps& steps);
  /// The same, for an object whose type only an instantiation can work out from `type`.
  EntityId HoldExtendedAs(GateId owner, const Code& type, Construction construction, const Code& source,
                          TokenIndex position, Steps& steps);
  /// Evaluates `whole`, a part of which a reference is bound to, and keeps it as long as `owner`.
  void ExtendOwner(const clang::Expr& whole, GateId owner, Steps& steps);

  /// Evaluates a condition, temporaries and all, and names its value.
  Code EvaluateCondition(const clang::Expr& condition, bool isSwitch, Steps& steps);

  /// An entity for a type alone.
  EntityId TypeOnly(clang::QualType type, TokenIndex position);
  EntityId TypeOfExpression(const clang::Expr& expression, llvm::StringRef label);

 private:
  static constexpr llvm::StringRef kOperandReason = "evaluated before a suspension in the same expression";

  /// How one value gets into storage.
  struct Holding {
    llvm::StringRef label;
    llvm::StringRef reason;
    clang::QualType type;
    TypeRule rule = TypeRule::Exact;
    Construction construction = Construction::Return;
    Code source;
    TokenIndex position = 0;
    /// The type, where it is not that of `source`.
    Code givenType;
  };

  // In holding.cpp.
  EntityId Hold(Holding holding, Steps& steps, std::optional<GateId> owner = std::nullopt);
  Holding ObjectFrom(const clang::Expr* init, clang::QualType type, const Code& source, TokenIndex position);
  EntityId HoldFlag(const Code& value, TokenIndex position, Steps& steps);
  EntityId AddScalar(llvm::StringRef label, clang::QualType type, TokenIndex position);
  /// What is still to be evaluated of `operand`.
  Code ResidueOf(const clang::Expr& operand) const;
  void Settle(const clang::Expr& expression, const Code& code);

  void KeepTemporary(const clang::Expr& operand, const TemporaryRules::Temporary& temporary, Steps& steps,
                     llvm::StringRef label = "temp");
  /// Evaluates the residue of `operand` now, unless that would give the same later.
  void Spill(const clang::Expr& operand, const clang::Expr& parent, Steps& steps);
  void SpillValue(const clang::Expr& operand, const clang::Expr& parent, Steps& steps);
  void SpillAddress(const clang::Expr& operand, llvm::StringRef label, Steps& steps,
                    TypeRule rule = TypeRule::Exact);
  /// Makes the copies that `lambda` captures ahead of its init-capture of `init`.
  void SpillCaptures(const clang::Expr& init, const clang::LambdaExpr& lambda, Steps& steps);
  void SpillList(const clang::Expr& list, const clang::Expr& parent, Steps& steps);
  bool IsSettled(const clang::Expr& expression) const;

  // In template_operands.cpp.
  void SpillInTemplate(const clang::Expr& operand, const clang::Expr& parent, Steps& steps);
  void SpillArrow(const clang::Expr& object, Steps& steps);
  /// Builds the `target` that `operand` initialises, or what the reference `target` is bound to.
  void SpillConverted(const clang::Expr& operand, clang::QualType target, Steps& steps);
  void KeepArrayBehind(const clang::InitListExpr& list, const TemporaryRules::Temporary& array, Steps& steps);

  void SplitOperand(const clang::Expr& operand, const clang::Expr& parent, bool keep, Steps& steps);
  void SplitOperands(const clang::Expr& expression, bool keep, Steps& steps);
  /// Evaluates all of an operand that comes before one that is split.
  void SplitAndSpill(const clang::Expr& operand, const clang::Expr& parent, Steps& steps);
  /// Evaluates an operand whose value is not used, keeps its temporaries, and leaves nothing of it.
  void DiscardOperand(const clang::Expr& operand, Steps& steps);
  void SplitSequence(const clang::Expr& expression, const Sequence& sequence, bool keep, Steps& steps);
  /// Has each instantiation checked, where `operation` is unresolved, for an overload of its operator.
  void AssumeBuiltIn(const clang::Expr& operation);
  bool SplitsAsBranch(const clang::Expr* branch, const clang::Expr& parent, bool keep);
  void SplitBranches(const clang::Expr& parent, const clang::Expr& condition, const clang::Expr* ifTrue,
                     const clang::Expr* ifFalse, bool keep, Steps& steps);
  void SplitNew(const clang::CXXNewExpr& creation, bool keep, Steps& steps);
  void SplitList(const clang::CXXStdInitializerListExpr& list, bool keep, Steps& steps);
  void SplitDefaultArguments(const clang::Expr& call, llvm::ArrayRef<const clang::Expr*> defaults,
                             Steps& steps);
  /// Opens a gate for the guards of temporaries that are built in a nested block, unless one is open.
  GateId Reserve(Steps& steps);

  // In suspensions.cpp.
  void PlanSuspension(const clang::Expr& suspension, Steps& steps);
  void PlanYield(const clang::Expr& suspension, Steps& steps);
  void PlanElements(const clang::Expr& suspension, const clang::Expr& operand, Steps& steps);
  void PlanWait(const clang::Expr& suspension, Steps& steps);
  bool NeedsNoGuard(const clang::Expr& suspension, const clang::Expr& wait) const;
  void PlanUnguardedWait(const clang::Expr& suspension, const clang::Expr& wait, Steps& steps);
  Code ResultOfChild(const clang::Expr& child);
  /// `condition` as the head of a step can use it: inside an expansion, by way of a flag.
  Code Test(const Code& condition, TokenIndex position, Steps& steps);

  // In expansions.cpp.
  void SplitFold(const clang::CXXFoldExpr& fold, Steps& steps);
  void FoldInSteps(const clang::CXXFoldExpr& fold, Steps& steps);
  void HoldEach(const clang::Expr& pattern, Steps& steps);
  /// Runs the steps that `planElement` makes once for each element, while `proceed`, if any, holds.
  /// `foldedBy` gives the types of a fold's operator and first operand, if its results need room too.
  void Expand(const clang::Expr& pattern, const Code& proceed, Steps& steps,
              llvm::function_ref<void(Steps&)> planElement, const Code& foldedBy = Code());

  Planning& planning_;
  Plan& plan_;
  ScopeRecorder& scopes_;
  std::function<void(const clang::Stmt&)> planStatement_;
  TemporaryRules rules_;

  /// The residues that only name storage, by first token, with their last.
  llvm::DenseSet<std::pair<TokenIndex, TokenIndex>> settled_;
  llvm::DenseSet<const clang::Expr*> settledArrows_;
  std::optional<GateId> reserved_;
  std::optional<GateId> extendedOwner_;
  /// A temporary after which nothing is left to run, so that those inside it need not be kept.
  const clang::MaterializeTemporaryExpr* wholeInitialiser_ = nullptr;
  /// A suspension after which nothing can throw, or be built, before its result is taken.
  const clang::Expr* lastOfExpression_ = nullptr;
  /// The storage of the expansion being planned.
  std::optional<EntityId> expansion_;
};

}  // namespace mn::tool
