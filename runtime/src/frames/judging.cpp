// Finds the frames that a snapshot must copy with code, and whether it can.
#include <algorithm>

#include "rollback.hpp"

namespace mn::detail {

void Rollback::ListBlocksWithCode(SavedBlocks& blocks) {
  blocks.clear();
  if (functions_.AreAllPlain()) return;
  std::vector<Core::Chosen>& roots = core_.chosen_;
  roots.clear();
  tasks_.Used().ForEach([&](Index id) {
    if (!HasBlock(tasks_[id]) || functions_.PlainSize(tasks_[id]) != 0) return;
    const Index root = tasks_.RootOf(id);
    roots.push_back({tasks_[root].order, root});
  });
  std::sort(roots.begin(), roots.end());
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Index root = roots[i].root;
    if (i != 0 && root == roots[i - 1].root) continue;
    for (Index id = root; id != kNone; id = tasks_.Following(id, root)) ListBlock(id, false, blocks);
  }
}

void Rollback::ListBlock(Index id, bool isBystander, SavedBlocks& blocks) {
  const Task& task = tasks_[id];
  if (!HasBlock(task)) return;
  blocks.push_back({{functions_[task.function].type, task.block},
                    id,
                    !task.isRoutine,
                    functions_.PlainSize(task) != 0,
                    isBystander,
                    nullptr});
}

// Any coroutine may have been handed an address in the memory that another's local owns.
void Rollback::ListBystanders(SavedBlocks& blocks) {
  PooledVector<Index> listed;
  for (const SavedBlock& block : blocks) listed.push_back(block.task);
  std::sort(listed.begin(), listed.end());
  auto next = listed.begin();
  tasks_.Used().ForEach([&](Index id) {
    if (next != listed.end() && *next == id) {
      ++next;
    } else if (HasBlock(tasks_[id]) && functions_.HoldsAddresses(tasks_[id])) {
      ListBlock(id, true, blocks);
    }
  });
}

void Rollback::TraceSavedBlock(const SavedBlock& block, const void* address) {
  const RoutineType& type = *block.live.type;
  if (!block.isBystander) survey_.StayingFrame(address, type.shape.size);
  const Tracer::Scope scope(survey_);
  survey_.at.function = IdOf({&type, const_cast<void*>(address)}).name;
  if (block.hasEnded && type.resultTraits == 0) return;
  if (!block.hasEnded || type.shape.lines == nullptr)
    return TraceFrame(type.shape, address, StateOf(type.shape, address), survey_);
  TraceField(ResultOf(type), address, survey_);
}

// A wait that is used in place may be an element of a local container.
void Rollback::TraceWait(Index task, void* const& object) {
  const Tracer::Scope scope(survey_);
  survey_.at = {task != kNone ? functions_[tasks_[task].function].id.name : "", "(wait)"};
  TraceWord(static_cast<const void*>(&object), Edge::Inside, false, survey_);
}

// In the order of their rows, which is that of a snapshot's copies.
void Rollback::TraceWaits() {
  core_.conditions_.Used().ForEach(
      [this](Index row) { TraceWait(core_.conditions_[row].task, core_.conditions_[row].object); });
  tasks_.ForEachGroup([this](const GroupState& group) { TraceWait(group.first, group.branches); });
}

// A snapshot shares the values that are on their way, so it cannot repoint them.
void Rollback::TraceMessages() {
  const Tracer::Scope scope(survey_);
  survey_.at = {"an event", "(value)"};
  core_.events_.ForEachMessage([this](const Message& message) {
    for (std::size_t word = 0; word < message.wordCount; ++word)
      TraceWord(Offset(message.words, word * sizeof(void*)), Edge::Inside, true, survey_);
  });
}

void Rollback::TraceCopies(SavedState& saved) {
  survey_.Clear();
  for (const SavedBlock& block : saved.blocks) TraceSavedBlock(block, block.copy);
  if (!saved.tracesWaits) return;
  for (const Condition& condition : saved.timetable.conditions.rows)
    TraceWait(condition.task, condition.object);
  for (const GroupState& group : saved.timetable.tree.groups.rows) TraceWait(group.first, group.branches);
}

// A task's children are among the later blocks of its coroutine.
std::size_t Rollback::TraceCoroutine(std::size_t first) {
  std::size_t end = first;
  std::size_t lastClosed = first;
  do {
    const std::size_t closedBefore = survey_.closedParts;
    TraceSavedBlock(blocks_[end], blocks_[end].live.block);
    if (survey_.closedParts != closedBefore) lastClosed = end;
    ++end;
  } while (end < blocks_.size() && !tasks_[blocks_[end].task].isRoot);

  for (std::size_t index = first; index + 1 < end; ++index) {
    const auto [type, block] = blocks_[index].live;
    const Wait wait = tasks_[blocks_[index].task].wait;
    if (wait == Wait::Child || wait == Wait::Group)
      TraceLoansToChildren(type->shape, block, StateOf(type->shape, block), index < lastClosed, survey_);
  }
  return end;
}

// Leaves what it found in `blocks_`, `survey_` and `fixups_`.
Obstacle Rollback::JudgeFrames() {
  survey_.Clear();
  ListBlocksWithCode(blocks_);
  std::size_t traced = 0;
  while (traced < blocks_.size()) traced = TraceCoroutine(traced);
  if (survey_.HasMovingMemory()) {
    ListBystanders(blocks_);
    for (; traced < blocks_.size(); ++traced) TraceSavedBlock(blocks_[traced], blocks_[traced].live.block);
    TraceWaits();
    TraceMessages();
  }
  return survey_.Judge(fixups_);
}

}  // namespace mn::detail
