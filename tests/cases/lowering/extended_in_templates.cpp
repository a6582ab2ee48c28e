// What a reference, a list or a range-for keeps alive in a template, whose text does not show it.
#include <movenext/movenext.hpp>
#include <map>
#include <string>
#include <vector>
#include "trace.hpp"

struct Named {
  Named(const char* name) : trace(name) {}
  Named(const char* name, int n) : trace(name), number(n) {}
  Trace trace;
  int number = 1;
};
struct Derived : Named {
  Derived() : Named("base", 2) {}
  Trace own{"derived"};
};
struct Handle {
  Named* target;
  operator Named&() const { return *target; }
};
struct Bag {
  Trace trace{"bag"};
  std::vector<int> items{7, 8};
  struct {
    std::pair<int, int> pair{3, 4};
  } inner;
};
template <class T>
T Make() {
  return T();
}

template <class T, class Source>
MN_GENERATOR mn::Enumerator<int> Bound(Source& source) {
  const T& copied = source;
  const T& direct(source);
  const T& listed = {"listed", 5};
  co_yield copied.number;
  co_yield direct.number + listed.number;
  co_yield &copied == &direct;
}

template <class T, class Made>
MN_GENERATOR mn::Enumerator<int> Unsliced() {
  T&& made = Make<Made>();
  co_yield 0;
  co_yield made.number;
}

template <class Element, class Range>
MN_GENERATOR mn::Enumerator<int> Each(Range range) {
  for (const Element& element : range) {
    co_yield 0;
    co_yield static_cast<int>(element.second.size());
  }
}

template <class T>
MN_GENERATOR mn::Enumerator<int> Parts() {
  const auto& items = Make<T>().items;
  const auto& [first, second] = Make<T>().inner.pair;
  const std::vector<int>& written = (Make<T>()).items;
  for (int item : Make<T>().items) co_yield item;
  co_yield items.back() + first + second + written.front();
}

template <class T, class... Names>
MN_GENERATOR mn::Enumerator<int> Lists(Names... names) {
  const std::initializer_list<T> converted{names...};
  const auto& referred = {T("a", 2), T("b", 3)};
  co_yield static_cast<int>(converted.size());
  for (const T& each : converted) co_yield each.number;
  for (const T& each : referred) co_yield each.number;
  for (const auto& each : {T("c", 4), T("d", 5)}) co_yield each.number;
}

int main() {
  const char* text = "converted";
  Derived derived;
  Handle handle{&derived};
  AbandonAtEachYield([&] { return Bound<Named>(text); });
  Drain(Bound<Named>(derived));
  Drain(Bound<Named>(handle));
  AbandonAtEachYield([] { return Unsliced<Named, Derived>(); });
  const std::map<int, std::string> table{{1, "a text that is long enough to be on the heap"}};
  Drain(Each<std::pair<int, std::string>>(table));
  Drain(Each<std::pair<const int, std::string>>(table));
  AbandonAtEachYield([] { return Parts<Bag>(); });
  AbandonAtEachYield([] { return Lists<Named>("x", "y"); });
  Drain(Lists<Named>());
}
