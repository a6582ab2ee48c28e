// Writes a scheduler as what it means, and never as its rows, so that equal states give equal bytes.
#pragma once

#include <unordered_map>

#include "internals.hpp"
#include "movenext/detail/save/calls.hpp"
#include "value_writer.hpp"

namespace mn::detail::save {

class SchedulerWriter final : private Surroundings {
 public:
  SchedulerWriter(Core& core, const Names& names, const Failures& failures);

  /// Returns why not, if it could not.
  std::string Write(std::vector<std::byte>& bytes);

 private:
  struct NamedOwner {
    Path path;
    Index owner;
  };
  struct ReadEvent {
    const Type* type;
    std::string_view reader;
    const Signal* signal;  ///< Null if it is destroyed, and no wait can come back to it.
    bool isDestroyed;
    Index entry;  ///< Of the reader that is furthest behind.
    std::size_t pending;
  };
  struct Ended {
    Index root;
    bool isResultWanted = false;
    bool lacksResult = false;
  };

  // In scheduler_writer.cpp.
  const char* WriteHandle(Encoder& out, const Handle& handle, const Type& type) override;
  const char* WritePause(Encoder& out, const ScopedPause& pause) override;
  const char* WriteOwner(Encoder& out, const AnyOwner& owner) override;
  bool WriteOwnedEvent(Encoder& out, const void* event) override;
  std::vector<RootFrame> ListFrames() override;

  const OwnedEvents::Home* HomeOf(const void* event);
  void ListRoots();
  void ListOwners();
  const Function* FunctionOf(Index task) const { return functions_[tasks_[task].function]; }
  /// Nothing for an Owner that has no name.
  std::optional<std::size_t> NumberOfOwner(Index owner) const;
  /// Nothing for one that the save has as stopped.
  std::optional<std::size_t> NumberOfCoroutine(Index root);
  std::size_t WriteOrder(Encoder& out);
  void WriteOwnerState(Encoder& out, Index owner);
  std::size_t WriteIds(Encoder& out);
  std::size_t WriteHandles(Encoder& out);
  void WriteEnded(Encoder& out, std::size_t number);
  void WriteFailure(Encoder& out, Index failure);
  void WriteEvents(Encoder& out);

  // In task_writer.cpp.
  bool IsWritten(Index id) const;
  void WriteCoroutine(Encoder& out, std::size_t number);
  void WriteHead(Encoder& out, Index root);
  void WriteKept(Encoder& out, Index id);
  void WriteWait(Encoder& out, Index id, const Awaited* awaited);
  void WriteGroup(Encoder& out, Index id, const Awaited& awaited);
  void WriteObject(Encoder& out, Index id, WaitCode code, const Awaited& awaited, const void* object);
  bool WriteReading(Encoder& out, Index id, const Awaited& awaited);
  std::pair<std::size_t, std::size_t> NoteReading(const EventLog::Reading& reading, const Type* type);
  const Signal* SignalOf(const EventLog::Reading& reading);
  bool Matters(const EventLog::Reading& reading);
  const Type* TypeOfEvent(const Signal& signal);

  Core& core_;
  TaskTree& tasks_ = core_.tasks_;
  const Owners& owners_ = core_.owners_;
  const Failures& failures_;
  std::shared_ptr<const Catalog> catalog_ = Catalog::Get();
  NamedObjects names_;
  ValueWriter values_{*catalog_, names_, *this};

  IndexSet unsaved_ = owners_.ListUnsaved();
  std::vector<Index> roots_;
  std::vector<Ended> ended_;
  std::size_t lastFreeRow_ = 0;  // Of those whose events are pointed at.
  std::vector<Index> numbers_;   // For each root, 1 more than its number. It is filled when first needed.
  std::vector<const Function*> functions_;
  std::vector<NamedOwner> objects_;
  std::unordered_map<Index, std::size_t> objectNumbers_;
  std::optional<std::unordered_map<const void*, const OwnedEvents::Home*>> homes_;
  std::vector<ReadEvent> events_;
  const Signal* ownerless_ = nullptr;  // The event of a destroyed Owner that the coroutine at hand reads.
  std::unordered_map<Index, std::size_t> eventNumbers_;
  std::vector<std::pair<Index, const Awaited*>> groups_;  // Those round the task at hand.
};

}  // namespace mn::detail::save
