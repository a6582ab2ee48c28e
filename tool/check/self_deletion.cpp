// A generator that deletes its own object must not use it afterwards, in its code or in its locals'
// destructors.
#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "check/checks.hpp"
#include "clang/AST/ASTLambda.h"
#include "clang/Analysis/CFG.h"
#include "lifetime/cleanups.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool IsThis(const Expr* object) {
  if (object == nullptr) return false;
  object = object->IgnoreParenCasts();
  const auto* pointee = dyn_cast<UnaryOperator>(object);
  return pointee != nullptr && pointee->getOpcode() == UO_Deref ? IsThis(pointee->getSubExpr())
                                                                : isa<CXXThisExpr>(object);
}

/// The member function that `statement` calls on `this`, or runs as a child routine.
const FunctionDecl* OwnCallee(const Stmt& statement) {
  const bool awaits = IsSuspension(&statement);
  const auto* call =
      dyn_cast<CXXMemberCallExpr>(awaits ? AsWritten(OperandOf(cast<Expr>(statement))) : &statement);
  if (call == nullptr || call->getMethodDecl() == nullptr || !IsThis(call->getImplicitObjectArgument()))
    return nullptr;
  const FunctionDecl* callee = call->getMethodDecl()->getDefinition();
  return callee != nullptr && awaits == (CoroutineBodyOf(*callee) != nullptr) ? callee : nullptr;
}

/// Which statements and functions delete the object that they run on.
class Deleters {
 public:
  bool Deletes(const Stmt& statement) {
    if (const auto* deletion = dyn_cast<CXXDeleteExpr>(&statement)) return IsThis(deletion->getArgument());
    const FunctionDecl* callee = OwnCallee(statement);
    return callee != nullptr && Deletes(*callee);
  }

  bool Deletes(const FunctionDecl& function) {
    if (const auto [known, isNew] = functions_.try_emplace(&function, false); !isNew) return known->second;
    bool deletes = false;
    ForEachPart(WrittenBodyOf(function), [&](const Stmt& part) { deletes = deletes || Deletes(part); });
    return functions_[&function] = deletes;
  }

 private:
  llvm::DenseMap<const FunctionDecl*, bool> functions_;
};

class SelfDeletionCheck {
 public:
  SelfDeletionCheck(const FunctionDecl& generator, Deleters& deleters, BorrowAnalysis& borrows,
                    Diagnostics& diagnostics)
      : generator_(generator),
        deleters_(deleters),
        analysis_(borrows),
        borrows_(borrows.Of(generator)),
        diagnostics_(diagnostics) {}

  void Run() {
    const Stmt* body = CoroutineBodyOf(generator_);
    FindDeletions(*body, nullptr, false);
    CFG::BuildOptions options;
    options.setAllAlwaysAdd();
    const std::unique_ptr<CFG> graph =
        CFG::buildCFG(&generator_, const_cast<Stmt*>(body), &generator_.getASTContext(), options);
    if (graph == nullptr) return;
    std::vector<std::pair<const CFGBlock*, const Stmt*>> reached;
    for (const CFGBlock* block : *graph) reached.emplace_back(block, nullptr);
    llvm::DenseSet<const CFGBlock*> enteredDeleted;
    while (!reached.empty()) {
      const auto [block, earlier] = reached.back();
      reached.pop_back();
      const Stmt* deletion = Cross(*block, earlier);
      if (deletion == nullptr) continue;
      for (const CFGBlock* next : block->succs()) {
        if (next != nullptr && enteredDeleted.insert(next).second) reached.emplace_back(next, deletion);
      }
    }
  }

 private:
  bool PointsToObject(const ValueDecl* local) const {
    const Borrow::Kind kind =
        isLambdaCallOperator(&generator_) ? Borrow::Kind::Captured : Borrow::Kind::Argument;
    return llvm::any_of(borrows_.locals.lookup(local), [&](const Borrow& borrow) {
      return borrow.kind == kind && borrow.variable == nullptr;
    });
  }

  /// `guard` is a local in scope whose destructor uses the object.
  void FindDeletions(const Stmt& statement, const VarDecl* guard, bool isResultUsed) {
    if (const auto* self = dyn_cast<CXXThisExpr>(&statement)) {
      const Effects effects = analysis_.Calls().OfDestroying(self->getType()->getPointeeType()).effects;
      stopsWithObject_ |= (effects & (kEndsOwner | kStopsHandle | kStopsMany)) != 0;
    }
    if (deleters_.Deletes(statement)) {
      // A result may tell the caller whether the object is still there.
      if (!isResultUsed) deletions_.insert(&statement);
      if (guard != nullptr && reported_.insert(&statement).second) {
        diagnostics_.Error(
            statement.getBeginLoc(),
            "this deletes the coroutine's own object, which the destructor of %0 then uses; end "
            "the scope of %0 first")
            << guard;
        diagnostics_.Note(guard->getLocation(), "%0 is declared here") << guard;
      }
    }
    for (const Stmt* part : EvaluatedPartsOf(statement)) {
      const auto* value = dyn_cast<Expr>(part);
      const bool passesResult = isa<FullExpr, ParenExpr, CXXBindTemporaryExpr>(statement)
                                    ? isResultUsed
                                    : !isa<CompoundStmt>(statement);
      FindDeletions(*part, guard, value != nullptr && !value->getType()->isVoidType() && passesResult);
      const auto* declarations = dyn_cast<DeclStmt>(part);
      if (declarations == nullptr) continue;
      for (const Decl* each : declarations->decls()) {
        const auto* local = dyn_cast<VarDecl>(each);
        if (local != nullptr && IsGuard(*local) && PointsToObject(local)) guard = local;
      }
    }
  }

  bool UsesObject(const Stmt& statement) const {
    const auto isObject = [&](const Expr* pointer) {
      return IsThis(pointer) || (pointer->getType()->isPointerType() && PointsToObject(NamedBy(pointer)));
    };
    if (const auto* member = dyn_cast<MemberExpr>(&statement))
      return member->getMemberDecl()->isCXXInstanceMember() && isObject(member->getBase());
    if (const auto* pointee = dyn_cast<UnaryOperator>(&statement))
      return pointee->getOpcode() == UO_Deref && isObject(pointee->getSubExpr());
    const auto* name = dyn_cast<DeclRefExpr>(&statement);
    if (name == nullptr) return false;
    const CXXRecordDecl* closure = name->getType()->getAsCXXRecordDecl();
    const bool isAlias = name->getDecl()->getType()->isReferenceType() || IsStandardView(name->getType()) ||
                         (closure != nullptr && closure->isLambda());
    return isAlias && PointsToObject(name->getDecl());
  }

  /// Takes the deletion that has happened on entering `block`, if any, and gives the same for leaving it.
  const Stmt* Cross(const CFGBlock& block, const Stmt* deletion) {
    for (const CFGElement& element : block) {
      const std::optional<CFGStmt> step = element.getAs<CFGStmt>();
      if (!step) continue;
      const Stmt* statement = step->getStmt();
      if (deletion != nullptr && UsesObject(*statement) && reported_.insert(deletion).second) {
        diagnostics_.Error(
            deletion->getBeginLoc(),
            "this deletes the coroutine's own object, and the coroutine then runs on and uses it; "
            "make the deletion its last step, followed by co_return");
        diagnostics_.Note(statement->getBeginLoc(), "the deleted object is used here");
      }
      if (deletions_.contains(statement)) deletion = statement;
      // A coroutine that has been stopped ends at its next suspension.
      if (stopsWithObject_ && IsSuspension(statement)) deletion = nullptr;
    }
    return deletion;
  }

  const FunctionDecl& generator_;
  Deleters& deleters_;
  BorrowAnalysis& analysis_;
  const FunctionBorrows& borrows_;
  Diagnostics& diagnostics_;
  bool stopsWithObject_ = false;
  llvm::DenseSet<const Stmt*> deletions_;
  llvm::DenseSet<const Stmt*> reported_;
};

}  // namespace

void CheckSelfDeletion(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics) {
  Deleters deleters;
  for (const FunctionDecl* function : findings.functions) {
    if (CoroutineBodyOf(*function) != nullptr && GeneratorKindOf(function->getReturnType()) &&
        deleters.Deletes(*function))
      SelfDeletionCheck(*function, deleters, borrows, diagnostics).Run();
  }
}

}  // namespace mn::tool
