// Entities die and are born between a snapshot and its restore, in a world that is copied as plain data.
// lowered only: a native coroutine cannot be copied or described
#include <type_traits>
#include "stage.hpp"

struct World { mn::OwnerId ids[4]; int health[4]; int count; } world{};
static_assert(std::is_trivially_copyable_v<World> && sizeof(mn::OwnerId) <= 8);

MN_GENERATOR mn::Routine<> Bleed(int slot) {
  for (;;) {
    co_yield nullptr;
    if (--world.health[slot] > 0) continue;
    Log("dies", slot);
    scheduler.DestroyOwner(world.ids[slot]);
  }
}

mn::OwnerId Spawn(int health) {
  const int slot = world.count++;
  world.ids[slot] = scheduler.CreateOwner();
  world.health[slot] = health;
  scheduler[world.ids[slot]].StartCoroutine(Bleed(slot));
  return world.ids[slot];
}

int main() {
  const mn::OwnerId weak = Spawn(2);
  Spawn(9);
  Run(1);
  const mn::Snapshot coroutines = scheduler.TakeSnapshot();
  const World saved = world;
  mn::OwnerId late[2];
  for (mn::OwnerId& id : late) {
    Run(2);
    id = Spawn(3);
    Run(1);
    std::printf("weak %d, late %d, count %d\n", scheduler.Exists(weak), scheduler.Exists(id), int(scheduler.Count()));
    scheduler.Restore(coroutines);
    world = saved;
    std::printf("weak %d, late %d, count %d\n", scheduler.Exists(weak), scheduler.Exists(id), int(scheduler.Count()));
  }
  std::printf("same id %d\n", late[0] == late[1]);
}
