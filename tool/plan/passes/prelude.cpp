// Finds a spelling for each type that the class needs. The first that works is used:
//
//     as the user wrote it     std::vector<int>
//     printed                  std::pair<const int, Item>&
//     from an expression       using first_type = std::decay_t<decltype(items.front())>;
//     from a probe             a function that repeats the declaration, and returns a tag of its type
//
// The local types, constants and closures that a spelling needs are hoisted in front of the class.
#include "analysis/initialisation.hpp"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/Sequence.h"
#include "plan/mentions.hpp"
#include "plan/passes/declaration_text.hpp"
#include "plan/passes/pragma_reach.hpp"
#include "plan/passes/type_printer.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Whether Clang warns of the operator in the operand of `decltype`.
bool IsEffect(tok::TokenKind kind) {
  return getBinOpPrecedence(kind, true, true) == prec::Assignment ||
         llvm::is_contained({tok::plusplus, tok::minusminus, tok::kw_throw, tok::kw_new, tok::kw_delete},
                            kind);
}

class PreludePlanner {
 public:
  explicit PreludePlanner(Planning& planning)
      : planning_(planning),
        plan_(planning.plan),
        portable_(planning, TypePrinter::Names::Portable),
        lastResort_(planning, TypePrinter::Names::ReservedToo) {}

  void Run() {
    RepeatLeadingContexts();
    Spell(plan_.element);
    Spell(plan_.current);
    for (EntityId id = 0; id < plan_.entities.size(); id++) {
      if (planning_[id].storage != Storage::Native) Spell(id);
    }
    for (const EntityId id : planning_.mustHoist) Hoist(id);
    for (const auto& [id, field] : plan_.copying.fields) {
      for (const Code& fact : field.classes) Provide(fact);
    }
    if (plan_.saving) plan_.saving->ForEachCode([this](const Code& code) { Provide(code); });
    for (const EntityId id : MentionsOf(plan_, plan_.steps).types) Spell(id);

    for (Entity& entity : plan_.entities) {
      const bool followsOwner = entity.role == Role::LocalType || entity.role == Role::Enumerator;
      if (followsOwner && entity.owner) entity.hoisted = planning_[*entity.owner].hoisted;
    }
    ExcuseWhatLostItsUses();
    llvm::stable_sort(plan_.prelude, [this](const PreludeItem& a, const PreludeItem& b) {
      return planning_[a.entity].position < planning_[b.entity].position;
    });
  }

 private:
  /// Using-declarations that open the body govern all of it, so they can just as well govern the class.
  void RepeatLeadingContexts() {
    TokenIndex next = plan_.body.first + 1;
    for (const Context& context : planning_.index.contexts) {
      if (context.kind != Context::Kind::Declaration || context.tokens.first != next) {
        contexts_.push_back(context);
        continue;
      }
      next = context.tokens.last + 1;
      const EntityId id = planning_.AddEntity(Role::TypeOnly, "", plan_.body.first);
      Add(PreludeItem::Kind::Declaration, id,
          planning_.Written({context.tokens.first, context.tokens.last - 1}));
    }
  }

  std::vector<PreludeItem::Wrapper> ContextsAt(TokenIndex position) const {
    std::vector<Context> open;
    llvm::copy_if(contexts_, std::back_inserter(open),
                  [&](const Context& context) { return context.scope.Contains(position); });
    llvm::sort(open, [](const Context& a, const Context& b) { return a.tokens.first < b.tokens.first; });
    std::vector<PreludeItem::Wrapper> wrappers;
    wrappers.reserve(open.size());
    for (const Context& context : open) wrappers.push_back({context.kind, planning_.Written(context.tokens)});
    return wrappers;
  }

  /// Whether the code at `position` may be discarded, so that its types need not be valid.
  bool MayBeDiscarded(TokenIndex position) const {
    return llvm::any_of(contexts_, [&](const Context& context) {
      return context.kind != Context::Kind::Declaration && context.scope.Contains(position);
    });
  }

  /// Provides for all that `code` mentions, and gives the objects that exist only while the body runs.
  std::vector<EntityId> Provide(const Code& code) {
    for (const EntityId closure : MentionsOf(plan_, code, Closures::FromFactories).factories) Hoist(closure);
    const Mentions mentions = MentionsOf(plan_, code);
    for (const EntityId id : mentions.types) Spell(id);
    std::vector<EntityId> perCall;
    for (const EntityId id : mentions.objects) {
      if (planning_[id].IsPerCall()) {
        Spell(id);
        perCall.push_back(id);
      } else {
        Hoist(id);
      }
    }
    return perCall;
  }

  bool HasToken(const Code& code, llvm::function_ref<bool(tok::TokenKind)> matches) const {
    const auto isMatch = [&](TokenRange run) {
      return llvm::any_of(llvm::seq_inclusive(run.first, run.last),
                          [&](TokenIndex token) { return matches(planning_.tokens[token].kind); });
    };
    return llvm::any_of(MentionsOf(plan_, code).runs, isMatch);
  }

  /// GCC 12 crashes if it resolves `decltype(f({kSize}))` before `kSize` has a value.
  Code WithLateLists(const Code& type) const {
    const auto isBrace = [](tok::TokenKind kind) { return kind == tok::l_brace; };
    Code late;
    for (Piece piece : type.Pieces()) {
      if ((piece.Is(Form::Decltype) || piece.Is(Form::ExactType)) && HasToken(piece, isBrace)) {
        late += Code(Form::LateType, piece.operands.front());
        continue;
      }
      for (Code& operand : piece.operands) operand = WithLateLists(operand);
      late += piece;
    }
    return late;
  }

  void Add(PreludeItem::Kind kind, EntityId id, Code code, Code result = Code()) {
    PreludeItem item{kind, id, std::move(code), std::move(result), {}, {}, {}, {}};
    if (const auto* record = dyn_cast_or_null<RecordDecl>(planning_[id].declaration);
        record != nullptr && record->isThisDeclarationADefinition() && PackingOf(*record) != plan_.packing) {
      item.packing = PackingOf(*record);
    }
    const bool standsAlone = kind == PreludeItem::Kind::Declaration || kind == PreludeItem::Kind::Alias;
    if (!standsAlone) item.contexts = ContextsAt(planning_[id].position);
    Code all;
    for (const PreludeItem::Wrapper& context : item.contexts) all += context.code;
    item.parameters = Provide(all + item.code + item.result);
    Code& type = kind == PreludeItem::Kind::Alias ? item.code : item.result;
    plan_.preludeNamesEffects |= HasToken(type, IsEffect);
    if (planning_.names.HasValueTemplateParameter()) type = WithLateLists(type);
    if (kind == PreludeItem::Kind::Factory) {
      planning_[id].members = item.parameters;
    } else if (kind != PreludeItem::Kind::Probe) {
      item.parameters.clear();
    }
    if (llvm::any_of(item.parameters, [this](EntityId each) { return planning_[each].IsInnerPack(); })) {
      planning_.diagnostics.Error(
          planning_.tokens[planning_[id].position].location,
          "a type that depends on a generic lambda's pack cannot be kept across a suspension "
          "inside a template; make the lambda a function template");
    }
    plan_.prelude.push_back(std::move(item));
  }

  void Hoist(EntityId id) {
    Entity& entity = planning_[id];
    if (entity.owner) return Hoist(*entity.owner);
    if (std::exchange(entity.hoisted, true)) return;
    if (NeedsPragmaOfBody(planning_, entity)) {
      planning_.diagnostics.Error(
          planning_.tokens[entity.scope.first].location,
          "this must move in front of the generated class, away from a floating-point or packing pragma that "
          "it needs; define it outside the generator, or let the pragma govern the whole body");
    } else if (entity.role == Role::Closure && entity.expandsWithPack) {
      planning_.diagnostics.Error(
          planning_.tokens[entity.scope.first].location,
          "this lambda is one of a pack expansion, so its type cannot be named to keep it across "
          "a suspension; make it in a function template of its own");
    } else if (entity.role == Role::Closure) {
      Add(PreludeItem::Kind::Factory, id, entity.expression);
    } else if (entity.role == Role::LocalType) {
      HoistType(id);
    } else if (entity.role == Role::StaticLocal) {
      const bool isStatic = cast<VarDecl>(entity.declaration)->getTLSKind() == VarDecl::TLS_None;
      Add(PreludeItem::Kind::Declaration, id,
          Code(isStatic ? Form::Static : Form::ThreadLocal,
               Code(Form::PointerToStatic, TypeOf(id), FieldOf(id))));
    } else if (entity.refersToStatic) {
      planning_.diagnostics.Error(
          entity.declaration->getLocation(),
          "a local that outlives a suspension needs this constant, which cannot be moved "
          "past the static variable that it refers to; declare that outside the function");
    } else if (ContextsAt(entity.position).empty()) {
      Add(PreludeItem::Kind::Declaration, id, entity.statement);
    } else {
      const auto& variable = *cast<VarDecl>(entity.declaration);
      const bool isValue = !variable.isStaticLocal() || variable.isConstexpr() ||
                           (entity.type.isConstQualified() && entity.type->isScalarType());
      const bool copies = isValue && !entity.type->isArrayType() && !entity.isReference;
      if (!copies) return Add(PreludeItem::Kind::Static, id, entity.statement);
      const Declarator parts = planning_.declarators.lookup(&variable);
      Add(PreludeItem::Kind::Constant, id,
          Code(Form::Constexpr, Spaced(DeclaratorOf(planning_, variable, NameOf(id)),
                                       planning_.Written({parts.declarator.last + 1, parts.Last()}))));
    }
  }

  void HoistType(EntityId id) {
    const Entity& entity = planning_[id];
    for (const Decl* other : entity.declaration->redecls()) {
      if (const std::optional<EntityId> declared = planning_.Find(other)) Hoist(*declared);
    }
    if (ContextsAt(entity.position).empty()) return Add(PreludeItem::Kind::Declaration, id, entity.statement);

    const auto isPart = [&](const Entity& other) { return other.owner == id; };
    if (entity.declaration->getMostRecentDecl() != entity.declaration->getCanonicalDecl() ||
        llvm::any_of(plan_.entities, isPart)) {
      planning_.diagnostics.Error(
          entity.declaration->getLocation(),
          "a local that outlives a suspension needs this type, which cannot be moved past "
          "the using-declaration or 'if constexpr' above it; declare the type first");
      return;
    }
    Add(PreludeItem::Kind::Probe, id, entity.statement, NameOf(id));
  }

  void Spell(EntityId id) {
    if (!spelled_.insert(id).second) return;
    Entity& entity = planning_[id];
    if (entity.role == Role::Closure) {
      entity.spelledType = AliasOf(id);
      return Hoist(id);
    }
    plan_.storesVectors |=
        !entity.type.isNull() && ElementOf(entity.type.getNonReferenceType())->isVectorType();
    const VarDecl* variable = entity.Variable();
    std::optional<SpelledType> written;
    if (entity.typeRule == TypeRule::Declared && variable != nullptr && !DropsConst(entity)) {
      written = WrittenTypeOf(planning_, *variable);
    } else if (entity.typeRule == TypeRule::Given) {
      written = SpelledType{entity.expression};
    }

    const bool governed = entity.typeRule == TypeRule::Given ? MayBeDiscarded(entity.position)
                                                             : !ContextsAt(entity.position).empty();
    if (written && (IsPerElement(entity) || (!governed && !NamesObjects(written->code))))
      return Use(entity, *written);
    if (TryToPrint(entity, portable_)) return;
    if (written) return SpellByAlias(id, written->code);
    SpellByRule(id);
  }

  /// A type may now be spelled another way, and it may have held the only use of a local alias or variable,
  /// or the only one that does not set it.
  void ExcuseWhatLostItsUses() {
    Mentions mentions = MentionsOf(plan_, plan_.steps);
    for (const NameUse& use : planning_.index.names) {
      const std::optional<EntityId> id = use.unevaluated ? planning_.Find(use.declaration) : std::nullopt;
      const auto holdsUse = [&](TokenRange run) { return run.Contains(use.token); };
      if (id && planning_[*id].role == Role::Local && llvm::none_of(mentions.runs, holdsUse))
        mentions.unused.insert(*id);
    }
    for (const EntityId id : mentions.unused) {
      Entity& entity = planning_[id];
      entity.lostUse = entity.used;
      if (entity.lostUse && isa<TypedefNameDecl, VarDecl>(entity.declaration) &&
          entity.storage == Storage::Native)
        plan_.tokenEdits[entity.scope.first].suffix = Code(Form::UnusedSuffix);
    }
  }

  /// A plain variable is assigned its value, so it cannot be const.
  static bool DropsConst(const Entity& entity) {
    return entity.role == Role::Local && entity.storage == Storage::Plain && entity.type.isConstQualified();
  }

  /// A type that differs for each element of a pack cannot have an alias.
  bool IsPerElement(const Entity& entity) const {
    return entity.IsPack() || (entity.role == Role::TypeOnly && entity.owner);
  }

  bool NamesObjects(const Code& code) const {
    const Mentions mentions = MentionsOf(plan_, code);
    return llvm::any_of(mentions.objects, [this](EntityId id) {
      return planning_[id].IsPerCall() || planning_[id].role == Role::StaticLocal;
    });
  }

  void Use(Entity& entity, const SpelledType& type) {
    entity.spelledType = type.code;
    entity.typeNeedsWrapping = type.needsWrapping;
    Provide(type.code);
  }

  bool TryToPrint(Entity& entity, TypePrinter& printer) {
    if (entity.type.isNull() || (entity.type->isDependentType() && MayBeDiscarded(entity.position)))
      return false;
    // The const of a closure's copy would be lost on a `T` that is a reference.
    if (entity.role == Role::Capture && MayBeReference(entity.type.getNonReferenceType()) &&
        entity.type.getNonReferenceType().isConstQualified()) {
      return false;
    }
    QualType type = entity.type;
    if (DropsConst(entity)) {
      type = planning_.Ast().getQualifiedType(
          type.getUnqualifiedType(), Qualifiers::fromCVRMask(type.getCVRQualifiers() & ~Qualifiers::Const));
    }
    const std::optional<SpelledType> printed = printer.Print(type);
    if (printed) Use(entity, *printed);
    return printed.has_value();
  }

  void SpellByAlias(EntityId id, const Code& type) {
    Entity& entity = planning_[id];
    if (IsPerElement(entity)) return Use(entity, {type});
    if (!ContextsAt(entity.position).empty()) return SpellByProbe(id, Code(), type);
    entity.spelledType = AliasOf(id);
    Add(PreludeItem::Kind::Alias, id, type);
  }

  void SpellByProbe(EntityId id, const Code& statement, const Code& type) {
    planning_[id].spelledType = AliasOf(id);
    Add(PreludeItem::Kind::Probe, id, statement, type);
  }

  void SpellByRule(EntityId id) {
    Entity& entity = planning_[id];
    const Code exact(Form::ExactType, entity.expression);
    switch (entity.typeRule) {
      case TypeRule::Declared: return SpellDeclared(id);
      case TypeRule::Exact: return SpellByAlias(id, exact);
      case TypeRule::Decayed: return SpellByAlias(id, Code(Form::Decayed, exact));
      case TypeRule::Operand: return SpellByAlias(id, Code(Form::OperandType, exact));
      case TypeRule::Given:
      case TypeRule::GivenAlias: return SpellByAlias(id, entity.expression);
      case TypeRule::Unspellable:
        if (TryToPrint(entity, lastResort_)) return;
        planning_.diagnostics.Error(
            planning_.tokens[entity.position].location,
            "a temporary of type %0 must outlive a suspension, but that type cannot be "
            "named here; keep the value in a local")
            << entity.type;
    }
  }

  void SpellDeclared(EntityId id) {
    const Entity& entity = planning_[id];
    if (entity.role == Role::Parameter) return SpellByAlias(id, Code(Form::Decltype, Word(entity.label)));
    // A static is declared under the user's name even in a probe.
    const Code name = entity.role == Role::StaticLocal ? Word(entity.label) : NameOf(id);
    const Code declared =
        DropsConst(entity) ? Code(Form::RemoveConst, Code(Form::Decltype, name)) : Code(Form::Decltype, name);
    if (entity.role == Role::Binding) return SpellByProbe(id, planning_[*entity.owner].statement, declared);

    const auto& variable = *cast<VarDecl>(entity.declaration);
    if (const RecordDecl* record = entity.type->getAsRecordDecl();
        record && record->isAnonymousStructOrUnion())
      return Use(planning_[id], {NameOf(*planning_.Find(record))});
    const Declarator parts = planning_.declarators.lookup(&variable);
    const bool copies = parts.form == InitForm::Copy || variable.isCXXForRangeDecl();
    if (IsDeclaredPlainAuto(variable) && copies && !entity.expression.Empty()) {
      const Code type(Form::Decayed, Code(Form::Decltype, entity.expression));
      return SpellByAlias(
          id, entity.type.isConstQualified() && !DropsConst(entity) ? Code(Form::Const, type) : type);
    }
    if (!isa<DecompositionDecl>(variable)) return SpellByProbe(id, entity.statement, declared);
    const Code whole = Word(planning_.names.Fresh("whole"));
    const Code declarator = DeclaratorOf(planning_, variable, whole);
    SpellByProbe(
        id, copies ? Code(Form::Assigned, declarator, entity.expression) : declarator + entity.expression,
        Code(Form::Decltype, whole));
  }

  Planning& planning_;
  Plan& plan_;
  TypePrinter portable_;
  TypePrinter lastResort_;
  std::vector<Context> contexts_;
  llvm::DenseSet<EntityId> spelled_;
};

}  // namespace

void PlanPrelude(Planning& planning) { PreludePlanner(planning).Run(); }

}  // namespace mn::tool
