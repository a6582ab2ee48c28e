#include "plan/passes/spill/statement_planner.hpp"

#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

StatementPlanner::StatementPlanner(Planning& planning)
    : planning_(planning),
      plan_(planning.plan),
      tokens_(planning.tokens),
      scopes_(planning.plan),
      expressions_(planning, scopes_, [this](const Stmt& statement) { Plan(statement); }),
      declarations_(planning, scopes_, expressions_) {}

void StatementPlanner::Run() {
  const BodyIndex& index = planning_.index;
  if (!index.returns.empty()) done_ = scopes_.AddJumpLabel("done");
  for (const CoreturnStmt* end : index.returns) {
    if (!Suspends(*end)) PlanReturn(*end);
  }
  Plan(*index.body);
  llvm::DenseSet<EntityId> begun;
  for (const Scope& scope : plan_.scopes) {
    for (const Scope::Item& item : scope.items) {
      if (item.kind == Scope::Item::Kind::Alive) begun.insert(item.id);
    }
  }
  for (const auto [id, entity] : llvm::enumerate(plan_.entities)) {
    // A declaration that is all of one branch of an `if` never meets the other branch's suspension.
    if (entity.role != Role::Local || begun.contains(id)) continue;
    entity.storage = Storage::Native;
    entity.declaredInPlace = false;
  }

  // The machine is finished only once its locals are gone, and `goto done` cannot jump past them.
  const auto* block = dyn_cast<CompoundStmt>(index.body);
  const auto declares = [&](const LocalDeclaration& local) {
    const Entity& entity = planning_[*planning_.Find(local.declaration)];
    return local.scopeEnd == index.tokens.last && entity.role == Role::Local &&
           (entity.destructs || (!index.returns.empty() && entity.storage != Storage::Plain));
  };
  const auto hidesCapture = [&](const LocalDeclaration& local) {
    return local.scopeEnd == index.tokens.last && llvm::any_of(plan_.entities, [&](const Entity& other) {
             return other.role == Role::Capture && other.label == local.declaration->getName();
           });
  };
  const bool hasGate =
      plan_.scopes.size() > 1 && llvm::any_of(plan_.scopes[1].items, [&](const Scope::Item& item) {
        return item.kind == Scope::Item::Kind::Gate && plan_.gates[item.id].IsNeeded();
      });
  if (CanLoseBraces(*index.body) && !hasGate && llvm::none_of(index.locals, declares) &&
      (planning_.generator.lambda == nullptr || llvm::none_of(index.locals, hidesCapture))) {
    plan_.steps.push_back(InsideOf(*block));
    if (!block->body_empty() && block->body_back() == endsSuspended_)
      plan_.suspensions.back().endsBody = true;
  } else {
    plan_.steps.push_back(CanLoseBraces(*index.body) ? Step::Block({InsideOf(*block)})
                                                     : AsWrittenNow(*index.body));
  }
  if (!index.returns.empty()) plan_.steps.push_back(Step::Of(Step::Kind::Label, done_));
}

TokenRange StatementPlanner::RangeOf(const Stmt& statement) const {
  return tokens_.RangeOfStatement(statement);
}

bool StatementPlanner::Suspends(const Stmt& statement) const {
  return planning_.index.Suspends(RangeOf(statement));
}

bool StatementPlanner::Suspends(const Expr* expression) {
  return expression != nullptr && expressions_.Rules().Suspends(*expression);
}

Step StatementPlanner::AsWrittenNow(const Stmt& statement) const {
  return Step::Verbatim(planning_.Source(RangeOf(statement)));
}

bool StatementPlanner::CanLoseBraces(const Stmt& body) const {
  const TokenIndex first = RangeOf(body).first + 1;
  return isa<CompoundStmt>(body) && !tokens_.FollowsFloatPragma(first) &&
         !tokens_.Is(first, tok::kw___label__);
}

Step StatementPlanner::InsideOf(const Stmt& body) const {
  if (!CanLoseBraces(body)) return AsWrittenNow(body);
  const TokenRange braces = RangeOf(body);
  Step step = Step::Of(Step::Kind::Inline, 0, planning_.Source({braces.first + 1, braces.last - 1}));
  step.tokens = braces;
  return step;
}

bool StatementPlanner::Replace(const Stmt& statement, Steps steps) {
  const bool single = steps.size() == 1 && steps.front().kind != Step::Kind::Suspend &&
                      !steps.front().ifHoisted && steps.front().kind != Step::Kind::Verbatim;
  planning_.Replace(RangeOf(statement), planning_.Embed(std::move(steps)));
  return single;
}

bool StatementPlanner::ReplaceScoped(const Stmt& statement, Steps inner) {
  Steps steps;
  AppendScoped(steps, std::move(inner), plan_);
  return Replace(statement, std::move(steps));
}

bool StatementPlanner::Plan(const Stmt& statement) {
  if (const auto* declaration = dyn_cast<DeclStmt>(&statement)) {
    if (!declarations_.MustChange(*declaration)) return true;
    Steps steps;
    declarations_.Plan(*declaration, steps);
    return Replace(statement, std::move(steps));
  }
  if (const auto* label = dyn_cast<LabelStmt>(&statement)) return Plan(*label->getSubStmt());
  if (const auto* label = dyn_cast<SwitchCase>(&statement)) return Plan(*label->getSubStmt());
  const auto* attributed = dyn_cast<AttributedStmt>(&statement);
  if (attributed != nullptr && isa<SwitchCase>(attributed->getSubStmt()))
    return Plan(*attributed->getSubStmt());
  if (!Suspends(statement)) return true;

  const ScopeRecorder::Opened scope(scopes_);
  if (isa<WhileStmt, DoStmt, ForStmt, CXXForRangeStmt>(statement))
    plan_.resumedLoops.push_back(RangeOf(statement).first);
  if (const auto* block = dyn_cast<CompoundStmt>(&statement)) return PlanBlock(*block);
  if (const auto* branch = dyn_cast<IfStmt>(&statement)) return PlanIf(*branch);
  if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) return PlanSwitch(*choice);
  if (const auto* loop = dyn_cast<WhileStmt>(&statement)) return PlanWhile(*loop);
  if (const auto* loop = dyn_cast<DoStmt>(&statement)) return PlanDo(*loop);
  if (const auto* loop = dyn_cast<ForStmt>(&statement)) return PlanFor(*loop);
  if (const auto* loop = dyn_cast<CXXForRangeStmt>(&statement)) return PlanRangeFor(*loop);
  if (const auto* attempt = dyn_cast<CXXTryStmt>(&statement)) return PlanTry(*attempt);
  if (const auto* end = dyn_cast<CoreturnStmt>(&statement)) return PlanReturn(*end);
  if (attributed != nullptr) {
    PlanAsOne(*attributed->getSubStmt());
  } else if (const auto* expression = dyn_cast<Expr>(&statement)) {
    Steps steps;
    expressions_.NoteWhole(*expression);
    expressions_.Discard(*expression, false, steps);
    Steps scoped;
    AppendScoped(scoped, std::move(steps), plan_);
    if (!scoped.empty() && scoped.back().kind == Step::Kind::Suspend) endsSuspended_ = &statement;
    return Replace(statement, std::move(scoped));
  } else {
    planning_.diagnostics.Error(statement.getBeginLoc(),
                                "this kind of statement cannot hold a suspension; move "
                                "the co_yield or co_await out of it");
  }
  return true;
}

void StatementPlanner::PlanAsOne(const Stmt& statement) {
  const ScopeRecorder::Opened scope(scopes_);
  if (Plan(statement)) return;
  Step braces = Step::Block({AsWrittenNow(statement)});
  braces.isBody = true;
  Replace(statement, {braces});
}

bool StatementPlanner::PlanBlock(const CompoundStmt& block) {
  const llvm::ArrayRef<Stmt*> children(block.body_begin(), block.size());
  for (std::size_t position = 0; position < children.size();) {
    const std::size_t braced = BraceDeadLocals(children.drop_front(position));
    if (braced == 0) Plan(*children[position]);
    position += std::max<std::size_t>(braced, 1);
  }
  return true;
}

std::size_t StatementPlanner::BraceDeadLocals(llvm::ArrayRef<Stmt*> statements) {
  std::vector<EntityId> locals;
  TokenIndex lastUse = 0;
  for (const auto [position, statement] : llvm::enumerate(statements)) {
    const TokenRange range = RangeOf(*statement);
    if (Suspends(*statement) || HasLabel(range)) return 0;
    if (const auto* declaration = dyn_cast<DeclStmt>(statement)) {
      for (const Decl* each : declaration->decls()) {
        const std::optional<EntityId> id = planning_.Find(each);
        if (!id || !planning_[*id].stackable) return 0;
        locals.push_back(*id);
        lastUse = std::max(lastUse, LastUseOf(*each));
      }
    }
    if (position == 0 &&
        llvm::none_of(locals, [&](EntityId id) { return planning_[id].storage == Storage::Slot; })) {
      return 0;
    }
    if (range.last < lastUse) continue;

    for (const EntityId id : locals) {
      planning_[id].storage = Storage::Native;
      planning_[id].declaredInPlace = false;
    }
    const TokenRange all{RangeOf(*statements.front()).first, range.last};
    planning_.Replace(all, planning_.Embed({Step::Block({Step::Verbatim(Code(planning_.Source(all)))})}));
    return position + 1;
  }
  return 0;
}

TokenIndex StatementPlanner::LastUseOf(const Decl& declaration) const {
  TokenIndex last = planning_.lastUse.lookup(*planning_.Find(&declaration));
  if (const auto* decomposition = dyn_cast<DecompositionDecl>(&declaration)) {
    for (const BindingDecl* binding : decomposition->bindings()) last = std::max(last, LastUseOf(*binding));
  }
  return last;
}

bool StatementPlanner::HasLabel(TokenRange range) const {
  const std::vector<JumpLabel>& labels = planning_.index.labels;
  auto label = llvm::partition_point(labels, [&](const JumpLabel& each) { return each.token < range.first; });
  for (; label != labels.end() && label->token <= range.last; ++label) {
    if (!range.Contains(label->source)) return true;
  }
  return false;
}

bool StatementPlanner::MustChange(const Stmt* init) {
  if (init == nullptr) return false;
  const auto* declaration = dyn_cast<DeclStmt>(init);
  return declaration != nullptr ? declarations_.MustChange(*declaration) : Suspends(*init);
}

void StatementPlanner::MoveOut(const Stmt* init, Steps& steps) {
  if (init == nullptr) return;
  Plan(*init);
  steps.push_back(AsWrittenNow(*init));
}

//     if (init; condition) ...     { init; ...; if (value) ... }
template <class Statement>
Steps StatementPlanner::MoveHeadOut(const Statement& statement) {
  Steps steps;
  if (!MustChange(statement.getInit()) && !ConditionMustChange(statement)) return steps;
  MoveOut(statement.getInit(), steps);
  const Code condition = PlanCondition(statement, steps);
  planning_.Replace(tokens_.RangeOf({statement.getLParenLoc(), statement.getRParenLoc()}),
                    Code(Form::Parenthesised, condition));
  return steps;
}

bool StatementPlanner::FinishWithHead(const Stmt& statement, Steps head) {
  if (head.empty()) return true;
  head.push_back(AsWrittenNow(statement));
  return Replace(statement, {Step::Block(std::move(head))});
}

void StatementPlanner::PlanBehindBarrier(const Stmt& body, GateId gate) {
  plan_.gates[gate].isBarrier = true;
  {
    const ScopeRecorder::Opened scope(scopes_);
    Plan(body);
  }
  Replace(body, {Step::Block({Step::Of(Step::Kind::Dispatch, gate), InsideOf(body)})});
}

bool StatementPlanner::PlanIf(const IfStmt& branch) {
  Steps head = branch.isConsteval() ? Steps() : MoveHeadOut(branch);
  std::optional<GateId> labelled;
  for (const Stmt* body : {branch.getThen(), branch.getElse()}) {
    if (body == nullptr || !Suspends(*body)) continue;
    if (!branch.isConstexpr() && !branch.isConsteval()) {
      PlanAsOne(*body);
      continue;
    }
    const ScopeRecorder::Opened scope(scopes_);
    const GateId gate = scopes_.OpenGate("enter_if");
    plan_.gates[gate].sharesLabel = labelled;
    if (!labelled) labelled = gate;
    PlanBehindBarrier(*body, gate);
  }
  if (!labelled) return FinishWithHead(branch, std::move(head));
  Replace(branch, {Step::Of(Step::Kind::GateLabel, *labelled), AsWrittenNow(branch)});
  return !head.empty() && FinishWithHead(branch, std::move(head));
}

bool StatementPlanner::PlanSwitch(const SwitchStmt& choice) {
  Steps head = MoveHeadOut(choice);
  PlanAsOne(*choice.getBody());
  return FinishWithHead(choice, std::move(head));
}

bool StatementPlanner::PlanTry(const CXXTryStmt& attempt) {
  const GateId gate = scopes_.OpenGate("enter_try");
  PlanBehindBarrier(*attempt.getTryBlock(), gate);
  return Replace(attempt, {Step::Of(Step::Kind::GateLabel, gate), AsWrittenNow(attempt)});
}

Code StatementPlanner::ResultOf(const CoreturnStmt& end) {
  const TokenRange range = RangeOf(end);
  const Piece source = planning_.Operand({range.first + 1, range.last - 1}, *OperandOf(end));
  const std::optional<EntityId> id = planning_.Find(NamedBy(AsWritten(OperandOf(end))));
  if (!id || (planning_[*id].role != Role::Local && planning_[*id].role != Role::Parameter))
    return Code(source);
  const QualType type = planning_[*id].type;
  if (type->isLValueReferenceType() || IsPlainScalar(type) || type->isArrayType()) return Code(source);
  if (!type->isDependentType()) return Code(Form::Moved, source);
  return Code(Form::MovedAs, TypeOf(*id), source);
}

//     co_return value;             current.Return(value); goto done;
bool StatementPlanner::PlanReturn(const CoreturnStmt& end) {
  Steps steps;
  const Expr* operand = OperandOf(end);
  const QualType result = planning_[plan_.element].type;
  if (operand != nullptr && (plan_.kind != GeneratorKind::Routine || result->isVoidType())) {
    expressions_.Discard(*operand, false, steps);
  } else if (operand != nullptr) {
    expressions_.Rules().NoteTarget(*operand, result);
    expressions_.NoteWhole(*operand);
    expressions_.Split(*operand, false, steps);
    Step returning = Step::Evaluate(Code(Form::Return, NameOf(plan_.current), ResultOf(end)));
    if (MayBeReference(result) && operand->isTypeDependent() && !isa<InitListExpr>(operand) &&
        !IsStableName(operand)) {
      const Code isVoid(Form::IfVoid, TypeOf(plan_.element));
      const Piece source = planning_.Source(*operand);
      steps.push_back(Step::Block(
          {Step::Evaluate(BeginsWithCast(*operand) ? Code(Form::Discarded, source) : Code(source))}, isVoid));
      returning = Step::Block({returning}, Code(Form::Else));
    }
    steps.push_back(returning);
  }
  steps.push_back(Step::Of(Step::Kind::Jump, done_));
  const bool isInBlock =
      llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, tokens_[RangeOf(end).first - 1].kind);
  if (isInBlock || steps.size() == 1) return ReplaceScoped(end, std::move(steps));
  return Replace(end, {Step::Block(std::move(steps))});
}

void Spill(Planning& planning) { StatementPlanner(planning).Run(); }

}  // namespace mn::tool
