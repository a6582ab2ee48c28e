#include "pass_queue.hpp"

#include <algorithm>

namespace mn::detail {

void PassQueue::Add(Turn turn) {
  // Doubling would leave up to 16 unused bytes for each coroutine.
  if (IsFull()) turns_.reserve(turns_.size() + (turns_.size() / 5) + 64);
  tasks_[turn.task].position = static_cast<Index>(turns_.size());
  turns_.push_back(turn);
}

// Moving turns does not update their tasks, which would cost a cache miss each. The first search after a move
// pays for all of them, and frames in which no coroutine stops or pauses another pay nothing.
std::size_t PassQueue::Find(Index task) {
  const Index& hint = tasks_[task].position;
  if (hint >= turns_.size() || turns_[hint].task != task) {
    for (Index position = 0; position < turns_.size(); ++position) {
      if (turns_[position].task != kNone) tasks_[turns_[position].task].position = position;
    }
  }
  return hint;
}

void PassQueue::RemoveAt(std::size_t position) {
  if (position < admitted_) {
    turns_[position] = {};
    ++gaps_;
    return;
  }
  turns_[position] = turns_.back();
  tasks_[turns_[position].task].position = static_cast<Index>(position);
  turns_.pop_back();
}

void PassQueue::Admit(bool byFunction) {
  if (byFunction != byFunction_) {
    byFunction_ = byFunction;
    CloseGaps();
    admitted_ = 0;
  }
  if (gaps_ * 8 > admitted_) CloseGaps();
  if (admitted_ == turns_.size()) return;

  const auto precedes = [this](const Turn& a, const Turn& b) { return Precedes(a, b); };
  const auto newcomers = turns_.begin() + static_cast<std::ptrdiff_t>(admitted_);
  if (!std::is_sorted(newcomers, turns_.end(), precedes)) std::sort(newcomers, turns_.end(), precedes);

  const auto last = std::find_if(std::make_reverse_iterator(newcomers), turns_.rend(),
                                 [](const Turn& turn) { return turn.task != kNone; });
  if (last != turns_.rend() && Precedes(*newcomers, *last)) {
    CloseGaps();
    MergeNewcomers();
  }
  admitted_ = turns_.size();
}

bool PassQueue::Precedes(const Turn& a, const Turn& b) {
  if (byFunction_ && tasks_[a.task].function != tasks_[b.task].function) {
    return tasks_[a.task].function < tasks_[b.task].function;
  }
  return tasks_.PlaceOf(a.task) < tasks_.PlaceOf(b.task);
}

void PassQueue::CloseGaps() {
  if (gaps_ == 0) return;
  turns_.erase(
      std::remove_if(turns_.begin(), turns_.end(), [](const Turn& turn) { return turn.task == kNone; }),
      turns_.end());
  admitted_ -= gaps_;
  gaps_ = 0;
}

// From the back, with strides that double, so that a few newcomers look at few tasks.
void PassQueue::MergeNewcomers() {
  const auto precedes = [this](const Turn& a, const Turn& b) { return Precedes(a, b); };
  Turn* const first = turns_.data();
  Turn* unmoved = first + admitted_;
  Turn* merged = first + turns_.size();
  merging_.assign(unmoved, merged);
  for (auto newcomer = merging_.rbegin(); newcomer != merging_.rend(); ++newcomer) {
    Turn* high = unmoved;
    std::ptrdiff_t stride = 1;
    for (; stride <= high - first && Precedes(*newcomer, *(high - stride)); stride *= 2) high -= stride;
    Turn* const place =
        std::upper_bound(high - std::min(stride - 1, high - first), high, *newcomer, precedes);
    merged = std::move_backward(place, unmoved, merged);
    *--merged = *newcomer;
    unmoved = place;
  }
}

}  // namespace mn::detail
