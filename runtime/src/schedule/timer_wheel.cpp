#include "timer_wheel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "out_of_memory.hpp"

namespace mn::detail {
namespace {

// The bits of a positive double sort as it does. They are moved so that the exponents of all likely times
// make up one digit, or a distant timer would be filed again each time the present gained a leading bit.
std::uint64_t KeyOf(double time) {
  constexpr double kEarliest = 0x1p-24;
  constexpr std::uint64_t kExponentShift = std::uint64_t{25} << 52U;
  time = std::max(time, kEarliest);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &time, sizeof bits);
  return (bits + kExponentShift) >> 4U;
}

double DueTime(const Timer& timer) { return timer.deadline - static_cast<double>(timer.slack); }

}  // namespace

TimerWheel::TimerWheel(TaskTree& tasks) : tasks_(tasks), keyOfNow_(KeyOf(now_)) {}

void TimerWheel::SetNow(double now) {
  now_ = now;
  keyOfNow_ = KeyOf(now);
}

void TimerWheel::Add(Timer timer) {
  if (DueTime(timer) <= now_) {
    timer.deadline = std::max(timer.deadline, std::nextafter(now_, std::numeric_limits<double>::infinity()));
    timer.slack = 0;
  }
  if (++count_ > reservedFor_) {
    // How many pages are part full depends on the time of day. Reserving for a bad day means that a crowd
    // which has been seen once never allocates again.
    const std::size_t pages =
        (count_ / kPageTimers) + std::min<std::size_t>(count_, std::size_t{3} * kSlots) + 1;
    if (Fits([&] { pages_.Reserve(pages); })) reservedFor_ = count_;
  }
  File(timer);
}

Timer TimerWheel::Remove(Index position) {
  Timer& hole = pages_[position / kPageStride].timers[position % kPageStride];
  const Timer removed = hole;
  const unsigned slot = SlotOf(removed);
  Page& first = pages_[slots_[slot]];
  hole = first.timers[--first.count];
  tasks_[hole.task].position = position;
  if (first.count == 0) {
    pages_.Remove(std::exchange(slots_[slot], first.next));
    if (first.next == kNone) occupied_[slot / kSlots] &= ~(std::uint64_t{1} << (slot % kSlots));
  }
  --count_;
  return removed;
}

void TimerWheel::Advance(double now, Taker due) {
  if (now <= now_) return;
  now_ = now;
  const std::uint64_t keyBefore = std::exchange(keyOfNow_, KeyOf(now));
  if (count_ == 0) return;

  const unsigned top = HighestBit((keyOfNow_ ^ keyBefore) | 1U) / kDigitBits;
  const auto digit = static_cast<unsigned>(keyOfNow_ >> (top * kDigitBits)) % kSlots;
  for (unsigned level = 0; level <= top; ++level) {
    std::uint64_t reached = occupied_[level];
    if (level == top) reached &= ~std::uint64_t{0} >> (kSlots - 1 - digit);
    occupied_[level] &= ~reached;
    for (; reached != 0; reached &= reached - 1) Drain((level * kSlots) + LowestBit(reached), due);
  }
}

template <class Visit>
void TimerWheel::ForEachOccupiedSlot(Visit visit) const {
  for (unsigned level = 0; level < kLevels; ++level)
    IndexSet::Word{level * kSlots, occupied_[level]}.ForEach(visit);
}

void TimerWheel::Save(Saved& saved) const {
  pages_.Save(saved.pages);
  saved.slots.clear();
  ForEachOccupiedSlot([&](Index slot) { saved.slots.push_back(slots_[slot]); });
  saved.occupied = occupied_;
  saved.count = count_;
  saved.now = now_;
}

void TimerWheel::Restore(const Saved& saved) {
  pages_.Restore(saved.pages);
  ForEachOccupiedSlot([this](Index slot) { slots_[slot] = kNone; });
  occupied_ = saved.occupied;
  auto next = saved.slots.begin();
  ForEachOccupiedSlot([&](Index slot) { slots_[slot] = *next++; });
  count_ = saved.count;
  SetNow(saved.now);
}

inline unsigned TimerWheel::SlotOf(const Timer& timer) const {
  const std::uint64_t bits = KeyOf(DueTime(timer));
  const unsigned level = HighestBit((bits ^ keyOfNow_) | 1U) / kDigitBits;
  return (level * kSlots) + (static_cast<unsigned>(bits >> (level * kDigitBits)) % kSlots);
}

inline void TimerWheel::File(const Timer& timer) {
  const unsigned slot = SlotOf(timer);
  const Index first = slots_[slot];
  if (first == kNone || pages_[first].count == kPageTimers) return FileOnNewPage(timer, slot);
  Append(timer, first);
}

void TimerWheel::FileOnNewPage(Timer timer, unsigned slot) {
  Index added = kNone;
  if (!Fits([&] { added = pages_.Add(); })) {
    --count_;
    return tasks_.Starve(timer.task);
  }
  pages_[added].count = 0;
  pages_[added].next = std::exchange(slots_[slot], added);
  occupied_[slot / kSlots] |= std::uint64_t{1} << (slot % kSlots);
  Append(timer, added);
}

inline void TimerWheel::Append(const Timer& timer, Index index) {
  Page& page = pages_[index];
  const Index place = page.count++;
  page.timers[place] = timer;
  tasks_[timer.task].position = (index * kPageStride) + place;
}

void TimerWheel::Drain(unsigned slot, Taker due) {
  for (Index index = std::exchange(slots_[slot], kNone); index != kNone;) {
    const Page& page = pages_[index];
    // Due or filed again, each task is about to be written to, and it has been asleep for long.
    for (Index i = 0; i < page.count; ++i) tasks_.Prefetch(page.timers[i].task);
    for (Index i = 0; i < kPageTimers; i += 4) MN_DETAIL_PREFETCH(&pages_[page.next].timers[i]);
    for (Index i = 0; i < page.count; ++i) {
      if (DueTime(page.timers[i]) <= now_) {
        due.take(due.object, page.timers[i]);
        --count_;
      } else {
        File(page.timers[i]);
      }
    }
    pages_.Remove(std::exchange(index, page.next));
  }
}

}  // namespace mn::detail
