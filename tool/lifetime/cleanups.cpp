#include "lifetime/cleanups.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool IsGuardType(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr) return false;
  if (IsLibraryClass(type, "Finally") || IsLockGuard(type)) return true;
  if (IsStandardWrapper(type)) return llvm::any_of(TypeArgumentsOf(type), IsGuardType);
  if (IsInRuntime(*record) || IsInStandardLibrary(*record)) return false;
  const CXXDestructorDecl* destructor = record->getDestructor();
  return (destructor != nullptr && destructor->isUserProvided()) ||
         llvm::any_of(PartsOf(*record), IsGuardType);
}

}  // namespace

bool IsGuard(const VarDecl& local) { return local.hasLocalStorage() && IsGuardType(local.getType()); }

void CleanupReach::Add(const FunctionDecl& generator) {
  const FunctionDecl* definition = generator.getDefinition();
  const Stmt* body = definition != nullptr ? WrittenBodyOf(*definition) : nullptr;
  if (body == nullptr || !seen_.insert(definition).second) return;
  if (CoroutineBodyOf(*definition) != nullptr) {
    const FunctionBorrows& borrows = borrows_.Of(*definition);
    for (const ParmVarDecl* parameter : definition->parameters()) AddLocal(*parameter, borrows);
    AddLiveLocals(*body, false, borrows);
  }
  ForEachPart(body, [&](const Stmt& part) {
    const auto* call = dyn_cast<CallExpr>(&part);
    const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee != nullptr && GeneratorKindOf(callee->getReturnType())) Add(*callee);
  });
}

/// Goes backwards, and says whether `statement` suspends.
bool CleanupReach::AddLiveLocals(const Stmt& statement, bool suspendsLater, const FunctionBorrows& borrows) {
  if (const auto* declarations = dyn_cast<DeclStmt>(&statement); declarations != nullptr && suspendsLater) {
    for (const Decl* each : declarations->decls()) {
      if (const auto* local = dyn_cast<VarDecl>(each)) AddLocal(*local, borrows);
    }
  }
  bool suspends = false;
  const llvm::SmallVector<const Stmt*, 4> parts = EvaluatedPartsOf(statement);
  for (const Stmt* part : llvm::reverse(parts))
    suspends = AddLiveLocals(*part, suspends, borrows) || suspends;
  return suspends || IsSuspension(&statement);
}

void CleanupReach::AddLocal(const VarDecl& local, const FunctionBorrows& borrows) {
  if (!local.hasLocalStorage()) return;
  AddCode(borrows_.Calls().OfDestroying(local.getType()), local);
  if (!IsGuard(local)) return;
  // The guard's type does not show an action that it keeps in a std::function.
  ForEachPart(isa<ParmVarDecl>(local) ? nullptr : local.getInit(), [&](const Stmt& part) {
    if (const auto* action = dyn_cast<LambdaExpr>(&part))
      AddCode(borrows_.Calls().Of(*action->getCallOperator()), local);
  });
  for (const Borrow& borrow : borrows.locals.lookup(&local)) {
    if (borrow.field != nullptr) users_.try_emplace(borrow.field, &local);
    if (borrow.kind == Borrow::Kind::Argument) AddArguments(borrow.variable, local);
  }
}

void CleanupReach::AddCode(const CallGraph::Node& code, const VarDecl& local) {
  if (!seen_.insert(&code).second) return;
  for (const FieldDecl* field : code.fields) users_.try_emplace(field, &local);
  for (const CallGraph::Node* callee : code.callees) AddCode(*callee, local);
}

void CleanupReach::AddArguments(const ValueDecl* parameter, const VarDecl& local) {
  const auto given = arguments_.find(parameter);
  if (given == arguments_.end() || !seen_.insert(parameter).second) return;
  for (const Expr* argument : given->second) {
    const Expr* place = argument->IgnoreParenImpCasts();
    const auto* address = dyn_cast<UnaryOperator>(place);
    const bool takesAddress = address != nullptr && address->getOpcode() == UO_AddrOf;
    if (takesAddress) place = address->getSubExpr()->IgnoreParenImpCasts();
    while (const auto* member = dyn_cast<MemberExpr>(place)) {
      const auto* field = dyn_cast<FieldDecl>(member->getMemberDecl());
      if (field != nullptr && (takesAddress || argument->isGLValue())) users_.try_emplace(field, &local);
      place = member->getBase()->IgnoreParenImpCasts();
    }
    AddArguments(NamedBy(place), local);
  }
}

}  // namespace mn::tool
