// Routines in templates, where every wait and result depends on the instantiation.
#include <movenext/movenext.hpp>
#include <map>
#include <memory>
#include <vector>
#include "trace.hpp"

template <class T>
MN_GENERATOR mn::Routine<T> After(T value) {
  co_yield nullptr;
  co_return value;
}

template <class R>
MN_GENERATOR mn::Routine<R> Relay(mn::Routine<R> inner) {
  co_yield mn::WaitForSeconds(0.1);
  co_return co_await inner;
}

MN_GENERATOR mn::Routine<> Nothing() { co_return; }

template <class... Values>
MN_GENERATOR mn::Routine<int> Total(Values&&... values) {
  int total = (0 + ... + co_await After(std::forward<Values>(values)));
  const bool all = (co_await After(values > 0) && ...);
  std::vector<int> list{co_await After(values)...};
  co_return total * 100 + all * 10 + static_cast<int>(list.size());
}

template <class T>
struct Widget {
  T value{};
  std::map<std::string, T> table{{"a", T(1)}, {"b", T(2)}};

  MN_GENERATOR mn::Routine<> Show() {
    auto first = co_await After(value);
    const auto& second = co_await After(std::string("kept alive by a reference"));
    int third = co_await After(3);
    auto [a, b] = co_await After(std::pair(T(4), 5));
    auto owner = co_await Relay(After(std::make_unique<T>(6)));
    co_await Relay(Nothing());
    int frames = 0;
    co_yield mn::WaitUntil([&] { return ++frames > 2 + value; });
    for (const auto& [key, entry] : table) {
      value += entry * co_await After(T(2));
      std::printf("%s %d\n", key.c_str(), static_cast<int>(value));
    }
    while (co_await After(value) > 4) value -= 1;
    if (auto left = co_await After(value); left == 4) std::puts("four");
    std::printf("%d %s %d %d %d %d\n", static_cast<int>(first), second.c_str(), third, static_cast<int>(a), b,
                static_cast<int>(*owner));
    std::printf("%d\n", co_await Total(1, 2, third));
    std::printf("%d\n", co_await Total());
  }
};

int main() {
  mn::Scheduler scheduler;
  Widget<int> whole;
  Widget<double> real;
  scheduler.StartCoroutine(whole.Show());
  scheduler.StartCoroutine(real.Show());
  while (scheduler.Count() > 0) scheduler.Tick(0.1);
  std::printf("%d frames\n", static_cast<int>(scheduler.Time().frameCount));
}
