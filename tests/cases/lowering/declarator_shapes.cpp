// Locals and parameters whose declarators wrap their names keep their types in the frame.
#include <movenext/movenext.hpp>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <sys/stat.h>
#include "trace.hpp"

struct Point {
  int x = 1, y = 2;
  int Sum() const { return x + y; }
};
static int Twice(int n) { return 2 * n; }
static int Sum(int a, int b) noexcept { return a + b; }

MN_GENERATOR mn::Enumerator<int> Shapes(int values[], int function(int), int (&row)[3], Point, Trace*, int = 4) {
  int (*call)(int) = Twice;
  int (&named)(int, int) noexcept = Sum;
  int Point::*field = &Point::y;
  int (Point::*method)() const = &Point::Sum;
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  int (*line)[3] = &grid[1];
  int (&same)[2][3] = grid;
  const char* const words[] = {"one", "three"};
  char text[] = "text";
  int (*calls[2])(int) = {Twice, function};
  unsigned long long big = 1ULL << 40, *toBig = &big, pair[2]{7, 8};
  struct stat stat{};
  alignas(8) char aligned[3] = {};
  [[maybe_unused]] int spare = 0;
  Point point;
  co_yield call(values[0]) + named(row[1], 1);
  co_yield point.*field + (point.*method)();
  co_yield (*line)[2] + same[0][1] + words[1][1] + text[3] + calls[1](5);
  co_yield static_cast<int>((*toBig >> 38) + pair[1]) + static_cast<int>(stat.st_size);
  co_yield static_cast<int>(reinterpret_cast<std::uintptr_t>(aligned) % 8);
}

static auto Secret(int n) {
  struct Hidden {
    int value;
  };
  return Hidden{n};
}
static auto Adder(int n) {
  return [n](int m) { return n + m; };
}
class Vault {
  struct Key {
    int teeth = 5;
  };

 public:
  static Key Cut() { return {}; }
};
template <auto kValue>
struct Constant {
  int Get() const { return static_cast<int>(kValue) + static_cast<int>(sizeof kValue); }
};
enum class Side : short { Left = -3 };

MN_GENERATOR mn::Enumerator<int> Deduced() {
  int next = 3;
  auto hidden = Secret(next++);
  const auto adder = Adder(4);
  auto key = Vault::Cut();
  const auto& kept = Secret(9);
  auto* toHidden = &hidden;
  auto table = std::map<std::string, std::array<int, 2>>{{"a", {1, 2}}};
  auto position = table.begin();
  auto owner = std::make_unique<int[]>(3);
  std::function wrapped = Twice;
  auto constants = std::tuple(Constant<'a'>(), Constant<Side::Left>(), Constant<true>(), Constant<7ULL>());
  decltype(auto) first = (hidden.value);
  co_yield 0;
  first++;
  co_yield adder(toHidden->value) + key.teeth + kept.value;
  co_yield position->second[1] + owner[2] + wrapped(4);
  co_yield std::apply([](auto... each) { return (each.Get() + ...); }, constants);
}

int main() {
  int values[3] = {1, 2, 3};
  Drain(Shapes(values, Twice, values, {}, nullptr));
  Drain(Deduced());
}
