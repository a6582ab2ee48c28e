#include "analysis/expressions.hpp"
#include "analysis/timing.hpp"
#include "check/instance.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/temporaries.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class ExpressionCheck {
 public:
  explicit ExpressionCheck(const Instance& instance) : instance_(instance) {}

  void Check(const Expr& expression) {
    pending_.clear();
    root_ = &expression;
    Walk(expression);
  }

 private:
  bool IsCopiedEarly(const Expr& operand) const {
    return copied_.Has(operand) || (copiedIfScalar_.Has(operand) && operand.getType()->isScalarType());
  }

  bool IsReadLate(const Expr& operand) const {
    return referred_.Has(operand) || (copiedIfScalar_.Has(operand) && !operand.getType()->isScalarType());
  }

  /// The operand of a suspension that is copied out at once, and so needs no room.
  const Expr* ConsumedBy(const Expr& suspension) {
    const Expr* operand = OperandOf(suspension);
    if (instance_.plan.kind == GeneratorKind::Routine)
      return IsCopiedWait(operand->getType()) ? AsTemporary(operand) : nullptr;
    const bool yieldsElements = IsElementsOf(*AsWritten(operand));
    if (yieldsElements && !llvm::is_contained(instance_.plan.elementYields,
                                              instance_.tokens.IndexOf(suspension.getBeginLoc()))) {
      instance_.Refuse(operand->getBeginLoc(), "this is an ElementsOf",
                       "write mn::ElementsOf(...) right after co_yield");
    }
    const bool yieldsReferences =
        TypeArgumentsOf(instance_.function.getReturnType()).front()->isReferenceType();
    return yieldsElements || !yieldsReferences ? AsTemporary(operand) : nullptr;
  }

  /// Refuses a copy that C++20 makes before a suspension, but the plan after it.
  void CheckRead(const Expr& expression) {
    const auto* conversion = dyn_cast<ImplicitCastExpr>(&expression);
    const bool readsScalar = conversion != nullptr && conversion->getCastKind() == CK_LValueToRValue;
    const Expr* source = readsScalar                         ? conversion->getSubExpr()
                         : isa<CXXConstructExpr>(expression) ? AsWritten(&expression)
                                                             : nullptr;
    if (source == nullptr || !source->IgnoreImpCasts()->isLValue() || source->getType()->isArrayType())
      return;
    if (!IsReadLate(*source) || instance_.escapes.IsSteady(*source, *root_)) return;
    instance_.Refuse(source->getBeginLoc(), "this operand is copied before a suspension that may change it",
                     "await into a local first");
  }

  /// Refuses a reference that C++20 binds to an object, but the plan to a copy, unless nothing could tell.
  void CheckReferences(const Expr& user) {
    for (const Expr* argument : OperandsOf(user)) {
      if (!argument->isGLValue() || AsTemporary(argument) != nullptr) continue;
      if (!IsCopiedEarly(*argument)) continue;
      if (argument->getType().isConstQualified() && instance_.escapes.IsSteady(*argument, *root_) &&
          !instance_.escapes.variables.contains(NamedBy(argument))) {
        continue;
      }
      instance_.Refuse(argument->getBeginLoc(), "this operand is passed by reference across a suspension",
                       "await into a local first");
    }
  }

  /// Refuses a conversion that C++20 runs before a suspension, but the plan after it.
  void CheckConversion(const Expr& expression) {
    const auto* conversion = dyn_cast<ImplicitCastExpr>(&expression);
    if (conversion == nullptr || conversion->getConversionFunction() == nullptr ||
        AppliesTimelessly(*conversion->getSubExpr()->IgnoreImplicit())) {
      return;
    }
    if (!unconverted_.Has(expression) || instance_.converted.Has(expression)) return;
    instance_.Refuse(expression.getBeginLoc(), "this operand is converted before a suspension",
                     "write the conversion out");
  }

  /// A narrow unsigned bit-field is promoted to `int`, which a copy of it is not.
  void CheckPromotion(const Expr& operand) {
    const Expr* bits = operand.IgnoreParenImpCasts();
    const ASTContext& context = instance_.function.getASTContext();
    const QualType promoted = context.isPromotableBitField(const_cast<Expr*>(bits));
    if (promoted.isNull() || context.isPromotableIntegerType(bits->getType()) ||
        context.hasSameUnqualifiedType(promoted, bits->getType()) || !IsCopiedEarly(*bits)) {
      return;
    }
    instance_.Refuse(bits->getBeginLoc(), "this bit-field is promoted before a suspension",
                     "write the conversion out");
  }

  void CheckOperator(const CXXOperatorCallExpr& call) {
    const std::optional<TokenIndex> token = instance_.tokens.Find(call.getOperatorLoc());
    if (!token || !llvm::is_contained(instance_.plan.builtInOperators, *token)) return;
    instance_.Refuse(call.getOperatorLoc(), "this operator is overloaded",
                     "evaluate its operands into locals first");
  }

  void Walk(const Expr& expression) {
    if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) return WalkDefault(*defaulted);
    for (const Expr* operand : OperandsOf(expression)) {
      if (instance_.held.Has(*operand) && AsTemporary(operand) == nullptr)
        instance_.analysis.FindTemporariesBehind(*operand, instance_.function, pointedInto_);
      Walk(*operand);
    }
    CheckRead(expression);
    CheckConversion(expression);
    if (const auto* builtIn = dyn_cast<BinaryOperator>(&expression)) CheckPromotion(*builtIn->getLHS());
    const bool isCopy = isa<CXXConstructExpr>(expression) && AsWritten(&expression) != &expression;
    if (isa<CallExpr, CXXConstructExpr, InitListExpr>(expression) && !isCopy) CheckReferences(expression);
    if (const auto* call = dyn_cast<CXXOperatorCallExpr>(&expression)) CheckOperator(*call);
    const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression);
    if (temporary != nullptr && !TemporaryRules::IsExtended(expression) &&
        (instance_.escapes.MustKeep(*temporary) || pointedInto_.contains(temporary)) &&
        !instance_.HasRoom(*temporary)) {
      pending_.emplace_back(temporary, temporary->getBeginLoc());
    }
    if (!IsSuspension(&expression)) return;
    const Expr* consumed = ConsumedBy(expression);
    for (const auto& [unplanned, location] : std::exchange(pending_, {})) {
      if (unplanned == consumed) continue;
      instance_.Refuse(location, instance_.Describe(*unplanned) + " made here outlives a suspension",
                       "keep it in a local, or write the conversion out");
    }
  }

  void WalkDefault(const CXXDefaultArgExpr& argument) {
    const TokenIndex call = instance_.tokens.Find(argument.getUsedLocation()).value_or(0);
    if (llvm::any_of(instance_.plan.defaultedCalls, [&](TokenRange range) { return range.Contains(call); }))
      return;
    const std::size_t known = pending_.size();
    Walk(*argument.getExpr());
    for (auto& entry : llvm::drop_begin(pending_, known)) entry.second = argument.getUsedLocation();
  }

  const Instance& instance_;
  const PlannedRanges referred_{instance_.tokens, instance_.plan.referredOperands};
  const PlannedRanges copied_{instance_.tokens, instance_.plan.copiedOperands};
  const PlannedRanges copiedIfScalar_{instance_.tokens, instance_.plan.operandsCopiedIfScalar};
  const PlannedRanges unconverted_{instance_.tokens, instance_.plan.unconvertedOperands};
  const Expr* root_ = nullptr;
  TemporarySet pointedInto_;
  /// Temporaries without room that have been made so far in this expression, and where to blame them.
  std::vector<std::pair<const MaterializeTemporaryExpr*, SourceLocation>> pending_;
};

}  // namespace

void CheckInstantiatedExpressions(const Instance& instance) {
  ExpressionCheck check(instance);
  for (const Expr* expression : instance.index.suspendingExpressions) check.Check(*expression);
}

}  // namespace mn::tool
