// Generators that must clone at every yield, with all that points at their locals repointed.
#include <array>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <variant>

#include "checks.hpp"

namespace {

using Ints = mn::Enumerator<int>;

MN_GENERATOR Ints Bump(int& counter) {
  for (int i = 0; i < 2; i++) co_yield ++counter;
}

MN_GENERATOR mn::Enumerable<int> BumpAgain(int& counter) {
  for (int i = 0; i < 2; i++) co_yield ++counter;
}

MN_GENERATOR mn::Machine<int> BumpInline(int& counter) {
  for (int i = 0; i < 2; i++) co_yield ++counter;
}

MN_GENERATOR Ints Pointers() {
  int cells[3] = {1, 2, 3};
  int* const end = cells + 3;
  for (int* cell = cells; cell != end; cell++) co_yield * cell += cells[0];
  Numbers items{4, 5, 6};
  for (auto item = items.begin(), last = items.end(); item != last; ++item) co_yield * item += items[0];
  for (auto item = items.rbegin(); item != items.rend(); ++item) co_yield * item += items[2];
  std::vector<int*> places{&cells[1], &items[1]};
  for (int* place : places) co_yield (*place += 1) + cells[1] + items[1];
}

MN_GENERATOR Ints Texts() {
  std::string brief = "abc";
  std::string shrunk(100, 'x');
  shrunk.resize(2);
  const std::string_view view = brief;
  const char* const letters = shrunk.c_str();
  for (char& letter : brief) {
    letter++;
    shrunk[0]++;
    co_yield view[0] + view[2] + letters[0];
  }
}

MN_GENERATOR Ints SpareRoom() {
  Numbers items{1};
  items.reserve(8);
  int& first = items[0];
  for (int i = 0; i < 3; i++) {
    items.push_back(i);
    co_yield ++first + items[0];
  }
}

MN_GENERATOR Ints Containers() {
  std::map<int, std::string> names{{1, "one"}, {2, "two"}};
  for (auto& [number, name] : names) {
    co_yield number;
    name += "!";
    co_yield static_cast<int>(names[number].size());
  }
  std::list<int> chain{1, 2};
  for (int& link : chain) co_yield link += chain.front();
  for (const int member : std::set<int>{7, 8}) co_yield member;
  std::vector<bool> flags(65, true);
  flags[1] = false;
  for (const bool flag : flags) co_yield flag;
  std::vector<Numbers> rows{{1, 2}, {3}};
  for (Numbers& row : rows) {
    for (int& cell : row) co_yield cell += rows[0][0];
  }
  for (const int listed : {5, 6}) co_yield listed;
  std::queue<int> waiting({1, 2});
  std::unordered_map<int, int> table{{1, 2}};
  for (std::mt19937 random(1); !waiting.empty(); waiting.pop())
    co_yield table[1] += static_cast<int>(random() % 9);
}

MN_GENERATOR Ints Wrappers() {
  int count = 0;
  std::optional<int*> maybe = &count;
  std::variant<long, int*> either = &count;
  std::pair<int&, std::string> named{count, "count"};
  std::tuple<int&, int&, int*> tied{count, count, &count};
  std::array<std::reference_wrapper<int>, 1> wrapped{count};
  for (int i = 0; i < 3; i++) {
    ++**maybe, ++*std::get<1>(either), ++named.first, ++wrapped[0].get();
    ++std::get<0>(tied), ++std::get<1>(tied), ++*std::get<2>(tied);
    co_yield count;
  }
}

struct Enemy {
  std::string name;
  Numbers path;
  Enemy* target;
};

struct Wave {
  std::vector<Enemy> enemies;
  Inventory loot{{1}};
};

class Tally {
 public:
  Tally(int& total, int step) : step_(step), total_(total) {}
  void Add() { total_ += step_; }

 private:
  int step_;
  std::string note_ = "short";
  int& total_;
};

MN_GENERATOR Ints Classes() {
  Wave wave{{{"bat", {1, 2}, nullptr}, {"rat", {3}, nullptr}}};
  wave.enemies[0].target = wave.enemies[1].target = &wave.enemies[1];
  for (Enemy& enemy : wave.enemies) {
    for (int& step : enemy.path) co_yield step + ++enemy.target->path[0] + wave.enemies[1].path[0];
  }
  int total = 0;
  Tally tally(total, 5);
  Inventory inventory({1, 2});
  Inventory& same = inventory;
  for (int i = 0; i < same.Size(); i++) {
    tally.Add();
    same.At(0)++;
    co_yield total + inventory.At(0);
  }
}

MN_GENERATOR Ints Closures() {
  int total = 0;
  std::string label = "label";
  Numbers items{1, 2};
  auto add = [&] { total += items[0]; };
  auto scale = [&total, label, factor = 2] { total = total * factor + static_cast<int>(label.size()); };
  const std::function<int(int)> twice = [](int n) { return 2 * n; };
  const auto shared = std::make_shared<int>(total);
  for (int& item : items) {
    add();
    scale();
    co_yield twice(total) + item + *shared;
  }
}

MN_GENERATOR Ints Lend(int& counter) {
  Numbers items{10};
  co_yield mn::ElementsOf(Bump(counter));
  co_yield mn::ElementsOf(Bump(items[0]));
  co_yield counter + items[0];
}

MN_GENERATOR Ints Children() {
  int counter = 0;
  co_yield mn::ElementsOf(Lend(counter));
  for (const int n : Bump(counter)) co_yield n + counter;
  for (const int n : BumpAgain(counter)) co_yield n + counter;
  for (const int n : BumpInline(counter)) co_yield n + counter;
  std::vector<Ints> crowd;
  crowd.push_back(Bump(counter));
  crowd.push_back(BumpInline(counter));
  for (Ints& member : crowd) co_yield mn::ElementsOf(member);
  const Numbers rest{counter, 0};
  co_yield mn::ElementsOf(rest);
}

template <class Range, class... Extras>
MN_GENERATOR Ints Each(Range range, Extras... extras) {
  for (auto& item : range) co_yield ++item + (0 + ... + static_cast<int>(extras.name.size()));
}

MN_GENERATOR mn::Enumerator<const std::string&> Words() {
  std::vector<std::string> words{"first", "second"};
  for (const std::string& word : words) co_yield word;
}

MN_GENERATOR Ints Deep(int depth, int& bottom) {
  int mine = depth;
  if (depth > 0) co_yield mn::ElementsOf(Deep(depth - 1, mine));
  co_yield bottom += mine % 2;
}

MN_GENERATOR Ints Guarded(int& fired) {
  Counted first;
  int times = 1;
  mn::Finally guard{[&] { fired += times; }};
  std::vector<Counted> more(2);
  co_yield 0;
  times = 10;
  co_yield 1;
}

MN_GENERATOR Ints AroundGuarded(int& fired, Counted /*parameter*/) {
  co_yield mn::ElementsOf(Guarded(fired));
}

struct Countdown {
  int left;
  bool MoveNext() { return left-- > 0; }
  int Current() const { return left; }
};

}  // namespace

TEST_CASE("pointers and iterators follow arrays and vectors") { CheckClonesEverywhere(Pointers); }
TEST_CASE("views follow strings, long or short") { CheckClonesEverywhere(Texts); }
TEST_CASE("a vector keeps the spare room that a reference counts on") { CheckClonesEverywhere(SpareRoom); }
TEST_CASE("a range-for follows its container") { CheckClonesEverywhere(Containers); }
TEST_CASE("addresses are found in the standard wrappers") { CheckClonesEverywhere(Wrappers); }
TEST_CASE("addresses are found in the user's classes") { CheckClonesEverywhere(Classes); }
TEST_CASE("captures follow their locals") { CheckClonesEverywhere(Closures); }
TEST_CASE("children are cloned, and follow what they were lent") { CheckClonesEverywhere(Children); }

TEST_CASE("a template clones for each of its arguments") {
  CheckClonesEverywhere([] { return Each(Numbers{1, 2}, Enemy{"bat", {}, nullptr}); });
  CheckClonesEverywhere([] { return Each(std::array<int, 2>{3, 4}); });
  CHECK(Rest(Stepped(Each(Inventory({1, 2})), 1).Clone()) == Numbers{3});
  CHECK_FALSE(Stepped(Each(Vault({1, 2})), 1).CanClone());
}

TEST_CASE("a yielded reference leads into the clone") {
  auto words = Stepped(Words(), 1);
  auto clone = words.Clone();
  CHECK(&clone.Current() != &words.Current());
  words.Dispose();
  CHECK(clone.Current() == "first");
}

TEST_CASE("a reference to the outside stays") {
  int counter = 0;
  Ints original = Stepped(Bump(counter), 1);
  CHECK(Rest(original.Clone()) == Numbers{2});
  CHECK(Rest(original) == Numbers{3});
}

TEST_CASE("depth uses no native stack") {
  int bottom = 0;
  Ints original = Stepped(Deep(30000, bottom), 1);
  Ints clone = original.Clone();
  original.Dispose();
  CHECK(Rest(clone).size() == 30000);
}

TEST_CASE("a clone has a Finally of its own") {
  int fired = 0;
  Ints original = Stepped(Guarded(fired), 1);
  Ints clone = original.Clone();
  CHECK(fired == 0);
  Rest(clone);
  CHECK(fired == 10);
  original.Dispose();
  CHECK(fired == 11);
}

TEST_CASE("a copy that throws leaves nothing behind and fires nothing") {
  int fired = 0;
  Ints original = Stepped(AroundGuarded(fired, Counted()), 1);
  const int alive = Counted::alive;
  int failures = 0;
  for (bool failed = true; failed; failures += failed ? 1 : 0) {
    Counted::copiesLeft = failures;
    CHECK(original.CanClone());
    try {
      (void)original.Clone();
      failed = false;
    } catch (const std::runtime_error&) {
      CHECK(fired == 0);
    }
    CHECK(Counted::alive == alive);
  }
  Counted::copiesLeft = -1;
  CHECK(failures >= 4);
  CHECK(Rest(original) == Numbers{1});
}

TEST_CASE("a plain hand-written enumerator clones") {
  CheckClonesEverywhere([] { return Ints(Countdown{3}); });
}
