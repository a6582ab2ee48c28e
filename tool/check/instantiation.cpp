// A template is planned from its text alone. An instantiation may hold temporaries and conversions that the
// text does not show, so each is compared with the plan.
#include "analysis/expressions.hpp"
#include "analysis/timing.hpp"
#include "check/checks.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/declaration_planner.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class InstantiationCheck {
 public:
  InstantiationCheck(const Plan& plan, const FunctionDecl& function, const TokenStream& tokens,
                     EscapeAnalysis& analysis, Diagnostics& diagnostics)
      : plan_(plan),
        function_(function),
        tokens_(tokens),
        analysis_(analysis),
        escapes_(analysis.OfGenerator(function)),
        diagnostics_(diagnostics) {}

  void CheckExpression(const Expr& expression) {
    pending_.clear();
    root_ = &expression;
    Walk(expression);
  }

  void CheckLocal(const VarDecl& variable) {
    const auto entity = llvm::find_if(plan_.entities, [&](const Entity& each) {
      return each.role == Role::Local && each.declaration->getLocation() == variable.getLocation();
    });
    if (entity == plan_.entities.end() || entity->storage == Storage::Native || !variable.hasInit()) return;
    const auto* decomposition = dyn_cast<DecompositionDecl>(&variable);
    if (decomposition != nullptr && CallsUsersGet(*decomposition) &&
        !CallsUsersGet(*cast<DecompositionDecl>(entity->declaration))) {
      Refuse(variable.getLocation(), "each name of this structured binding comes from a call of 'get'",
             "keep the whole object in a local, and call 'get' on that");
    }
    const Expr* written = entity->Variable()->getInit();
    if (!entity->type->isDependentType() && written != nullptr && !written->isTypeDependent()) return;
    const MaterializeTemporaryExpr* element =
        variable.isCXXForRangeDecl() ? AsTemporary(variable.getInit()) : nullptr;
    ForEachEvaluated(*variable.getInit(), [&](const Expr& part) {
      const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&part);
      if (temporary == nullptr) return;
      CheckExtension(*temporary, temporary == element ? entity->scope : TokensOf(*temporary),
                     variable.getLocation());
    });
  }

  void CheckRange(const CXXForRangeStmt& loop) {
    const Expr* whole = AsTemporary(loop.getRangeInit());
    ForEachEvaluated(*loop.getRangeInit(), [&](const Expr& part) {
      const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&part);
      if (temporary == nullptr || temporary == whole || !escapes_.MustKeep(*temporary)) return;
      const bool keepsAll = function_.getASTContext().getLangOpts().CPlusPlus23;
      if (!keepsAll || !HasRoom(*temporary))
        CheckExtension(*temporary, TokensOf(*temporary), loop.getColonLoc());
    });
  }

  void Refuse(SourceLocation location, llvm::StringRef cause, llvm::StringRef remedy) {
    diagnostics_.Error(location, "in this instantiation %0, which the template's text does not show; %1")
        << cause << remedy;
    if (function_.getPointOfInstantiation().isValid()) {
      diagnostics_.Note(function_.getPointOfInstantiation(), "%q0 is instantiated here") << &function_;
    }
  }

 private:
  bool IsConverted(const MaterializeTemporaryExpr& temporary) const {
    const Expr* written = AsWritten(&temporary);
    return !written->isPRValue() ||
           !function_.getASTContext().hasSameUnqualifiedType(written->getType(), temporary.getType());
  }

  /// Empty where the expression is not the user's.
  TokenRange TokensOf(const Expr& expression) const {
    const bool isWritten = tokens_.Find(expression.getBeginLoc()) && tokens_.Find(expression.getEndLoc());
    return isWritten ? tokens_.RangeOfExpression(expression) : TokenRange();
  }

  /// The plan may have taken brackets along, or left them out.
  bool AreAlike(TokenRange planned, TokenRange written, bool bracesToo = false) const {
    const auto unbracketed = [&](TokenRange range) {
      while (
          (tokens_.Is(range.first, tok::l_paren) || (bracesToo && tokens_.Is(range.first, tok::l_brace))) &&
          tokens_.CloserOf(range.first) == range.last) {
        range = {range.first + 1, range.last - 1};
      }
      return range;
    };
    return !written.Empty() && unbracketed(planned) == unbracketed(written);
  }

  bool IsAmong(llvm::ArrayRef<TokenRange> planned, const Expr& expression) const {
    const TokenRange written = TokensOf(expression);
    return llvm::any_of(planned, [&](TokenRange each) { return AreAlike(each, written); });
  }

  bool HasRoom(const MaterializeTemporaryExpr& temporary) const {
    return IsAmong(plan_.convertedTemporaries, temporary) ||
           (!IsConverted(temporary) && IsAmong(plan_.heldTemporaries, temporary));
  }

  /// Refuses a temporary of an initialiser that the plan keeps too briefly, or too long.
  void CheckExtension(const MaterializeTemporaryExpr& temporary, TokenRange written,
                      SourceLocation variable) {
    const auto matches = [&](TokenRange planned) { return AreAlike(planned, written, true); };
    const bool isKept = !IsConverted(temporary) && llvm::any_of(plan_.extendedTemporaries, matches);
    if (!TemporaryRules::IsExtended(temporary)) {
      if (!isKept || !DestructionIsObservable(temporary.getType())) return;
      return Refuse(temporary.getBeginLoc(), "this temporary ends with the declaration",
                    "keep the temporary in a local");
    }
    const bool copiesBits = AsWritten(&temporary)->refersToBitField();
    if (isKept || (!copiesBits && llvm::any_of(plan_.extendedConversions, matches))) return;
    Refuse(variable, "a temporary '" + TypeNameOf(temporary) + "' is kept alive here",
           "declare a variable of the temporary's type");
  }

  std::string TypeNameOf(const Expr& expression) const {
    return expression.getType().getAsString(function_.getASTContext().getPrintingPolicy());
  }

  /// Whether the plan copies `operand` before a suspension; nothing if no suspension follows it.
  std::optional<bool> IsCopiedEarly(const Expr& operand) const {
    using Copied = Plan::EarlyOperand::Copied;
    const auto planned = llvm::find_if(plan_.earlyOperands, [&](const Plan::EarlyOperand& each) {
      return AreAlike(each.tokens, TokensOf(operand));
    });
    if (planned == plan_.earlyOperands.end()) return std::nullopt;
    return planned->copied == Copied::Always ||
           (planned->copied == Copied::IfScalar && operand.getType()->isScalarType());
  }

  /// The operand of a suspension that is copied out at once, and so needs no room.
  const Expr* ConsumedBy(const Expr& suspension) {
    const Expr* operand = OperandOf(suspension);
    if (plan_.kind == GeneratorKind::Routine)
      return IsCopiedWait(operand->getType()) ? AsTemporary(operand) : nullptr;
    const bool yieldsElements = IsElementsOf(*AsWritten(operand));
    if (yieldsElements &&
        !llvm::is_contained(plan_.elementYields, tokens_.IndexOf(suspension.getBeginLoc()))) {
      Refuse(operand->getBeginLoc(), "this is an ElementsOf",
             "write mn::ElementsOf(...) right after co_yield");
    }
    const bool yieldsReferences = TypeArgumentsOf(function_.getReturnType()).front()->isReferenceType();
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
    if (IsCopiedEarly(*source).value_or(true) || escapes_.IsSteady(*source, *root_)) return;
    Refuse(source->getBeginLoc(), "this operand is copied before a suspension that may change it",
           "await into a local first");
  }

  /// Refuses a reference that C++20 binds to an object, but the plan to a copy, unless nothing could tell.
  void CheckReferences(const Expr& user) {
    for (const Expr* argument : OperandsOf(user)) {
      if (!argument->isGLValue() || AsTemporary(argument) != nullptr) continue;
      if (!IsCopiedEarly(*argument).value_or(false)) continue;
      if (argument->getType().isConstQualified() && escapes_.IsSteady(*argument, *root_) &&
          !escapes_.variables.contains(NamedBy(argument))) {
        continue;
      }
      Refuse(argument->getBeginLoc(), "this operand is passed by reference across a suspension",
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
    if (!IsAmong(plan_.unconvertedOperands, expression) || IsAmong(plan_.convertedTemporaries, expression))
      return;
    Refuse(expression.getBeginLoc(), "this operand is converted before a suspension",
           "write the conversion out");
  }

  /// A narrow unsigned bit-field is promoted to `int`, which a copy of it is not.
  void CheckPromotion(const Expr& operand) {
    const Expr* bits = operand.IgnoreParenImpCasts();
    const ASTContext& context = function_.getASTContext();
    const QualType promoted = context.isPromotableBitField(const_cast<Expr*>(bits));
    if (promoted.isNull() || context.isPromotableIntegerType(bits->getType()) ||
        context.hasSameUnqualifiedType(promoted, bits->getType()) || !IsCopiedEarly(*bits).value_or(false)) {
      return;
    }
    Refuse(bits->getBeginLoc(), "this bit-field is promoted before a suspension", "write the conversion out");
  }

  void CheckOperator(const CXXOperatorCallExpr& call) {
    const std::optional<TokenIndex> token = tokens_.Find(call.getOperatorLoc());
    if (!token || !llvm::is_contained(plan_.builtInOperators, *token)) return;
    Refuse(call.getOperatorLoc(), "this operator is overloaded", "evaluate its operands into locals first");
  }

  void Walk(const Expr& expression) {
    if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) return WalkDefault(*defaulted);
    for (const Expr* operand : OperandsOf(expression)) {
      if (IsAmong(plan_.heldTemporaries, *operand) && AsTemporary(operand) == nullptr)
        analysis_.FindTemporariesBehind(*operand, function_, pointedInto_);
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
        (escapes_.MustKeep(*temporary) || pointedInto_.contains(temporary)) && !HasRoom(*temporary)) {
      pending_.emplace_back(temporary, temporary->getBeginLoc());
    }
    if (!IsSuspension(&expression)) return;
    const Expr* consumed = ConsumedBy(expression);
    for (const auto& [unplanned, location] : std::exchange(pending_, {})) {
      if (unplanned == consumed) continue;
      Refuse(location, "a temporary '" + TypeNameOf(*unplanned) + "' made here outlives a suspension",
             "keep it in a local, or write the conversion out");
    }
  }

  void WalkDefault(const CXXDefaultArgExpr& argument) {
    const TokenIndex call = tokens_.Find(argument.getUsedLocation()).value_or(0);
    if (llvm::any_of(plan_.defaultedCalls, [&](TokenRange range) { return range.Contains(call); })) return;
    const std::size_t known = pending_.size();
    Walk(*argument.getExpr());
    for (auto& entry : llvm::drop_begin(pending_, known)) entry.second = argument.getUsedLocation();
  }

  const Plan& plan_;
  const FunctionDecl& function_;
  const TokenStream& tokens_;
  EscapeAnalysis& analysis_;
  const Escapes& escapes_;
  Diagnostics& diagnostics_;
  const Expr* root_ = nullptr;
  TemporarySet pointedInto_;
  /// Temporaries without room that have been made so far in this expression, and where to blame them.
  std::vector<std::pair<const MaterializeTemporaryExpr*, SourceLocation>> pending_;
};

}  // namespace

void CheckInstantiation(const Plan& plan, const BodyIndex& pattern, const FunctionDecl& instantiation,
                        const TokenStream& tokens, EscapeAnalysis& escapes, Diagnostics& diagnostics) {
  const BodyIndex index = IndexBody(tokens, instantiation);
  if (index.hasErrors || index.tooDeep.isValid()) return;
  InstantiationCheck check(plan, instantiation, tokens, escapes, diagnostics);
  CheckOrder(index, escapes.OfGenerator(instantiation), diagnostics);
  CheckInitialisers(index, tokens, diagnostics);
  for (const Expr* expression : index.suspendingExpressions) check.CheckExpression(*expression);
  for (const LocalDeclaration& local : index.locals) {
    if (const auto* variable = dyn_cast<VarDecl>(local.declaration)) check.CheckLocal(*variable);
  }
  for (const CXXForRangeStmt* loop : index.rangeLoops) {
    const auto isUnresolved = [&](const CXXForRangeStmt* written) {
      return written->getColonLoc() == loop->getColonLoc() && written->getRangeInit()->isTypeDependent();
    };
    if (pattern.Suspends(tokens.RangeOfStatement(*loop)) && llvm::any_of(pattern.rangeLoops, isUnresolved))
      check.CheckRange(*loop);
  }
  for (const ThisUse& use : index.thisUses) {
    const auto planned =
        llvm::partition_point(pattern.thisUses, [&](const ThisUse& each) { return each.token < use.token; });
    if (planned != pattern.thisUses.end() && planned->token == use.token) continue;
    check.Refuse(tokens[use.token].location, "this names a member of the object",
                 "write 'this->' in front of it");
  }
}

}  // namespace mn::tool
