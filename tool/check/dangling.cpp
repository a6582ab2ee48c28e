#include "analysis/expressions.hpp"
#include "check/checks.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

bool IsView(QualType type) {
  return IsStandardClass(type, {"basic_string_view", "span", "initializer_list"});
}

bool IsStandardFunction(const FunctionDecl& function, llvm::ArrayRef<llvm::StringRef> names) {
  return function.isInStdNamespace() && function.getIdentifier() != nullptr &&
         llvm::is_contained(names, function.getName());
}

/// The objects that the reference or arrow `expression` is known to give one of, or a part of.
llvm::SmallVector<const Expr*, 4> SourcesOf(const Expr& expression) {
  if (const auto* member = dyn_cast<MemberExpr>(&expression)) {
    const bool isPart =
        isa<FieldDecl>(member->getMemberDecl()) && !member->getMemberDecl()->getType()->isReferenceType();
    if (isPart && (!member->isArrow() || AsArrowCall(member->getBase()) != nullptr))
      return {member->getBase()};
  } else if (const auto* cast = dyn_cast<ExplicitCastExpr>(&expression)) {
    return {cast->getSubExpr()};
  } else if (const std::optional<CallShape> call = ShapeOfCall(expression); call && call->callee != nullptr) {
    if (IsStandardFunction(*call->callee, {"move", "forward", "as_const", "min", "max", "clamp"}))
      return llvm::to_vector<4>(call->arguments);
    const QualType owner =
        call->object != nullptr ? call->object->IgnoreParenImpCasts()->getType() : QualType();
    if (!owner.isNull() && IsStandardValue(owner) && !IsStandardClass(owner, {"pair", "tuple"}))
      return {call->object};
  }
  return {};
}

/// The temporary that `expression` names, or names a part of, if it dies with the statement.
const MaterializeTemporaryExpr* DyingTemporary(const Expr* expression) {
  if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(expression)) expression = defaulted->getExpr();
  const MaterializeTemporaryExpr* temporary = AsTemporary(expression);
  if (temporary != nullptr) return temporary->getStorageDuration() == SD_FullExpression ? temporary : nullptr;
  if (!expression->isGLValue() && AsArrowCall(expression) == nullptr) return nullptr;
  for (const Expr* source : SourcesOf(*expression->IgnoreParenImpCasts())) {
    if (const MaterializeTemporaryExpr* found = DyingTemporary(source)) return found;
  }
  return nullptr;
}

/// The dying temporary that the view or pointer `expression` looks into.
const MaterializeTemporaryExpr* ViewedTemporary(const Expr* expression) {
  if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(expression)) expression = defaulted->getExpr();
  expression = expression->IgnoreParenCasts()->IgnoreImplicit();
  const Expr* viewed = nullptr;
  if (const auto* list = dyn_cast<CXXStdInitializerListExpr>(expression)) {
    viewed = list->getSubExpr();
  } else if (const auto* construction = dyn_cast<CXXConstructExpr>(expression)) {
    if (IsView(construction->getType()) && construction->getNumArgs() > 0) viewed = construction->getArg(0);
  } else if (const auto* call = dyn_cast<CXXMemberCallExpr>(expression)) {
    const CXXMethodDecl* method = call->getMethodDecl();
    const bool opensOwner = method != nullptr && IsStandardValue(call->getObjectType()) &&
                            CanHoldAddress(call->getType()) &&
                            (isa<CXXConversionDecl>(method) || method->getNameAsString() == "c_str" ||
                             method->getNameAsString() == "data");
    const bool narrowsView = method != nullptr && IsView(call->getObjectType()) && call->isPRValue() &&
                             ClassOf(call->getType()) == ClassOf(call->getObjectType());
    if (opensOwner || narrowsView) viewed = call->getImplicitObjectArgument();
  }
  if (viewed == nullptr) return nullptr;
  return IsView(viewed->getType()) || viewed->getType()->isPointerType() ? ViewedTemporary(viewed)
                                                                         : DyingTemporary(viewed);
}

bool HasState(const MaterializeTemporaryExpr& temporary) {
  const CXXRecordDecl* record = temporary.getType()->getAsCXXRecordDecl();
  return record == nullptr || !record->isEmpty();
}

bool MentionsThis(const Stmt* statement) {
  return statement != nullptr &&
         (isa<CXXThisExpr>(statement) || llvm::any_of(statement->children(), MentionsThis));
}

class DanglingCheck {
 public:
  explicit DanglingCheck(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// `expression` has a value that outlives its statement.
  void Follow(const Expr* expression) {
    expression = expression->IgnoreParenCasts()->IgnoreImplicit();
    if (const auto* choice = dyn_cast<ConditionalOperator>(expression)) {
      Follow(choice->getTrueExpr());
      Follow(choice->getFalseExpr());
    } else if (isa<InitListExpr, ParenExpr, CXXNewExpr>(expression)) {
      for (const Expr* operand : OperandsOf(*expression)) Follow(operand);
    } else if (const std::optional<CallShape> call = ShapeOfCall(*expression);
               call && call->callee != nullptr) {
      FollowCall(*expression, *call);
    }
  }

 private:
  /// Whether a call is known to put the generators that it is given into its result.
  static bool Wraps(const Expr& expression, const FunctionDecl& callee) {
    if (isa<CXXConstructExpr>(expression)) {
      return IsInLibrary(ClassOf(expression.getType())) ||
             IsStandardClass(expression.getType(), {"optional", "pair", "tuple"});
    }
    const std::string name = callee.getNameAsString();
    return IsInLibrary(&callee) || name == "GetEnumerator" ||
           IsStandardFunction(
               callee, {"move", "make_unique", "make_shared", "make_optional", "make_pair", "make_tuple"});
  }

  void FollowCall(const Expr& expression, const CallShape& call) {
    const FunctionDecl* definition = call.callee->getDefinition();
    const Stmt* body = definition != nullptr ? CoroutineBodyOf(*definition) : nullptr;
    const bool wraps = Wraps(expression, *call.callee);
    const bool isGenerator = !wraps && !isa<CXXConstructExpr>(expression) &&
                             GeneratorKindOf(call.callee->getReturnType()) &&
                             (definition == nullptr || body != nullptr);
    if (!wraps && !isGenerator) return;
    if (wraps && call.object != nullptr) Follow(call.object);
    for (const auto [position, argument] : llvm::enumerate(call.arguments)) {
      Follow(argument);
      const FunctionDecl& callee = definition != nullptr ? *definition : *call.callee;
      if (isGenerator && position < callee.getNumParams())
        CheckArgument(expression, *argument, *callee.getParamDecl(position), body);
    }
    if (isGenerator && call.object != nullptr) CheckObject(*call.object, body);
  }

  void CheckArgument(const Expr& call, const Expr& argument, const ParmVarDecl& parameter, const Stmt* body) {
    if (body != nullptr && !IsNamedIn(body, parameter)) return;
    const QualType type = parameter.getType();
    const MaterializeTemporaryExpr* temporary = type->isReferenceType() ? DyingTemporary(&argument)
                                                : IsView(type) || type->isPointerType()
                                                    ? ViewedTemporary(&argument)
                                                    : nullptr;
    const SourceLocation location =
        isa<CXXDefaultArgExpr>(argument) ? call.getExprLoc() : argument.getBeginLoc();
    if (temporary == nullptr || !HasState(*temporary) || !reported_.insert(location).second) return;
    if (body == nullptr) {
      diagnostics_.Warning(location,
                           "if this function is a generator, its parameter of type %0 will dangle: the "
                           "temporary dies at the end of this statement")
          << type << argument.getSourceRange();
      return;
    }
    diagnostics_.Error(
        location,
        "this temporary dies at the end of the statement, so the generator's parameter %0 would "
        "dangle; take the parameter by value, or keep the argument in a variable")
        << &parameter << argument.getSourceRange();
    diagnostics_.Note(parameter.getLocation(), "%0 is declared here as %1") << &parameter << type;
  }

  static bool IsNamedIn(const Stmt* statement, const ParmVarDecl& parameter) {
    if (statement == nullptr) return false;
    if (const auto* name = dyn_cast<DeclRefExpr>(statement)) return name->getDecl() == &parameter;
    if (IsSuspension(statement)) return IsNamedIn(OperandOf(*cast<Expr>(statement)), parameter);
    return llvm::any_of(statement->children(),
                        [&](const Stmt* child) { return IsNamedIn(child, parameter); });
  }

  void CheckObject(const Expr& object, const Stmt* body) {
    const MaterializeTemporaryExpr* temporary = DyingTemporary(&object);
    if (temporary == nullptr || body == nullptr || !HasState(*temporary)) return;
    const CXXRecordDecl* record = temporary->getType()->getAsCXXRecordDecl();
    const bool isClosure = record != nullptr && record->isLambda();
    if ((!isClosure && !MentionsThis(body)) || !reported_.insert(object.getBeginLoc()).second) return;
    diagnostics_.Error(
        object.getBeginLoc(),
        "this temporary %select{object|closure}0 dies at the end of the statement, so the generator's "
        "%select{'this'|captures}0 would dangle; keep it in a variable%select{|, or pass the captures "
        "as parameters}0")
        << isClosure;
  }

  Diagnostics& diagnostics_;
  llvm::DenseSet<SourceLocation> reported_;
};

}  // namespace

void CheckDangling(const Findings& findings, Diagnostics& diagnostics) {
  DanglingCheck check(diagnostics);
  for (const Expr* value : findings.stored) check.Follow(value);
}

}  // namespace mn::tool
