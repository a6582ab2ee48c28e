// Each part of a scheduler by itself, with no core and no coroutine.
#include <doctest/doctest.h>

#include <cstddef>
#include <vector>

#include "schedule/listeners.hpp"
#include "schedule/locks.hpp"
#include "schedule/owners.hpp"
#include "schedule/pass_queue.hpp"
#include "schedule/timer_wheel.hpp"

namespace mn::detail {
namespace {

using Rows = std::vector<Index>;

struct ThreeRoots {
  TaskTree tasks;
  Index first = tasks.AddRoot(1);
  Index second = tasks.AddRoot(2);
  Index third = tasks.AddRoot(3);
};

TEST_CASE_FIXTURE(ThreeRoots, "the task tree orders leaves by their roots, then from left to right") {
  Request group{};
  group.kind = Request::Kind::All;
  group.count = 2;
  tasks.BeginGroup(second, group);
  const Index left = tasks.AddChild(second);
  const Index right = tasks.AddChild(second);
  const Index underLeft = tasks.AddChild(left);

  CHECK(tasks.RootOf(underLeft) == second);
  CHECK(tasks.Precedes(first, underLeft));
  CHECK(tasks.Precedes(underLeft, right));
  CHECK_FALSE(tasks.Precedes(right, underLeft));
  CHECK(tasks.Precedes(right, third));

  Rows walked;
  for (Index id = second; id != kNone; id = tasks.Following(id, second)) walked.push_back(id);
  CHECK(walked == Rows{second, left, underLeft, right});
}

TEST_CASE_FIXTURE(ThreeRoots, "the task tree restores itself") {
  const auto ignore = [](Index /*id*/, const Task& /*task*/) {};
  TaskTree::Saved saved;
  tasks.Save(saved, ignore);
  const Index child = tasks.AddChild(first);
  tasks.Restore(saved, ignore);
  CHECK_FALSE(tasks.Used().Contains(child));
  CHECK(tasks.FirstChild(first) == kNone);
  CHECK(tasks.ReserveOne() == child);
}

Rows TurnsOf(PassQueue& queue) {
  Rows turns;
  for (std::size_t position = 0; position < queue.Admitted(); ++position) {
    if (queue[position].task != kNone) turns.push_back(queue[position].task);
  }
  return turns;
}

TEST_CASE_FIXTURE(ThreeRoots, "a pass queue merges newcomers in order, and restores itself") {
  PassQueue queue(tasks);
  REQUIRE(queue.Add({nullptr, third}));
  REQUIRE(queue.Add({nullptr, first}));
  queue.Admit();
  PassQueue::State saved;
  queue.Save(saved);

  REQUIRE(queue.Add({nullptr, second}));
  CHECK(TurnsOf(queue) == Rows{first, third});
  queue.Admit();
  CHECK(TurnsOf(queue) == Rows{first, second, third});
  queue.RemoveAt(queue.Find(first));
  CHECK(TurnsOf(queue) == Rows{second, third});

  queue.Restore(saved);
  CHECK(TurnsOf(queue) == Rows{first, third});
}

Rows DueAt(TimerWheel& wheel, double now) {
  Rows due;
  wheel.Advance(now, [&](const Timer& timer) { due.push_back(timer.task); });
  return due;
}

TEST_CASE_FIXTURE(ThreeRoots, "a timer wheel gives each timer once when it is due, and restores itself") {
  TimerWheel wheel(tasks);
  wheel.Add({1, 0, first});
  wheel.Add({3600, 0, second});
  wheel.Add({2, 0, third});
  CHECK(wheel.Remove(tasks[third].position).deadline == 2);
  TimerWheel::Saved saved;
  wheel.Save(saved);

  for (int run = 0; run < 2; ++run) {
    CHECK(DueAt(wheel, 0.5).empty());
    CHECK(DueAt(wheel, 1) == Rows{first});
    CHECK(DueAt(wheel, 3599.5).empty());
    CHECK(DueAt(wheel, 3600) == Rows{second});
    wheel.Restore(saved);
  }
}

TEST_CASE("owners bring back an id with its place in the tree, and forget one that came later") {
  Owners owners;
  const Index parent = owners.AddObject();
  const OwnerId id = owners.AddId();
  const Index child = owners.Find(id);
  owners.Extend(parent);
  owners.Extend(child);
  owners.SetParent(child, parent);
  Owners::Saved saved;
  owners.Save(saved);

  owners.Remove(child);
  const OwnerId later = owners.AddId();
  CHECK(owners.Find(id) == kNone);
  CHECK(owners.Find(later) == child);
  CHECK_FALSE(owners.IsWithin(child, parent));

  REQUIRE_FALSE(owners.LacksObject(saved));
  owners.Restore(saved);
  CHECK(owners.Find(id) == child);
  CHECK(owners.Find(later) == kNone);
  CHECK(owners.IsWithin(child, parent));
}

struct OwnedRoots : ThreeRoots {
  OwnedRoots() {
    for (const Index root : {first, second, third}) {
      tasks[root].holder = owner;
      AppendToRing(tasks, owners[owner].coroutines, root);
    }
  }

  Owners owners;
  Index owner = owners.AddObject();
  Locks locks{tasks, owners};
};

TEST_CASE_FIXTURE(OwnedRoots, "a lock passes to whoever came next") {
  const Index door = locks.FindOrAdd(owner, PooledText("door"));
  for (const Index root : {third, first, second}) locks.Join(root, door);
  CHECK(owners[owner].coroutines == kNone);
  CHECK(locks.OwnerOf(first) == owner);

  Rows holders;
  while (const Index holder = locks.HolderOf(door)) {
    holders.push_back(holder);
    locks.Leave(holder);
  }
  CHECK(holders == Rows{third, first, second});
  CHECK(locks.OwnerOf(first) == owner);
  locks.Remove(door);
  CHECK(owners[owner].locks == kNone);
}

TEST_CASE_FIXTURE(OwnedRoots, "a lock is found by its owner and its id, after a restore too") {
  const Index gate = locks.FindOrAdd(owner, PooledText("gate"));
  const Index door = locks.FindOrAdd(owner, PooledText("door"));
  CHECK(door != gate);
  CHECK(locks.FindOrAdd(owners.AddObject(), PooledText("door")) != door);
  Locks::Saved saved;
  locks.Save(saved);

  locks.Remove(gate);
  locks.Remove(door);
  REQUIRE(locks.FindOrAdd(owner, PooledText("door")) == gate);
  locks.Restore(saved);
  CHECK(locks.FindOrAdd(owner, PooledText("door")) == door);
  CHECK(locks.FindOrAdd(owner, PooledText("gate")) == gate);
}

struct Listening : ThreeRoots {
  Rows TasksOn(Index each) const {
    Rows found;
    listeners.ForEachTaskOn(each, [&](Index task) { found.push_back(task); });
    return found;
  }

  Channels channels;
  Index channel = channels.Add({1});
  Listeners listeners{tasks, channels};
};

TEST_CASE_FIXTURE(Listening, "listeners keep the order in which they came, for each source") {
  listeners.Add(third, channel, true, 7);
  listeners.Add(first, channel, true, 8);
  listeners.Add(second, first, false, 8);
  CHECK(TasksOn(channel) == Rows{third, first});
  CHECK(listeners[tasks[third].position].frameBegun == 7);
  CHECK(listeners[tasks[first].listeners].task == second);

  listeners.Remove(tasks[third].position);
  listeners.Remove(tasks[second].position);
  CHECK(TasksOn(channel) == Rows{first});
  CHECK(tasks[first].listeners == kNone);
}

TEST_CASE_FIXTURE(Listening, "restored listeners go to another channel, or wait on nothing") {
  listeners.Add(first, channel, true, 0);
  listeners.Add(second, channel, true, 0);
  const Index ring = channels[channel].listeners;
  Listeners::Saved saved;
  listeners.Save(saved);
  for (const Index task : {first, second}) listeners.Remove(tasks[task].position);

  listeners.Restore(saved);
  const Index heir = channels.Add({2, nullptr, ring});
  listeners.Rehome(heir);
  listeners.Remove(tasks[first].position);
  CHECK(TasksOn(heir) == Rows{second});
  CHECK(TasksOn(channel).empty());

  listeners.Restore(saved);
  listeners.Abandon(ring);
  CHECK((tasks[first].wait == Wait::None));
  CHECK((tasks[second].wait == Wait::None));
}

}  // namespace
}  // namespace mn::detail
