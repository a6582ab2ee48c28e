// Copying and moving a Machine by value.
#include <any>
#include <deque>
#include <functional>
#include <memory>
#include <type_traits>

#include "checks.hpp"

namespace {

MN_GENERATOR mn::Machine<int> Plain(int limit) {
  for (int i = 0; i < limit; i++) co_yield i;
}

MN_GENERATOR mn::Machine<int> Outward(const Numbers& items, const char* const text) {
  for (const int item : items) co_yield item + text[0];
}

MN_GENERATOR mn::Machine<int> Nested() {
  for (auto inner = Plain(3); inner.MoveNext();) co_yield inner.Current();
}

MN_GENERATOR mn::Machine<int> Inward() {
  int cells[2] = {1, 2};
  for (int *cell = cells, *end = cells + 2; cell != end; cell++) co_yield * cell += cells[0];
}

MN_GENERATOR mn::Machine<int> Owning(std::string text) {
  const Numbers items{1, 2};
  for (const int item : items) {
    for (char& letter : text) co_yield item + letter++;
  }
}

MN_GENERATOR mn::Enumerator<int> Bump(int& counter) {
  for (int i = 0; i < 3; i++) co_yield ++counter;
}

MN_GENERATOR mn::Machine<int> Lending() {
  int counter = 0;
  for (const int n : Bump(counter)) co_yield n + counter;
}

/// Has no move constructor, so a move puts its elements elsewhere.
struct OldStyle {
  ~OldStyle() { items.clear(); }
  OldStyle(const OldStyle&) = default;
  OldStyle() = default;
  Numbers items{1, 2, 3};
};

MN_GENERATOR mn::Machine<int> MovedByCopy() {
  OldStyle old;
  for (int& item : old.items) co_yield item += old.items[0];
}

MN_GENERATOR mn::Machine<int> Unique() {
  const auto owned = std::make_unique<int>(0);
  int& count = *owned;
  while (++count < 4) co_yield *owned;
}

MN_GENERATOR mn::Machine<int> Guarded(int& fired) {
  int times = 1;
  mn::Finally guard{[&] { fired += times; }};
  co_yield 0;
  times = 10;
}

MN_GENERATOR mn::Machine<int> InFunction() {
  int count = 0;
  const std::function<int()> next = [&] { return ++count; };
  while (count < 3) co_yield next();
}

MN_GENERATOR mn::Machine<int> Erased() {
  int count = 0;
  const std::any next = &count;
  while (count < 3) co_yield ++*std::any_cast<int*>(next);
}

struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  int value = 0;
};

MN_GENERATOR mn::Machine<int> Immovable() {
  Pinned pinned;
  while (++pinned.value < 3) co_yield pinned.value;
}

MN_GENERATOR mn::Machine<int> Throwing() {
  Counted first;
  Counted second;
  co_yield 1;
}

/// At each yield the machine goes to new memory, and the old is freed.
template <bool kCopies, class Make>
void CheckRelocates(Make make) {
  using Machine = decltype(make());
  Numbers numbers;
  for (auto machine = std::make_unique<Machine>(make()); machine->MoveNext();) {
    if constexpr (kCopies) {
      REQUIRE(machine->CanClone());
      auto copy = std::make_unique<Machine>(*machine);
      Rest(*machine);
      *machine = *copy;
      machine = std::make_unique<Machine>(machine->Clone());
    } else {
      auto moved = std::make_unique<Machine>(std::move(*machine));
      *machine = std::move(*moved);
      machine = std::make_unique<Machine>(std::move(*machine));
    }
    numbers.push_back(machine->Current());
  }
  CHECK(numbers.size() > 1);
  CHECK(numbers == Rest(make()));
}

template <class Make>
void CheckCopiesAndMoves(Make make) {
  CheckRelocates<true>(make);
  CheckRelocates<false>(make);
}

}  // namespace

TEST_CASE("a plain machine is no more than its fields, and a move is noexcept wherever it cannot fail") {
  CHECK(sizeof(Plain(0)) == 4 * sizeof(int));
  CHECK(std::is_trivially_copyable_v<decltype(Plain(0))>);
  CHECK(std::is_trivially_copyable_v<decltype(Outward({}, ""))>);
  CHECK(std::is_trivially_copyable_v<decltype(Nested())>);
  CHECK(std::is_nothrow_move_constructible_v<decltype(Inward())>);
  CHECK(std::is_nothrow_move_constructible_v<decltype(Owning(""))>);
  CHECK(std::is_nothrow_move_constructible_v<decltype(Unique())>);
  CHECK_FALSE(std::is_nothrow_move_constructible_v<decltype(Erased())>);
}

TEST_CASE("a machine can be copied, moved and assigned at every yield") {
  const Numbers outside{1, 2};
  CheckCopiesAndMoves([] { return Plain(3); });
  CheckCopiesAndMoves([&] { return Outward(outside, "a"); });
  CheckCopiesAndMoves([] { return Nested(); });
  CheckCopiesAndMoves([] { return Inward(); });
  CheckCopiesAndMoves([] { return Owning("ab"); });
  CheckCopiesAndMoves([] { return Lending(); });
  CheckCopiesAndMoves([] { return MovedByCopy(); });
  CheckCopiesAndMoves([] { return InFunction(); });
}

TEST_CASE("what only moves is moved") {
  CheckRelocates<false>([] { return Unique(); });
  auto machine = Stepped(Unique(), 1);
  CHECK_FALSE(machine.CanClone());
  CHECK(RefusalOf([&] { (void)machine.Clone(); }) == doctest::Contains("'owned'"));
}

// NOLINTBEGIN(performance-move-const-arg): only before lowering is a Machine trivially copyable.
TEST_CASE("a move fires no Finally, and the one that has moved fires once") {
  int fired = 0;
  {
    auto first = Guarded(fired);
    first.MoveNext();
    auto second = std::move(first);
    CHECK(fired == 0);
    Rest(second);
  }
  CHECK(fired == 10);
}

TEST_CASE("a move that cannot be made changes neither side") {
  auto erased = Erased();
  auto other = Erased();
  erased.MoveNext();
  CHECK(RefusalOf([&] { other = std::move(erased); }) == doctest::Contains("cannot move Erased: 'next'"));
  CHECK(Rest(erased) == Numbers{2, 3});
  CHECK(Rest(other) == Numbers{1, 2, 3});

  auto unstarted = Immovable();
  auto pinned = std::move(unstarted);
  pinned.MoveNext();
  CHECK(RefusalOf([&] { auto moved = std::move(pinned); }) == doctest::Contains("'pinned'"));
  CHECK(Rest(pinned) == Numbers{2});
}

TEST_CASE("a move that throws half way destroys each local once") {
  const int alive = Counted::alive;
  {
    auto machine = Throwing();
    machine.MoveNext();
    Counted::copiesLeft = 1;
    const auto move = [&] { auto moved = std::move(machine); };
    CHECK_THROWS_AS(move(), std::runtime_error);
  }
  CHECK(Counted::alive == alive);
}
// NOLINTEND(performance-move-const-arg)
