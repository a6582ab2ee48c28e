// Every kind of generator's iterator is at the end after an exception, and hands out the kind of reference that
// its element type names, also to a loop that suspends.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <memory>

using Box = std::unique_ptr<int>;

MN_GENERATOR mn::Enumerator<Box&&> Pooled() { co_yield std::make_unique<int>(1); throw 0; }
MN_GENERATOR mn::Enumerable<Box&&> Recipe() { co_yield std::make_unique<int>(2); throw 0; }
MN_GENERATOR mn::Machine<Box&&> Inline() { co_yield std::make_unique<int>(3); throw 0; }

const char* Kind(Box&&) { return "rvalue"; }
const char* Kind(Box&) { return "lvalue"; }

template <class Source>
MN_GENERATOR mn::Enumerator<int> Unbox(Source source) {
  for (Box box : source) co_yield *box;
}

template <class T>
MN_GENERATOR mn::Enumerator<int> UnboxAny(mn::Enumerator<T> source) {
  for (Box box : source) co_yield *box;
}

MN_GENERATOR mn::Enumerator<int> UnboxKnown() {
  for (Box box : Pooled()) { co_yield *box; break; }
  for (auto&& box : Inline()) { co_yield *Box(std::forward<decltype(box)>(box)); break; }
  for (int n : UnboxAny(Pooled())) { co_yield n; break; }
}

template <class Source>
MN_GENERATOR mn::Enumerator<Box> Relay(Source source) { co_yield mn::ElementsOf(source); }

template <class Make>
void Show(Make make) {
  auto source = make();
  auto at = source.begin();
  std::printf("%s %d ", Kind(*at), *at->get());
  try { ++at; } catch (int) { std::printf("threw "); }
  std::printf("%d %d %d\n", at == source.end(), *Unbox(make()).begin(), **Relay(make()).begin());
}

int main() {
  Show(Pooled);
  Show(Recipe);
  Show(Inline);
  for (int n : UnboxKnown()) std::printf("%d\n", n);
}
