// A save that has been read and checked, and has not yet touched its scheduler.
#pragma once

#include <optional>
#include <vector>

#include "internals.hpp"
#include "value_reader.hpp"

namespace mn::detail::save {

inline constexpr std::uint32_t kNoNumber = ~std::uint32_t{0};

/// Its deadline may be infinite.
inline bool IsSoundTimer(double deadline, double slack) {
  constexpr double kMostSlack = 1e9;
  return deadline > -kMostSlack && slack >= 0 && slack <= kMostSlack;
}

struct StagedTask {
  FrameAt frame;  ///< None for a plain branch.
  const Awaited* awaited = nullptr;
  /// What is polled, a signal or a group. Until it is linked, its path.
  const char* object = nullptr;
  double amount = 0;
  float slack = 0;
  std::uint32_t parent = kNoNumber;
  std::uint32_t branch = 0;
  /// The coroutine that it waits on, the branches that its group has begun, or its exception.
  std::uint32_t number = kNoNumber;
  WaitCode code = WaitCode::Nothing;
  bool isOver = false;
  bool hasLost = false;
  bool awaits = false;
  bool isThrower = false;  ///< It keeps its parent's exception until the next frame.
};

struct StagedReading {
  std::uint32_t task;
  std::uint32_t event;
  std::size_t pending;
  bool isKept;
};

struct StagedCoroutine {
  std::uint32_t firstTask = 0;
  std::uint32_t endTask = 0;
  Index owner = kNone;
  std::uint32_t lock = kNoNumber;
  Status status = Status::Running;  ///< Stopped once it has been dropped.
  bool paused = false;
  bool queued = false;
};

struct StagedEvent {
  const char* item;  ///< In the file.
  const Type* type = nullptr;
  const Signal* signal = nullptr;
  bool isDestroyed = false;
  EventLog::Backlog backlog{};
  std::string problem{};
};

struct StagedBehaviour {
  Index owner;
  bool started;
  bool enabled;
};

struct Staged {
  explicit Staged(const Catalog& known) : catalog(known) {}
  Staged(const Staged&) = delete;
  Staged& operator=(const Staged&) = delete;
  ~Staged() {
    if (ownsFrames) DiscardTasks(0, tasks.size());
  }

  void DiscardTasks(std::size_t first, std::size_t end) {
    for (; first < end; ++first) {
      if (tasks[first].frame.stop != nullptr) DiscardFrame(catalog, std::exchange(tasks[first].frame, {}));
    }
  }

  const Catalog& catalog;
  bool ownsFrames = true;

  Timekeeper time;
  ResumeOrder resumeOrder = ResumeOrder::ByStart;
  std::uint32_t lastId = 0;
  std::vector<const Function*> order;
  std::vector<Owners::Loaded> owners;
  std::vector<StagedBehaviour> behaviours;
  IndexSet unsaved;

  std::vector<StagedCoroutine> coroutines;
  std::vector<StagedTask> tasks;  ///< Parents first.
  std::size_t groups = 0;
  std::vector<std::string_view> locks;
  std::vector<std::exception_ptr> failures;
  std::vector<StagedEvent> events;
  std::vector<StagedReading> readings;  ///< In the order of their tasks.
  /// The locals that hold staged handles or pauses.
  std::vector<ValueReader::Unfinished> holders;
  std::vector<std::pair<Handle*, std::uint32_t>> namedHandles;
};

/// Puts it in the place of the scheduler's saved coroutines. The scheduler must be frozen. Gives the ids that
/// are gone.
std::vector<Index> Install(Core& core, Staged& staged);
/// Once the scheduler is no longer frozen, deals with what the load has done to the owners that it left
/// alone.
void Settle(Core& core, const std::vector<Index>& gone);

}  // namespace mn::detail::save
