// A clone taken at any yield has the same Current and its own copies of strings and vectors.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <vector>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Grow(std::string text) {
  std::vector<int> sizes;
  for (int i = 0; i < 3; i++) {
    text += "twelve chars";
    sizes.push_back(static_cast<int>(text.size()));
    co_yield sizes.back();
  }
  {
    std::string brief = "abc";
    co_yield -1;
    brief += text;
    co_yield static_cast<int>(brief.size());
  }
  co_yield sizes[0] + static_cast<int>(sizes.size());
}

int main() {
  for (int steps = 1; steps <= 6; steps++) {
    auto original = Grow("x");
    Advance(original, steps);
    std::printf("after %d, can clone %d\n", steps, original.CanClone());
    auto clone = original.Clone();
    std::printf("  original at %d:", original.Current());
    std::puts(Rest(original).c_str());
    std::printf("  clone at %d:", clone.Current());
    std::puts(Rest(clone).c_str());
  }
}
