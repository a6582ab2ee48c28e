// lowered only: a native coroutine cannot be copied or described
// A loop over a local hash map, beside a std::function that captures a local, can be rolled back.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <functional>
#include <string>
#include <unordered_map>

mn::Scheduler scheduler;
int total = 0;
int Record(int frames) { total = 0; while (frames-- > 0) scheduler.Tick(0.25); return total; }

MN_GENERATOR mn::Routine<> Loot() {
  std::unordered_map<std::string, int> drops{{"gold", 5}, {"gems", 5}, {"keys", 5}};
  int picked = 0;
  std::function<void(int)> pick = [&picked](int count) { picked += count; };
  for (const auto& [name, count] : drops) {
    co_yield nullptr;
    pick(count);
    total += picked;
  }
}

int main() {
  scheduler.StartCoroutine(Loot());
  Record(1);
  mn::Snapshot saved = scheduler.TakeSnapshot();
  std::printf("%d\n", Record(4));
  scheduler.Restore(saved);
  std::printf("%d\n", Record(4));
}
