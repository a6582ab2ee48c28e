// What a Snapshot holds.
#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <vector>

#include "../schedule/owners.hpp"
#include "../schedule/scene_calls.hpp"
#include "../schedule/timetable.hpp"
#include "survey.hpp"

namespace mn::detail {

/// Uninitialised memory that is kept for the next use.
class Bytes {
 public:
  Bytes() = default;
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes() { ::operator delete(data_, std::align_val_t{alignment_}); }

  char* Data() const { return data_; }
  std::size_t Size() const { return size_; }

  /// Keeps the first `kept` bytes.
  void Reserve(std::size_t size, std::size_t alignment, std::size_t kept) {
    if (size <= size_ && alignment <= alignment_) return;
    size += size / 8;
    alignment = std::max(alignment, alignment_);
    auto* const data = static_cast<char*>(::operator new(size, std::align_val_t{alignment}));
    if (kept != 0) std::memcpy(data, data_, kept);
    ::operator delete(data_, std::align_val_t{alignment_});
    data_ = data;
    size_ = size;
    alignment_ = alignment;
  }

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t alignment_ = kPoolAlignment;
};

/// Copies a whole number of the pool's grains. Most frames are four or fewer, which take no branch.
inline void CopyGrains(char* to, const char* from, std::size_t size) {
  if (size > 4 * kBlockGrain) {
    std::memcpy(to, from, size);
    return;
  }
  const std::size_t last = size - kBlockGrain;
  const std::size_t second = std::min(last, kBlockGrain);
  std::memcpy(to, from, kBlockGrain);
  std::memcpy(to + second, from + second, kBlockGrain);
  std::memcpy(to + last - second, from + last - second, kBlockGrain);
  std::memcpy(to + last, from + last, kBlockGrain);
}

/// A block that takes more than a copy of its bytes: code must run, or it must be traced.
struct SavedBlock {
  RoutineRef live;
  Index task;
  bool hasEnded;  ///< It holds a result and no frame.
  bool isPlain;
  bool isBystander;  ///< Its coroutine is all plain, and it is here only for where it might point.
  void* copy;        ///< Null until it has been made.
};

using SavedBlocks = std::vector<SavedBlock>;

/// A signal or an event that has waiters.
struct SavedChannel {
  static constexpr std::size_t kNotLocal = ~std::size_t{0};

  Index index;
  Channel state;
  std::size_t place = kNotLocal;  ///< In the trace, if the signal is a local.
};

struct SavedState {
  explicit SavedState(Core& scheduler) : core(scheduler) {}

  Core& core;
  std::size_t users = 1;
  std::uint64_t era = 0;  ///< See Core::SpoilSnapshots.

  SavedTimetable timetable;
  Owners::Saved owners;
  std::vector<SavedChannel> channels;  ///< In the order of their rows.
  SavedBehaviours behaviours;

  bool reservesRows = false;
  std::vector<Index> blockless;  ///< The tasks that have no block.
  std::vector<Index> ended;      ///< The coroutines that only a handle kept.

  Bytes plainFrames;   ///< In the order of their rows.
  SavedBlocks blocks;  ///< Parents before children.
  Bytes copies;
  bool tracesWaits = false;
  Fixups fixups;
  bool hasLocalSignals = false;
};

}  // namespace mn::detail
