// std: c++20
// A local is now reached through a reference, and `this` through a variable, which the program must not notice.
#include <movenext/movenext.hpp>
#include <memory>
#include <string>
#include "trace.hpp"

struct Node;
int Kind(Node*& /*node*/) { return 1; }
int Kind(Node*&& /*node*/) { return 2; }

struct Node {
  MN_GENERATOR mn::Enumerator<int> Passes() {
    co_yield Kind(this);
    auto&& bound = this;
    co_yield 0;
    co_yield bound == this;
  }
};

MN_GENERATOR mn::Enumerator<int> Returns() {
  std::string text = "a";
  const auto copy = [&]() -> decltype(auto) { return text; };
  co_yield 0;
  copy() += "lost";
  co_yield static_cast<int>(text.size());
}

MN_GENERATOR mn::Enumerator<int> Throws(std::unique_ptr<int> owner) {
  co_yield 0;
  throw owner;
}

int main() {
  Node node;
  Drain(node.Passes());
  Drain(Returns());
  try {
    Drain(Throws(std::make_unique<int>(3)));
  } catch (const std::unique_ptr<int>& thrown) {
    std::printf("caught %d\n", *thrown);
  }
}
