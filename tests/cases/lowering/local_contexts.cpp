// A local's type may rely on using-declarations, constants and types that the body declares before it.
#include <movenext/movenext.hpp>
#include <array>
#include <chrono>
#include <vector>
#include "trace.hpp"

namespace shop {
struct Item {
  int price = 3;
};
inline int Tax(int n) { return n / 2; }
}  // namespace shop

MN_GENERATOR mn::Enumerator<int> Using() {
  using namespace std::literals;
  std::puts("what follows does not open the body");
  using shop::Item;
  namespace time = std::chrono;
  constexpr int kCount = 2;
  Item items[kCount];
  auto text = "text"s;
  time::milliseconds pause = 2s;
  using shop::Tax;
  auto taxed = [&] { return Tax(items[1].price) + kCount; };
  struct Receipt {
    Item item;
    int Total() const { return Tax(item.price) * kCount; }
  };
  Receipt receipt;
  static int calls = 0;
  auto count = [] { return ++calls; };
  co_yield count();
  co_yield taxed() + static_cast<int>(text.size() + pause.count()) + receipt.Total() + calls;
}

MN_GENERATOR mn::Enumerator<int> Types(int n) {
  enum { kLow = 1, kHigh = 3 };
  enum Mode { Off, On } mode = On;
  typedef struct {
    int a[kHigh];
  } Row;
  struct Node;
  struct Link {
    Node* next;
  };
  struct Node {
    Link link;
    Mode mode;
    ~Node() { std::puts("node goes"); }
  };
  using Rows = std::array<Row, kLow + 1>;
  Rows rows{};
  Node node{{&node}, mode};
  static const std::string greeting = "hello " + std::to_string(n);
  thread_local int visits = 0;
  auto visit = [] { return ++visits + static_cast<int>(greeting.size()); };
  struct {
    int a, b;
  } unnamed{n, 2};
  co_yield visit();
  rows[1].a[2] = unnamed.a + unnamed.b;
  co_yield rows[1].a[2] + node.link.next->mode + (mode == Off);
}

template <class T>
MN_GENERATOR mn::Enumerator<int> Branches(T value) {
  if constexpr (std::is_class_v<T>) {
    using Element = typename T::value_type;
    constexpr std::size_t kSize = sizeof(Element);
    Element copies[kSize]{};
    auto size = [&] { return value.size(); };
    for (const auto& element : value) co_yield copies[0] += element;
    co_yield static_cast<int>(size());
  } else if constexpr (std::is_pointer_v<T>) {
    auto& target = *value;
    co_yield target;
    co_yield ++target;
  } else {
    co_return;
  }
}

int main() {
  Drain(Using());
  Drain(Using());
  Drain(Types(1));
  Drain(Types(1000));
  int n = 4;
  Drain(Branches(std::vector<int>{1, 2}));
  Drain(Branches(&n));
  Drain(Branches(2.5));
}
