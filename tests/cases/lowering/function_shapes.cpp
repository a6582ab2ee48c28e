// Every way of declaring a function can declare a generator.
#include <movenext/movenext.hpp>
#include <vector>
#include "trace.hpp"

class Bag {
 public:
  MN_GENERATOR operator mn::Enumerator<int>() const { co_yield hidden; }
  MN_GENERATOR mn::Enumerator<int> operator()(int n) & noexcept { co_yield n + hidden; }
  MN_GENERATOR mn::Machine<int> operator[](int n) const volatile { co_yield n + hidden; }
  [[nodiscard]] MN_GENERATOR static auto Static(int n) -> mn::Machine<int> { co_yield n + kShared; }
  MN_GENERATOR [[nodiscard]] friend mn::Enumerator<int> operator+(const Bag& bag, std::string) { co_yield bag.hidden; }
  mn::Machine<int> Later() const;
  template <class T>
  mn::Machine<T> LaterTemplate(T value);

  MN_GENERATOR mn::Enumerator<int> Closures() {
    auto copy = [*this]() mutable { return ++hidden + Get(); };
    auto nested = [this] { return [&] { return [=] { return hidden; }(); }(); };
    auto inner = [this](int n) MN_GENERATOR -> mn::Machine<int> {
      auto innermost = [&n]() MN_GENERATOR -> mn::Enumerator<int> { co_yield n++; };
      co_yield mn::ElementsOf(innermost());
      co_yield hidden + n;
    };
    co_yield copy();
    hidden = 40;
    co_yield copy() + nested();
    for (int n : inner(2)) co_yield n;
    std::printf("%s\n", __func__);
  }

 private:
  int Get() const { return hidden; }
  int hidden = 7;
  static constexpr int kShared = 9;
};

MN_GENERATOR mn::Machine<int> Bag::Later() const { co_yield Get(); }
template <class U>
MN_GENERATOR mn::Machine<U> Bag::LaterTemplate(U value) {
  auto pair = std::pair(value, hidden);
  co_yield pair.first;
  co_yield pair.second;
}

using Numbers = mn::Enumerator<int>;
template <class T>
using Sequence = mn::Enumerable<T>;

extern "C++" MN_GENERATOR inline Numbers Aliased() { co_yield 1; }
template <class T>
MN_GENERATOR Sequence<T> AliasedTemplate(T value) {
  co_yield value;
}
MN_GENERATOR Numbers NotACoroutine() { return Aliased(); }
MN_GENERATOR Numbers Declared();
MN_GENERATOR Numbers Declared() { co_return; }

auto global = [](auto... values) MN_GENERATOR -> Numbers { ((co_yield values), ...); };

template <int... kValues>
MN_GENERATOR Numbers Constants() {
  ((co_yield kValues), ...);
}

int main() {
  Bag bag;
  Drain(static_cast<mn::Enumerator<int>>(bag));
  Drain(bag(1));
  Drain(bag + "unnamed");
  Drain(bag[2]);
  Drain(Bag::Static(3));
  Drain(bag.Later());
  Drain(bag.LaterTemplate(4));
  Drain(bag.Closures());
  Drain(NotACoroutine());
  Drain(AliasedTemplate(5).GetEnumerator());
  Drain(Declared());
  Drain(global(1, 2));
  Drain(global());
  Drain(Constants<3, 4>());
  struct Local {
    int n = 6;
    MN_GENERATOR Numbers Items() { co_yield n; }
  } local;
  Drain(local.Items());
}
