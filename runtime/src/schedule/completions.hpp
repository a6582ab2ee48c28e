// The waits on Completions. Each has a watch, which is in its completion's list until that is done, and then
// in the scheduler's inbox. Those two lists are all that another thread touches.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "movenext/completion.hpp"
#include "task_tree.hpp"

namespace mn::detail {

struct Inbox {
  std::atomic<bool> isLocked{false};
  std::atomic<bool> hasNews{false};
  Watch* first = nullptr;
};

struct Watch {
  Inbox* inbox;
  Watch* previous;
  Watch* next;
  Index row;
};

class Completions {
 public:
  struct Awaited {
    CountedRef state;
    std::int64_t frameBegun = 0;
    Index task = kNone;
  };
  struct Done {
    std::size_t age;
    Index task;
  };
  using Saved = SavedRows<Awaited>;

  const Awaited& operator[](Index row) const { return awaited_[row]; }

  Index Add(const Awaited& awaited);
  void Remove(Index row);
  /// For a clock that has been set.
  void SetFrame(std::int64_t frame) {
    awaited_.Used().ForEach([&](Index row) { awaited_[row].frameBegun = frame; });
  }
  bool HaveNews() const { return inbox_.hasNews.load(std::memory_order_acquire); }
  /// The tasks whose completions are done, by when that was and then by their places. The caller removes
  /// them.
  const std::vector<Done>& ListDone(const TaskTree& tasks);

  void Save(Saved& saved) const { awaited_.Save(saved); }
  void Restore(const Saved& saved);

 private:
  void Link(Index row);
  void Unlink(Index row);

  Table<Awaited, 16> awaited_;
  Column<Watch, 16> watches_;
  Inbox inbox_;
  std::vector<Done> done_;  // It has room for every row.
};

}  // namespace mn::detail
