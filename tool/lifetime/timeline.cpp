#include "lifetime/timeline.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "llvm/Support/SaveAndRestore.h"
#include "source/token_stream.hpp"

namespace mn::tool {
using namespace clang;

namespace {

const Stmt* LoopBodyOf(const Stmt& statement) {
  if (const auto* loop = dyn_cast<ForStmt>(&statement)) return loop->getBody();
  if (const auto* loop = dyn_cast<WhileStmt>(&statement)) return loop->getBody();
  if (const auto* loop = dyn_cast<DoStmt>(&statement)) return loop->getBody();
  const auto* loop = dyn_cast<CXXForRangeStmt>(&statement);
  return loop != nullptr ? loop->getBody() : nullptr;
}

}  // namespace

Timeline::Timeline(const FunctionDecl& function, CallGraph& calls)
    : context_(function.getASTContext()), calls_(calls), isMain_(function.isMain()) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  isInsideFrame_ =
      (CoroutineBodyOf(function) != nullptr &&
       GeneratorKindOf(function.getReturnType()) == GeneratorKind::Routine) ||
      (method != nullptr && !method->isStatic() && IsOrDerivesFrom(method->getParent(), "Behaviour"));
  Open(Region::Kind::Scope);
  for (const ParmVarDecl* parameter : function.parameters()) Declare(*parameter);
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
    for (const CXXCtorInitializer* init : constructor->inits()) Walk(init->getInit());
  }
  // Parameters end with the outermost locals.
  const Stmt* body = WrittenBodyOf(function);
  for (const Stmt* part : EvaluatedPartsOf(*body)) WalkStatement(part);
  Close();
}

Timeline::Region& Timeline::Open(Region::Kind kind) {
  Region& region = regions_.emplace_back();
  region.kind = kind;
  region.parent = std::exchange(region_, &region);
  region.begin = ++now_;
  return region;
}

void Timeline::Close() {
  // Which coroutines end with an Owner is for the caller to say.
  Record(region_->destruction & ~(kEndsOwner | kEndsScheduler));
  // A loop that suspends polls for something, or never ends.
  if (region_->kind == Region::Kind::Loop && region_->suspends) Record(kRunsFrames);
  region_->end = region_->rejoin = ++now_;
  if (region_->parent != nullptr) region_->parent->suspends |= region_->suspends;
  region_ = region_->parent;
}

void Timeline::Record(Effects effects) {
  now_++;
  if ((effects & (kRunsFrames | kStopsMany | kEndsOwner | kEndsScheduler)) != 0) forAll_.push_back(now_);
  if ((effects & (kStopsHandle | kCallsUnknown)) != 0) forAnyHandle_.push_back(now_);
  if ((effects & kCallsUnknown) != 0) unknownCalls_.push_back(now_);
}

void Timeline::Declare(const VarDecl& variable) {
  if (!variable.hasLocalStorage()) return;
  scopes_[&variable] = region_;
  const Expr* init = isa<ParmVarDecl>(variable) ? nullptr : variable.getInit();
  const MaterializeTemporaryExpr* extended = init != nullptr ? AsTemporary(init) : nullptr;
  region_->destruction |=
      calls_.OfDestroying(extended != nullptr ? extended->getType() : variable.getType()).effects;
  if (init == nullptr || !IsLibraryClass(variable.getType(), "Coroutine")) return;
  if (const Expr* start = StartOf(init)) namedHandles_[&variable] = start;
}

void Timeline::WalkStatement(const Stmt* statement) {
  if (const auto* value = dyn_cast_or_null<Expr>(statement))
    discarded_.insert(value->IgnoreParenCasts()->IgnoreImplicit());
  Walk(statement);
}

void Timeline::Walk(const Stmt* statement) {
  if (statement == nullptr) return;
  if (const auto* branch = dyn_cast<IfStmt>(statement)) {
    Open(Region::Kind::Scope);
    Walk(branch->getInit());
    Walk(branch->getConditionVariableDeclStmt());
    Walk(branch->getCond());
    WalkBranches(branch->getThen(), branch->getElse());
    Close();
  } else if (const auto* choice = dyn_cast<SwitchStmt>(statement)) {
    WalkSwitch(*choice);
  } else if (const Stmt* body = LoopBodyOf(*statement)) {
    WalkLoop(*statement, *body);
  } else if (isa<CompoundStmt, CXXCatchStmt>(statement)) {
    Open(isa<CompoundStmt>(statement) ? Region::Kind::Scope : Region::Kind::Branch);
    const auto* handler = dyn_cast<CXXCatchStmt>(statement);
    const llvm::SaveAndRestore inHandler(isInHandler_, isInHandler_ || handler != nullptr);
    if (handler != nullptr && handler->getExceptionDecl() != nullptr) Declare(*handler->getExceptionDecl());
    for (const Stmt* part : EvaluatedPartsOf(*statement)) WalkStatement(part);
    Close();
  } else {
    WalkOther(*statement);
  }
}

void Timeline::WalkLoop(const Stmt& statement, const Stmt& body) {
  const auto* counted = dyn_cast<ForStmt>(&statement);
  const auto* ranged = dyn_cast<CXXForRangeStmt>(&statement);
  const Stmt* init = counted != nullptr  ? counted->getInit()
                     : ranged != nullptr ? ranged->getRangeStmt()
                                         : nullptr;
  const Stmt* element = ranged != nullptr ? ranged->getLoopVarStmt() : nullptr;
  Open(Region::Kind::Scope);
  Walk(init);
  Open(Region::Kind::Loop);
  for (const Stmt* part : EvaluatedPartsOf(statement)) {
    if (part != init && part != element && part != &body) Walk(part);
  }
  Open(Region::Kind::Scope);
  Walk(element);
  WalkStatement(&body);
  Close();
  Close();
  Close();
}

void Timeline::WalkOther(const Stmt& statement) {
  const unsigned startsBefore = startCount_;
  for (const Stmt* part : EvaluatedPartsOf(statement))
    isa<SwitchCase, LabelStmt>(statement) ? WalkStatement(part) : Walk(part);
  if (const auto* declarations = dyn_cast<DeclStmt>(&statement)) {
    for (const Decl* each : declarations->decls()) {
      if (const auto* variable = dyn_cast<VarDecl>(each)) Declare(*variable);
    }
  } else if (IsSuspension(&statement)) {
    NoteSuspension(*OperandOf(cast<Expr>(statement)));
  } else if (isa<CallExpr, CXXConstructExpr, CXXDeleteExpr>(statement)) {
    NoteCall(cast<Expr>(statement), startCount_ != startsBefore);
  } else if (const auto* name = dyn_cast<DeclRefExpr>(&statement)) {
    lastMentions_[name->getDecl()] = ++now_;
  } else if (isa<RecoveryExpr>(statement)) {
    Record(kRunsFrames);
  } else {
    NoteJump(statement);
  }
}

void Timeline::WalkBranches(const Stmt* first, const Stmt* second) {
  Region& taken = Open(Region::Kind::Branch);
  WalkStatement(first);
  Close();
  Open(Region::Kind::Branch);
  WalkStatement(second);
  Close();
  taken.rejoin = now_;
}

void Timeline::WalkSwitch(const SwitchStmt& choice) {
  Open(Region::Kind::Scope);
  Walk(choice.getInit());
  Walk(choice.getConditionVariableDeclStmt());
  Walk(choice.getCond());
  Open(Region::Kind::Switch);
  std::vector<Region*> finishedCases;
  Open(Region::Kind::Branch);
  const Stmt* previous = nullptr;
  for (const Stmt* part : EvaluatedPartsOf(*choice.getBody())) {
    if (isa<SwitchCase>(part)) {
      if (isa_and_nonnull<BreakStmt>(previous)) finishedCases.push_back(region_);
      Close();
      Open(Region::Kind::Branch);
    }
    WalkStatement(part);
    previous = part;
  }
  Close();
  for (Region* finished : finishedCases) finished->rejoin = now_;
  Close();
  Close();
}

void Timeline::NoteJump(const Stmt& jump) {
  if (isa<GotoStmt, IndirectGotoStmt>(jump)) jumpsFreely_ = true;
  // A handler may run because the start failed, and a jump from a macro is as a rule a failed assertion.
  if (isInHandler_) return;
  if (!isa<ReturnStmt, CoreturnStmt, BreakStmt, ContinueStmt>(jump) || jump.getBeginLoc().isMacroID()) return;
  if (isa<ReturnStmt, CoreturnStmt>(jump)) {
    // After `main` nothing resumes.
    if (!isMain_) regions_.front().exits.push_back(++now_);
    return;
  }
  Region* target = region_;
  while (target != nullptr && target->kind != Region::Kind::Loop &&
         (target->kind != Region::Kind::Switch || isa<ContinueStmt>(jump))) {
    target = target->parent;
  }
  if (target != nullptr) target->exits.push_back(++now_);
}

const Expr* Timeline::StartOf(const Expr* handle) const {
  handle = AsWritten(handle)->IgnoreParens();
  if (const auto* call = dyn_cast<CallExpr>(handle)) return IsStart(call->getDirectCallee()) ? call : nullptr;
  const auto* name = dyn_cast<DeclRefExpr>(handle);
  return name != nullptr ? namedHandles_.lookup(name->getDecl()) : nullptr;
}

void Timeline::NoteSuspension(const Expr& operand) {
  region_->suspends = true;
  if (const Expr* start = StartOf(&operand)) {
    forOneHandle_[start].push_back(++now_);
  } else if (!IsCopiedWait(AsWritten(&operand)->getType())) {
    // Any wait but one for a time may depend on the coroutine.
    Record(kRunsFrames);
  } else {
    const Duration wait =
        DurationOf(operand, context_).value_or(Duration{Duration::kEndless, Duration::kEndless});
    const Duration before = waitedBefore_.back();
    timedWaits_.push_back(++now_);
    waitedBefore_.push_back({before.frames + wait.frames, before.seconds + wait.seconds});
  }
}

void Timeline::NoteCall(const Expr& expression, bool hasStartInside) {
  const CallShape call = ShapeOfCall(expression).value_or(CallShape());
  Effects effects = calls_.EffectsOf(expression);
  if (call.callee != nullptr && IsInRuntime(*call.callee)) {
    if (IsStart(call.callee)) startCount_++;
    if (IsNamed(*call.callee, {"IsDone", "Status", "Count"})) inquiries_.push_back(++now_);
    const Expr* subject = call.arguments.empty() ? call.object : call.arguments.front();
    const Expr* start = effects == kStopsHandle && subject != nullptr ? StartOf(subject) : nullptr;
    if (start != nullptr && IsNamed(*call.callee, {"Stop", "StopCoroutine", "Value"})) {
      forOneHandle_[start].push_back(++now_);
      effects = 0;
    }
    // The guard runs its action later, as its scope ends.
    if (IsLibraryClass(expression.getType(), "Finally")) effects = 0;
  } else if (call.callee != nullptr && GeneratorKindOf(call.callee->getReturnType())) {
    for (const Expr* argument : call.arguments) {
      if (const Expr* start = StartOf(argument)) forOneHandle_[start].push_back(++now_);
    }
  } else if (call.callee != nullptr && !call.callee->hasBody() && !IsInStandardLibrary(*call.callee)) {
    handsOutFrames_ |= (effects & kRunsFrames) != 0;
  }
  if (call.callee != nullptr && call.object != nullptr && call.callee->getOverloadedOperator() == OO_Equal) {
    namedHandles_.erase(NamedBy(call.object));
    // This stops the coroutine that was held before, and not the new one.
    if (hasStartInside) effects = 0;
  }
  if (call.callee != nullptr && call.callee->isNoReturn() && IsDiscarded(expression))
    region_->neverEnds = true;
  Record(effects);
  places_[&expression] = {++now_, region_};
}

const Timeline::Region& Timeline::ScopeOf(const VarDecl* local) const {
  const Region* scope = scopes_.lookup(local);
  return scope != nullptr ? *scope : regions_.front();
}

bool Timeline::EndsWithin(const VarDecl& first, const VarDecl* second) const {
  return ScopeOf(&first).end <= ScopeOf(second).end;
}

bool Timeline::IsNamedAfter(const VarDecl& local, const Expr& call) const {
  return lastMentions_.lookup(&local) > places_.lookup(&call).moment;
}

Duration Timeline::WaitedBetween(Moment begin, Moment end) const {
  const auto before = [&](Moment moment) {
    return waitedBefore_[llvm::lower_bound(timedWaits_, moment) - timedWaits_.begin()];
  };
  return {before(end).frames - before(begin).frames, before(end).seconds - before(begin).seconds};
}

llvm::SmallVector<const Timeline::Moments*, 4> Timeline::AttentionFor(const Question& question) const {
  llvm::SmallVector<const Moments*, 4> lists{&forAll_};
  const FunctionDecl* callee = ShapeOfCall(*question.start)->callee;
  const bool usesRunningOwner = IsStart(callee) && !isa<CXXMethodDecl>(callee);
  if (!isInsideFrame_ && !usesRunningOwner) lists.push_back(&unknownCalls_);
  const Duration waited = WaitedBetween(places_.lookup(question.start).moment, ScopeOf(question.local).end);
  if (!Outlasts(question.leastDuration, waited)) lists.push_back(&timedWaits_);
  if (question.keepsHandle) lists.push_back(&forAnyHandle_);
  if (const auto own = forOneHandle_.find(question.start); own != forOneHandle_.end())
    lists.push_back(&own->second);
  return lists;
}

/// Only a jump that surely comes after the start counts: two conditions may well exclude each other.
bool Timeline::LeavesEarly(const Question& question, const Place& start) const {
  const Region& scope = ScopeOf(question.local);
  const Region* certain = start.region;
  while (certain != &scope && certain->parent != nullptr && certain->kind == Region::Kind::Scope)
    certain = certain->parent;
  Moment firstExit = certain->end;
  for (const Region* left = &scope; left != nullptr; left = left->parent) {
    const auto exit = llvm::lower_bound(left->exits, start.moment);
    if (exit != left->exits.end()) firstExit = std::min(firstExit, *exit);
  }
  const auto comesFirst = [&](const Moments* list) { return AnyBetween(*list, start.moment, firstExit); };
  return firstExit != certain->end && !comesFirst(&inquiries_) &&
         llvm::none_of(AttentionFor(question), comesFirst);
}

bool Timeline::Attends(const Question& question) const {
  const Place start = places_.lookup(question.start);
  if (start.region == nullptr || handsOutFrames_) return true;
  const Region& scope = ScopeOf(question.local);
  if (scope.end < start.moment) return false;
  const llvm::SmallVector<const Moments*, 4> lists = AttentionFor(question);
  const auto attendsBetween = [&](Moment begin, Moment end) {
    return llvm::any_of(lists, [&](const Moments* list) { return AnyBetween(*list, begin, end); });
  };
  if (jumpsFreely_ && attendsBetween(scope.begin, scope.end)) return true;

  const Effects guards =
      kRunsFrames | kStopsMany | question.endsWith | (question.keepsHandle ? kStopsHandle : 0);
  bool attends = false;
  Moment from = start.moment;
  for (const Region* region = start.region; region != scope.parent && region != nullptr;
       region = region->parent) {
    if ((region->destruction & guards) != 0) return true;
    attends = attends || region->neverEnds ||
              attendsBetween(region->kind == Region::Kind::Loop ? region->begin : from, region->end);
    from = region->rejoin;
  }
  return attends && !LeavesEarly(question, start);
}

}  // namespace mn::tool
