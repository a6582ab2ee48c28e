// Equal states have equal sums and bytes, at other addresses and after a rollback.
// lowered only: native coroutines cannot be saved
#include "quest.hpp"

int main() {
  Game first, second;
  first.Begin();
  second.Begin();
  first.Run(3);
  second.Run(1);
  const mn::Snapshot early = second.scheduler.TakeSnapshot();
  second.Begin();
  second.Run(4);
  second.scheduler.Restore(early);
  const auto same = [&] { return mn::Checksum(first.scheduler, first.names) == mn::Checksum(second.scheduler, second.names); };
  std::printf("%d\n", same());
  second.Run(2);
  std::printf("%d %d\n", same(), mn::Save(first.scheduler, first.names) == mn::Save(second.scheduler, second.names));
}
