// Makes an entity of each declaration in the body, and decides which variables need storage of their own.
//
//     int a = 1, b = 2;  std::string c;  co_yield a;  Use(b);
//     a: stays      b: plain, read after a suspension      c: slot, its destructor runs after one
#include "analysis/constants.hpp"
#include "analysis/expressions.hpp"
#include "analysis/liveness.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool IsAnonymousUnion(const VarDecl& variable) {
  const RecordDecl* record = variable.getType()->getAsRecordDecl();
  return record != nullptr && record->isAnonymousStructOrUnion();
}

class LocalCollector {
 public:
  explicit LocalCollector(Planning& planning)
      : planning_(planning),
        liveness_(planning.tokens, planning.index),
        neededConstants_(FindNeededConstants(planning.index, planning.tokens)) {
    for (const NameUse& use : planning.index.names) {
      if (use.inLambda || !use.isOnlyRead) usedAsObject_.insert(use.declaration);
    }
  }

  void Collect(const LocalDeclaration& local) {
    if (local.statement != statement_) {
      statement_ = local.statement;
      previous_.reset();
      firstType_.reset();
    }
    if (const auto* variable = dyn_cast<VarDecl>(local.declaration)) {
      CollectVariable(local, *variable);
    } else if (const auto* binding = dyn_cast<BindingDecl>(local.declaration)) {
      Entity& entity = Add(Role::Binding, local);
      entity.owner = planning_.Find(binding->getDecomposedDecl());
      entity.position = planning_[*entity.owner].position;
      entity.type = binding->getType();
    } else if (isa<EnumConstantDecl>(local.declaration)) {
      Add(Role::Enumerator, local).owner =
          planning_.Find(cast<EnumDecl>(local.declaration->getDeclContext()));
    } else {
      CollectType(local);
    }
  }

 private:
  Entity& Add(Role role, const LocalDeclaration& local) {
    const TokenIndex name = planning_.tokens.IndexOf(local.declaration->getLocation());
    const EntityId id = planning_.AddEntity(role, local.declaration->getName(), name);
    planning_.entityOfDeclaration[local.declaration] = id;
    planning_[id].declaration = local.declaration;
    planning_[id].scope = {name, local.scopeEnd};
    return planning_[id];
  }

  /// A statement that declares only types moves as one, under the first of them.
  void CollectType(const LocalDeclaration& local) {
    Entity& entity = Add(Role::LocalType, local);
    if (entity.label.empty()) entity.label = "Unnamed";
    entity.owner = firstType_;
    if (!firstType_) firstType_ = planning_.Find(local.declaration);
  }

  void CollectVariable(const LocalDeclaration& local, const VarDecl& variable) {
    Entity& entity = Add(Role::Local, local);
    entity.type = variable.getType();
    entity.isReference = entity.type->isReferenceType();
    entity.destructs = NeedsDestruction(entity.type);
    entity.escapes = planning_.escapes.variables.contains(&variable);
    // A plain variable cannot be const, and whatever refers to it or captures it would notice.
    entity.canBePlain =
        (IsPlainScalar(entity.type) || (entity.type->isVectorType() && !entity.type->isDependentType())) &&
        !(entity.type.isConstQualified() && (entity.escapes || usedAsObject_.contains(&variable)));

    Declarator parts;
    if (IsAnonymousUnion(variable)) {
      entity.label = "members";
      entity.position = planning_.tokens.RangeOfStatement(*local.statement).last;
    } else {
      parts = SplitDeclaration(planning_.tokens, variable, previous_ ? &*previous_ : nullptr);
      previous_ = parts;
      entity.position = local.initialisedAt ? std::max(*local.initialisedAt, parts.Last()) : parts.Last();
      if (isa<DecompositionDecl>(variable)) entity.label = "bound";
    }
    planning_.declarators[&variable] = parts;

    const bool spansSuspension = planning_.index.Suspends({entity.position + 1, local.scopeEnd});
    // A constant may move in front of the class, where the address of a static local is not known yet.
    entity.refersToStatic = RefersToStatic(variable);
    const bool mayBeConstant = !entity.refersToStatic || neededConstants_.contains(&variable);
    if (variable.isStaticLocal()) {
      entity.role = mayBeConstant && NeedsNoCode(variable) ? Role::Constant : Role::StaticLocal;
    } else if (spansSuspension && mayBeConstant && IsConstant(variable)) {
      entity.role = Role::Constant;
    } else if (spansSuspension) {
      ChooseStorage(local, variable, entity);
    }
  }

  bool RefersToStatic(const VarDecl& variable) const {
    bool refers = false;
    ForEachEvaluatedIn(variable.getInit(), [&](const Expr& part) {
      const auto* name = dyn_cast<DeclRefExpr>(&part);
      const std::optional<EntityId> id = name != nullptr ? planning_.Find(name->getDecl()) : std::nullopt;
      refers |= id && (planning_[*id].role == Role::StaticLocal || planning_[*id].refersToStatic);
    });
    return refers;
  }

  bool NeedsNoCode(const VarDecl& variable) const {
    if (variable.isConstexpr() || (IsPlainScalar(variable.getType()) && IsConstant(variable))) return true;
    const Expr* init = variable.getInit();
    if (NeedsDestruction(variable.getType()) || isa<DecompositionDecl>(variable) ||
        IsAnonymousUnion(variable)) {
      return false;
    }
    return init == nullptr || (!init->isValueDependent() && variable.hasConstantInitialization());
  }

  /// A constant becomes static: that keeps it usable in constant expressions, and out of the frame.
  bool IsConstant(const VarDecl& variable) const {
    if (!variable.hasInit() || isa<DecompositionDecl>(variable)) return false;
    const CXXRecordDecl* record = ElementOf(variable.getType())->getAsCXXRecordDecl();
    if (record != nullptr && record->hasDefinition() && record->hasMutableFields()) return false;
    const bool isOpen = variable.getInit()->isValueDependent() || variable.getType()->isDependentType();
    return IsSurelyConstant(variable) || (isOpen && neededConstants_.contains(&variable));
  }

  static bool OwnsTemporary(const VarDecl& variable) {
    const QualType type = variable.getType();
    // Until the initialiser is resolved, its temporaries are not in the syntax tree.
    const Expr* const init = variable.getInit();
    const bool isUnresolved =
        init != nullptr && (init->getType().isNull() || init->isTypeDependent()) &&
        (type->isReferenceType() || (ElementOf(type)->isRecordType() && CanHoldAddress(type)));
    if (type->isDependentType() || isUnresolved)
      return !type->isLValueReferenceType() || type->getPointeeType().isConstQualified();
    bool owns = false;
    const auto note = [&](const Expr& part) {
      const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&part);
      owns |= temporary != nullptr && temporary->getExtendingDecl() != nullptr;
    };
    if (init != nullptr) ForEachEvaluated(*init, note);
    if (const auto* decomposition = dyn_cast<DecompositionDecl>(&variable)) {
      for (const BindingDecl* binding : decomposition->bindings()) {
        const VarDecl* holder = binding->getHoldingVar();
        if (holder != nullptr && holder->hasInit()) ForEachEvaluated(*holder->getInit(), note);
      }
    }
    return owns;
  }

  /// Why a variable that is in scope at a suspension must be in the frame; empty if it need not be.
  std::string ReasonToKeep(const LocalDeclaration& local, const VarDecl& variable,
                           const Entity& entity) const {
    const TokenIndex declared = local.initialisedAt.value_or(entity.position);
    const auto crosses = [&](const ValueDecl* name) {
      return liveness_.CrossesSuspension(*name, declared, local.scopeEnd);
    };
    const auto* decomposition = dyn_cast<DecompositionDecl>(&variable);
    if (decomposition != nullptr ? llvm::any_of(decomposition->bindings(), crosses) : crosses(&variable)) {
      return "read after a suspension";
    }
    if (entity.type->isDependentType() && !entity.isReference) return "its type depends on the template";
    if (entity.destructs) return "its destructor runs after a suspension";
    if (entity.escapes && !entity.isReference) return "its address may be kept";
    if (OwnsTemporary(variable)) return "it keeps a temporary alive";
    return IsAnonymousUnion(variable) ? "an anonymous union" : "";
  }

  void ChooseStorage(const LocalDeclaration& local, const VarDecl& variable, Entity& entity) const {
    entity.reason = ReasonToKeep(local, variable, entity);
    entity.stackable = entity.reason.empty();
    const bool plain = entity.canBePlain;
    entity.storage = plain ? Storage::Plain : Storage::Slot;
    if (!entity.stackable) return;

    const auto* construction = dyn_cast_or_null<CXXConstructExpr>(variable.getInit());
    const bool doesNothing =
        !variable.hasInit() || (construction != nullptr && construction->getNumArgs() == 0 &&
                                construction->getConstructor()->isTrivial());
    const bool vacuous = doesNothing && planning_.declarators[&variable].form == InitForm::None &&
                         !variable.isCXXForRangeDecl();
    if (plain) {
      entity.declaredInPlace = true;
    } else if (vacuous) {
      entity.storage = Storage::Native;
    } else {
      entity.reason = "a resume must jump past its declaration";
    }
  }

  Planning& planning_;
  Liveness liveness_;
  llvm::DenseSet<const Decl*> neededConstants_;
  llvm::DenseSet<const Decl*> usedAsObject_;

  const DeclStmt* statement_ = nullptr;
  std::optional<Declarator> previous_;
  std::optional<EntityId> firstType_;
};

}  // namespace

void CollectLocals(Planning& planning) {
  LocalCollector collector(planning);
  for (const LocalDeclaration& local : planning.index.locals) collector.Collect(local);
}

}  // namespace mn::tool
