// Reads a scheduler's save into a Staged, and checks that each wait is one that its frame could have begun.
#pragma once

#include "movenext/detail/save/calls.hpp"
#include "staged.hpp"

namespace mn::detail::save {

class SchedulerReader final : private Destination {
 public:
  SchedulerReader(Core& core, const NamedObjects& names, File& file, const LoadOptions& options,
                  const Failures& failures, Staged& staged);

  /// Returns why not, if it could not.
  std::string Read(LoadReport& report);
  Literals& LoadedLiterals() { return values_.literals; }

 private:
  /// A branch of a group, or a routine's child, that is still to be read.
  struct Expected {
    std::uint32_t parent;
    std::uint32_t branch;
    unsigned flags;
  };
  struct NamedOwner {
    const char* path;
    std::uint32_t staged = kNoNumber;
  };
  struct HandleUse {
    std::uint32_t holder;
    std::uint32_t target;
    TypeId result;
  };
  /// Where a coroutine is in the file, and where its unfinished locals begin.
  struct Origin {
    const char* item;
    std::size_t unfinished;
  };

  // In scheduler_reader.cpp.
  bool StageHandle(void* at, const Type& type) override;
  bool StagePause(void* at) override;
  bool BuildOwner(void* at) override;
  void* OwnedEvent(Decoder& in, const Type& event) override;
  std::optional<FrameAt> FrameNumbered(std::uint64_t coroutine, std::uint64_t number) override;

  void ReadClock();
  void ReadOrder();
  bool ReadCoroutines();
  bool LinkCoroutines();
  bool IsLoaded(std::uint32_t coroutine) const {
    return staged_.coroutines[coroutine].status != Status::Stopped;
  }
  /// The locals with a handle or a pause in them.
  void ListHolders();
  bool ReadHandles();
  bool Gives(std::uint32_t coroutine, TypeId result) const;
  /// False if that fails the load.
  bool Drop(std::uint32_t coroutine);
  bool DropWithDependants(std::vector<std::uint32_t>& failed, std::vector<std::string>& reasons);
  /// Nothing unless it leads to an object.
  std::optional<Spot> FollowNamed(Decoder& path);

  // In owner_reader.cpp.
  bool ReadOwners();
  void ReadOwnerState(Index owner, std::size_t items, std::uint32_t serial);
  bool LinkOwners();
  void DescribeOwner(std::uint64_t number, DroppedCoroutine& dropped) const;
  /// Among the staged ones, or kNoNumber.
  std::uint32_t PlaceOfOwner(Decoder& in, std::uint64_t number) const;
  /// kNone, with a refusal, for one that this program lacks.
  Index OwnerNumbered(Decoder& in, std::uint64_t number);

  // In task_reader.cpp.
  bool ReadCoroutine(StagedCoroutine& coroutine);
  bool ReadEnded(StagedCoroutine& coroutine, std::size_t items);
  bool ReadHead(StagedCoroutine& coroutine);
  bool ReadTask(const StagedCoroutine& coroutine, const Expected& expected);
  bool ReadWait(std::uint32_t number, bool isInner);
  void NoteWaitToLink();
  bool ReadGroup(std::uint32_t number);
  bool ReadReading(std::uint32_t task, const Type* type);
  bool BuildEvent(StagedEvent& event, const Type* type);
  bool ReadFailure(std::uint32_t& number);
  static bool CanWaitSo(const StagedTask& task);
  bool LinkWait(std::uint32_t number);
  bool LinkGroup(std::uint32_t number);

  Core& core_;
  File& file_;
  Decoder& in_ = file_.in;
  const LoadOptions& options_;
  const Failures& failures_;
  Staged& staged_;
  ValueReader values_;
  LoadReport* report_ = nullptr;
  std::string problem_;

  std::vector<NamedOwner> objects_;
  std::vector<std::uint32_t> ids_;      // For each row, its place among the staged owners, or kNoNumber.
  std::vector<std::uint64_t> parents_;  // For each of the staged owners, its parent's number, or 0.
  IndexSet inactive_;
  std::size_t coroutineCount_ = 0;
  std::uint32_t atHand_ = 0;
  std::vector<Origin> origins_;
  std::vector<Expected> expected_;  // A stack.
  std::vector<HandleUse> handles_;
  std::vector<std::uint32_t> coroutinesToLink_;  // Those with a wait on an object.
  std::unordered_map<std::uint32_t, std::vector<FrameAt>> frameLists_;
  std::unordered_map<std::uint32_t, const char*> branchLists_;  // For the task of each group, in the file.
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      pointedInto_;  // A coroutine, and one that points into it.
};

}  // namespace mn::detail::save
