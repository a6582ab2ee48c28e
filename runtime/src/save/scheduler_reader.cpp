#include "scheduler_reader.hpp"

#include <algorithm>
#include <cmath>

namespace mn::detail::save {

SchedulerReader::SchedulerReader(Core& core, const NamedObjects& names, File& file,
                                 const LoadOptions& options, const Failures& failures, Staged& staged)
    : core_(core),
      file_(file),
      options_(options),
      failures_(failures),
      staged_(staged),
      values_(staged.catalog, names, file, options, *this) {}

std::string SchedulerReader::Read(LoadReport& report) {
  report_ = &report;
  ReadClock();
  ReadOrder();
  bool isRead = ReadOwners();
  for (std::size_t count = isRead ? file_.Enter("events") : 0; count != 0; --count) {
    staged_.events.push_back({in_.Position()});
    in_.Skip();
  }
  isRead = isRead && ReadCoroutines() && LinkCoroutines() && ReadHandles() && in_.Require(in_.Left() == 0);
  if (in_.HasFailed()) return std::string(kDamaged);
  if (!isRead) return Text("cannot load ", problem_.empty() ? values_.TakeProblem() : problem_);
  for (const StagedCoroutine& coroutine : staged_.coroutines)
    report.loaded += coroutine.status == Status::Running ? 1 : 0;
  return "";
}

void SchedulerReader::ReadClock() {
  constexpr std::uint64_t kMostFrames = std::uint64_t{1} << 53U;
  Timekeeper& time = staged_.time;
  in_.Require(file_.Enter("clock") == time.Numbers().size() + 3);
  const std::uint64_t frames = in_.Unsigned();
  time.clock.frameCount = in_.Require(frames < kMostFrames) ? static_cast<std::int64_t>(frames) : 0;
  for (double* number : time.Numbers()) *number = in_.Real();
  in_.Require(time.IsSound());
  staged_.resumeOrder = static_cast<ResumeOrder>(in_.Below(2));
  const std::uint64_t lastId = in_.Unsigned();
  staged_.lastId = in_.Require(lastId <= UINT32_MAX) ? static_cast<std::uint32_t>(lastId) : 0;
}

void SchedulerReader::ReadOrder() {
  for (std::size_t count = file_.Enter("order"); count != 0 && in_.ArrayOf(2); --count) {
    const std::string_view name = file_.ReadName();
    const Function* const function = staged_.catalog.FunctionNamed(Text(name, file_.ReadName()));
    if (function != nullptr && function->row.routine != nullptr) staged_.order.push_back(function);
  }
}

bool SchedulerReader::ReadCoroutines() {
  coroutineCount_ = file_.Enter("coroutines");
  staged_.coroutines.reserve(coroutineCount_);
  staged_.tasks.reserve(coroutineCount_);
  origins_.reserve(coroutineCount_ + 1);
  for (atHand_ = 0; atHand_ < coroutineCount_; ++atHand_) {
    const Origin origin = origins_.emplace_back(Origin{in_.Position(), values_.unfinished.size()});
    StagedCoroutine& coroutine = staged_.coroutines.emplace_back();
    coroutine.firstTask = static_cast<std::uint32_t>(staged_.tasks.size());
    const bool isRead = ReadCoroutine(coroutine);
    coroutine.endTask = static_cast<std::uint32_t>(staged_.tasks.size());
    if (isRead) continue;
    if (!Drop(atHand_)) return false;
    in_.MoveTo(origin.item);
    in_.Skip();
  }
  origins_.push_back({nullptr, values_.unfinished.size()});
  return !in_.HasFailed();
}

// Every pointer first, since a group may lead to its branches through them.
bool SchedulerReader::LinkCoroutines() {
  std::vector<std::uint32_t> failed;
  std::vector<std::string> reasons;
  const auto fail = [&](std::uint32_t number) {
    failed.push_back(number);
    reasons.push_back(values_.TakeProblem());
  };
  for (atHand_ = 0; !values_.unfinished.empty() && atHand_ < coroutineCount_; ++atHand_) {
    const auto first = values_.unfinished.begin() + static_cast<std::ptrdiff_t>(origins_[atHand_].unfinished);
    const auto end =
        values_.unfinished.begin() + static_cast<std::ptrdiff_t>(origins_[atHand_ + 1].unfinished);
    if (IsLoaded(atHand_) &&
        !std::all_of(first, end, [this](const auto& local) { return values_.Link(local); }))
      fail(atHand_);
  }
  for (const HandleUse& use : handles_) {
    if (!IsLoaded(use.holder) || Gives(use.target, use.result)) continue;
    values_.Blame(staged_.tasks[staged_.coroutines[use.holder].firstTask].frame.stop, "");
    values_.Refuse("it has a handle of a coroutine whose result is now of another type");
    fail(use.holder);
  }
  if (!DropWithDependants(failed, reasons)) return false;

  for (const std::uint32_t number : coroutinesToLink_) {
    const StagedCoroutine& coroutine = staged_.coroutines[atHand_ = number];
    bool isLinked = true;
    for (std::uint32_t task = coroutine.firstTask; IsLoaded(number) && isLinked && task < coroutine.endTask;
         ++task)
      isLinked = LinkWait(task);
    if (!isLinked) fail(number);
  }
  if (!DropWithDependants(failed, reasons)) return false;
  ListHolders();
  return true;
}

void SchedulerReader::ListHolders() {
  for (std::uint32_t number = 0; !values_.unfinished.empty() && number < coroutineCount_; ++number) {
    for (std::size_t index = origins_[number].unfinished;
         IsLoaded(number) && index < origins_[number + 1].unfinished; ++index) {
      const ValueReader::Unfinished& local = values_.unfinished[index];
      if ((local.stop->fields[local.field].type->holds & kHoldsHandles) != 0)
        staged_.holders.push_back(local);
    }
  }
}

// Leaves both lists empty.
bool SchedulerReader::DropWithDependants(std::vector<std::uint32_t>& failed,
                                         std::vector<std::string>& reasons) {
  if (!failed.empty()) std::sort(pointedInto_.begin(), pointedInto_.end());
  for (std::size_t index = 0; index < failed.size(); ++index) {
    const std::uint32_t number = failed[index];
    if (staged_.coroutines[number].status == Status::Stopped) continue;
    values_.Blame(nullptr, "");
    values_.Refuse(index < reasons.size() ? reasons[index] : "it points into a coroutine that is dropped");
    if (!Drop(number)) return false;
    for (auto each =
             std::lower_bound(pointedInto_.begin(), pointedInto_.end(), std::pair(number, std::uint32_t{0}));
         each != pointedInto_.end() && each->first == number; ++each)
      failed.push_back(each->second);
  }
  failed.clear();
  reasons.clear();
  return !in_.HasFailed();
}

bool SchedulerReader::Gives(std::uint32_t number, TypeId result) const {
  const StagedCoroutine& coroutine = staged_.coroutines[number];
  if (result == IdOfNoResult() || coroutine.status == Status::Stopped || coroutine.status == Status::Failed)
    return true;
  const Stop* const stop = staged_.tasks[coroutine.firstTask].frame.stop;
  return stop != nullptr && stop->owner->gives == result;
}

bool SchedulerReader::Drop(std::uint32_t number) {
  problem_ = values_.TakeProblem();
  if (in_.HasFailed() || !options_.dropIncompatible) return false;
  StagedCoroutine& coroutine = staged_.coroutines[number];
  staged_.DiscardTasks(coroutine.firstTask, coroutine.endTask);
  coroutine.status = Status::Stopped;

  DroppedCoroutine dropped{{}, {}, {}, std::exchange(problem_, {})};
  Decoder in = file_.From(origins_[number].item);
  in.Array();
  if (Decoder head = in; !in.TakeNull()) {
    if (head.Is(Major::Array)) head.Array();
    DescribeOwner(head.Unsigned(), dropped);
    in.Skip();
  }
  in.Array();
  const std::size_t point = in.Below(file_.points.size());
  if (!in.HasFailed()) dropped.function = file_.points[point].function;
  report_->dropped.push_back(std::move(dropped));
  return true;
}

bool SchedulerReader::ReadHandles() {
  for (std::size_t count = file_.Enter("handles"); count != 0 && in_.ArrayOf(2); --count) {
    Decoder path = in_;
    const char* const item = in_.Position();
    in_.Skip();
    const auto number = in_.TakeNull() ? kNoNumber : static_cast<std::uint32_t>(in_.Below(coroutineCount_));
    const std::optional<Spot> spot = in_.HasFailed() ? std::nullopt : FollowNamed(path);
    // A handle that this program no longer has needs no coroutine.
    if (!spot || spot->isConst) continue;
    if (spot->type->Is() == Layout::Handle && (number == kNoNumber || Gives(number, spot->type->inner))) {
      staged_.namedHandles.emplace_back(reinterpret_cast<Handle*>(spot->address), number);
    } else if (!options_.dropIncompatible) {
      problem_ = Text("the handle '", file_.TextOfPath(item, kLongestName), "': it is of another type here");
      return false;
    }
  }
  return true;
}

std::optional<Spot> SchedulerReader::FollowNamed(Decoder& path) {
  const std::size_t steps = path.Array();
  std::optional<Spot> spot = path.Require(steps != 0) ? values_.resolver.Named(path) : std::nullopt;
  if (spot) spot = values_.resolver.Follow(*spot, path, steps - 1);
  in_.Require(!path.HasFailed());
  return spot && spot->type != nullptr && spot->left != 0 ? spot : std::nullopt;
}

bool SchedulerReader::StageHandle(void* at, const Type& type) {
  const auto number = static_cast<std::uint32_t>(in_.Below(coroutineCount_));
  if (in_.HasFailed()) return false;
  handles_.push_back({atHand_, number, type.inner});
  Internals::Stage(*::new (at) Handle(), number);
  return true;
}

bool SchedulerReader::StagePause(void* at) {
  in_.ArrayOf(2);
  if (in_.Bool()) {
    const std::size_t number = in_.Below(coroutineCount_);
    if (in_.HasFailed()) return false;
    Internals::Stage(Internals::CoroutineOf(Internals::StagePause(at, Internals::kOnCoroutine)), number);
    return true;
  }
  const Index owner = OwnerNumbered(in_, in_.Unsigned());
  if (!in_.Require(owner != kSchedulerOwner) || owner == kNone) return false;
  Internals::StagePause(at, owner);
  return true;
}

bool SchedulerReader::BuildOwner(void* at) {
  ::new (at) OwnerRef(core_.GetScheduler()[SaveAccess::IdFrom(in_.Unsigned())]);
  return !in_.HasFailed();
}

void* SchedulerReader::OwnedEvent(Decoder& in, const Type& event) {
  Index owner = kNone;
  if (!in.TakeNull()) {
    const std::uint64_t number = in.Unsigned();
    const bool isFreeRow = number % 2 != 0 && number / 2 < ids_.size() &&
                           ids_[static_cast<std::size_t>(number / 2)] == kNoNumber;
    owner = isFreeRow && in.Require(number != kSchedulerOwner) ? static_cast<Index>(number)
                                                               : OwnerNumbered(in, number);
    if (owner == kNone) return nullptr;
  }
  const auto& calls = event.CallsAs<EventCalls>();
  return core_.EventOf(owner, calls.ownersKey(), calls.build);
}

std::optional<FrameAt> SchedulerReader::FrameNumbered(std::uint64_t wanted, std::uint64_t frame) {
  if (wanted >= staged_.coroutines.size() || origins_.size() <= coroutineCount_) return std::nullopt;
  const auto number = static_cast<std::uint32_t>(wanted);
  const StagedCoroutine& coroutine = staged_.coroutines[number];
  if (coroutine.status == Status::Stopped || (coroutine.status != Status::Running && number != atHand_))
    return std::nullopt;
  if (number != atHand_) pointedInto_.emplace_back(number, atHand_);
  if (frame == 0)
    return staged_.tasks[coroutine.firstTask].frame.stop != nullptr
               ? std::optional(staged_.tasks[coroutine.firstTask].frame)
               : std::nullopt;
  const auto [list, isNew] = frameLists_.try_emplace(number);
  for (std::uint32_t task = coroutine.firstTask; isNew && task < coroutine.endTask; ++task) {
    if (staged_.tasks[task].frame.stop != nullptr) list->second.push_back(staged_.tasks[task].frame);
  }
  return frame < list->second.size() ? std::optional(list->second[static_cast<std::size_t>(frame)])
                                     : std::nullopt;
}

}  // namespace mn::detail::save
