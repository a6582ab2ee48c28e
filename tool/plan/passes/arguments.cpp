// The entities that a generator is handed: its parameters, its captures and its object.
//
//     Door::Open(const Key& key, int unused) { co_yield key.id + angle; }
//     arguments: self, key
#include "analysis/constants.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/TypeLoc.h"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

void CollectParameter(Planning& planning, const ParmVarDecl& parameter, bool used) {
  const QualType type = parameter.getType().getNonPackExpansionType();
  const bool destructs = NeedsDestruction(type);
  if (!used && !destructs) {
    if (parameter.getIdentifier()) planning.plan.unusedValues.emplace_back(Word(parameter.getName()));
    // A pack cannot be marked as used by a cast, so it is stored after all.
    if (!parameter.isParameterPack() || !parameter.getIdentifier()) return;
    planning.plan.unusedValues.pop_back();
  }

  const TokenIndex position = planning.tokens.IndexOf(parameter.getLocation());
  const std::string label =
      parameter.getIdentifier() ? parameter.getName().str() : planning.names.Fresh("unnamed");
  const EntityId id = planning.AddEntity(Role::Parameter, label, position);
  Entity& entity = planning[id];
  entity.declaration = &parameter;
  entity.scope = {position, planning.index.tokens.last};
  entity.type = type;
  entity.isReference = type->isReferenceType();
  entity.destructs = destructs;
  entity.escapes = planning.escapes.variables.contains(&parameter);
  entity.storage = parameter.isParameterPack() ? Storage::ParameterPack
                   : entity.isReference        ? Storage::Slot
                   : MayBeReference(type)      ? Storage::Parameter
                                               : Storage::Plain;
  entity.reason = "parameter";
  // MoveNext() names each pack beside the members that it passes on.
  if (entity.IsPack() && (label == "state" || label == "current")) planning.names.Reserve(label);
  planning.entityOfDeclaration[&parameter] = id;
  if (parameter.getIdentifier()) {
    planning.declarators[&parameter] = SplitDeclaration(planning.tokens, parameter);
  } else {
    planning.plan.parameterNames.emplace_back(position, id);
  }
}

/// Whether it is a constant in some instantiation, where a lambda may use it without a capture.
bool MayBeConstantNumber(const VarDecl& variable) {
  const QualType type = variable.getType();
  return IsPlainScalar(type) &&
         (IsSurelyConstant(variable) || (type.isConstQualified() && type->isIntegralOrEnumerationType() &&
                                         variable.hasInit() && variable.getInit()->isValueDependent()));
}

bool NamesInCaptures(const LambdaExpr& lambda, const ValueDecl& variable) {
  return llvm::any_of(lambda.explicit_captures(), [&](const LambdaCapture& each) {
    return each.capturesVariable() && each.getCapturedVar() == &variable;
  });
}

/// Whether `use` reads something that the generator's closure holds.
bool IsCaptured(const Planning& planning, const NameUse& use) {
  if (use.unevaluated || !isa<VarDecl, BindingDecl>(use.declaration)) return false;
  const auto* variable = dyn_cast<VarDecl>(use.declaration);
  if (variable != nullptr && !variable->hasLocalStorage()) return false;
  if (llvm::is_contained(planning.Function().parameters(), use.declaration)) return false;
  if (planning.index.tokens.Contains(planning.tokens.Find(use.declaration->getLocation()).value_or(0)))
    return false;
  // In a template GCC captures a constant by default, and then keeps it from the class.
  if (variable != nullptr && IsPlainScalar(variable->getType()) && IsSurelyConstant(*variable) &&
      planning.Function().isDependentContext() &&
      planning.generator.lambda->getCaptureDefault() != LCD_None) {
    return true;
  }
  if (use.mustBeConstant) return false;
  // GCC sees only the closure's member once a constant is named in the captures.
  return variable == nullptr || !IsSurelyConstant(*variable) ||
         NamesInCaptures(*planning.generator.lambda, *variable) ||
         planning.escapes.variables.contains(variable);
}

/// The call operator of the closure whose copy `variable` means inside `function`; null if it means the
/// original. That closure may be one further out, which those between refer to.
const CXXMethodDecl* HolderOfCopy(const FunctionDecl& function, const ValueDecl& variable) {
  for (const DeclContext* context = &function; isLambdaCallOperator(context);
       context = context->getParent()->getParent()) {
    const auto& call = *cast<CXXMethodDecl>(context);
    const bool declares = context == variable.getDeclContext();
    bool copies = !declares && call.getParent()->getLambdaCaptureDefault() == LCD_ByCopy;
    for (const LambdaCapture& capture : call.getParent()->captures()) {
      if (capture.capturesVariable() && capture.getCapturedVar() == &variable)
        copies = capture.getCaptureKind() == LCK_ByCopy;
    }
    if (copies || declares) return copies ? &call : nullptr;
  }
  return nullptr;
}

/// With `this auto self` the closure's members are those of a parameter, which moves into the frame.
void CheckNotInOwnCopy(Planning& planning, const NameUse& use) {
  const FunctionDecl& function = planning.Function();
  if (!function.hasCXXExplicitFunctionObjectParameter() ||
      function.getParamDecl(0)->getType()->isReferenceType() ||
      HolderOfCopy(function, *cast<ValueDecl>(use.declaration)) != &function) {
    return;
  }
  planning.diagnostics.Error(
      planning.tokens[use.token].location,
      "a generator lambda that takes its closure by value cannot use the copy of %0 in it; "
      "pass %0 as a parameter")
      << use.declaration;
}

void CollectCapture(Planning& planning, const ValueDecl& variable) {
  const EntityId id = planning.AddEntity(Role::Capture, variable.getName(), planning.generator.tokens.first);
  Entity& entity = planning[id];
  entity.declaration = &variable;
  entity.scope = planning.generator.tokens;
  entity.reason = "captured by the lambda";
  entity.typeRule = TypeRule::GivenAlias;
  planning.entityOfDeclaration[&variable] = id;

  const auto* declared = dyn_cast<VarDecl>(&variable);
  if (declared != nullptr && IsPlainScalar(declared->getType()) && IsSurelyConstant(*declared) &&
      !NamesInCaptures(*planning.generator.lambda, variable)) {
    // A static copy is still a constant, and has an address.
    entity.role = Role::Constant;
    entity.statement = Code(Form::CopyOfConstant, NameOf(id), Word(entity.label));
    planning.names.Reserve(entity.label);
    planning.mustHoist.push_back(id);
    return;
  }
  // GCC replaces a captured constant by a temporary, which nothing may refer to.
  if (declared != nullptr && MayBeConstantNumber(*declared)) {
    entity.storage = Storage::Plain;
    entity.type = declared->getType();
    entity.expression = Code(Form::Decltype, Word(entity.label));
    // Where a constant is needed, the name must still mean the original.
    const auto needsOriginal = [&](const NameUse& use) {
      return use.declaration == &variable && use.mustBeConstant;
    };
    if (llvm::any_of(planning.index.names, needsOriginal)) planning.names.Reserve(entity.label);
    // Only reading it would make Clang call the capture needless.
    if (NamesInCaptures(*planning.generator.lambda, variable))
      planning.plan.unusedValues.emplace_back(Form::ByReference, Word(entity.label));
    return;
  }
  entity.storage = variable.isParameterPack() ? Storage::ParameterPack : Storage::Slot;
  // A pack has no alias, so the class must still be able to name the original.
  if (entity.IsPack()) planning.names.Reserve(entity.label);
  entity.isReference = true;
  QualType type = variable.getType().getNonPackExpansionType().getNonReferenceType();
  const CXXMethodDecl* holder = HolderOfCopy(planning.Function(), variable);
  if (holder != nullptr && holder->getFunctionObjectParameterType().isConstQualified()) type.addConst();
  entity.type = planning.Ast().getLValueReferenceType(type);
  const Code referent(Form::RemoveReference, Code(Form::Decltype, Word(entity.label)));
  entity.expression =
      Code(Form::LvalueReference, type.isConstQualified() ? Code(Form::Const, referent) : referent);
}

/// StartCoroutine keeps a closure, and learns what that holds from the frame. So the frame refers even to the
/// copies that the body never names.
void TellOfClosure(Planning& planning) {
  const LambdaExpr& lambda = *planning.generator.lambda;
  std::vector<std::pair<const ValueDecl*, bool>> told;
  for (const auto& [capture, field] : llvm::zip(lambda.captures(), lambda.getLambdaClass()->fields())) {
    if (capture.getCaptureKind() == LCK_This || field->getType()->isArithmeticType() ||
        field->getType()->isEnumeralType())
      continue;
    if (!capture.capturesVariable()) return;
    const bool isCopy = capture.getCaptureKind() == LCK_ByCopy;
    const std::optional<EntityId> id = planning.Find(capture.getCapturedVar());
    if (isCopy && (id ? planning[*id].storage != Storage::Slot : capture.isImplicit())) return;
    if (isCopy || (id && planning[*id].storage == Storage::Slot))
      told.emplace_back(capture.getCapturedVar(), isCopy);
  }
  for (const auto& [variable, isCopy] : told) {
    if (!planning.Find(variable)) CollectCapture(planning, *variable);
    planning.plan.copying.fields[*planning.Find(variable)].captured =
        isCopy ? FieldFacts::Captured::Copy : FieldFacts::Captured::Reference;
  }
  planning.plan.copying.closureSize = planning.Ast().getTypeSizeInChars(lambda.getType()).getQuantity();
}

/// Clang would call a capture needless if only the class names it, as the operand of `decltype` or the like.
void ExcuseUnreadCaptures(Planning& planning, const llvm::DenseSet<const Decl*>& named) {
  for (const LambdaCapture& capture : planning.generator.lambda->explicit_captures()) {
    const auto* variable = capture.capturesVariable() ? dyn_cast<VarDecl>(capture.getCapturedVar()) : nullptr;
    if (named.contains(variable) && !planning.Find(variable) && !variable->isParameterPack())
      planning.plan.unusedValues.emplace_back(Word(variable->getName()));
  }
}

void CollectSelf(Planning& planning) {
  const EntityId id = planning.AddEntity(Role::Self, "self", planning.generator.tokens.first);
  Entity& entity = planning[id];
  entity.storage = Storage::Plain;
  entity.reason = "the object whose member this is";
  entity.typeRule = TypeRule::GivenAlias;
  entity.expression = Code(Form::TypeOfThis);
  const LambdaExpr* lambda = planning.generator.lambda;
  if (lambda != nullptr && lambda->isGenericLambda() && lambda->getLambdaClass()->isDependentContext()) {
    // GCC 12 crashes on a field whose type is taken from `this` there.
    const EntityId copy = planning.AddEntity(Role::Constant, "object", entity.position);
    planning[copy].statement = Code(Form::CopyOfThis, NameOf(copy));
    entity.expression = Code(Form::Decltype, NameOf(copy));
  }
  if (planning.generator.lambda == nullptr)
    entity.type = cast<CXXMethodDecl>(planning.Function()).getThisType();
  planning.self = id;
}

/// The `T` of the return type.
void CollectElement(Planning& planning) {
  const FunctionDecl& function = planning.Function();
  const EntityId id = planning.AddEntity(Role::TypeOnly, "element", planning.generator.tokens.first);
  planning.plan.element = id;
  Entity& entity = planning[id];
  const bool isKnown = GeneratorKindOf(function.getReturnType()).has_value();
  entity.type = isKnown ? TypeArgumentsOf(function.getReturnType()).front() : planning.Ast().DependentTy;
  if (const auto* written = function.getReturnType()->getAs<TemplateSpecializationType>();
      isKnown && written != nullptr && !written->isTypeAlias() && !written->template_arguments().empty()) {
    entity.type = written->template_arguments().front().getAsType();
  }
  planning.plan.currentIsScalar = planning.plan.kind != GeneratorKind::Routine &&
                                  IsPlainScalar(entity.type) && !entity.type.hasQualifiers();

  const TypeLoc result = WrittenResultOf(function);
  const TokenRange tokens = planning.tokens.RangeOf(result.getSourceRange());
  entity.typeRule = TypeRule::GivenAlias;
  entity.expression = Code(Form::ElementOf, Word(planning.tokens.Spelling(tokens)));
  // A later pass would refuse an `mn::Machine` that is no return type, so its argument stands alone.
  const auto machine = result.getAsAdjusted<TemplateSpecializationTypeLoc>();
  if (planning.plan.kind != GeneratorKind::Machine || !machine) return;
  const TokenRange closed{planning.tokens.IndexOf(machine.getLAngleLoc()) + 1, tokens.last};
  entity.expression = Word(llvm::StringRef(planning.tokens.Spelling(closed)).drop_back());
}

void CollectCurrent(Planning& planning) {
  Plan& plan = planning.plan;
  plan.current = planning.AddEntity(Role::Generated, plan.currentName, planning.generator.tokens.first);
  Entity& entity = planning[plan.current];
  entity.name = entity.field = plan.currentName;
  entity.typeRule = TypeRule::Given;
  const Form holder = plan.kind == GeneratorKind::Routine ? Form::Waiting : Form::Yielded;
  entity.expression = plan.currentIsScalar ? TypeOf(plan.element) : Code(holder, TypeOf(plan.element));
}

}  // namespace

void CollectArguments(Planning& planning) {
  CollectElement(planning);
  CollectCurrent(planning);
  const BodyIndex& index = planning.index;
  const auto capturesThis = [](const LambdaUse& use) {
    return llvm::any_of(use.lambda->explicit_captures(),
                        [](const LambdaCapture& each) { return each.capturesThis(); });
  };
  if (!index.thisUses.empty() || llvm::any_of(index.lambdas, capturesThis)) CollectSelf(planning);

  llvm::DenseSet<const Decl*> used;
  for (const NameUse& use : index.names) {
    used.insert(use.declaration);
    if (planning.generator.lambda != nullptr && !planning.Find(use.declaration) &&
        IsCaptured(planning, use)) {
      CheckNotInOwnCopy(planning, use);
      CollectCapture(planning, *cast<ValueDecl>(use.declaration));
    }
  }
  if (planning.CanBeStartedAsClosure()) TellOfClosure(planning);
  if (planning.generator.lambda != nullptr) ExcuseUnreadCaptures(planning, used);
  for (const ParmVarDecl* parameter : planning.Function().parameters()) {
    CollectParameter(planning, *parameter, used.contains(parameter));
  }
}

}  // namespace mn::tool
