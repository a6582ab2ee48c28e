#include "plan/passes/spill/declaration_planner.hpp"

#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "plan/passes/declaration_text.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool HasThrowingTemporary(const Expr& init) {
  bool found = false;
  ForEachEvaluated(init, [&](const Expr& part) {
    found |= isa<MaterializeTemporaryExpr>(part) && DestructorMayThrow(part.getType());
  });
  return found;
}

/// `T x(name);` or `T x{name};`, where `T` may turn out to be a reference.
bool MayBindToName(const VarDecl& variable) {
  if (!MayBeReference(variable.getType()) || TypeIsDeduced(variable) || !variable.hasInit()) return false;
  const llvm::SmallVector<const Expr*, 4> arguments = OperandsOf(*variable.getInit());
  return arguments.size() == 1 && !arguments.front()->isPRValue() && IsStableName(arguments.front());
}

const StmtExpr* AsStatementExpression(const Expr& init) {
  return dyn_cast<StmtExpr>(AsWritten(&init)->IgnoreParens()->IgnoreImplicit());
}

bool ConvertsExplicitly(const Expr& init) {
  const auto* call = dyn_cast<CXXMemberCallExpr>(init.IgnoreImplicit());
  const auto* conversion =
      call != nullptr ? dyn_cast_or_null<CXXConversionDecl>(call->getMethodDecl()) : nullptr;
  return conversion != nullptr && conversion->isExplicit() && call->isLValue();
}

}  // namespace

DeclarationPlanner::Initialiser DeclarationPlanner::InitialiserOf(const VarDecl& variable) const {
  const Declarator parts = planning_.declarators.lookup(&variable);
  return {parts.form, variable.getInit(), parts.initialiser, {}};
}

Code DeclarationPlanner::CodeOf(const Initialiser& init) const {
  if (init.tokens.Empty()) return init.madeUp;
  return Code(init.resolved != nullptr ? planning_.Operand(init.tokens, *init.resolved)
                                       : planning_.Source(init.tokens));
}

bool DeclarationPlanner::MustChange(const VarDecl& variable) const {
  const std::optional<EntityId> id = planning_.Find(&variable);
  if (!id) return false;
  const Entity& entity = plan_.entities[*id];
  // A static anonymous union has no declarator to take apart, and a resume may jump past it.
  if (!entity.IsPerCall() && variable.isImplicit()) return false;
  return entity.storage != Storage::Native || planning_.index.Suspends(InitialiserOf(variable).tokens) ||
         (!entity.IsPerCall() && planning_.index.Suspends(entity.scope));
}

bool DeclarationPlanner::MustChange(const DeclStmt& statement) const {
  return llvm::any_of(statement.decls(), [this](const Decl* declaration) {
    return isa<VarDecl>(declaration) && MustChange(*cast<VarDecl>(declaration));
  });
}

void DeclarationPlanner::Plan(const DeclStmt& statement, Steps& steps) {
  const TokenIndex first = planning_.tokens.IndexOf(statement.getBeginLoc());
  for (const Decl* declaration : statement.decls()) {
    if (const auto* variable = dyn_cast<VarDecl>(declaration)) {
      const TokenRange specifiers = planning_.declarators.lookup(variable).specifiers;
      PlanVariable(*variable, InitialiserOf(*variable),
                   specifiers.Empty() ? TokenRange() : TokenRange{first, specifiers.first - 1}, steps);
    } else if (isa<TagDecl>(declaration)) {
      // Each variable now repeats the specifiers, so a type that they define has to move out of them.
      planning_.mustHoist.push_back(*planning_.Find(declaration));
    } else {
      planning_.diagnostics.Error(declaration->getLocation(),
                                  "declare this function in a statement of its own, "
                                  "apart from variables that outlive a suspension");
    }
  }
}

void DeclarationPlanner::PlanLoopVariable(const VarDecl& variable, const Code& element, Steps& steps) {
  Entity& entity = planning_[*planning_.Find(&variable)];
  entity.statement = Code(Form::Assigned, entity.statement, element);
  const TokenIndex name = planning_.declarators.lookup(&variable).specifiers.first;
  TokenIndex first = name;
  while (!planning_.tokens.Is(first - 1, tok::l_paren) && !planning_.tokens.Is(first - 1, tok::semi)) first--;
  const bool hasAttributes = SkipAttributes(planning_.tokens, first) == name;
  PlanVariable(variable, {InitForm::Copy, variable.getInit(), {}, element},
               hasAttributes ? TokenRange{first, name - 1} : TokenRange(), steps);
}

void DeclarationPlanner::PlanStatic(EntityId id, TokenRange attributes, Steps& steps) {
  Entity& entity = planning_[id];
  const VarDecl& variable = *entity.Variable();
  // A constant of a template is known to be one only from its uses, so the compiler is made to check.
  const bool unproven =
      !variable.isConstexpr() && variable.hasInit() && variable.getInit()->isValueDependent();
  if (unproven && !variable.isStaticLocal()) entity.statement = Code(Form::Constexpr, entity.statement);
  if (!variable.isStaticLocal()) entity.statement = Code(Form::Static, entity.statement);
  entity.statement = Spaced(planning_.Source(attributes), entity.statement);

  Step declaration = Step::Of(Step::Kind::Verbatim, id, Code(Form::Statement, entity.statement));
  if (entity.role == Role::Constant) declaration.ifHoisted = false;
  steps.push_back(declaration);
  if (entity.role == Role::Constant) return;

  const Code once(
      variable.getTLSKind() == VarDecl::TLS_None ? Form::Static : Form::ThreadLocal,
      Code(Form::Publication, Word(planning_.names.Fresh("published")), FieldOf(id), Word(entity.label)));
  Step publish = Step::Of(Step::Kind::Verbatim, id, Code(Form::AloneInBlock, Code(Form::MaybeUnused, once)));
  publish.ifHoisted = true;
  steps.push_back(publish);
}

void DeclarationPlanner::PlanVariable(const VarDecl& variable, const Initialiser& init, TokenRange attributes,
                                      Steps& steps) {
  const EntityId id = *planning_.Find(&variable);
  Entity& entity = planning_[id];
  if (!entity.IsPerCall()) return PlanStatic(id, attributes, steps);

  if (entity.storage == Storage::Native && !planning_.index.Suspends(init.tokens)) {
    steps.push_back(
        Step::Verbatim(Code(Form::Statement, Spaced(planning_.Source(attributes), entity.statement))));
    return;
  }
  if (entity.storage == Storage::Native) {
    // It is built in the block that ends the temporaries of its initialiser, and has to outlive that block.
    entity.storage = entity.canBePlain ? Storage::Plain : Storage::Slot;
    entity.declaredInPlace = entity.canBePlain;
  }
  if (const auto* aligned = variable.getAttr<AlignedAttr>()) {
    const TypeSourceInfo* type = aligned->isAlignmentExpr() ? nullptr : aligned->getAlignmentType();
    const SourceRange operand = type ? type->getTypeLoc().getSourceRange()
                                : aligned->isAlignmentDependent()
                                    ? aligned->getAlignmentExpr()->getSourceRange()
                                    : SourceRange();
    const Code value = aligned->isAlignmentDependent()
                           ? planning_.Written(planning_.tokens.RangeOf(operand))
                           : Number(variable.getMaxAlignment() / planning_.Ast().getCharWidth());
    entity.alignment = Code(Form::Alignas, value);
  }
  if (entity.declaredInPlace) steps.push_back(Step::Of(Step::Kind::Declare, id));
  Build(id, init, steps);
  if (const auto* decomposition = dyn_cast<DecompositionDecl>(&variable);
      decomposition && CallsUsersGet(*decomposition)) {
    PlanTupleBindings(*decomposition, steps);
  }
}

void DeclarationPlanner::Build(EntityId id, const Initialiser& init, Steps& steps) {
  Entity& entity = planning_[id];
  scopes_.StartBuilding(id);
  const bool extends = ExtendsTemporaries(entity, init);
  // A temporary that throws as it dies finds the variable built, so the guard must be there already.
  const bool guardsAhead =
      entity.destructs && init.resolved != nullptr && HasThrowingTemporary(*init.resolved);
  std::optional<GateId> owner;
  if (extends || guardsAhead) {
    owner = scopes_.OpenGate("enter_" + entity.label + "_temporaries");
    steps.push_back(Step::Of(Step::Kind::Enter, *owner));
  }

  Steps inner;
  {
    const ScopeRecorder::Opened scope(scopes_);
    // A statement-expression can stand in no type, and may jump, which it could not from a lambda.
    const StmtExpr* block = init.tokens.Empty() || entity.storage == Storage::Plain
                                ? nullptr
                                : AsStatementExpression(*init.resolved);
    if (block != nullptr && !extends) {
      expressions_.SplitStatementExpression(*block, inner);
    } else if (extends && IsUnresolvedRange(entity) && ExtendsAllInRanges()) {
      expressions_.SplitKeepingAll(*init.resolved, *owner, inner);
    } else if (!init.tokens.Empty() && init.resolved != nullptr) {
      expressions_.Rules().NoteTarget(*init.resolved, entity.type);
      if (!owner) expressions_.NoteWhole(*init.resolved);
      expressions_.SplitInitialiser(*init.resolved, owner, inner);
    }
    const VarDecl* variable = entity.Variable();
    if (variable != nullptr && (block != nullptr || planning_.index.Suspends(init.tokens)))
      entity.statement = DeclarationOf(planning_, *variable);
    const Code source = CodeOf(init);
    const Code value = extends ? ExtendUnseen(id, init, *owner, inner) : source;
    const bool isList = IsUnresolvedList(entity, init);
    if (entity.expression.Empty()) entity.expression = isList ? value : source;
    if (guardsAhead) entity.storage = Storage::MaybeSlot;
    if (init.form != InitForm::None || entity.storage != Storage::Plain) {
      // What a local holds before it is assigned must not make two saves differ.
      const bool isZeroed =
          planning_.generator.saveable != nullptr && init.form == InitForm::None && variable != nullptr;
      inner.push_back(Construct(
          id, init,
          isZeroed ? Code(entity.type->isArrayType() ? Form::Braced : Form::Parenthesised, Code()) : value));
    } else if (planning_.generator.saveable != nullptr && !entity.declaredInPlace) {
      inner.push_back(Step::Construct(id, Construction::Assign, Code(Form::Braced, Code())));
    }
  }
  AppendScoped(steps, std::move(inner), plan_);

  if (!guardsAhead) return scopes_.Begin(id, steps, BindingsOf(id));
  scopes_.BeginUnder(*owner, id);
  if (Code bindings = BindingsOf(id); !bindings.Empty()) {
    const GateId gate = scopes_.OpenGate("enter_" + entity.label);
    plan_.gates[gate].bindings = std::move(bindings);
    steps.push_back(Step::Of(Step::Kind::Enter, gate));
  }
}

Step DeclarationPlanner::Construct(EntityId id, const Initialiser& init, const Code& value) {
  const Entity& entity = planning_[id];
  const QualType type = entity.type;
  const VarDecl* variable = entity.Variable();
  if (entity.isReference) {
    const bool converts = init.form == InitForm::Parens && ConvertsExplicitly(*init.resolved);
    return Step::Construct(id, Construction::Bind, converts ? Code(Form::Cast, TypeOf(id), value) : value);
  }

  if (entity.storage == Storage::Plain && type->isVectorType())
    return Step::Construct(id, Construction::Assign,
                           init.form == InitForm::Braces ? TypeOf(id) + value : value);
  if (entity.storage == Storage::Plain) {
    // Direct-initialisation allows conversions that assignment does not.
    const Expr* resolved = init.resolved != nullptr ? init.resolved->IgnoreImplicit() : nullptr;
    const auto operands = isa_and_nonnull<InitListExpr, ParenListExpr>(resolved)
                              ? OperandsOf(*resolved)
                              : llvm::SmallVector<const Expr*, 4>{resolved};
    const bool converts = init.form != InitForm::Copy && !operands.empty() &&
                          (type->isEnumeralType() || !IsPlainScalar(AsWritten(operands.front())->getType()) ||
                           AsWritten(operands.front())->getType()->isNullPtrType());
    return Step::Construct(id, Construction::Assign,
                           converts ? Code(Form::Converted, TypeOf(id), value) : value);
  }
  if (!type.isNull() && type->isArrayType()) {
    if (isa_and_nonnull<DecompositionDecl>(variable))
      return Step::Construct(id, Construction::CopyArray, value);
    const bool isParenthesised = init.form == InitForm::Parens;
    return Step::Construct(
        id, Construction::PlaceArray,
        isParenthesised ? Code(Form::Braced, planning_.Source({init.tokens.first + 1, init.tokens.last - 1}))
                        : value);
  }
  // GCC warns of any `new` of an initializer_list, even one whose array the frame keeps.
  if (IsStandardClass(type, {"initializer_list"}) || IsUnresolvedList(entity, init))
    return Step::Construct(id, Construction::PlaceArray, value);
  // GCC has no `new` of a vector from braces, or with a consteval constructor.
  const bool isDirect = init.form == InitForm::Parens || init.form == InitForm::Braces;
  if (isDirect && type->isVectorType())
    return Step::Construct(id, Construction::Place,
                           Code(Form::Parenthesised, Code(Form::Converted, TypeOf(id), value)));
  if (isDirect && CallsConsteval(*init.resolved))
    return Step::Construct(id, Construction::Return, Code(Form::Converted, TypeOf(id), value));
  if (isDirect && MayBindToName(*variable)) return Step::Construct(id, Construction::PlaceOrBind, value);
  if (init.form != InitForm::Copy) return Step::Construct(id, Construction::Place, value);

  const bool sameType = variable != nullptr && IsDeclaredPlainAuto(*variable) && type->isDependentType();
  const bool direct =
      sameType || (!type.isNull() && init.resolved && DirectInitIsSame(planning_.sema, type, *init.resolved));
  return direct ? Step::Construct(id, Construction::Place, Code(Form::Parenthesised, value))
                : Step::Construct(id, Construction::Return, value);
}

Code DeclarationPlanner::BindingsOf(EntityId id) {
  const Entity& entity = planning_[id];
  const auto* decomposition = dyn_cast_or_null<DecompositionDecl>(entity.declaration);
  if (decomposition != nullptr && !CallsUsersGet(*decomposition)) {
    const TokenRange names = planning_.declarators.lookup(decomposition).name;
    return Code(Form::MaybeUnused, Code(Form::Binding, planning_.Written(names), FieldOf(id)));
  }
  if (entity.role == Role::Generated || !entity.used) return {};
  // In a template a variable of any type may turn out to be a reference, which cannot be bound ahead.
  if (!entity.isReference && !(MayBeReference(entity.type) && !IsDeclaredPlainAuto(*entity.Variable())))
    return {};
  planning_[id].boundAtGate = true;
  const Code binding(Form::Binding, NameOf(id), FieldOf(id));
  return plan_.discardsBranches || !entity.evaluated ? Code(Form::MaybeUnused, binding) : binding;
}

void DeclarationPlanner::PlanTupleBindings(const DecompositionDecl& decomposition, Steps& steps) {
  const EntityId whole = *planning_.Find(&decomposition);
  for (const auto [position, binding] : llvm::enumerate(decomposition.bindings())) {
    const EntityId id = *planning_.Find(binding);
    const VarDecl& holder = *binding->getHoldingVar();
    Entity& entity = planning_[id];
    entity.storage = Storage::Slot;
    entity.isReference = true;
    entity.type = holder.getType();
    entity.reason = "a name of a structured binding";
    const Code element(Form::TupleElement, Number(position), FieldOf(whole));
    entity.typeRule = TypeRule::Given;
    entity.expression = Code(Form::RvalueReference, Code(Form::Decltype, element));
    Build(id, {InitForm::Copy, holder.getInit(), {}, element}, steps);
  }
}

DeclarationPlanner::Range DeclarationPlanner::PlanRange(const CXXForRangeStmt& loop, Steps& steps) {
  const Expr& init = *loop.getRangeInit();
  const TokenRange tokens{planning_.tokens.IndexOf(loop.getColonLoc()) + 1,
                          planning_.tokens.IndexOf(loop.getRParenLoc()) - 1};
  if (IsStableName(&init)) return {planning_.Source(tokens), expressions_.TypeOfExpression(init, "range")};

  const EntityId id = planning_.AddEntity(Role::Generated, "range", tokens.last);
  Entity& entity = planning_[id];
  entity.storage = Storage::Slot;
  entity.typeRule = TypeRule::Exact;
  entity.reason = "the range of a loop that suspends";
  Initialiser initialiser{InitForm::Copy, &init, tokens, {}};
  const auto* full = dyn_cast<FullExpr>(&init);
  const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(full != nullptr ? full->getSubExpr() : &init);
  if (init.isTypeDependent() || init.getType()->isVoidType()) {
    plan_.extendedTemporaries.push_back(tokens);
  } else if (temporary != nullptr) {
    // The range is the temporary itself, so no reference to it is needed.
    entity.type = temporary->getType();
    initialiser.resolved = temporary->getSubExpr();
    if (const Expr* list = ListOfArray(*temporary)) initialiser.tokens = planning_.RangeOf(*list);
    plan_.extendedTemporaries.push_back(tokens);
  } else {
    entity.type = planning_.Ast().getReferenceQualifiedType(&init);
    entity.isReference = entity.type->isReferenceType();
  }
  entity.destructs = entity.type.isNull() || NeedsDestruction(entity.type);
  Build(id, initialiser, steps);
  return {Code(Form::Content, FieldOf(id)), id};
}

}  // namespace mn::tool
