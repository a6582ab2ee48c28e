#include "task_tree.hpp"

#include <type_traits>

namespace mn::detail {
namespace {

static_assert(std::is_trivially_copyable_v<Task>);

constexpr std::uint64_t kOrderMask = (std::uint64_t{1} << 48U) - 1;

}  // namespace

Index TaskTree::AddRoot(std::uint64_t order) {
  const Index id = tasks_.Add({});
  tasks_[id].isRoot = true;
  tasks_[id].order = order & kOrderMask;
  return id;
}

Index TaskTree::AddChild(Index parent) {
  const Index id = tasks_.Add({});
  Task& task = tasks_[id];
  Task& above = tasks_[parent];
  task.parent = parent;
  task.root = RootOf(parent);
  task.function = above.function;
  if (above.wait == Wait::Group) {
    AppendToRing(tasks_, GroupOf(parent).first, id);
    tasks_[task.root].unranked = true;
  } else {
    if (!above.isRoot) task.order = above.order;
    above.wait = Wait::Child;
    above.position = id;
  }
  return id;
}

void TaskTree::Remove(Index id) {
  Task& task = tasks_[id];
  if (!task.isRoot) {
    if (tasks_[task.parent].wait == Wait::Group) {
      RemoveFromRing(tasks_, GroupOf(task.parent).first, id);
    } else {
      tasks_[task.parent].wait = Wait::None;
    }
  }
  task = {};
}

void TaskTree::BeginGroup(Index id, const Request& request) {
  tasks_[id].wait = Wait::Group;
  tasks_[id].position =
      groups_.Add({request.object, request.branchAt, request.kind, request.count, 0, kNone});
}

Index TaskTree::FirstChild(Index id) const {
  const Task& task = tasks_[id];
  if (task.wait == Wait::Child) return task.position;
  return task.wait == Wait::Group ? groups_[task.position].first : kNone;
}

Index TaskTree::Following(Index id) const {
  if (const Index child = FirstChild(id)) return child;
  for (; !tasks_[id].isRoot; id = tasks_[id].parent) {
    const Index parent = tasks_[id].parent;
    if (tasks_[parent].wait != Wait::Group) continue;
    if (const Index sibling = NextInRing(tasks_, FirstChild(parent), id)) return sibling;
  }
  return kNone;
}

std::size_t TaskTree::BranchIndex(Index id) const {
  std::size_t index = 0;
  for (Index branch = FirstChild(tasks_[id].parent); branch != id; branch = tasks_[branch].next) ++index;
  return index;
}

// Ranking again never changes the order of the tasks that were ranked before, so sorted queues stay sorted.
void TaskTree::Rank(Index root) {
  std::uint64_t rank = 0;
  for (Index id = Following(root); id != kNone; id = Following(id)) tasks_[id].order = ++rank & kOrderMask;
  tasks_[root].unranked = false;
}

}  // namespace mn::detail
