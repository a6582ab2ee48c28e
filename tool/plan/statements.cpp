// Plans the statements that hold a suspension. Loops and branches stay as they are written, and a resume
// jumps into them; only a head that declares a field or suspends has to be taken apart.
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/declaration_planner.hpp"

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

class StatementPlanner {
 public:
  explicit StatementPlanner(Planning& planning)
      : planning_(planning),
        plan_(planning.plan),
        tokens_(planning.tokens),
        flow_(planning),
        expressions_(planning, flow_, [this](const Stmt& statement) { Plan(statement); }),
        declarations_(planning, flow_, expressions_) {}

  void Run() {
    const BodyIndex& index = planning_.index;
    if (!index.returns.empty()) done_ = flow_.AddJumpLabel("done");
    for (const CoreturnStmt* end : index.returns) {
      if (!Suspends(*end)) PlanReturn(*end);
    }
    Plan(*index.body);
    flow_.Finish();
    for (Entity& entity : plan_.entities) {
      // A declaration that is all of one branch of an `if` never meets the other branch's suspension.
      if (entity.role != Role::Local || entity.built != 0) continue;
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
    const bool hasGate = llvm::any_of(plan_.gates[0].targets, [&](const Gate::Target& target) {
      return target.gate && !plan_.gates[*target.gate].isBarrier && plan_.gates[*target.gate].IsNeeded();
    });
    if (block != nullptr && !hasGate && llvm::none_of(index.locals, declares)) {
      plan_.steps.push_back(InsideOf(*block));
    } else {
      plan_.steps.push_back(block != nullptr ? Step::Block({InsideOf(*block)}) : AsWrittenNow(*index.body));
    }
    if (!index.returns.empty()) plan_.steps.push_back(Step::Of(Step::Kind::Label, done_));
  }

 private:
  TokenRange RangeOf(const Stmt& statement) const { return tokens_.RangeOfStatement(statement); }
  bool Suspends(const Stmt& statement) const { return planning_.index.Suspends(RangeOf(statement)); }
  bool Suspends(const Expr* expression) {
    return expression != nullptr && expressions_.Rules().Suspends(*expression);
  }
  Step AsWrittenNow(const Stmt& statement) const {
    return Step::Verbatim(Code(planning_.Source(RangeOf(statement))));
  }

  Step InsideOf(const Stmt& body) const {
    if (!isa<CompoundStmt>(body)) return AsWrittenNow(body);
    const TokenRange braces = RangeOf(body);
    Step step = Step::Of(Step::Kind::Inline, 0, Code(planning_.Source({braces.first + 1, braces.last - 1})));
    step.tokens = braces;
    return step;
  }

  /// Returns whether the result is still one statement.
  bool Replace(const Stmt& statement, Steps steps) {
    const bool single = steps.size() == 1 && steps.front().kind != Step::Kind::Suspend &&
                        !steps.front().ifHoisted && steps.front().kind != Step::Kind::Verbatim;
    planning_.Replace(RangeOf(statement), Code(planning_.Embed(std::move(steps))));
    return single;
  }

  bool ReplaceScoped(const Stmt& statement, Steps inner) {
    Steps steps;
    AppendScoped(steps, std::move(inner), plan_);
    return Replace(statement, std::move(steps));
  }

  /// Plans `statement`, and returns whether it is still one statement.
  bool Plan(const Stmt& statement) {
    if (const auto* declaration = dyn_cast<DeclStmt>(&statement)) {
      if (!declarations_.MustChange(*declaration)) return true;
      Steps steps;
      declarations_.Plan(*declaration, steps);
      return Replace(statement, std::move(steps));
    }
    if (const auto* label = dyn_cast<LabelStmt>(&statement)) return Plan(*label->getSubStmt());
    if (const auto* label = dyn_cast<SwitchCase>(&statement)) return Plan(*label->getSubStmt());
    if (!Suspends(statement)) return true;

    const Flow::Scope scope(flow_);
    if (const auto* block = dyn_cast<CompoundStmt>(&statement)) return PlanBlock(*block);
    if (const auto* branch = dyn_cast<IfStmt>(&statement)) return PlanIf(*branch);
    if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) return PlanSwitch(*choice);
    if (const auto* loop = dyn_cast<WhileStmt>(&statement)) return PlanWhile(*loop);
    if (const auto* loop = dyn_cast<DoStmt>(&statement)) return PlanDo(*loop);
    if (const auto* loop = dyn_cast<ForStmt>(&statement)) return PlanFor(*loop);
    if (const auto* loop = dyn_cast<CXXForRangeStmt>(&statement)) return PlanRangeFor(*loop);
    if (const auto* attempt = dyn_cast<CXXTryStmt>(&statement)) return PlanTry(*attempt);
    if (const auto* end = dyn_cast<CoreturnStmt>(&statement)) return PlanReturn(*end);
    if (const auto* attributed = dyn_cast<AttributedStmt>(&statement)) {
      PlanAsOne(*attributed->getSubStmt());
    } else if (const auto* expression = dyn_cast<Expr>(&statement)) {
      Steps steps;
      expressions_.Discard(*expression, false, steps);
      return ReplaceScoped(statement, std::move(steps));
    } else {
      planning_.diagnostics.Error(statement.getBeginLoc(),
                                  "this kind of statement cannot hold a suspension; move "
                                  "the co_yield or co_await out of it");
    }
    return true;
  }

  /// For the body of an `if` or a loop, where only one statement may stand.
  void PlanAsOne(const Stmt& statement) {
    const Flow::Scope scope(flow_);
    if (Plan(statement)) return;
    Step braces = Step::Block({AsWrittenNow(statement)});
    braces.isBody = true;
    Replace(statement, {braces});
  }

  bool PlanBlock(const CompoundStmt& block) {
    const llvm::ArrayRef<Stmt*> children(block.body_begin(), block.size());
    for (std::size_t position = 0; position < children.size();) {
      const std::size_t braced = BraceDeadLocals(children.drop_front(position));
      if (braced == 0) Plan(*children[position]);
      position += std::max<std::size_t>(braced, 1);
    }
    return true;
  }

  /// If the first of `statements` declares a local that no suspension needs but a resume could not jump
  /// past, puts braces round it and its uses, so that it can stay on the stack. Returns how many it took.
  std::size_t BraceDeadLocals(llvm::ArrayRef<Stmt*> statements) {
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
      planning_.Replace(all,
                        Code(planning_.Embed({Step::Block({Step::Verbatim(Code(planning_.Source(all)))})})));
      return position + 1;
    }
    return 0;
  }

  TokenIndex LastUseOf(const Decl& declaration) const {
    TokenIndex last = planning_.lastUse.lookup(*planning_.Find(&declaration));
    if (const auto* decomposition = dyn_cast<DecompositionDecl>(&declaration)) {
      for (const BindingDecl* binding : decomposition->bindings()) last = std::max(last, LastUseOf(*binding));
    }
    return last;
  }

  bool HasLabel(TokenRange range) const {
    const std::vector<JumpLabel>& labels = planning_.index.labels;
    auto label =
        llvm::partition_point(labels, [&](const JumpLabel& each) { return each.token < range.first; });
    for (; label != labels.end() && label->token <= range.last; ++label) {
      if (!range.Contains(label->source)) return true;
    }
    return false;
  }

  bool MustChange(const Stmt* init) {
    if (init == nullptr) return false;
    const auto* declaration = dyn_cast<DeclStmt>(init);
    return declaration != nullptr ? declarations_.MustChange(*declaration) : Suspends(*init);
  }

  void MoveOut(const Stmt* init, Steps& steps) {
    if (init == nullptr) return;
    Plan(*init);
    steps.push_back(AsWrittenNow(*init));
  }

  /// Plans the condition of `statement`, with its variable, and gives what to test.
  template <class Statement>
  Code PlanCondition(const Statement& statement, Steps& steps) {
    const VarDecl* variable = statement.getConditionVariable();
    if (variable == nullptr) {
      return expressions_.EvaluateCondition(*statement.getCond(), std::is_same_v<Statement, SwitchStmt>,
                                            steps);
    }
    Entity& entity = planning_[*planning_.Find(variable)];
    entity.used = entity.evaluated = true;
    declarations_.Plan(*statement.getConditionVariableDeclStmt(), steps);
    return Code(NameOf(*planning_.Find(variable)));
  }

  template <class Statement>
  bool ConditionMustChange(const Statement& statement) {
    return MustChange(statement.getConditionVariableDeclStmt()) || Suspends(statement.getCond());
  }

  //     if (init; condition) ...     { init; ...; if (value) ... }
  template <class Statement>
  Steps MoveHeadOut(const Statement& statement) {
    Steps steps;
    if (!MustChange(statement.getInit()) && !ConditionMustChange(statement)) return steps;
    MoveOut(statement.getInit(), steps);
    const Code condition = PlanCondition(statement, steps);
    planning_.Replace(tokens_.RangeOf({statement.getLParenLoc(), statement.getRParenLoc()}),
                      Code("(", condition, ")"));
    return steps;
  }

  bool FinishWithHead(const Stmt& statement, Steps head) {
    if (head.empty()) return true;
    head.push_back(AsWrittenNow(statement));
    return Replace(statement, {Step::Block(std::move(head))});
  }

  /// Plans a block that cannot be jumped into: a resume hops to `gate`, and is dispatched again inside.
  void PlanBehindBarrier(const Stmt& body, GateId gate) {
    plan_.gates[gate].isBarrier = true;
    {
      const Flow::Scope scope(flow_);
      Plan(body);
    }
    Replace(body, {Step::Block({Step::Of(Step::Kind::Dispatch, gate), InsideOf(body)})});
  }

  bool PlanIf(const IfStmt& branch) {
    Steps head = branch.isConsteval() ? Steps() : MoveHeadOut(branch);
    std::optional<GateId> labelled;
    for (const Stmt* body : {branch.getThen(), branch.getElse()}) {
      if (body == nullptr || !Suspends(*body)) continue;
      if (!branch.isConstexpr() && !branch.isConsteval()) {
        PlanAsOne(*body);
        continue;
      }
      const Flow::Scope scope(flow_);
      const GateId gate = flow_.OpenGate("enter_if");
      plan_.gates[gate].sharesLabel = labelled;
      if (!labelled) labelled = gate;
      PlanBehindBarrier(*body, gate);
    }
    if (!labelled) return FinishWithHead(branch, std::move(head));
    Replace(branch, {Step::Of(Step::Kind::GateLabel, *labelled), AsWrittenNow(branch)});
    return !head.empty() && FinishWithHead(branch, std::move(head));
  }

  bool PlanSwitch(const SwitchStmt& choice) {
    Steps head = MoveHeadOut(choice);
    PlanAsOne(*choice.getBody());
    return FinishWithHead(choice, std::move(head));
  }

  bool PlanTry(const CXXTryStmt& attempt) {
    const GateId gate = flow_.OpenGate("enter_try");
    PlanBehindBarrier(*attempt.getTryBlock(), gate);
    return Replace(attempt, {Step::Of(Step::Kind::GateLabel, gate), AsWrittenNow(attempt)});
  }

  static Step BreakUnless(const Code& condition) {
    return Step::Verbatim(Code("if (!(", condition, ")) break;"));
  }

  bool ReplaceWithLoop(const Stmt& loop, Steps before, Steps body, const Code& head = Code("while (true)")) {
    before.push_back(Step::Block(std::move(body), head));
    const bool declares =
        llvm::any_of(before, [](const Step& step) { return step.kind == Step::Kind::Verbatim; });
    return declares ? Replace(loop, {Step::Block(std::move(before))})
                    : ReplaceScoped(loop, std::move(before));
  }

  /// Adds a loop's body to `steps`, such that `continue` goes on with whatever is added after it.
  void AppendContinuable(const Stmt& body, Steps& steps) {
    std::vector<const Stmt*> continues;
    FindContinues(&body, continues);
    const unsigned next = continues.empty() ? 0 : flow_.AddJumpLabel("next");
    for (const Stmt* jump : continues) Replace(*jump, {Step::Of(Step::Kind::Jump, next)});
    PlanAsOne(body);
    steps.push_back(Step::Block({InsideOf(body)}));
    if (!continues.empty()) steps.push_back(Step::Of(Step::Kind::Label, next, Code(";")));
  }

  void AppendBody(const Stmt& body, Steps& steps) {
    const Flow::Scope scope(flow_);
    Plan(body);
    steps.push_back(InsideOf(body));
  }

  //     while (condition) body       while (true) { ...; if (!value) break; body }
  bool PlanWhile(const WhileStmt& loop) {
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
  bool PlanDo(const DoStmt& loop) {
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

  /// `for (int i = 0; ...)` becomes `for (i = 0; ...)` where the declarations come down to assignments.
  bool FoldIntoHead(const Stmt& init, const Steps& steps) {
    const auto assigns = [](const Step& step) {
      return step.kind == Step::Kind::Construct && step.construction == Construction::Assign;
    };
    if (!llvm::all_of(steps, assigns)) return false;
    Code assignments;
    for (const Step& step : steps)
      assignments.Append(assignments.Empty() ? "" : ", ", FieldOf(step.id), " = ", step.code);
    planning_.Replace(RangeOf(init), Code(assignments, ";"));
    return true;
  }

  bool PlanFor(const ForStmt& loop) {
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
      if (!before.empty()) planning_.Replace(RangeOf(*init), Code(";"));
      PlanAsOne(*loop.getBody());
      return FinishWithHead(loop, std::move(before));
    }

    //   for (init; condition; step) body     init; while (true) { ...; if (!value) break; body next: step; }
    Steps body;
    {
      const Flow::Scope scope(flow_);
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
  bool PlanRangeFor(const CXXForRangeStmt& loop) {
    Steps before;
    MoveOut(loop.getInit(), before);
    const DeclarationPlanner::Range range = declarations_.PlanRange(loop, before);
    const QualType type = loop.getRangeInit()->getType();
    const std::optional<GeneratorKind> kind = GeneratorKindOf(type);

    Code head;
    Code element;
    if (kind == GeneratorKind::Enumerator || kind == GeneratorKind::Machine) {
      const Expr* init = loop.getRangeInit();
      const bool isName = IsStableName(init) && !isa<UnaryOperator>(init);
      const Code object = isName ? range.object : Code("(", range.object, ")");
      head = Code("while (", object, ".MoveNext())");
      element = Code(object, ".Current()");
    } else {
      const Piece cursor = FieldOf(AddCursor(loop, range, before));
      head = Code("for (; ", cursor, "->More(", range.object, "); ", cursor, "->Next())");
      element = Code(cursor, "->Get(", range.object, ")");
    }
    Steps body;
    {
      const Flow::Scope scope(flow_);
      declarations_.PlanLoopVariable(*loop.getLoopVariable(), element, body);
      AppendBody(*loop.getBody(), body);
    }
    return ReplaceWithLoop(loop, std::move(before), std::move(body), head);
  }

  EntityId AddCursor(const CXXForRangeStmt& loop, const DeclarationPlanner::Range& range, Steps& steps) {
    for (const DeclStmt* iterator : {loop.getBeginStmt(), loop.getEndStmt()}) {
      const Expr* init = iterator != nullptr ? cast<VarDecl>(iterator->getSingleDecl())->getInit() : nullptr;
      const auto* call = init != nullptr ? dyn_cast<CXXMemberCallExpr>(init->IgnoreImplicit()) : nullptr;
      if (call == nullptr || call->getMethodDecl()->getAccess() == AS_public) continue;
      planning_.diagnostics.Error(
          loop.getColonLoc(), "a range-for that suspends needs a public %0; write the loop with iterators")
          << call->getMethodDecl();
      break;
    }
    const EntityId id =
        planning_.AddEntity(Role::Generated, "loop", tokens_.IndexOf(loop.getRParenLoc()) - 1);
    Entity& entity = planning_[id];
    entity.storage = Storage::Slot;
    entity.typeRule = TypeRule::Given;
    entity.expression = Code(plan_.detail, "CursorOver<", TypeOf(range.type), ">");
    entity.reason = "the position of a loop that suspends";
    entity.destructs =
        llvm::any_of(std::array{loop.getBeginStmt(), loop.getEndStmt()}, [](const DeclStmt* iterator) {
          return iterator == nullptr || NeedsDestruction(cast<VarDecl>(iterator->getSingleDecl())->getType());
        });
    steps.push_back(Step::Construct(id, Construction::Place, Code("(", range.object, ")")));
    flow_.Begin(id, steps);
    return id;
  }

  /// Returning a local moves it, which passing it to a function would not.
  Code ResultOf(const CoreturnStmt& end) {
    const TokenRange range = RangeOf(end);
    const Piece source = planning_.Source({range.first + 1, range.last - 1});
    const std::optional<EntityId> id = planning_.Find(NamedBy(AsWritten(OperandOf(end))));
    if (!id || (planning_[*id].role != Role::Local && planning_[*id].role != Role::Parameter))
      return Code(source);
    const QualType type = planning_[*id].type;
    if (type->isLValueReferenceType() || IsPlainScalar(type) || type->isArrayType()) return Code(source);
    if (!type->isDependentType()) return Code(plan_.standard, "move(", source, ")");
    return Code("static_cast<", plan_.detail, "Identity<", TypeOf(*id), ">&&>(", source, ")");
  }

  //     co_return value;             current.Return(value); goto done;
  bool PlanReturn(const CoreturnStmt& end) {
    Steps steps;
    const Expr* operand = OperandOf(end);
    const QualType result = planning_[plan_.element].type;
    if (operand != nullptr && (plan_.kind != GeneratorKind::Routine || result->isVoidType())) {
      expressions_.Discard(*operand, false, steps);
    } else if (operand != nullptr) {
      expressions_.Split(*operand, false, steps);
      Step returning = Step::Evaluate(Code(plan_.currentName, ".Return(", ResultOf(end), ")"));
      if (MayBeReference(result) && operand->isTypeDependent() && !isa<InitListExpr>(operand) &&
          !IsStableName(operand)) {
        const Code isVoid("if constexpr (", plan_.standard, "is_void_v<", TypeOf(plan_.element), ">)");
        steps.push_back(Step::Block({Step::Evaluate(Code(planning_.Source(*operand)))}, isVoid));
        returning = Step::Block({returning}, Code("else"));
      }
      steps.push_back(returning);
    }
    steps.push_back(Step::Of(Step::Kind::Jump, done_));
    const bool isInBlock =
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, tokens_[RangeOf(end).first - 1].kind);
    if (isInBlock || steps.size() == 1) return ReplaceScoped(end, std::move(steps));
    return Replace(end, {Step::Block(std::move(steps))});
  }

  Planning& planning_;
  tool::Plan& plan_;
  const TokenStream& tokens_;
  Flow flow_;
  ExpressionPlanner expressions_;
  DeclarationPlanner declarations_;
  unsigned done_ = 0;
};

}  // namespace

void PlanBody(Planning& planning) { StatementPlanner(planning).Run(); }

}  // namespace mn::tool
