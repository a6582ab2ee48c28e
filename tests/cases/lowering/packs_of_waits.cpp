// Temporaries in a pack expansion that a wait refers to, and the packs of generic lambdas in templates.
#include <string>
#include <tuple>
#include "routines.hpp"
#include "trace.hpp"

MN_GENERATOR mn::Routine<> Show(const std::string& text) {
  co_yield nullptr;
  std::puts(text.c_str());
}
MN_GENERATOR mn::Routine<> Hold(const Trace& /*first*/, const Trace& /*second*/) { co_yield nullptr; }

template <class... Values>
MN_GENERATOR mn::Routine<> Together(Values... values) {
  co_await mn::WhenAll(After(values)...);
  Say(static_cast<int>(co_await mn::WhenAny(mn::WaitForFrames(3), After(values)...)));
  (co_await Show(std::to_string(values)), ...);
  co_await mn::WhenAll(Show(std::to_string(values))...);
}

template <class... Names>
MN_GENERATOR mn::Routine<> Traced(Names... names) {
  co_await Hold(Trace(names)...);
  std::puts("after");
}

template <class... Values>
MN_GENERATOR mn::Enumerator<int> Expanded(Values... values) {
  using Each = int[];
  static_cast<void>(Each{0, (co_yield values, 0)...});
}

const int state = 100;

template <class Tuple>
void Unpack(Tuple tuple) {
  Drain(std::apply(
      [](auto... values) MN_GENERATOR -> mn::Enumerator<int> {
        co_yield static_cast<int>(sizeof...(values));
        auto total = (0 + ... + values);
        ((co_yield values), ...);
        co_yield total;
      },
      tuple));
  Drain(std::apply([](auto&... values) MN_GENERATOR -> mn::Enumerator<int> { co_yield (state + ... + values); },
                   tuple));
}

int main() {
  Run(Together(1, 2));
  Run(Traced("a", "b"));
  Drain(Expanded(3, 4));
  Unpack(std::tuple(5, 6));
}
