// A script is saved inside a child, inside a loop over its own vector, and goes on beside other objects.
// lowered only: native coroutines cannot be saved
#include "quest.hpp"

int main() {
  Game first, second;
  first.Begin();
  first.Run(3);
  const std::vector<std::byte> bytes = mn::Save(first.scheduler, first.names);
  mn::Load(second.scheduler, bytes, second.names);
  second.Run(5);
  second.Report();
  first.Report();
  first.Run(5);
  first.Report();
}
