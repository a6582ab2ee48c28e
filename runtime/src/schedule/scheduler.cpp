// The compiled members of the public classes, which hand their work to the core.
#include "movenext/scheduler.hpp"

#include "core.hpp"

namespace mn {
namespace detail {

Run::Run(Core& scheduler, Index behaviourOwner) noexcept
    : core(scheduler),
      clock(scheduler.CommonClock()),
      innermost(scheduler.Runtime().innermostRun()),
      outer(innermost),
      owner(behaviourOwner) {
  innermost = this;
}

Scheduler& SchedulerOf(const Run& run) noexcept { return run.core.GetScheduler(); }
Index OwnerOf(const Run& run) noexcept { return run.core.OwnerOf(run); }
const Clock& OwnersClock(const Run& run) noexcept { return run.core.ClockOf(run.core.OwnerOf(run)); }

Refusal StartOwned(Core& core, Index owner, RoutineRef& routine, const Lock* lock, Handle& started) {
  return core.Start(owner, routine, lock, started);
}

void FreeRoutine(const EndedRoutine& routine) noexcept {
  if (routine.destroyResult != nullptr) routine.destroyResult(routine.block);
  if (!routine.isReserved) FreeBlock(routine.block, routine.size, routine.alignment);
}

void DiscardRoutine(RoutineRef routine) noexcept {
  const RoutineType& type = *routine.type;
  type.destroyFrame(routine.block);
  FreeRoutine({{routine.block, type.shape.size, type.alignment}, type.destroyResult});
}

PooledText::PooledText(std::string_view text)
    : text_(static_cast<char*>(AllocateBlock(text.size(), 1))), size_(text.size()) {
  text.copy(text_, size_);
}

PooledText::~PooledText() {
  if (text_ != nullptr) FreeBlock(text_, size_, 1);
}

Handle::Handle(Core* core, Index task) noexcept : core_(core), task_(task) {
  if (core_ == nullptr) return;
  core_->Retain();
  isSaved_ = core_->Pin(task_);
}

void Handle::Unpin() noexcept {
  core_->Unpin(task_, isSaved_);
  core_->Release();
}

Status Handle::Status() const noexcept { return core_ != nullptr ? core_->StatusOf(task_) : Status::Stopped; }
bool Handle::IsOnlyHandle() const noexcept { return core_->HandlesTo(task_) == 1; }
void* Handle::Block() const noexcept { return core_->BlockOf(task_); }
std::exception_ptr Handle::Failure() const noexcept { return core_->FailureOf(task_); }

void Handle::Stop() const noexcept {
  if (core_ != nullptr) core_->Stop(task_);
}

void Handle::Pause() const noexcept {
  if (core_ != nullptr) core_->SetPaused(task_, true);
}

void Handle::Resume() const noexcept {
  if (core_ != nullptr) core_->SetPaused(task_, false);
}

bool AnyEvent::HasReaders() const noexcept { return Core::HasReaders(signal_.subscriptions_); }
void AnyEvent::Post(const CountedRef& value) { Core::Post(signal_.subscriptions_, value); }

}  // namespace detail

bool IsSkipping() noexcept {
  return detail::CurrentRun() != nullptr && detail::CurrentRun()->core.IsSkipping();
}

Scheduler::Scheduler(detail::LockTimeoutMaker makeLockTimeout)
    : core_(new detail::Core(*this, makeLockTimeout)), clock_(&core_->time.clock) {}

Scheduler::~Scheduler() {
  core_->Close();
  core_->Release();
}

detail::Refusal Scheduler::TryCall(FrameCall call, double dt) { return core_->Call(call, dt); }
bool Scheduler::IsInFixedStep() const noexcept { return core_->IsInFixedStep(); }
std::exception_ptr Scheduler::TakeDeferredError() noexcept { return core_->TakeDeferredError(); }
void Scheduler::StoreErrorHandler(detail::ErrorHandler* owned) noexcept { core_->SetErrorHandler(owned); }
void Scheduler::StoreFrameBudget(double seconds) noexcept { core_->budget.SetLimit(seconds); }
double Scheduler::GetFrameBudget() const noexcept { return core_->budget.Limit(); }
void Scheduler::SetResumeOrder(ResumeOrder order) noexcept { core_->resumeOrder = order; }
ResumeOrder Scheduler::GetResumeOrder() const noexcept { return core_->resumeOrder; }
void Scheduler::StopCoroutine(std::string_view name) noexcept { core_->StopAll(detail::kNone, name); }
void Scheduler::StopAllCoroutines() noexcept { core_->StopAll(detail::kNone); }
std::size_t Scheduler::Count() const noexcept { return core_->Count(); }

OwnerId Scheduler::CreateOwner() { return core_->IsFrozen() ? OwnerId() : core_->AddOwnerId(); }
void Scheduler::DestroyOwner(OwnerId id) noexcept { core_->RemoveOwner(core_->AllOwners().Find(id)); }
bool Scheduler::Exists(OwnerId id) const noexcept { return core_->AllOwners().Find(id) != detail::kNone; }
void Scheduler::SetProfiler(Profiler* profiler) noexcept { core_->SetProfiler(profiler); }

void Signal::NoteMade() const noexcept { detail::SetGround(this, detail::Ground::Unmarked); }

Signal::~Signal() {
  detail::SetGround(this, detail::Ground::Empty);
  while (subscriptions_ != nullptr) detail::Core::Unsubscribe(subscriptions_, this);
}

void Signal::Fire() {
  for (const detail::Subscription* each = subscriptions_; each != nullptr; each = each->next) {
    each->core->Fire(each->channel);
  }
}

}  // namespace mn
