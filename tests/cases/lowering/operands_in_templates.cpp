// Operands of unresolved calls and operators are evaluated where C++20 has them, and ordinary ones are not refused.
#include <algorithm>
#include <map>
#include <memory>
#include <vector>
#include "routines.hpp"
#include "trace.hpp"

struct Unit {
  int id;
  void Set(int value) const { std::printf("%d gets %d\n", id, value); }
  int Speed() const { return 2; }
  MN_GENERATOR mn::Routine<> Go(int who, int speed) const { Say(who + co_await After(speed)); }
};

template <class Change>
MN_GENERATOR mn::Routine<int> Meanwhile(Change change) {
  co_yield nullptr;
  change();
  co_return 0;
}

template <class Values>
MN_GENERATOR mn::Routine<> Reads(Values values) {
  Say(values[0] + co_await Meanwhile([&] { values.assign(100, 50); }));
  int cells[1] = {};
  cells[co_await Meanwhile([&] { values.assign(200, 60); })] = *values.data();
  Say(cells[0]);
}

template <class Units>
MN_GENERATOR mn::Routine<> Arrows(Units units) {
  auto position = units.begin();
  position->Set(co_await Meanwhile([&] { ++position; }));
  auto owner = std::make_shared<typename Units::value_type>(units.back());
  const auto other = owner;
  owner->Set(co_await Meanwhile([&] { owner.reset(); }));
  auto& unit = units.front();
  co_await unit.Go(unit.id, unit.Speed());
}

template <class T>
struct Fixed {
  const Unit* target;
  std::unique_ptr<Unit> owned;
  int (*report)(int);

  MN_GENERATOR mn::Routine<> Calls(T value) {
    target->Set(co_await Meanwhile([&] { target = owned.get(); }));
    owned->Set(co_await After(value));
    report(co_await Meanwhile([&] { report = nullptr; }));
  }
};

template <template <class> class Result>
MN_GENERATOR Result<int> Wrapped() {
  co_yield 4;
}

template <class Result>
MN_GENERATOR Result NeverInstantiated() {
  co_yield {1, 2};
}

int Add(int first, int second) { return first + second; }

template <class... Values>
MN_GENERATOR mn::Routine<> Folds(Values&... values) {
  Say(Add((Say(values) + ...), co_await Meanwhile([&] { (++values, ...); })));
  Say((values + ...) > 9 ? (values + ...) : co_await After(0));
}

template <class Table>
MN_GENERATOR mn::Enumerator<int> Finds(Table table, std::vector<typename Table::key_type> keys) {
  co_yield table.find(1) != table.end();
  for (auto key = keys.begin(); key != keys.end(); ++key) co_yield static_cast<int>(key - keys.begin());
}

template <class T>
MN_GENERATOR mn::Enumerator<std::vector<T>> Chunks(const std::vector<T>& all, std::ptrdiff_t size) {
  for (auto first = all.begin(); first != all.end(); first += size)
    co_yield std::vector<T>(first, first + std::min(size, all.end() - first));
}

template <class Function, class... Arguments>
MN_GENERATOR auto Twice(Function function, Arguments... arguments) -> decltype(function(arguments...)) {
  co_await function(arguments...);
  co_return co_await function(arguments...);
}

MN_GENERATOR mn::Routine<> Repeats() { Say(co_await Twice(After<int>, 4)); }

int main() {
  Run(Reads(std::vector<int>{1}));
  Run(Arrows(std::vector<Unit>{{1}, {2}}));
  const Unit unit{3};
  Fixed<int> fixed{&unit, std::make_unique<Unit>(Unit{4}), Say};
  Run(fixed.Calls(5));
  Drain(Wrapped<mn::Enumerator>());
  int one = 1;
  int two = 2;
  Run(Folds(one));
  Run(Folds(one, two));
  Drain(Finds(std::map<int, int>{{1, 2}}, {3, 4}));
  const std::vector<int> all{1, 2, 3, 4};
  for (const auto& chunk : Chunks(all, 2)) Say(chunk.back());
  Run(Repeats());
}
