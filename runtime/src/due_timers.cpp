#include "due_timers.hpp"

#include <algorithm>

namespace mn::detail {
namespace {

// In whole microseconds, so that rounding does not decide between timers that are meant to tie.
std::int64_t Lateness(const DueTimers::Entry& entry) {
  return (static_cast<std::int64_t>(std::min(entry.overdue, 1e12) * 2e6) + 1) / 2;
}

}  // namespace

void DueTimers::Admit() {
  if (entries_.empty()) return;
  Sort();
  for (Index position = 0; position < entries_.size(); ++position) {
    Task& task = tasks_[entries_[position].task];
    task.wait = Wait::DueTimer;
    task.position = position;
  }
}

// Deadlines are spread evenly over a frame, so one bucket for each timer leaves little to compare. A plain
// sort would cost as much as the heap that the wheel is there to avoid.
void DueTimers::Sort() {
  unsorted_.clear();
  std::int64_t latest = 0;
  for (const Entry& entry : entries_) {
    if (entry.task == kNone) continue;
    unsorted_.push_back(entry);
    latest = std::max(latest, Lateness(entry));
  }
  entries_.resize(unsorted_.size());

  const double bucketsPerMicrosecond = static_cast<double>(entries_.size()) / static_cast<double>(latest + 1);
  bucketEnds_.assign(entries_.size() + 2, 0);
  for (Entry& entry : unsorted_) {
    entry.bucket =
        static_cast<std::uint32_t>(static_cast<double>(latest - Lateness(entry)) * bucketsPerMicrosecond);
    ++bucketEnds_[entry.bucket + 1];
  }
  for (std::size_t bucket = 1; bucket < bucketEnds_.size(); ++bucket)
    bucketEnds_[bucket] += bucketEnds_[bucket - 1];
  for (const Entry& entry : unsorted_) entries_[bucketEnds_[entry.bucket]++] = entry;

  Index begin = 0;
  for (const Index end : bucketEnds_) {
    if (end > begin + 1) SortRange(entries_.data() + begin, entries_.data() + end);
    begin = end;
  }
}

void DueTimers::SortRange(Entry* first, Entry* last) {
  std::sort(first, last, [this](const Entry& a, const Entry& b) {
    if (Lateness(a) != Lateness(b)) return Lateness(a) > Lateness(b);
    return tasks_.PlaceOf(a.task) < tasks_.PlaceOf(b.task);
  });
}

}  // namespace mn::detail
