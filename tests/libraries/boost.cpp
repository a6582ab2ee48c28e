// Boost's adaptors refer to the ranges under them, and its guards and loops are macros that declare locals.
#include <boost/foreach.hpp>
#include <boost/range/adaptor/filtered.hpp>
#include <boost/range/adaptor/indexed.hpp>
#include <boost/range/adaptor/reversed.hpp>
#include <boost/range/adaptor/transformed.hpp>
#include <boost/range/irange.hpp>
#include <boost/scope_exit.hpp>
#include <cstdio>
#include <movenext/movenext.hpp>
#include <vector>

#include "frames.hpp"

namespace adaptors = boost::adaptors;

MN_GENERATOR mn::Enumerator<int> Adapted(std::vector<int> values, int factor) {
  const auto isOdd = [](int value) { return value % 2 != 0; };
  for (const int value :
       values | adaptors::filtered(isOdd) | adaptors::transformed([&](int odd) { return odd * factor; })) {
    co_yield value;
    factor++;
  }
  for (const auto& entry : values | adaptors::indexed(1)) co_yield int(entry.index()) * entry.value();
  const auto backwards = values | adaptors::reversed;
  co_yield mn::ElementsOf(boost::irange(0, 6, 2));
  co_yield mn::ElementsOf(backwards);
}

MN_GENERATOR mn::Enumerator<int> ForEach(std::vector<int> values) {
  BOOST_FOREACH (int& value, values) {
    if (value == 2) continue;
    co_yield value++;
  }
  BOOST_REVERSE_FOREACH(const int value, std::vector<int>(values)) co_yield value;
}

MN_GENERATOR mn::Enumerator<int> Guarded() {
  int step = 0;
  BOOST_SCOPE_EXIT_ALL(&) { std::printf("all, at step %d\n", step); };
  co_yield ++step;
  BOOST_SCOPE_EXIT(&step) { std::printf("by reference, at step %d\n", step); }
  BOOST_SCOPE_EXIT_END
  BOOST_SCOPE_EXIT(step) { std::printf("by value, at step %d\n", step); }
  BOOST_SCOPE_EXIT_END
  co_yield ++step;
  co_yield ++step;
}

MN_GENERATOR mn::Routine<> Awaited() {
  for (const int value : boost::irange(1, co_await Later(4)) | adaptors::reversed) {
    BOOST_SCOPE_EXIT_ALL(value) { std::printf("left %d\n", value); };
    std::printf("got %d\n", co_await Later(value));
  }
}

void Show(mn::Enumerator<int> values, int most = 100) {
  for (; most > 0 && values.MoveNext(); most--) std::printf("%d ", values.Current());
  std::puts("");
}

int main() {
  Show(Adapted({1, 2, 3}, 10));
  Show(ForEach({1, 2, 3}));
  for (int most = 1; most <= 4; most++) Show(Guarded(), most);
  RunToEnd(Awaited());
}
