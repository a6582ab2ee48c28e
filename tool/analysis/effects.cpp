#include "analysis/effects.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

namespace mn::tool {
using namespace clang;

namespace {

bool NeverChanges(const VarDecl& variable) {
  const QualType type = variable.getASTContext().getBaseElementType(variable.getType());
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return type.isConstQualified() &&
         (record == nullptr || (record->hasDefinition() && !record->hasMutableFields()));
}

bool IsLiteralAddress(const Expr& argument) {
  return isa<StringLiteral, CXXNullPtrLiteralExpr>(argument.IgnoreParenImpCasts());
}

bool IsTimelessStandardCall(const CXXMethodDecl& method, const CallShape& call) {
  const QualType type = method.getFunctionObjectParameterType();
  const bool builds = isa<CXXConstructorDecl>(method);
  if (IsStandardClass(type, {"unique_ptr", "shared_ptr", "weak_ptr", "function"})) {
    const auto isHolder = [](const Expr* argument) {
      return IsStandardClass(argument->getType(), {"unique_ptr", "shared_ptr", "weak_ptr"}) ||
             IsLiteralAddress(*argument);
    };
    const auto isBytes = [&](const Expr* argument) {
      return argument->getType()->isFunctionType() ||
             argument->getType().isTriviallyCopyableType(method.getASTContext());
    };
    const bool isFunction = IsStandardClass(type, {"function"});
    return builds &&
           (isFunction ? llvm::all_of(call.arguments, isBytes) : llvm::all_of(call.arguments, isHolder));
  }
  if (!IsStandardValue(type) || (!builds && !method.isConst())) return false;
  if (builds && call.arguments.empty() && !IsStandardClass(type, {"array", "pair", "tuple", "variant"}))
    return true;
  return IsInert(type) && !CanHoldAddress(type) && llvm::all_of(call.arguments, [](const Expr* argument) {
           QualType given = argument->getType();
           if (IsStandardClass(given, {"initializer_list"}) && argument->isPRValue())
             given = TypeArgumentsOf(given).front();
           return IsLiteralAddress(*argument) || (IsInert(given) && !CanHoldAddress(given));
         });
}

class Judge {
 public:
  /// `function` is the one whose body is being read, if any.
  explicit Judge(llvm::DenseMap<const FunctionDecl*, bool>& verdicts, const FunctionDecl* function = nullptr)
      : verdicts_(verdicts), function_(function) {}

  bool Whole(const Expr* expression) {
    if (expression == nullptr || isa<ConstantExpr>(expression)) return true;
    if (const auto* defaulted = dyn_cast<CXXDefaultInitExpr>(expression)) return Whole(defaulted->getExpr());
    if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(expression)) return Whole(defaulted->getExpr());
    if (IsConstantCall(*expression)) return true;
    if (expression->isPRValue() && DestructionIsObservable(expression->getType()) &&
        !IsEmptyHolder(*expression))
      return false;
    const auto* list = dyn_cast<InitListExpr>(expression);
    return Applies(*expression) && (list == nullptr || Whole(list->getArrayFiller())) &&
           llvm::all_of(OperandsOf(*expression), [this](const Expr* operand) { return Whole(operand); });
  }

  bool Applies(const Expr& operation) {
    if (operation.isTypeDependent() || operation.getType().isVolatileQualified()) return false;
    if (const std::optional<CallShape> call = ShapeOfCall(operation))
      return IsConstantCall(operation) || Calls(*call);
    if (const auto* name = dyn_cast<DeclRefExpr>(&operation)) return MayRead(*name->getDecl());
    if (const auto* member = dyn_cast<MemberExpr>(&operation)) {
      if (isa<VarDecl>(member->getMemberDecl())) return MayRead(*member->getMemberDecl());
      return !member->getMemberDecl()->getType()->isReferenceType() &&
             (!member->isArrow() || IsThis(*member->getBase()));
    }
    if (const auto* unary = dyn_cast<UnaryOperator>(&operation)) {
      if (unary->getOpcode() == UO_Deref) return IsThis(*unary->getSubExpr());
      return !unary->isIncrementDecrementOp() || IsOwn(*unary->getSubExpr());
    }
    if (const auto* binary = dyn_cast<BinaryOperator>(&operation))
      return !binary->isPtrMemOp() && (!binary->isAssignmentOp() || IsOwn(*binary->getLHS()));
    if (const auto* element = dyn_cast<ArraySubscriptExpr>(&operation)) return ArrayOf(*element) != nullptr;
    if (const auto* lambda = dyn_cast<LambdaExpr>(&operation))
      return llvm::all_of(lambda->capture_inits(), [this](const Expr* init) { return Whole(init); });
    if (isa<CXXDynamicCastExpr>(operation)) return false;
    return isa<CastExpr, ParenExpr, FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr,
               ConditionalOperator, InitListExpr, CXXStdInitializerListExpr, ImplicitValueInitExpr,
               CXXScalarValueInitExpr, CXXThisExpr, IntegerLiteral, FloatingLiteral, CharacterLiteral,
               StringLiteral, CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr,
               UnaryExprOrTypeTraitExpr, SubstNonTypeTemplateParmExpr, TypeTraitExpr, SizeOfPackExpr,
               SourceLocExpr>(operation);
  }

 private:
  static bool IsThis(const Expr& pointer) { return isa<CXXThisExpr>(pointer.IgnoreParenImpCasts()); }

  static const Expr* ArrayOf(const ArraySubscriptExpr& element) {
    const Expr* base = element.getBase()->IgnoreParenImpCasts();
    return base->getType()->isArrayType() ? base : nullptr;
  }

  static bool IsConstantCall(const Expr& expression) {
    const std::optional<CallShape> call = ShapeOfCall(expression);
    return call && call->callee != nullptr && call->callee->isConstexpr() && !expression.isValueDependent() &&
           expression.isPRValue() && !NeedsDestruction(expression.getType()) &&
           expression.isEvaluatable(call->callee->getASTContext());
  }

  /// An empty holder destroys nothing, whatever it might have held.
  static bool IsEmptyHolder(const Expr& expression) {
    const auto* construction = dyn_cast<CXXConstructExpr>(expression.IgnoreImplicit());
    return construction != nullptr && construction->getNumArgs() == 0 &&
           construction->getConstructor()->getParent()->isInStdNamespace() &&
           !IsStandardClass(expression.getType(), {"array", "pair", "tuple", "variant"});
  }

  static bool MayRead(const ValueDecl& named) {
    if (isa<FunctionDecl, EnumConstantDecl>(named)) return true;
    const auto* variable = dyn_cast<VarDecl>(&named);
    return variable != nullptr && (variable->hasLocalStorage() || NeverChanges(*variable));
  }

  /// Whether `object` is one that nothing outside the function can see yet.
  bool IsOwn(const Expr& object) const {
    const Expr* inner = object.IgnoreParenImpCasts();
    if (const auto* member = dyn_cast<MemberExpr>(inner)) {
      if (!isa<FieldDecl>(member->getMemberDecl()) || member->getMemberDecl()->getType()->isReferenceType())
        return false;
      return member->isArrow() ? IsThis(*member->getBase()) && isa_and_nonnull<CXXConstructorDecl>(function_)
                               : IsOwn(*member->getBase());
    }
    if (const auto* element = dyn_cast<ArraySubscriptExpr>(inner))
      return ArrayOf(*element) != nullptr && IsOwn(*ArrayOf(*element));
    const auto* variable = dyn_cast_or_null<VarDecl>(NamedBy(inner));
    return variable != nullptr && function_ != nullptr && variable->getDeclContext() == function_ &&
           variable->hasLocalStorage() && !variable->getType()->isReferenceType();
  }

  bool Calls(const CallShape& call) {
    const FunctionDecl* callee = call.callee;
    if (callee == nullptr) return false;
    if (const unsigned builtin = callee->getBuiltinID())
      return callee->getASTContext().BuiltinInfo.isConst(builtin);
    const auto* method = dyn_cast<CXXMethodDecl>(callee);
    if (method != nullptr && method->isVirtual()) return false;
    if (call.object != nullptr && call.object->getType()->isPointerType() && !IsThis(*call.object))
      return false;
    if (callee->isTrivial())
      return isa<CXXConstructorDecl>(callee) || (call.object != nullptr && IsOwn(*call.object));
    if (method != nullptr && method->isInstance() && IsTimelessStandardCall(*method, call)) return true;

    // While a function is being read its verdict is the cautious one, which ends recursion.
    if (const auto [known, isNew] = verdicts_.try_emplace(callee, false); !isNew) return known->second;
    const FunctionDecl* definition = DefinitionSeenEverywhere(*callee);
    const bool isTimeless = definition != nullptr && Judge(verdicts_, definition).Body();
    return verdicts_[callee] = isTimeless;
  }

  bool Body() {
    const auto* constructor = dyn_cast<CXXConstructorDecl>(function_);
    const auto initialises = [this](const CXXCtorInitializer* init) { return Whole(init->getInit()); };
    return (constructor == nullptr || llvm::all_of(constructor->inits(), initialises)) &&
           Runs(function_->getBody());
  }

  bool Declares(const Decl* declaration) {
    const auto* variable = dyn_cast<VarDecl>(declaration);
    return variable == nullptr || variable->isConstexpr() ||
           (variable->hasLocalStorage() && !isa<DecompositionDecl>(variable) &&
            !variable->hasAttr<CleanupAttr>() && !DestructionIsObservable(variable->getType()) &&
            Whole(variable->getInit()));
  }

  bool Runs(const Stmt* statement) {
    if (statement == nullptr) return true;
    if (const auto* expression = dyn_cast<Expr>(statement)) return Whole(expression);
    if (const auto* declarations = dyn_cast<DeclStmt>(statement))
      return llvm::all_of(declarations->decls(), [this](const Decl* each) { return Declares(each); });
    return isa<CompoundStmt, NullStmt, ReturnStmt, IfStmt, SwitchStmt, SwitchCase, ForStmt, WhileStmt, DoStmt,
               BreakStmt, ContinueStmt, AttributedStmt>(statement) &&
           llvm::all_of(statement->children(), [this](const Stmt* child) { return Runs(child); });
  }

  llvm::DenseMap<const FunctionDecl*, bool>& verdicts_;
  const FunctionDecl* function_;
};

bool UsesThisAsObject(const Stmt* code) {
  const auto* read = dyn_cast_or_null<ImplicitCastExpr>(code);
  if (code == nullptr || (read && read->getCastKind() == CK_LValueToRValue &&
                          IsStableName(read->getSubExpr()) && isa<MemberExpr>(read->getSubExpr())))
    return false;
  return isa<CXXThisExpr>(code) || llvm::any_of(code->children(), UsesThisAsObject);
}

}  // namespace

bool IsTimeless(const Expr& expression) {
  llvm::DenseMap<const FunctionDecl*, bool> verdicts;
  return Judge(verdicts).Whole(&expression);
}

bool AppliesTimelessly(const Expr& operation) {
  llvm::DenseMap<const FunctionDecl*, bool> verdicts;
  return Judge(verdicts).Applies(operation);
}

bool HasTimedDefault(const Expr& call) {
  return llvm::any_of(OperandsOf(call),
                      [](const Expr* each) { return isa<CXXDefaultArgExpr>(each) && !IsTimeless(*each); });
}

const Expr* OmittedWorkIn(const Expr& element, const Expr& parent) {
  if (!IsWritten(element)) return !isa<InitListExpr>(parent) || IsTimeless(element) ? nullptr : &element;
  const auto* list = dyn_cast<InitListExpr>(element.IgnoreParenImpCasts());
  // A temporary is kept whole.
  if (list == nullptr || isa<MaterializeTemporaryExpr>(element)) return nullptr;
  llvm::SmallVector<const Expr*, 4> parts = OperandsOf(*list);
  if (const Expr* filler = list->getArrayFiller()) parts.push_back(filler);
  for (const Expr* part : parts) {
    if (const Expr* omitted = OmittedWorkIn(*part, *list)) return omitted;
  }
  return nullptr;
}

bool InitialisersMayKeepThis(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || !record->isAggregate()) return false;
  const auto keeps = [](const FieldDecl* field) {
    if (!field->hasInClassInitializer()) return false;
    // That of a class template's member may not have been instantiated yet.
    return isa<ClassTemplateSpecializationDecl>(field->getParent()) ||
           UsesThisAsObject(field->getInClassInitializer());
  };
  return llvm::any_of(record->fields(), keeps) || llvm::any_of(PartsOf(*record), InitialisersMayKeepThis);
}

}  // namespace mn::tool
