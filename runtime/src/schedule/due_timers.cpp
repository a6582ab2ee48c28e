#include "due_timers.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace mn::detail {
namespace {

using Entry = DueTimers::Entry;

constexpr std::ptrdiff_t kMostToCompare = 8;
constexpr std::ptrdiff_t kMostBuckets = 4096;

void MoveToPlaces(Entry* entries, Index count) {
  for (Index place = 0; place < count; ++place) {
    Entry carried = entries[place];
    while (carried.scratch != place) std::swap(carried, entries[carried.scratch]);
    entries[place] = carried;
  }
}

}  // namespace

void DueTimers::Admit() {
  if (entries_.empty()) return;
  entries_.erase(std::remove_if(entries_.begin(), entries_.end(),
                                [](const Entry& entry) { return entry.task == kNone; }),
                 entries_.end());
  Sort(entries_.data(), entries_.data() + entries_.size());
  for (Index position = 0; position < entries_.size(); ++position) {
    Task& task = tasks_[entries_[position].task];
    task.wait = Wait::DueTimer;
    task.position = position;
  }
}

// Deadlines are spread over a frame, or else they tie and the start orders are spread, so buckets leave
// little to compare. A plain sort would cost as much as the heap that the wheel is there to avoid.
void DueTimers::Sort(Entry* first, Entry* last) {
  const auto earliness = [](const Entry& entry) { return -Lateness(entry.overdue); };
  const auto startOrder = [this](const Entry& entry) {
    return static_cast<std::int64_t>(tasks_[tasks_.RootOf(entry.task)].order);
  };
  if (last - first > kMostToCompare &&
      (Distribute(first, last, earliness) || Distribute(first, last, startOrder))) {
    return;
  }
  std::sort(first, last, [this](const Entry& a, const Entry& b) {
    if (Lateness(a.overdue) != Lateness(b.overdue)) return Lateness(a.overdue) > Lateness(b.overdue);
    return tasks_.Precedes(a.task, b.task);
  });
}

// Sorts by buckets of the key, unless all keys are equal or there is no memory for them. A bucket spans at
// most an eighth of the keys' range, which bounds the recursion.
template <class KeyOf>
bool DueTimers::Distribute(Entry* first, Entry* last, KeyOf keyOf) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::int64_t most = std::numeric_limits<std::int64_t>::min();
  for (const Entry* entry = first; entry != last; ++entry) {
    const std::int64_t key = keyOf(*entry);
    least = std::min(least, key);
    most = std::max(most, key);
  }
  const auto reserve = [this] {
    bucketStarts_.reserve(std::min<std::size_t>(entries_.capacity(), kMostBuckets) + 2);
  };
  if (least == most || !Fits(reserve)) return false;

  const std::ptrdiff_t buckets = std::min(last - first, kMostBuckets);
  const double bucketsPerKey = static_cast<double>(buckets) / static_cast<double>(most - least + 1);
  bucketStarts_.assign(static_cast<std::size_t>(buckets) + 2, 0);
  for (Entry* entry = first; entry != last; ++entry) {
    entry->scratch = static_cast<Index>(static_cast<double>(keyOf(*entry) - least) * bucketsPerKey);
    ++bucketStarts_[entry->scratch + 1];
  }
  std::partial_sum(bucketStarts_.begin(), bucketStarts_.end(), bucketStarts_.begin());
  for (Entry* entry = first; entry != last; ++entry) entry->scratch = bucketStarts_[entry->scratch]++;
  MoveToPlaces(first, static_cast<Index>(last - first));

  // The recursion reuses `bucketStarts_`, so each bucket's first entry is told where the bucket ends.
  Index start = 0;
  for (const Index end : bucketStarts_) {
    if (first + start != last) first[start].scratch = end;
    start = end;
  }
  for (Entry* bucket = first; bucket != last;) {
    Entry* const end = first + bucket->scratch;
    if (end - bucket > 1) Sort(bucket, end);
    bucket = end;
  }
  return true;
}

}  // namespace mn::detail
