#include "lifetime/borrows.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTLambda.h"
#include "lifetime/borrow_walker.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Whether `statement` is over before the first suspension, and leaves nothing that could hold an address.
bool IsSelfContained(const Stmt& statement) {
  bool isContained = true;
  ForEachPart(&statement, [&](const Stmt& part) {
    const auto* value = dyn_cast<Expr>(&part);
    if (IsSuspension(&part) || isa<LambdaExpr, LabelStmt>(part) ||
        (value != nullptr && HoldsGenerator(value->getType())))
      isContained = false;
    const auto* declarations = dyn_cast<DeclStmt>(&part);
    if (declarations == nullptr) return;
    for (const Decl* each : declarations->decls()) {
      const auto* local = dyn_cast<VarDecl>(each);
      if (local != nullptr && CanHoldAddress(local->getType())) isContained = false;
    }
  });
  return isContained;
}

}  // namespace

QualType Borrow::ObjectType() const {
  if (temporary != nullptr) return temporary->getType();
  return kind == Kind::Local ? variable->getType() : QualType();
}

bool HoldsGenerator(QualType type) {
  if (type.isNull()) return false;
  type = ElementOf(type);
  return GeneratorKindOf(type).has_value() || llvm::any_of(OwnedTypesOf(type), HoldsGenerator);
}

bool IsLockGuard(QualType type) {
  return IsStandardClass(type, {"lock_guard", "unique_lock", "scoped_lock", "shared_lock"});
}

void AddBorrows(Borrows& borrows, const Borrows& more) {
  const auto key = [](const Borrow& borrow) {
    return std::make_tuple(borrow.kind, borrow.variable, borrow.temporary, borrow.field, borrow.isPart,
                           borrow.isIndirect, borrow.borrower.parameter, borrow.borrower.isBrief);
  };
  for (const Borrow& borrow : more) {
    const auto isSame = [&](const Borrow& other) { return key(other) == key(borrow); };
    if (borrows.size() < kMostBorrows && llvm::none_of(borrows, isSame)) borrows.push_back(borrow);
  }
}

Borrows PartsOf(Borrows borrows, bool isOnHeap) {
  for (Borrow& borrow : borrows) {
    borrow.isPart = true;
    borrow.isOnHeap |= isOnHeap;
  }
  return borrows;
}

Borrows KeptBy(const FunctionDecl& generator) {
  // Whether each name is used only before the first suspension. Null stands for the object.
  llvm::DenseMap<const ValueDecl*, bool> isBrief;
  const bool isLambda = isLambdaCallOperator(&generator);
  const Stmt* body = CoroutineBodyOf(generator);
  bool isEarly = true;
  for (const Stmt* statement : EvaluatedPartsOf(*body)) {
    isEarly = isEarly && IsSelfContained(*statement);
    ForEachPart(statement, [&](const Stmt& part) {
      const auto* name = dyn_cast<DeclRefExpr>(&part);
      if (name != nullptr) isBrief[name->getDecl()] = isEarly;
      if (isa<CXXThisExpr>(part) || (name != nullptr && name->refersToEnclosingVariableOrCapture()))
        isBrief[nullptr] = isEarly;
    });
  }
  if (isLambda) isBrief.try_emplace(nullptr, false);

  const Duration least = LeastDurationOf(generator);
  const bool mayNotSuspend = least.frames == 0 && least.seconds == 0 && !HoldsAny<CoyieldExpr>(body);
  Borrows kept;
  const auto keep = [&](const ParmVarDecl* parameter, bool isIndirect) {
    const auto use = isBrief.find(parameter);
    if (use == isBrief.end()) return;
    const QualType pointee = parameter != nullptr ? parameter->getType()->getPointeeType() : QualType();
    const bool isWritable = !pointee.isNull() && !pointee.isConstQualified();
    Borrow& borrow = kept.emplace_back();
    borrow.kind = Borrow::Kind::Argument;
    borrow.variable = parameter;
    borrow.isIndirect = isIndirect;
    borrow.borrower = {generator.getLocation(),     parameter, true, use->second,
                       mayNotSuspend && isWritable, least};
  };
  keep(nullptr, false);
  for (const ParmVarDecl* parameter : generator.parameters())
    keep(parameter, !parameter->getType()->isReferenceType());
  return kept;
}

const FunctionBorrows& BorrowAnalysis::Of(const FunctionDecl& function) {
  const FunctionDecl* definition = function.getDefinition();
  const auto [entry, isNew] = functions_.try_emplace(definition);
  FunctionBorrows& known = entry->second;
  if (!isNew || definition == nullptr || definition->getBody() == nullptr ||
      definition->isDependentContext() || definition->isInvalidDecl()) {
    return known;
  }
  const bool isCoroutine = CoroutineBodyOf(*definition) != nullptr;
  if (isCoroutine && GeneratorKindOf(definition->getReturnType())) known.result = KeptBy(*definition);
  FunctionBorrows found;
  BorrowWalker(*this, definition, found).WalkFunction();
  if (isCoroutine) {
    // Its body does not run at the call.
    found.result = std::move(known.result);
    found.stores.clear();
    found.starts.clear();
  }
  known = std::move(found);
  return known;
}

Borrows BorrowAnalysis::Of(const Expr& value) {
  FunctionBorrows unused;
  BorrowWalker walker(*this, nullptr, unused);
  const MaterializeTemporaryExpr* temporary = AsTemporary(&value);
  const Expr* object = temporary != nullptr ? temporary->getSubExpr() : &value;
  const Borrows borrows = walker.Evaluate(object);
  return object->isGLValue() ? walker.Load(borrows, object->getType()) : borrows;
}

bool BorrowAnalysis::CanPoint(QualType type) {
  const auto [entry, isNew] = canPoint_.try_emplace(type.getCanonicalType().getTypePtr());
  if (isNew) entry->second = CanHoldAddress(type);
  return entry->second;
}

}  // namespace mn::tool
