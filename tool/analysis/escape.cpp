#include "analysis/escape.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"

namespace mn::tool {
using namespace clang;

namespace {

/// What becomes of the address that an expression stands for: a glvalue's own, or a pointer's value.
enum class Address { Dropped, Kept };

/// Whether `temporary` may be moved out of an object that existed before, into whose memory something may
/// point.
bool MayTakeOverMemory(const MaterializeTemporaryExpr& temporary) {
  const std::optional<CallShape> call =
      ShapeOfCall(*temporary.getSubExpr()->IgnoreParenCasts()->IgnoreImplicit());
  if (!call || !NeedsDestruction(temporary.getType())) return false;
  const auto mayGiveUp = [](const Expr* source) {
    const bool isPointer = source->getType()->isPointerType();
    const QualType type = isPointer ? source->getType()->getPointeeType() : source->getType();
    return (isPointer || (source->isGLValue() && AsTemporary(source) == nullptr)) &&
           !type.isConstQualified() && NeedsDestruction(type);
  };
  return llvm::any_of(call->arguments, mayGiveUp) || (call->object != nullptr && mayGiveUp(call->object));
}

const VarDecl* VariableBehind(const Expr& object) {
  const Expr* whole = object.IgnoreParenImpCasts();
  while (isa<MemberExpr>(whole) && !cast<MemberExpr>(whole)->isArrow())
    whole = cast<MemberExpr>(whole)->getBase()->IgnoreParenImpCasts();
  return dyn_cast_or_null<VarDecl>(NamedBy(whole));
}

class EscapeWalker {
 public:
  EscapeWalker(EscapeAnalysis& analysis, const FunctionDecl& function, Escapes& escapes,
               Address result = Address::Kept)
      : analysis_(analysis), function_(function), escapes_(escapes), result_(result) {}

  void WalkStatement(const Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* expression = dyn_cast<Expr>(statement)) {
      // An expression in a template may be a condition whose conversion is yet to be added.
      Walk(expression, expression->isTypeDependent() ? Address::Kept : Address::Dropped);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      for (const Decl* declaration : declarations->decls()) {
        if (const auto* variable = dyn_cast<VarDecl>(declaration)) WalkVariable(*variable);
      }
    } else if (const auto* result = dyn_cast<ReturnStmt>(statement)) {
      Walk(result->getRetValue(), result_);
    } else if (const auto* end = dyn_cast<CoreturnStmt>(statement)) {
      const Expr* operand = OperandOf(*end);
      if (operand != nullptr)
        Walk(operand, IsPlainScalar(operand->getType()) ? ValueUse(*operand) : Address::Kept);
    } else if (isa<AsmStmt>(statement)) {
      for (const Stmt* child : statement->children()) Walk(dyn_cast<Expr>(child), Address::Kept);
    } else {
      for (const Stmt* child : ChildrenOf(*statement)) WalkStatement(child);
    }
  }

  void Walk(const Expr* expression, Address address) {
    if (expression == nullptr) return;
    if (const auto* reference = dyn_cast<DeclRefExpr>(expression)) {
      if (address == Address::Kept) NoteEscape(*reference->getDecl());
    } else if (isa<CXXThisExpr>(expression)) {
      escapes_.self |= address == Address::Kept;
    } else if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(expression)) {
      if (address == Address::Kept) escapes_.temporaries.insert(temporary);
      Walk(temporary->getSubExpr(), Address::Kept);
      if (PublishesItself(temporary->getSubExpr()) || MayTakeOverMemory(*temporary))
        escapes_.temporaries.insert(temporary);
    } else if (IsSuspension(expression)) {
      WalkSuspension(*expression);
    } else if (const auto* lambda = dyn_cast<LambdaExpr>(expression)) {
      WalkLambda(*lambda);
    } else if (const auto* block = dyn_cast<StmtExpr>(expression)) {
      WalkStatement(block->getSubStmt());
      if (!block->getType()->isVoidType())
        Walk(dyn_cast_or_null<Expr>(block->getSubStmt()->body_back()), address);
    } else if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(expression)) {
      Walk(defaulted->getExpr(), address);
    } else if (const auto* defaultedMember = dyn_cast<CXXDefaultInitExpr>(expression)) {
      Walk(defaultedMember->getExpr(), Address::Kept);
    } else if (expression->isTypeDependent()) {
      WalkOperands(*expression, Address::Kept);
    } else if (const std::optional<CallShape> call = ShapeOfCall(*expression)) {
      WalkCall(*expression, *call, address);
    } else {
      WalkBuiltin(*expression, address);
    }
  }

  /// Whether building an object from `init` could store the object's own address somewhere.
  bool PublishesItself(const Expr* init) {
    init = init->IgnoreParenCasts()->IgnoreImplicit();
    // The parentheses of a template's `T x(a, b)` have no type.
    if (init->getType().isNull()) return true;
    const QualType type = ElementOf(init->getType());
    if (!type->isRecordType() || isa<LambdaExpr>(init)) return false;
    // A standard class that has published its address needs a destructor to take it back.
    const bool isForgettable = IsStandardValue(type) ? !CanHoldAddress(type) : !NeedsDestruction(type);
    const CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record != nullptr && record->isInStdNamespace() && isForgettable && IsInert(type)) return false;

    const auto publishes = [this](const Expr* part) { return part != nullptr && PublishesItself(part); };
    if (const auto* construction = dyn_cast<CXXConstructExpr>(init)) {
      if (construction->getConstructor()->isTrivial()) return false;
      const Escapes* callee = analysis_.OfCallee(*construction->getConstructor());
      return callee == nullptr || callee->self;
    }
    if (const auto* list = dyn_cast<InitListExpr>(init))
      return ElementsPublish(*list, list->getArrayFiller());
    if (const auto* list = dyn_cast<CXXParenListInitExpr>(init))
      return ElementsPublish(*list, list->getArrayFiller());
    if (const auto* choice = dyn_cast<ConditionalOperator>(init))
      return publishes(choice->getTrueExpr()) || publishes(choice->getFalseExpr());
    if (isa<ImplicitValueInitExpr>(init)) return false;
    // A function may hand back a trivially copyable result in a copy, so it cannot rely on the address.
    const bool isResult = isa<CallExpr>(init) || IsSuspension(init);
    if (record == nullptr || !record->hasDefinition()) return true;
    return isResult ? !record->canPassInRegisters() : !record->isTrivial();
  }

 private:
  bool ElementsPublish(const Expr& list, const Expr* filler) {
    llvm::SmallVector<const Expr*, 4> elements = OperandsOf(list);
    if (filler != nullptr) elements.push_back(filler);
    return llvm::any_of(elements, [this](const Expr* element) {
      const auto* defaulted = dyn_cast<CXXDefaultInitExpr>(element);
      if (defaulted == nullptr) return PublishesItself(element);
      Escapes inside;
      EscapeWalker(analysis_, function_, inside).Walk(defaulted, Address::Kept);
      return inside.self || PublishesItself(defaulted->getExpr());
    });
  }

  void WalkOperands(const Expr& expression, Address address) {
    for (const Expr* operand : OperandsOf(expression)) Walk(operand, address);
  }

  /// How an operand is used when only its value is taken.
  static Address ValueUse(const Expr& operand) {
    return operand.isGLValue() ? Address::Dropped : Address::Kept;
  }

  void NoteEscape(const ValueDecl& declaration) {
    escapes_.variables.insert(&declaration);
    if (const auto* binding = dyn_cast<BindingDecl>(&declaration)) {
      escapes_.variables.insert(binding->getDecomposedDecl());
    }
  }

  void WalkVariable(const VarDecl& variable) {
    const Expr* init = variable.getInit();
    if (init == nullptr) return;
    Walk(init, Address::Kept);
    if (!variable.getType()->isReferenceType() && PublishesItself(init)) NoteEscape(variable);
  }

  void WalkSuspension(const Expr& suspension) {
    const Expr* operand = OperandOf(suspension);
    const QualType result = function_.getReturnType();
    const QualType type = operand->getType().getCanonicalType();
    bool copied = IsCopiedWait(type);
    if (GeneratorKindOf(result).value_or(GeneratorKind::Routine) != GeneratorKind::Routine) {
      const QualType element = TypeArgumentsOf(result).front();
      const bool same = element.getCanonicalType().getUnqualifiedType() == type.getUnqualifiedType();
      copied =
          (same && !type->isDependentType()) || (element->isArithmeticType() && type->isArithmeticType());
    }
    Walk(operand, copied ? ValueUse(*operand) : Address::Kept);
  }

  void WalkLambda(const LambdaExpr& lambda) {
    if (lambda.getLambdaClass()->isDependentContext() || lambda.isGenericLambda()) {
      // The captures of a template are not known yet, so every use counts.
      NoteEveryUse(lambda.getBody());
    }
    for (const auto [capture, init] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
      Walk(init, Address::Kept);
      if (lambda.isInitCapture(&capture)) WalkVariable(*cast<VarDecl>(capture.getCapturedVar()));
    }
  }

  void NoteEveryUse(const Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* reference = dyn_cast<DeclRefExpr>(statement)) NoteEscape(*reference->getDecl());
    if (isa<CXXThisExpr>(statement)) escapes_.self = true;
    for (const Stmt* child : ChildrenOf(*statement)) NoteEveryUse(child);
  }

  /// The standard library remembers an address only where a type in the call has room for one.
  static bool ForgetsAddresses(const Expr& expression, const CallShape& call) {
    const auto* method = dyn_cast<CXXMethodDecl>(call.callee);
    const Decl* owner = method != nullptr ? static_cast<const Decl*>(method->getParent()) : call.callee;
    // A user's class could be passed on to the user's code, a function is such code, and bytes may hide
    // anything.
    const auto isPlain = [](QualType type) {
      type = ElementOf(type);
      return !CanHoldAddress(type) && !type->isFunctionType() && !type->isMemberFunctionPointerType() &&
             (!type->isRecordType() || (IsStandardValue(type) && IsInert(type)));
    };
    if (!owner->isInStdNamespace() || !isPlain(expression.getType())) return false;
    if (isa<CXXConversionDecl>(call.callee) && IsInert(call.object->IgnoreParenImpCasts()->getType()))
      return true;
    const bool mayCompareElements = method == nullptr && call.callee->isOverloadedOperator();
    const auto isPlainArgument = [&](const Expr* argument) {
      QualType type = argument->getType();
      if (IsStandardClass(type, {"initializer_list"})) type = TypeArgumentsOf(type).front();
      if (type->isPointerType()) type = type->getPointeeType();
      const bool isCompared =
          mayCompareElements && type->isRecordType() && !IsStandardClass(type, {"basic_string"});
      return isPlain(type) && !type->isVoidType() && !isCompared;
    };
    return llvm::all_of(call.arguments, isPlainArgument) &&
           (call.object == nullptr || isPlainArgument(call.object));
  }

  static bool LooksUpKey(const CallShape& call) {
    if (call.object == nullptr || call.arguments.size() != 1) return false;
    const QualType map = call.object->IgnoreParenImpCasts()->getType();
    const bool looksUp = call.callee->getOverloadedOperator() == OO_Subscript ||
                         IsNamed(*call.callee, {"at", "find", "count"});
    if (!looksUp || !IsStandardClass(map, {"map", "unordered_map"})) return false;
    const auto parts = TypeArgumentsOf(map);
    return (parts.front()->isBuiltinType() ||
            (IsStandardClass(parts.front(), {"basic_string"}) && IsInert(parts.front()))) &&
           ElementOf(call.arguments.front()->getType()) == ElementOf(parts.front()) &&
           llvm::all_of(llvm::drop_begin(parts, 2), IsStandardPolicy);
  }

  /// Whether making `wait` only stores its arguments.
  bool OnlyStores(const Expr& wait) const {
    const std::optional<CallShape> call =
        ShapeOfCall(*AsWritten(&wait)->IgnoreParenCasts()->IgnoreImplicit());
    if (!call || call->callee == nullptr) return false;
    const FunctionDecl* definition =
        IsShared(function_) ? DefinitionSeenEverywhere(*call->callee) : call->callee->getDefinition();
    const auto* method = dyn_cast<CXXMethodDecl>(call->callee);
    const bool isGenerator = definition != nullptr && CoroutineBodyOf(*definition) != nullptr &&
                             (method == nullptr || !method->isVirtual());
    const auto isQuiet = [this](const Expr* operand) {
      return operand == nullptr || (!operand->HasSideEffects(function_.getASTContext()) &&
                                    (operand->isGLValue() || IsInert(operand->getType())));
    };
    return (isGenerator || (isa<CXXConstructorDecl>(call->callee) && IsInLibrary(method->getParent()))) &&
           isQuiet(call->object) && llvm::all_of(call->arguments, isQuiet);
  }

  /// A group empties the waits that it is given. Keeping them would also make them in order, which matters
  /// only if one could notice another.
  void NoteConsumed(const CallShape& call) {
    if (!IsInLibrary(call.callee) || !IsNamed(*call.callee, {"WhenAll", "WhenAny", "Race", "WithTimeout"}))
      return;
    const auto matters = [this](const Expr* wait) { return !IsStableName(wait) && !OnlyStores(*wait); };
    const auto made = llvm::count_if(
        call.arguments, [](const Expr* wait) { return !IsStableName(wait) && !IsTimeless(*wait); });
    if (made > 1 && llvm::any_of(call.arguments, matters)) return;
    for (const Expr* wait : call.arguments) {
      const QualType type = wait->getType();
      const bool leavesNothing = !type.isConstQualified() && IsInLibrary(ClassOf(type)) &&
                                 (GeneratorKindOf(type) == GeneratorKind::Routine ||
                                  IsLibraryClass(type, "Coroutine") || !NeedsDestruction(type));
      if (leavesNothing && wait->isXValue() && AsTemporary(wait) != nullptr)
        escapes_.consumed.insert(AsTemporary(wait));
    }
  }

  void WalkCall(const Expr& expression, const CallShape& call, Address address) {
    if (call.callee == nullptr) return WalkOperands(expression, Address::Kept);
    NoteConsumed(call);

    // A reference that comes back may be any of those that went in.
    const Address throughResult = expression.isGLValue() ? address : Address::Dropped;
    const bool forgets = call.callee->isTrivial() || ForgetsAddresses(expression, call);
    const Escapes* callee =
        forgets ? nullptr
                : analysis_.OfCallee(*call.callee, expression.isGLValue() && address == Address::Dropped);

    // A callee that forgets an object may still hand out the memory that the object owns.
    const auto owns = [&](const Expr* object) {
      const QualType type = object->IgnoreParenImpCasts()->getType();
      // The user's code gets at a const standard value's memory only by calls, and those are followed.
      if (object->getType().isConstQualified() && IsStandardValue(type) && IsInert(type) &&
          !CanHoldAddress(type) && !IsInStandardLibrary(*call.callee))
        return false;
      return NeedsDestruction(type->isPointerType() ? type->getPointeeType() : type) ||
             NeedsDestruction(object->getType());
    };
    if (call.object != nullptr) {
      const bool dropped = callee != nullptr && !callee->self && !owns(call.object);
      Walk(call.object, forgets ? throughResult : dropped ? Address::Dropped : Address::Kept);
    } else if (const auto* plainCall = dyn_cast<CallExpr>(&expression)) {
      Walk(plainCall->getCallee(), Address::Dropped);
    }
    if (LooksUpKey(call)) return Walk(call.arguments.front(), Address::Dropped);
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      const bool dropped = callee != nullptr && argument->isGLValue() && !owns(argument) &&
                           index < call.callee->getNumParams() &&
                           !callee->variables.contains(call.callee->getParamDecl(index));
      Walk(argument, forgets ? throughResult : dropped ? Address::Dropped : Address::Kept);
    }
  }

  void WalkBuiltin(const Expr& expression, Address address) {
    if (const auto* cast = dyn_cast<CastExpr>(&expression)) {
      const CastKind kind = cast->getCastKind();
      if (kind == CK_LValueToRValue || kind == CK_ToVoid) address = Address::Dropped;
      if (kind == CK_PointerToIntegral || kind == CK_Dependent) address = Address::Kept;
      Walk(cast->getSubExpr(), address);
    } else if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) {
      const bool comma = binary->isCommaOp();
      Walk(binary->getLHS(), comma ? Address::Dropped : address);
      Walk(binary->getRHS(), binary->isAssignmentOp() ? Address::Kept : address);
    } else if (isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator,
                   ConditionalOperator, CXXStdInitializerListExpr>(expression)) {
      WalkOperands(expression, address);
    } else {
      WalkOperands(expression, Address::Kept);
    }
  }

  EscapeAnalysis& analysis_;
  const FunctionDecl& function_;
  Escapes& escapes_;
  Address result_;
};

}  // namespace

bool Escapes::MustKeep(const MaterializeTemporaryExpr& temporary) const {
  if (consumed.contains(&temporary)) return false;
  if (DestructionIsObservable(temporary.getType())) return true;
  const CXXRecordDecl* record = temporary.getType()->getAsCXXRecordDecl();
  return temporaries.contains(&temporary) && (record == nullptr || !record->isEmpty());
}

bool NamesForChange(const Expr& code, const Expr& object) {
  const VarDecl* variable = VariableBehind(object);
  llvm::DenseSet<const Expr*> harmless{&object};
  bool mayChange = false;
  ForEachEvaluated(code, [&](const Expr& part) {
    const auto* conversion = dyn_cast<ImplicitCastExpr>(&part);
    const auto* member = dyn_cast<MemberExpr>(&part);
    const bool onlyReads = harmless.contains(&part) ||
                           (part.isGLValue() && part.getType().isConstQualified()) ||
                           (conversion != nullptr && conversion->getCastKind() == CK_LValueToRValue);
    if (onlyReads &&
        (conversion != nullptr || isa<ParenExpr>(part) || (member != nullptr && !member->isArrow())))
      harmless.insert(OperandsOf(part).front());
    mayChange |= !onlyReads && isa<DeclRefExpr>(part) && NamedBy(&part) == variable;
  });
  return mayChange;
}

bool Escapes::IsSteady(const Expr& object, const Expr& statement) const {
  const VarDecl* variable = VariableBehind(object);
  if (variable == nullptr || variable->getType()->isReferenceType()) return false;
  return variable->getType().isConstQualified() ||
         (variable->hasLocalStorage() && !variables.contains(variable) && !NamesForChange(statement, object));
}

const Escapes& EscapeAnalysis::OfGenerator(const FunctionDecl& generator) {
  return *Analyse(generator, *CoroutineBodyOf(generator), false);
}

const Escapes* EscapeAnalysis::OfCallee(const FunctionDecl& callee, bool dropsResult) {
  if (DefinitionSeenEverywhere(callee) != &callee) return nullptr;
  // An inherited constructor passes its arguments on without naming them.
  const auto* constructor = dyn_cast<CXXConstructorDecl>(&callee);
  if (constructor != nullptr && constructor->isInheritingConstructor()) return nullptr;
  const auto* method = dyn_cast<CXXMethodDecl>(&callee);
  const Stmt* body = callee.getBody();
  if ((method != nullptr && method->isVirtual()) || body == nullptr || isa<CoroutineBodyStmt>(body))
    return nullptr;
  return Analyse(callee, *body, dropsResult);
}

void EscapeAnalysis::FindTemporariesBehind(const Expr& operand, const FunctionDecl& generator,
                                           TemporarySet& found) {
  const QualType type = operand.getType();
  if (type.isNull() || (operand.isPRValue() && !type->isPointerType() && !type->isPlaceholderType())) return;
  Escapes kept;
  Escapes anyway;
  EscapeWalker(*this, generator, kept).Walk(&operand, Address::Kept);
  EscapeWalker(*this, generator, anyway).Walk(&operand, Address::Dropped);
  for (const MaterializeTemporaryExpr* temporary : kept.temporaries) {
    if (!anyway.temporaries.contains(temporary)) found.insert(temporary);
  }
}

const Escapes* EscapeAnalysis::Analyse(const FunctionDecl& function, const Stmt& body, bool dropsResult) {
  const std::pair<const FunctionDecl*, unsigned> key(&function, dropsResult);
  // While a function is being walked its entry is null, which is the cautious answer to recursion.
  if (const auto [known, isNew] = results_.try_emplace(key); !isNew) return known->second.get();
  auto escapes = std::make_unique<Escapes>();
  EscapeWalker walker(*this, function, *escapes, dropsResult ? Address::Dropped : Address::Kept);
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
    for (const CXXCtorInitializer* init : constructor->inits()) {
      walker.Walk(init->getInit(), Address::Kept);
      escapes->self |= walker.PublishesItself(init->getInit());
    }
  }
  walker.WalkStatement(&body);
  // A lambda's body names the members of its closure as if they were the variables.
  if (isLambdaCallOperator(&function)) {
    for (const LambdaCapture& capture : cast<CXXMethodDecl>(function).getParent()->captures())
      escapes->self |=
          capture.getCaptureKind() == LCK_ByCopy && escapes->variables.contains(capture.getCapturedVar());
  }
  return (results_[key] = std::move(escapes)).get();
}

}  // namespace mn::tool
