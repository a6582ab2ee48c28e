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
template <class ForEach>
void Core::StopInOrder(ForEach forEach) {
  const std::uint64_t last = started_;
  std::uint64_t reached = 0;
  const auto forEachLeft = [&](auto visit) {
    forEach([&](Index root) {
      const std::uint64_t order = tasks_[root].order;
      if (order > reached && order <= last) visit(Chosen{order, root});
    });
  };

  std::array<Chosen, 32> few;
  std::vector<Chosen> many = std::move(chosen_);
  for (bool isWhole = false; !isWhole;) {
    many.clear();
    isWhole = Fits([&] { forEachLeft([&](const Chosen& chosen) { many.push_back(chosen); }); });
    Chosen* first = many.data();
    Chosen* end = first + many.size();
    if (!isWhole) {
      first = end = few.data();
      forEachLeft([&](const Chosen& chosen) {
        *end++ = chosen;
        std::push_heap(first, end);
        if (end == first + few.size()) std::pop_heap(first, end--);
      });
      isWhole = first == end;
    }
    std::sort(first, end);
    for (; first != end; ++first) {
      reached = first->order;
      StopIfUnchanged(*first);
    }
  }
  chosen_ = std::move(many);
}

void Core::StopAll(Index owner, std::optional<std::string_view> name) {
  StopInOrder([&](auto offer) {
    const auto offerIfNamed = [&](Index root) {
      if (!name || functions_.Name(tasks_[root].function) == *name) offer(root);
    };
    owner != kNone ? ForEachOwned(owner, offerIfNamed) : ForEachRunning(offerIfNamed);
  });
}

void Core::StopInactive(Index top) {
  StopInOrder([&](auto offer) {
    for (Index owner = top; owner != kNone; owner = owners_.Following(owner, top)) {
      if (!owners_[owner].isActive) ForEachOwned(owner, offer);
    }
  });
}

void Core::StopDoomed(Index channel) {
  StopInOrder([&](auto offer) {
    listeners_.ForEachTaskOn(channel, [&](Index id) {
      const Index root = tasks_.RootOf(id);
      if (tasks_[root].doomed) offer(root);
    });
  });
}

void Core::FailStarved() {
  while (tasks_.TakeStarved()) {
    StopInOrder([this](auto offer) {
      ForEachRunning([&](Index root) {
        if (tasks_[root].starved) offer(root);
      });
    });
  }
}

}  // namespace mn::detail
