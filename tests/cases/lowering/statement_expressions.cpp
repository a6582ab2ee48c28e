// A statement-expression that initialises a stored local, and that may end the generator.
#include <movenext/movenext.hpp>
#include <optional>
#include "trace.hpp"

#define TRY(expression)         \
  __extension__({               \
    auto maybe = (expression);  \
    if (!maybe) co_return;      \
    *maybe;                     \
  })

struct Point {
  int x;
};
struct Encoded {
  operator Point() const { return {1}; }
};

template <class T>
MN_GENERATOR mn::Enumerator<int> Tries(T present, T absent) {
  Trace trace("tries");
  const Point converted = TRY(std::optional(Encoded()));
  auto first = TRY(present);
  co_yield 0;
  co_yield converted.x + first;
  auto second = TRY(absent);
  co_yield second;
}

int main() { Drain(Tries<std::optional<int>>(2, {})); }
