// Started Machines keep their place and their strings when a vector moves them to new storage.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <vector>
#include "frames.hpp"

MN_GENERATOR mn::Machine<std::string> Spell(char letter) {
  std::string text;
  const int strides[] = {1, 2, 20};
  for (;;)
    for (int stride : strides) {
      text.append(stride, letter);
      co_yield text;
    }
}

int main() {
  std::vector<decltype(Spell('a'))> machines;
  for (char letter = 'a'; letter < 'j'; letter++) {
    machines.push_back(Spell(letter));
    for (auto& machine : machines) machine.MoveNext();
  }
  machines.reserve(machines.capacity() * 4);
  for (auto& machine : machines) {
    std::printf("%c %zu", machine.Current().back(), machine.Current().size());
    machine.MoveNext();
    std::printf(" then %zu\n", machine.Current().size());
  }
}
