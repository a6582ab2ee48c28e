// The part of SchedulerReader that reads owners. A save numbers them: 0 is the scheduler, 2 and on by twos
// are the named objects, and an id has twice its row and 1.
#include <cmath>

#include "scheduler_reader.hpp"

namespace mn::detail::save {
namespace {

double ReadFinite(Decoder& in) {
  const double number = in.Real();
  return in.Require(std::isfinite(number)) ? number : 0;
}

}  // namespace

bool SchedulerReader::ReadOwners() {
  const Owners& owners = core_.AllOwners();
  staged_.unsaved = owners.ListUnsaved();
  const TypeId ofOwner = IdOf(kKeyOf<Owner>);
  IndexSet seen;
  for (std::size_t count = file_.Enter("owners"); count != 0 && !in_.HasFailed(); --count) {
    const std::size_t items = in_.Array();
    NamedOwner& named = objects_.emplace_back(NamedOwner{in_.Position()});
    Decoder path = in_;
    in_.Skip();
    const std::optional<Spot> spot = FollowNamed(path);
    const auto* const object =
        reinterpret_cast<const Owner*>(spot ? values_.resolver.AddressAs(*spot, ofOwner, false) : nullptr);
    Index owner =
        object != nullptr && Internals::CoreOf(*object) == &core_ ? Internals::IndexOf(*object) : kNone;
    if (!owners.Exists(owner) || owners[owner].isRetired || staged_.unsaved.Contains(owner)) owner = kNone;
    if (owner != kNone) {
      if (seen.Contains(owner)) {
        problem_ = Text("the owner '", file_.TextOfPath(named.path, kLongestInMessage),
                        "': it is also another of the save's");
        return false;
      }
      seen.Reserve(owner + 1);
      seen.Insert(owner);
      named.staged = static_cast<std::uint32_t>(staged_.owners.size());
    }
    ReadOwnerState(owner, items, 0);
  }

  ids_.assign(file_.Enter("ids") + 1, kNoNumber);
  for (Index row = 1; row < ids_.size() && !in_.HasFailed(); ++row) {
    if (in_.TakeNull()) continue;
    const std::size_t items = in_.Array();
    const std::uint64_t serial = in_.Unsigned();
    if (!in_.Require(serial != 0 && serial <= UINT32_MAX)) return false;
    if (staged_.unsaved.Contains((2 * row) + 1)) {
      problem_ = "an OwnerId: one that is not saved has its place here; give what is not saved an mn::Owner";
      return false;
    }
    ids_[row] = static_cast<std::uint32_t>(staged_.owners.size());
    ReadOwnerState((2 * row) + 1, items, static_cast<std::uint32_t>(serial));
  }
  return !in_.HasFailed() && LinkOwners();
}

// It only reads past one that is kNone.
void SchedulerReader::ReadOwnerState(Index owner, std::size_t items, std::uint32_t serial) {
  in_.Require(items == 2 || items == 7);
  const auto flags = static_cast<unsigned>(in_.Below(std::size_t{2} * kDisabled));
  Owners::Loaded state;
  state.owner = owner;
  state.serial = serial;
  state.active = (flags & kInactive) == 0;
  state.paused = (flags & kPaused) != 0;
  state.hasExtras = items != 2;
  std::uint64_t parent = 0;
  if (state.hasExtras) {
    if (!in_.TakeNull()) in_.Require((parent = in_.Unsigned()) != 0);
    state.name = in_.Text();
    state.offset = ReadFinite(in_);
    if (const std::size_t count = in_.Array(); count != 0 && in_.Require(count == 2)) {
      const double deadline = in_.Real();
      const double slack = in_.Real();
      if (in_.Require(IsSoundTimer(deadline, slack)))
        state.pauseEnd = Timer{deadline, static_cast<float>(slack), kNone};
    }
    if (const std::size_t count = in_.Array(); count != 0 && in_.Require(count == 4)) {
      OwnerClock& clock = state.clock.emplace();
      for (double* number : {&clock.scale, &clock.time, &clock.error, &clock.delta})
        *number = ReadFinite(in_);
      in_.Require(clock.scale >= 0 && clock.time >= 0 && clock.delta >= 0);
    }
  }
  if (owner == kNone) return;
  staged_.owners.push_back(state);
  parents_.push_back(parent);
  if ((flags & kIsBehaviour) != 0 && core_.BehaviourOf(owner) != nullptr)
    staged_.behaviours.push_back({owner, (flags & kStarted) != 0, (flags & kDisabled) == 0});
}

std::uint32_t SchedulerReader::PlaceOfOwner(Decoder& in, std::uint64_t number) const {
  const std::uint64_t index = number / 2;
  if (number % 2 == 0)
    return in.Require(index != 0 && index <= objects_.size())
               ? objects_[static_cast<std::size_t>(index) - 1].staged
               : kNoNumber;
  return in.Require(index < ids_.size() && ids_[static_cast<std::size_t>(index)] != kNoNumber)
             ? ids_[static_cast<std::size_t>(index)]
             : kNoNumber;
}

Index SchedulerReader::OwnerNumbered(Decoder& in, std::uint64_t number) {
  if (number == 0) return in.HasFailed() ? kNone : kSchedulerOwner;
  const std::uint32_t place = PlaceOfOwner(in, number);
  if (place != kNoNumber) return staged_.owners[place].owner;
  if (!in.HasFailed()) {
    values_.Refuse(
        Text("needs the owner '",
             file_.TextOfPath(objects_[static_cast<std::size_t>(number / 2) - 1].path, kLongestInMessage),
             "', and this scheduler has no saved Owner of that name"));
  }
  return kNone;
}

// Finds each one's parent, refuses a cycle, and notes those that are inactive.
bool SchedulerReader::LinkOwners() {
  std::vector<Owners::Loaded>& owners = staged_.owners;
  std::vector<std::uint32_t> parents(owners.size(), kNoNumber);
  for (std::size_t place = 0; place < owners.size(); ++place) {
    inactive_.Reserve(owners[place].owner + 1);
    if (parents_[place] == 0) continue;
    values_.Blame(nullptr, "");
    owners[place].parent = OwnerNumbered(in_, parents_[place]);
    parents[place] = PlaceOfOwner(in_, parents_[place]);
    if (owners[place].parent != kNone) continue;
    problem_ = Text("an owner: it ", values_.TakeProblem());
    if (!options_.dropIncompatible || in_.HasFailed()) return false;
    problem_.clear();
  }
  enum class Mark { New, OnPath, Done };
  std::vector<Mark> marks(owners.size());
  std::vector<std::uint32_t> path;
  for (std::uint32_t first = 0; first < owners.size(); ++first) {
    std::uint32_t place = first;
    for (; place != kNoNumber && marks[place] == Mark::New; place = parents[place]) {
      marks[place] = Mark::OnPath;
      path.push_back(place);
    }
    if (!in_.Require(place == kNoNumber || marks[place] == Mark::Done)) return false;
    for (; !path.empty(); path.pop_back()) {
      const Owners::Loaded& each = owners[path.back()];
      marks[path.back()] = Mark::Done;
      if (!each.active || inactive_.Contains(each.parent)) inactive_.Insert(each.owner);
    }
  }
  return true;
}

void SchedulerReader::DescribeOwner(std::uint64_t number, DroppedCoroutine& dropped) const {
  Decoder unchecked{{}};
  const std::uint32_t place = number != 0 ? PlaceOfOwner(unchecked, number) : kNoNumber;
  if (number == 0 || unchecked.HasFailed()) return;
  if (number % 2 == 0) {
    dropped.owner =
        file_.TextOfPath(objects_[static_cast<std::size_t>(number / 2) - 1].path, kLongestInMessage);
    return;
  }
  const Owners::Loaded& owner = staged_.owners[place];
  dropped.owner = owner.name.substr(0, kLongestInMessage);
  dropped.ownerId = SaveAccess::IdFrom((std::uint64_t{owner.serial} << 32U) | (owner.owner / 2));
}

}  // namespace mn::detail::save
