#include "pass_queue.hpp"

#include <algorithm>

#include "out_of_memory.hpp"

namespace mn::detail {

bool PassQueue::Add(Turn turn) {
  if (!Fits([this] { ReserveOneMore(state_.turns); })) return false;
  tasks_[turn.task].position = static_cast<Index>(state_.turns.size());
  state_.turns.push_back(turn);
  if (tasks_.IsPlainBranch(turn.task)) NotePlainBranch();
  return true;
}

// Moving turns does not update their tasks, which would cost a cache miss each. The first search after a move
// pays for all of them, and frames in which no coroutine stops or pauses another pay nothing.
std::size_t PassQueue::Find(Index task) {
  const Index& hint = tasks_[task].position;
  if (hint >= state_.turns.size() || state_.turns[hint].task != task) {
    for (Index position = 0; position < state_.turns.size(); ++position) {
      if (state_.turns[position].task != kNone) tasks_[state_.turns[position].task].position = position;
    }
  }
  return hint;
}

void PassQueue::RemoveAt(std::size_t position) {
  if (position < state_.admitted) {
    state_.turns[position] = {};
    ++state_.gaps;
    return;
  }
  state_.turns[position] = state_.turns.back();
  tasks_[state_.turns[position].task].position = static_cast<Index>(position);
  state_.turns.pop_back();
}

void PassQueue::Unsort() {
  CloseGaps();
  state_.admitted = 0;
}

void PassQueue::Admit(const FunctionTable* byFunction) {
  functions_ = byFunction;
  if (std::exchange(state_.byFunction, byFunction != nullptr) != (byFunction != nullptr)) Unsort();
  CloseGapsIfMany();
  if (state_.admitted == state_.turns.size()) return;

  const auto precedes = [this](const Turn& a, const Turn& b) { return Precedes(a, b); };
  const auto newcomers = state_.turns.begin() + static_cast<std::ptrdiff_t>(state_.admitted);
  if (!std::is_sorted(newcomers, state_.turns.end(), precedes))
    std::sort(newcomers, state_.turns.end(), precedes);

  const auto last = std::find_if(std::make_reverse_iterator(newcomers), state_.turns.rend(),
                                 [](const Turn& turn) { return turn.task != kNone; });
  if (last != state_.turns.rend() && Precedes(*newcomers, *last)) {
    CloseGaps();
    MergeNewcomers();
  }
  state_.admitted = state_.turns.size();
}

void PassQueue::Save(State& saved) {
  CloseGapsIfMany();
  saved = state_;
}

bool PassQueue::Precedes(const Turn& a, const Turn& b) {
  if (state_.byFunction && tasks_[a.task].function != tasks_[b.task].function) {
    return (*functions_)[tasks_[a.task].function].rank < (*functions_)[tasks_[b.task].function].rank;
  }
  return tasks_.Precedes(a.task, b.task);
}

void PassQueue::CloseGaps() {
  if (state_.gaps == 0) return;
  state_.turns.erase(std::remove_if(state_.turns.begin(), state_.turns.end(),
                                    [](const Turn& turn) { return turn.task == kNone; }),
                     state_.turns.end());
  state_.admitted -= state_.gaps;
  state_.gaps = 0;
}

void PassQueue::CloseGapsIfMany() {
  if (state_.gaps * 8 > state_.admitted) CloseGaps();
}

// From the back, with strides that double, so that a few newcomers look at few tasks.
void PassQueue::MergeNewcomers() {
  const auto precedes = [this](const Turn& a, const Turn& b) { return Precedes(a, b); };
  Turn* const first = state_.turns.data();
  Turn* unmoved = first + state_.admitted;
  Turn* merged = first + state_.turns.size();
  if (!Fits([&] { merging_.assign(unmoved, merged); })) return std::sort(first, merged, precedes);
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
