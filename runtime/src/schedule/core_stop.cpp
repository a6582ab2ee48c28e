// Stopping one coroutine, or many in start order. It works however little memory there is.
#include <algorithm>
#include <array>
#include <utility>

#include "core.hpp"

namespace mn::detail {

void Core::Stop(Index root) {
  Task& task = tasks_[root];
  if (task.status != Status::Running || task.stopping || frozen_) return;
  task.stopping = true;
  NoteChange();
  for (Run* run = runtime_.innermostRun(); run != nullptr; run = run->outer) {
    if (&run->core == this && RootOf(*run) == root) {
      run->interrupted = true;
      return;
    }
  }
  Run run(*this);
  run.root = root;
  End(run, root, Status::Stopped);
}

void Core::StopIfUnchanged(const Chosen& chosen) {
  if (tasks_[chosen.root].isRoot && tasks_[chosen.root].order == chosen.order) Stop(chosen.root);
}

// In batches of the earliest that are left. One batch holds them all, unless there is no memory for it.
template <class IsWanted>
void Core::StopInOrder(Index owner, IsWanted isWanted) {
  const std::uint64_t last = started_;
  std::uint64_t reached = 0;
  const auto forEachLeft = [&](auto visit) {
    const auto offer = [&](Index root) {
      const std::uint64_t order = tasks_[root].order;
      if (order > reached && order <= last && isWanted(root)) visit(Chosen{order, root});
    };
    if (owner != kNone) return ForEachOwned(owner, offer);
    tasks_.Used().ForEach([&](Index id) {
      if (tasks_[id].isRoot && tasks_[id].status == Status::Running) offer(id);
    });
  };

  std::array<Chosen, 32> few;
  std::vector<Chosen> many = std::move(chosen_);
  const auto isEarlier = [](const Chosen& a, const Chosen& b) { return a.order < b.order; };
  for (bool isWhole = false; !isWhole;) {
    many.clear();
    isWhole = Fits([&] { forEachLeft([&](const Chosen& chosen) { many.push_back(chosen); }); });
    Chosen* first = many.data();
    Chosen* end = first + many.size();
    if (!isWhole) {
      first = end = few.data();
      forEachLeft([&](const Chosen& chosen) {
        *end++ = chosen;
        std::push_heap(first, end, isEarlier);
        if (end == first + few.size()) std::pop_heap(first, end--, isEarlier);
      });
      isWhole = first == end;
    }
    std::sort(first, end, isEarlier);
    for (; first != end; ++first) {
      reached = first->order;
      StopIfUnchanged(*first);
    }
  }
  chosen_ = std::move(many);
}

void Core::StopAll(Index owner, std::optional<std::string_view> name) {
  StopInOrder(owner, [&](Index root) { return !name || functions_.Name(tasks_[root].function) == *name; });
}

void Core::FailStarved() {
  while (tasks_.TakeStarved()) {
    StopInOrder(kNone, [this](Index root) { return tasks_[root].starved; });
  }
}

}  // namespace mn::detail
