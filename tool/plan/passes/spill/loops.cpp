// The part of StatementPlanner that plans loops.
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/spill/statement_planner.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The `continue` statements that belong to the loop whose body is `statement`.
void FindContinues(const Stmt* statement, std::vector<const Stmt*>& found) {
  if (statement == nullptr || isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, LambdaExpr>(statement)) return;
  if (isa<ContinueStmt>(statement)) found.push_back(statement);
  if (IsSuspension(statement)) return FindContinues(OperandOf(*cast<Expr>(statement)), found);
  for (const Stmt* child : statement->children()) FindContinues(child, found);
}

}  // namespace

Step StatementPlanner::BreakUnless(const Code& condition) {
  return Step::Verbatim(Code(Form::BreakUnless, condition));
}

bool StatementPlanner::ReplaceWithLoop(const Stmt& loop, Steps before, Steps body, const Code& head) {
  before.push_back(Step::Block(std::move(body), head));
  const bool declares =
      llvm::any_of(before, [](const Step& step) { return step.kind == Step::Kind::Verbatim; });
  return declares ? Replace(loop, {Step::Block(std::move(before))}) : ReplaceScoped(loop, std::move(before));
}

void StatementPlanner::AppendContinuable(const Stmt& body, Steps& steps) {
  std::vector<const Stmt*> continues;
  FindContinues(&body, continues);
  const unsigned next = continues.empty() ? 0 : scopes_.AddJumpLabel("next");
  for (const Stmt* jump : continues) Replace(*jump, {Step::Of(Step::Kind::Jump, next)});
  PlanAsOne(body);
  steps.push_back(Step::Block({InsideOf(body)}));
  if (!continues.empty()) steps.push_back(Step::Of(Step::Kind::Label, next, Code(Form::Statement, Code())));
}

void StatementPlanner::AppendBody(const Stmt& body, Steps& steps) {
  const ScopeRecorder::Opened scope(scopes_);
  Plan(body);
  steps.push_back(InsideOf(body));
}

//     while (condition) body       while (true) { ...; if (!value) break; body }
bool StatementPlanner::PlanWhile(const WhileStmt& loop) {
  if (!ConditionMustChange(loop)) {
    PlanAsOne(*loop.getBody());
    return true;
  }
  Steps body;
  const Code condition = PlanCondition(loop, body);
  body.push_back(BreakUnless(condition));
  AppendBody(*loop.getBody(), body);
  return ReplaceWithLoop(loop, {}, std::move(body));
}

//     do body while (condition);   while (true) { body next: ...; if (!value) break; }
bool StatementPlanner::PlanDo(const DoStmt& loop) {
  if (!Suspends(loop.getCond())) {
    PlanAsOne(*loop.getBody());
    return true;
  }
  Steps body;
  AppendContinuable(*loop.getBody(), body);
  const Code condition = expressions_.EvaluateCondition(*loop.getCond(), false, body);
  body.push_back(BreakUnless(condition));
  return ReplaceWithLoop(loop, {}, std::move(body));
}

bool StatementPlanner::FoldIntoHead(const Stmt& init, const Steps& steps) {
  const auto assigns = [](const Step& step) {
    return step.kind == Step::Kind::Construct && step.construction == Construction::Assign;
  };
  if (!llvm::all_of(steps, assigns)) return false;
  std::vector<Code> assignments;
  for (const Step& step : steps) assignments.emplace_back(Form::Assigned, FieldOf(step.id), step.code);
  planning_.Replace(RangeOf(init), Code(Form::Statement, Code(Form::List, assignments)));
  return true;
}

bool StatementPlanner::PlanFor(const ForStmt& loop) {
  const Stmt* init = loop.getInit();
  const bool takesApart = ConditionMustChange(loop) || Suspends(loop.getInc());
  Steps before;
  if (!takesApart && MustChange(init) && isa<DeclStmt>(init)) {
    declarations_.Plan(*cast<DeclStmt>(init), before);
    if (FoldIntoHead(*init, before)) before.clear();
  } else if (takesApart || MustChange(init)) {
    MoveOut(init, before);
  }
  if (!takesApart) {
    if (!before.empty()) planning_.Replace(RangeOf(*init), Code(Form::Statement, Code()));
    PlanAsOne(*loop.getBody());
    return FinishWithHead(loop, std::move(before));
  }

  //   for (init; condition; step) body     init; while (true) { ...; if (!value) break; body next: step; }
  Steps body;
  {
    const ScopeRecorder::Opened scope(scopes_);
    if (loop.getCond() != nullptr) {
      const Code condition = PlanCondition(loop, body);
      body.push_back(BreakUnless(condition));
    }
    AppendContinuable(*loop.getBody(), body);
    Steps increment;
    if (loop.getInc() != nullptr) expressions_.Discard(*loop.getInc(), false, increment);
    AppendScoped(body, std::move(increment), plan_);
  }
  return ReplaceWithLoop(loop, std::move(before), std::move(body));
}

//     for (T x : range) body       for (; loop->More(range); loop->Next()) { T x = loop->Get(range); body }
bool StatementPlanner::PlanRangeFor(const CXXForRangeStmt& loop) {
  Steps before;
  MoveOut(loop.getInit(), before);
  const DeclarationPlanner::Range range = declarations_.PlanRange(loop, before);
  const QualType type = loop.getRangeInit()->getType();
  const std::optional<GeneratorKind> kind = GeneratorKindOf(type);

  Code head;
  Code element;
  // A cursor hands out rvalues where the iterator would.
  const auto givesLvalues = [&] {
    const QualType given = TypeArgumentsOf(type).front();
    return given->isLValueReferenceType() || (!given->isReferenceType() && !MayBeReference(given));
  };
  if ((kind == GeneratorKind::Enumerator || kind == GeneratorKind::Machine) && givesLvalues()) {
    const Expr* init = loop.getRangeInit();
    const bool isName = IsStableName(init) && !isa<UnaryOperator>(init);
    const Code object = isName ? range.object : Code(Form::Parenthesised, range.object);
    head = Code(Form::WhileMoveNext, object);
    element = Code(Form::Current, object);
  } else {
    const Piece cursor = FieldOf(AddCursor(loop, range, before));
    head = Code(Form::ForCursor, cursor, range.object);
    element = Code(Form::AtCursor, cursor, range.object);
  }
  Steps body;
  {
    const ScopeRecorder::Opened scope(scopes_);
    declarations_.PlanLoopVariable(*loop.getLoopVariable(), element, body);
    AppendBody(*loop.getBody(), body);
  }
  return ReplaceWithLoop(loop, std::move(before), std::move(body), head);
}

EntityId StatementPlanner::AddCursor(const CXXForRangeStmt& loop, const DeclarationPlanner::Range& range,
                                     Steps& steps) {
  for (const DeclStmt* iterator : {loop.getBeginStmt(), loop.getEndStmt()}) {
    const Expr* init = iterator != nullptr ? cast<VarDecl>(iterator->getSingleDecl())->getInit() : nullptr;
    const auto* call = init != nullptr ? dyn_cast<CXXMemberCallExpr>(init->IgnoreImplicit()) : nullptr;
    if (call == nullptr || call->getMethodDecl()->getAccess() == AS_public) continue;
    planning_.diagnostics.Error(loop.getColonLoc(),
                                "a range-for that suspends needs a public %0; write the loop with iterators")
        << call->getMethodDecl();
    break;
  }
  const EntityId id = planning_.AddEntity(Role::Generated, "loop", tokens_.IndexOf(loop.getRParenLoc()) - 1);
  Entity& entity = planning_[id];
  entity.purpose = Purpose::Cursor;
  entity.loop = &loop;
  entity.storage = Storage::Slot;
  entity.typeRule = TypeRule::Given;
  entity.expression = Code(Form::CursorOver, TypeOf(range.type));
  entity.reason = "the position of a loop that suspends";
  for (const DeclStmt* iterator : {loop.getBeginStmt(), loop.getEndStmt()}) {
    if (iterator != nullptr) entity.heldTypes.push_back(cast<VarDecl>(iterator->getSingleDecl())->getType());
  }
  entity.destructs =
      llvm::any_of(std::array{loop.getBeginStmt(), loop.getEndStmt()}, [](const DeclStmt* iterator) {
        return iterator == nullptr || NeedsDestruction(cast<VarDecl>(iterator->getSingleDecl())->getType());
      });
  steps.push_back(Step::Construct(id, Construction::Emplace, range.object));
  scopes_.Begin(id, steps);
  return id;
}

}  // namespace mn::tool
