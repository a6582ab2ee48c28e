// Coroutines that use their entity after deleting it.
#include <movenext/movenext.hpp>

using Script = mn::Routine<>;

struct Spark {
  void Destroy() { delete this; }
  void Die() { Destroy(); }
  MN_GENERATOR Script Vanish() { co_yield nullptr; delete this; }

  MN_GENERATOR Script RunsOn() {
    co_yield nullptr;
    delete this;  // error: runs on
    heat = 0;
  }
  MN_GENERATOR Script ThroughMembers() {
    Die();  // error: runs on
    co_yield mn::WaitForFrames(heat);
  }
  MN_GENERATOR Script ThroughAlias() {
    int& alias = heat;
    delete this;  // error: runs on
    co_yield mn::WaitForFrames(alias);
  }
  MN_GENERATOR Script LoopsBack() {
    while (heat > 0) {
      co_yield nullptr;
      if (--heat == 0) delete this;  // error: runs on
    }
  }
  MN_GENERATOR Script Guarded() {
    mn::Finally guard{[&] { heat = 0; }};
    co_yield nullptr;
    delete this;  // error: destructor of 'guard'
    co_return;
  }
  MN_GENERATOR Script GuardedByClass() {
    struct Cooler { Spark* spark; ~Cooler() { spark->heat = 0; } } cooler{this};
    co_await Vanish();  // error: destructor of 'cooler'
  }

  int heat = 3;
  mn::Owner owner;
};

struct Unowned {
  MN_GENERATOR Script OutlivesIt() {
    delete this;  // error: runs on
    co_yield nullptr;
    heat = 0;
  }
  int heat = 3;
};
