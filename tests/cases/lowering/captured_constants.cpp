// A generator lambda reads its captures from its closure, constants included.
#include <movenext/movenext.hpp>
#include <algorithm>
#include <memory>
#include <string>
#include "trace.hpp"

int main() {
  int calls = 1;
  const int constant = 5;
  std::string text = "abc";
  auto named = [&calls, text, constant, owner = std::make_unique<int>(7)]() mutable MN_GENERATOR -> mn::Enumerator<int> {
    co_yield std::min(calls++, constant);
    text += "d";
    auto inner = [&] { return static_cast<int>(text.size()) + constant + *owner; };
    co_yield inner();
    co_yield inner();
  };
  Drain(named());
  Drain(named());
  auto copied = [=]() MN_GENERATOR -> mn::Machine<int> {
    for (char letter : text) co_yield letter + calls + constant;
  };
  Drain(copied());
}
