// Plans the statements that hold a suspension. Loops and branches stay as they are written, and a resume
// jumps into them; only a head that declares a field or suspends has to be taken apart.
//
//     if (co_await Ask()) Go();      current.AwaitChild(Ask());  suspend 1;
//                                    condition = current.Result<bool>();
//                                    if (condition) Go();
#pragma once

#include "plan/passes/spill/declaration_planner.hpp"

namespace mn::tool {

class StatementPlanner {
 public:
  explicit StatementPlanner(Planning& planning);

  void Run();

 private:
  TokenRange RangeOf(const clang::Stmt& statement) const;
  bool Suspends(const clang::Stmt& statement) const;
  bool Suspends(const clang::Expr* expression);
  Step AsWrittenNow(const clang::Stmt& statement) const;
  /// Not those of a block that opens with something which is valid only there.
  bool CanLoseBraces(const clang::Stmt& body) const;
  Step InsideOf(const clang::Stmt& body) const;
  /// Returns whether the result is still one statement.
  bool Replace(const clang::Stmt& statement, Steps steps);
  bool ReplaceScoped(const clang::Stmt& statement, Steps inner);
  /// Plans `statement`, and returns whether it is still one statement.
  bool Plan(const clang::Stmt& statement);
  /// For the body of an `if` or a loop, where only one statement may stand.
  void PlanAsOne(const clang::Stmt& statement);
  bool PlanBlock(const clang::CompoundStmt& block);
  /// If the first of `statements` declares a local that no suspension needs but a resume could not jump
  /// past, puts braces round it and its uses, so that it can stay on the stack. Returns how many it took.
  std::size_t BraceDeadLocals(llvm::ArrayRef<clang::Stmt*> statements);
  TokenIndex LastUseOf(const clang::Decl& declaration) const;
  bool HasLabel(TokenRange range) const;
  bool MustChange(const clang::Stmt* init);
  void MoveOut(const clang::Stmt* init, Steps& steps);
  template <class Statement>
  Steps MoveHeadOut(const Statement& statement);
  bool FinishWithHead(const clang::Stmt& statement, Steps head);
  /// Plans a block that cannot be jumped into: a resume hops to `gate`, and is dispatched again inside.
  void PlanBehindBarrier(const clang::Stmt& body, GateId gate);
  bool PlanIf(const clang::IfStmt& branch);
  bool PlanSwitch(const clang::SwitchStmt& choice);
  bool PlanTry(const clang::CXXTryStmt& attempt);
  /// Returning a local moves it, which passing it to a function would not.
  Code ResultOf(const clang::CoreturnStmt& end);
  bool PlanReturn(const clang::CoreturnStmt& end);

  /// Plans the condition of `statement`, with its variable, and gives what to test.
  template <class Statement>
  Code PlanCondition(const Statement& statement, Steps& steps) {
    const clang::VarDecl* variable = statement.getConditionVariable();
    if (variable == nullptr) {
      return expressions_.EvaluateCondition(*statement.getCond(),
                                            std::is_same_v<Statement, clang::SwitchStmt>, steps);
    }
    Entity& entity = planning_[*planning_.Find(variable)];
    entity.used = entity.evaluated = true;
    declarations_.Plan(*statement.getConditionVariableDeclStmt(), steps);
    return NameOf(*planning_.Find(variable));
  }

  template <class Statement>
  bool ConditionMustChange(const Statement& statement) {
    return MustChange(statement.getConditionVariableDeclStmt()) || Suspends(statement.getCond());
  }

  // In loops.cpp.
  static Step BreakUnless(const Code& condition);
  bool ReplaceWithLoop(const clang::Stmt& loop, Steps before, Steps body,
                       const Code& head = Code(Form::Forever));
  /// Adds a loop's body to `steps`, such that `continue` goes on with whatever is added after it.
  void AppendContinuable(const clang::Stmt& body, Steps& steps);
  void AppendBody(const clang::Stmt& body, Steps& steps);
  bool PlanWhile(const clang::WhileStmt& loop);
  bool PlanDo(const clang::DoStmt& loop);
  /// `for (int i = 0; ...)` becomes `for (i = 0; ...)` where the declarations come down to assignments.
  bool FoldIntoHead(const clang::Stmt& init, const Steps& steps);
  bool PlanFor(const clang::ForStmt& loop);
  bool PlanRangeFor(const clang::CXXForRangeStmt& loop);
  EntityId AddCursor(const clang::CXXForRangeStmt& loop, const DeclarationPlanner::Range& range,
                     Steps& steps);

  Planning& planning_;
  tool::Plan& plan_;
  const TokenStream& tokens_;
  ScopeRecorder scopes_;
  ExpressionPlanner expressions_;
  DeclarationPlanner declarations_;
  unsigned done_ = 0;
  /// The latest statement whose last step is a suspension.
  const clang::Stmt* endsSuspended_ = nullptr;
};

}  // namespace mn::tool
