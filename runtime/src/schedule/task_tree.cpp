#include "task_tree.hpp"

#include <type_traits>

namespace mn::detail {
namespace {

static_assert(std::is_trivially_copyable_v<Task>);
// Windows does not pack bit-fields of different sizes together.
#if !defined(_WIN32)
static_assert(sizeof(Task) <= 40);
#endif

constexpr std::uint64_t kOrderMask = (std::uint64_t{1} << 46U) - 1;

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
  task.guarded = above.guarded;
  if (above.wait == Wait::Group) {
    GroupState& group = GroupOf(parent);
    AppendToRing(tasks_, group.first, id);
    task.order = group.begun++;
    task.awaits = group.gathers;
    task.guarded = task.guarded || group.kind == Request::Kind::Cancel;
  } else {
    task.branch = BranchAround(parent);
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
  tasks_.Park(id);
}

void TaskTree::Starve(Index id) {
  tasks_[id].wait = Wait::None;
  tasks_[RootOf(id)].starved = hasStarved_ = true;
}

void TaskTree::BeginGroup(Index id, const Request& request) {
  const Branching outer = BranchingOf(id);
  // Two jumps of one length make way for one that spans both, as in a skew-binary number.
  const Index once = JumpOf(outer.group);
  const Index twice = JumpOf(once);
  const bool areEqual = DepthOf(outer.group) - DepthOf(once) == DepthOf(once) - DepthOf(twice);
  const Index needed = request.kind == Request::Kind::All ? request.count : 1;
  const Index outerGuard = outer.group != kNone ? groups_[outer.group].guard : kNone;
  const Index guard = request.kind == Request::Kind::Cancel ? id : outerGuard;
  tasks_[id].position =
      groups_.Add({request.object, request.branchAt, epoch_, request.kind, request.count, 0, needed, kNone,
                   outer, DepthOf(outer.group) + 1, areEqual ? twice : outer.group, guard, 0,
                   request.gathers && tasks_[id].awaits});
  tasks_[id].wait = Wait::Group;
}

void TaskTree::EndGroup(Index id) {
  const Index group = tasks_[id].position;
  groups_.Park(group);
  if (groups_[group].epoch < keptBefore_) {
    groups_[group].first = std::exchange(kept_, group);
  } else {
    groups_.Recycle(group);
  }
}

Index TaskTree::GuardAround(Index id) const {
  return tasks_[id].guarded ? groups_[BranchingOf(id).group].guard : kNone;
}

void TaskTree::Doom(Index id) {
  for (; !tasks_[id].doomed; id = tasks_[id].parent) {
    tasks_[id].doomed = true;
    if (tasks_[id].isRoot) return;
    if (IsBranch(id) && ++GroupOf(tasks_[id].parent).doomed != GroupOf(tasks_[id].parent).Fatal()) return;
  }
}

void TaskTree::Reprieve(Index id) {
  for (; tasks_[id].doomed; id = tasks_[id].parent) {
    tasks_[id].doomed = false;
    if (tasks_[id].isRoot) return;
    if (IsBranch(id) && GroupOf(tasks_[id].parent).doomed-- != GroupOf(tasks_[id].parent).Fatal()) return;
  }
}

void TaskTree::ReleaseGroups() {
  keptBefore_ = 0;
  for (; kept_ != kNone; kept_ = groups_[kept_].first) groups_.Recycle(kept_);
}

Index TaskTree::FirstChild(Index id) const {
  const Task& task = tasks_[id];
  if (task.wait == Wait::Child) return task.position;
  return task.wait == Wait::Group ? groups_[task.position].first : kNone;
}

Index TaskTree::Following(Index id, Index top) const {
  const Index child = FirstChild(id);
  return child != kNone ? child : Beyond(id, top);
}

Index TaskTree::Beyond(Index id, Index top) const {
  for (; id != top; id = tasks_[id].parent) {
    if (!IsBranch(id)) continue;
    if (const Index sibling = NextInRing(tasks_, FirstChild(tasks_[id].parent), id)) return sibling;
  }
  return kNone;
}

Index TaskTree::BranchAround(Index id) const {
  if (tasks_[id].isRoot) return kNone;
  return IsBranch(id) ? id : tasks_[id].branch;
}

Branching TaskTree::BranchingOf(Index id) const {
  const Index branch = BranchAround(id);
  if (branch == kNone) return {};
  return {tasks_[tasks_[branch].parent].position, static_cast<Index>(tasks_[branch].order)};
}

Branching TaskTree::ClimbTo(Index depth, Branching from) const {
  if (DepthOf(from.group) <= depth) return from;
  Index group = from.group;
  while (DepthOf(group) > depth + 1)
    group = DepthOf(JumpOf(group)) > depth ? JumpOf(group) : groups_[group].outer.group;
  return groups_[group].outer;
}

// Compares their branches of the innermost group that has both.
bool TaskTree::IsLeftOf(Branching a, Branching b) const {
  a = ClimbTo(DepthOf(b.group), a);
  b = ClimbTo(DepthOf(a.group), b);
  while (a.group != b.group) {
    if (JumpOf(a.group) != JumpOf(b.group)) {
      a.group = JumpOf(a.group);
      b.group = JumpOf(b.group);
    } else {
      a = groups_[a.group].outer;
      b = groups_[b.group].outer;
    }
  }
  return a.index < b.index;
}

}  // namespace mn::detail
