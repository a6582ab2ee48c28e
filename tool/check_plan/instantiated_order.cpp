// The plan evaluates the operands before a suspension as they are written, and leaves the rest of the
// expression until afterwards. In an instantiation that rest may hold reads, conversions and operators whose
// time matters.
#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "analysis/types.hpp"
#include "check_plan/instance.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

/// Whether nothing outside its expression can reach or change `object`.
bool IsOutOfReach(const Expr& object) {
  const Expr* whole = object.IgnoreParenImpCasts();
  return AsTemporary(&object) != nullptr || whole->isPRValue() || isa<StringLiteral>(whole) ||
         object.getType()->isFunctionType() ||
         (isa<MemberExpr>(whole) && !cast<MemberExpr>(whole)->isArrow() &&
          IsOutOfReach(*cast<MemberExpr>(whole)->getBase()));
}

bool IsCopy(const Expr& expression) {
  const auto* construction = dyn_cast<CXXConstructExpr>(&expression);
  return construction != nullptr && construction->getConstructor()->isCopyOrMoveConstructor();
}

/// Whether `operation` itself, apart from its operands, may do more than read them.
bool Acts(const Expr& operation) {
  if (const auto* binary = dyn_cast<BinaryOperator>(&operation)) return binary->isAssignmentOp();
  if (const auto* unary = dyn_cast<UnaryOperator>(&operation)) return unary->isIncrementDecrementOp();
  const std::optional<CallShape> call = ShapeOfCall(operation);
  if (!call) return false;
  // A proxy reads what it stands for.
  const bool convertsProxy = isa_and_nonnull<CXXConversionDecl>(call->callee) &&
                             CanHoldAddress(call->object->getType()) && !operation.getType()->isPointerType();
  return convertsProxy || (!IsCopy(operation) && !AppliesTimelessly(operation));
}

bool ActsAnywhere(const Expr& expression) {
  bool acts = false;
  ForEachEvaluated(expression, [&](const Expr& part) { acts = acts || Acts(part); });
  return acts;
}

/// Whether it is an operator, built in or not, whose operands every compiler evaluates from left to right.
bool IsSequencedOperator(const Expr& expression) {
  const auto* call = dyn_cast<CXXOperatorCallExpr>(&expression);
  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  const OverloadedOperatorKind kind = call != nullptr ? call->getOperator()
                                      : binary != nullptr
                                          ? BinaryOperator::getOverloadedOperator(binary->getOpcode())
                                          : OO_None;
  return llvm::is_contained({OO_GreaterGreater, OO_Subscript, OO_Comma, OO_AmpAmp, OO_PipePipe, OO_ArrowStar},
                            kind);
}

class LateWorkCheck {
 public:
  explicit LateWorkCheck(const Instance& instance) : instance_(instance) {}

  void Check(const Expr& expression) {
    late_.clear();
    root_ = &expression;
    Walk(expression);
  }

  /// The plan moves what it has kept into an object that C++20 builds in place. `list` is the call or the
  /// braces that it goes to, if any.
  void CheckMove(const Expr& operand, const Expr* list) const {
    const Expr* written = AsWritten(&operand);
    const QualType type = operand.getType();
    if (!operand.isPRValue() || !written->isPRValue() ||
        !instance_.function.getASTContext().hasSameUnqualifiedType(written->getType(), type))
      return;
    if (!instance_.IsHeld(operand)) {
      const auto* comma = dyn_cast<BinaryOperator>(written->IgnoreParens());
      return comma != nullptr && comma->isCommaOp() ? CheckMove(*comma->getRHS(), list) : void();
    }
    // A result may be moved once more.
    if (list != nullptr ? CanBeMovedInto(type, *list)
                        : CanBeMovedUnnoticed(type) || IsSuspension(written->IgnoreParens()))
      return;
    instance_.Refuse(operand.getBeginLoc(), "this is built in place",
                     "evaluate the whole into a local first");
  }

 private:
  /// Something that C++20 has done by now, but the plan has not.
  struct LateWork {
    const Expr* operation = nullptr;
    /// What it reads; null if it has effects of its own.
    const Expr* object = nullptr;
  };

  bool IsCopiedEarly(const Expr& operand) const {
    return copied_.Has(operand) || (copiedIfScalar_.Has(operand) && operand.getType()->isScalarType());
  }

  /// Whether `expression` is what the tokens of a settled operand say, and no conversion of that.
  bool IsSettledAsWritten(const Expr& expression) const {
    const auto hasSameTokens = [&](const Expr* operand) {
      return instance_.settled.AreAlike(expression, *operand);
    };
    return instance_.settled.Has(expression) && llvm::none_of(OperandsOf(expression), hasSameTokens);
  }

  bool IsEvaluatedByStep(const Expr& expression) const {
    if (instance_.folds.IsPartial(expression)) return instance_.IsSteppedOperator(expression);
    const auto* read = dyn_cast<ImplicitCastExpr>(&expression);
    const bool copies =
        isa<CXXConstructExpr>(expression)
            ? copied_.Has(expression) && IsCopy(expression)
            : read != nullptr && read->getCastKind() == CK_LValueToRValue && IsCopiedEarly(expression);
    return copies || converted_.Has(expression) || instance_.converted.Has(expression) ||
           IsSettledAsWritten(expression);
  }

  void NoteRead(const Expr& operation, const Expr& object) {
    if (!IsOutOfReach(object) && !IsCopiedEarly(object) && !instance_.escapes.IsSteady(object, *root_))
      late_.push_back({&operation, &object});
  }

  void NoteWork(const Expr& expression) {
    const auto* conversion = dyn_cast<ImplicitCastExpr>(&expression);
    if (conversion != nullptr && conversion->getCastKind() == CK_LValueToRValue) {
      NoteRead(expression, *conversion->getSubExpr());
    } else if (Acts(expression)) {
      late_.push_back({&expression, nullptr});
    } else if (const std::optional<CallShape> call = ShapeOfCall(expression)) {
      if (call->object != nullptr) NoteRead(expression, *call->object);
      for (const Expr* argument : call->arguments) {
        if (argument->isGLValue() && IsWritten(*argument)) NoteRead(expression, *argument);
      }
    }
  }

  /// Refuses, and forgets, the late work in `[first, end)` that `matters`.
  void RefuseLate(std::size_t first, std::size_t end, const Expr& barrier,
                  llvm::function_ref<bool(const LateWork&)> matters) {
    for (std::size_t index = first; index < end; index++) {
      LateWork& work = late_[index];
      if (work.operation == nullptr || !matters(work) ||
          instance_.IsInsideEarlierStep(*work.operation, barrier))
        continue;
      const char* const before = IsSuspension(&barrier) ? "a suspension" : "another that may change it";
      instance_.Refuse(work.operation->getExprLoc(),
                       std::string(work.object != nullptr ? "this operand is read before "
                                                          : "this conversion or operator runs before ") +
                           before,
                       "evaluate each operand into a local first");
      work.operation = nullptr;
    }
  }

  /// Gives whether a step evaluates any part of `expression`.
  bool Walk(const Expr& expression) {
    if (!IsWritten(expression)) return false;
    const std::size_t start = late_.size();
    const bool hasSteps = WalkOperands(expression);
    CheckOperands(expression);
    if (hasSteps && OrderIsOpen(expression) && HasTimedDefault(expression))
      CheckAheadOfDefault(start, expression);
    if (IsSuspension(&expression) ||
        (isa<StmtExpr>(expression) &&
         instance_.index.Suspends(instance_.tokens.RangeOfExpression(expression)))) {
      late_.resize(start);
      RefuseLate(0, start, expression, [](const LateWork&) { return true; });
      return true;
    }
    if (!IsEvaluatedByStep(expression)) {
      NoteWork(expression);
      return hasSteps;
    }
    late_.resize(start);
    return true;
  }

  bool WalkOperands(const Expr& expression) {
    const std::size_t start = late_.size();
    const auto* choice = dyn_cast<ConditionalOperator>(&expression);
    std::vector<LateWork> otherBranch;
    bool hasSteps = false;
    for (const Expr* operand : OperandsOf(expression)) {
      const std::size_t before = late_.size();
      const bool isEarly = Walk(*operand);
      hasSteps |= isEarly;
      if (choice != nullptr && operand == choice->getTrueExpr()) {
        otherBranch.assign(late_.begin() + static_cast<std::ptrdiff_t>(before), late_.end());
        late_.resize(before);
      }
      if (hasSteps && choice == nullptr && start != before)
        CheckOvertaking(start, before, *operand, isEarly, expression);
    }
    llvm::append_range(late_, otherBranch);
    return hasSteps;
  }

  /// Clang instantiates a `T{a, b}` that it had resolved as if it were `T(a, b)`.
  bool IsBraced(const Expr& expression) const {
    return isa<CXXTemporaryObjectExpr>(expression) &&
           instance_.tokens.Is(instance_.tokens.RangeOfExpression(expression).last, tok::r_brace);
  }

  /// Refuses the late work in `[first, end)` that the later `operand` of `parent` may noticeably run ahead
  /// of.
  void CheckOvertaking(std::size_t first, std::size_t end, const Expr& operand, bool isEarly,
                       const Expr& parent) {
    const bool isOpen = OrderIsOpen(parent);
    // A compiler may also take what is left of two operands from right to left.
    const bool mayRunAhead =
        isEarly || (isOpen && !IsSequencedOperator(parent) && !IsBraced(parent) && IsWritten(operand));
    if (!mayRunAhead || !operand.HasSideEffects(instance_.function.getASTContext())) return;
    RefuseLate(first, end, operand, [&](const LateWork& work) {
      if (!isOpen) return true;
      if (work.object == nullptr) return ActsAnywhere(operand);
      return (isEarly || NamedBy(work.object) != nullptr) && NamesForChange(operand, *work.object);
    });
  }

  /// GCC would evaluate the default argument of `call` before what is left of the written ones.
  void CheckAheadOfDefault(std::size_t start, const Expr& call) {
    const auto isCall = [](const LateWork& work) {
      return work.operation != nullptr && work.object == nullptr && isa<CallExpr>(work.operation);
    };
    if (llvm::any_of(llvm::drop_begin(late_, start), isCall)) {
      instance_.Refuse(call.getExprLoc(), "this call has a default argument that must be evaluated last",
                       "await into a local first");
    }
  }

  /// Refuses an operand whose stored form does not serve `user` as the original would.
  void CheckOperands(const Expr& user) {
    const bool binds =
        isa<CallExpr, InitListExpr>(user) || (isa<CXXConstructExpr>(user) && AsWritten(&user) == &user);
    for (const Expr* operand : OperandsOf(user)) {
      if (binds && operand->isGLValue()) CheckReference(*operand);
      if (binds) CheckMove(*operand, &user);
      if (!binds && Initialises(user, *operand)) CheckMove(*operand, nullptr);
      if (isa<BinaryOperator>(user)) CheckPromotion(*operand);
    }
    if (user.refersToBitField() && instance_.held.Has(user) && !IsCopiedEarly(user))
      instance_.Refuse(user.getBeginLoc(), "this is a bit-field", "convert it to its type");
  }

  /// Refuses a reference that C++20 binds to an object, but the plan to a copy, unless nothing could tell.
  void CheckReference(const Expr& argument) {
    if (AsTemporary(&argument) != nullptr || !IsCopiedEarly(argument)) return;
    if (argument.getType().isConstQualified() && instance_.escapes.IsSteady(argument, *root_) &&
        !instance_.escapes.variables.contains(NamedBy(&argument))) {
      return;
    }
    instance_.Refuse(argument.getBeginLoc(), "this operand is passed by reference across a suspension",
                     "await into a local first");
  }

  /// Whether `user` builds its own object, or a part of it, from `operand`.
  bool Initialises(const Expr& user, const Expr& operand) const {
    return isa<ExplicitCastExpr, ConditionalOperator, LambdaExpr, CXXNewExpr, CXXThrowExpr,
               CXXParenListInitExpr>(user) &&
           DiscardedBy(user) == nullptr && !instance_.held.AreAlike(user, operand);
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

  const Instance& instance_;
  const PlannedRanges converted_{instance_, instance_.plan.convertedOperands};
  const PlannedRanges copied_{instance_, instance_.plan.copiedOperands};
  const PlannedRanges copiedIfScalar_{instance_, instance_.plan.operandsCopiedIfScalar};
  const Expr* root_ = nullptr;
  std::vector<LateWork> late_;
};

}  // namespace

void CheckInstantiatedOrder(const Instance& instance) {
  LateWorkCheck check(instance);
  for (const Expr* expression : instance.index.suspendingExpressions) check.Check(*expression);
  for (const LocalDeclaration& local : instance.index.locals) {
    const auto* variable = dyn_cast<VarDecl>(local.declaration);
    if (variable != nullptr && variable->hasInit()) check.CheckMove(*variable->getInit(), nullptr);
  }
}

}  // namespace mn::tool
