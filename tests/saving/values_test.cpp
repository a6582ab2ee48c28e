// Each kind of local that can be saved, and each kind of address.
#include <array>
#include <chrono>
#include <cmath>
#include <deque>
#include <forward_list>
#include <limits>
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
#include <unordered_set>
#include <variant>

#include "checks.hpp"

namespace {

/// Has hand-written copying, so it needs a SavedAs.
class Purse {
 public:
  explicit Purse(int coins) : coins_(new int(coins)) {}
  Purse(const Purse& other) : Purse(other.Coins()) {}
  Purse& operator=(const Purse&) = delete;
  ~Purse() { delete coins_; }
  int Coins() const { return *coins_; }

 private:
  int* coins_;
};

}  // namespace

template <>
struct mn::SavedAs<Purse> {
  static int Save(const Purse& purse) { return purse.Coins(); }
  static Purse Load(int coins) { return Purse(coins); }
};

namespace {

enum class Colour : std::int8_t { Red = -3, Green, Blue = 100 };

struct Base {
  int inherited = 4;
};

class Item : public Base {
 public:
  explicit Item(std::string name = "") : name_(std::move(name)) {}
  int Size() const { return static_cast<int>(name_.size()); }
  unsigned small : 3;
  int negative : 5;

 private:
  std::string name_;
};

struct Tree {
  int value = 0;
  std::vector<Tree> children;
  Tree* favourite = nullptr;
};

template <class Container>
int SizeOf(const Container& container) {
  return static_cast<int>(container.size());
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Scalars(bool flag, char letter) {
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  double tenth = 0.1;
  float minusZero = -0.0F;
  double nothing = std::nan("");
  long double third = 1.0L / 3;
  Colour colour = Colour::Red;
  std::chrono::milliseconds pause(250);
  const char* literal = "literal";
  std::string_view view = "a view of one";
  std::string bytes("\xFF\0z", 3);
  co_yield flag ? letter : 0;
  co_yield ++least == -std::numeric_limits<std::int64_t>::max() && ++most == 0 ? 1 : 0;
  co_yield tenth == 0.1 && std::signbit(minusZero) && std::isnan(nothing) && third == 1.0L / 3 ? 1 : 0;
  co_yield static_cast<int>(colour) + static_cast<int>(pause.count());
  co_yield *++literal + view.back() + SizeOf(view) + bytes[0] + bytes[2];
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Wrappers() {
  std::array<std::pair<int, std::string>, 2> pairs{{{1, "one"}, {2, "two"}}};
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  std::tuple<int, std::string, double> tuple{7, "seven", 0.5};
  std::optional<Item> item;
  std::variant<std::monostate, int, std::string> choice;
  std::unique_ptr<Tree> tree;
  const Purse purse(12);
  co_yield pairs[1].first;
  item.emplace("a name that is too long for a short string");
  item->small = 5;
  item->negative = -9;
  choice = "text";
  tree = std::make_unique<Tree>(Tree{1, {{2, {}}, {3, {{4, {}}}}}});
  tree->favourite = tree->children[1].children.data();
  co_yield SizeOf(pairs[0].second);
  tree->children[1].children[0].value = 40;
  co_yield tree->favourite->value + item->Size() + item->small + item->negative + item->inherited;
  const auto [number, word, half] = tuple;
  for (const int cell : grid[1])
    co_yield cell + number + SizeOf(word) + SizeOf(std::get<2>(choice)) + purse.Coins();
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Containers() {
  std::vector<bool> bits{true, false, true};
  std::deque<int> deque{1, 2, 3};
  std::list<int> list{4, 5};
  std::forward_list<int> chain{6, 7};
  std::map<std::string, Numbers> map{{"a", {8}}, {"b", {9, 10}}};
  std::multiset<int> set{11, 11, 12};
  std::unordered_map<int, std::string> hashed{{1, "x"}, {20, "yy"}, {300, "zzz"}};
  std::unordered_set<std::string> words{"p", "q"};
  std::priority_queue<int> heap(deque.begin(), deque.end());
  std::u16string wide = u"wide";
  const std::string* found = &hashed[20];
  for (const int each : deque) co_yield each;
  for (const int each : list) co_yield each;
  for (const int each : chain) co_yield each;
  for (const auto& [key, values] : map) {
    for (const int each : values) co_yield each + key[0];
  }
  for (auto each = set.rbegin(); each != set.rend(); ++each) co_yield *each;
  for (; !heap.empty(); heap.pop()) co_yield heap.top();
  co_yield SizeOf(*found) + SizeOf(words) + (bits[2] ? wide[3] : 0);
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Dice() {
  std::mt19937 large(7);
  std::minstd_rand small(8);
  std::uniform_int_distribution<int> die(1, 1000);
  for (int roll = 0; roll < 3; roll++) co_yield die(large) + static_cast<int>(small() % 1000);
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Addresses() {
  Numbers numbers{1, 2, 3};
  numbers.reserve(10);
  const int* first = numbers.data();
  std::string text = "short";
  const std::string_view tail = std::string_view(text).substr(2);
  int total = 0;
  auto add = [&total, step = 2, text](int amount) mutable { return total += amount + step++ + SizeOf(text); };
  for (auto each = numbers.begin(); each != numbers.end(); ++each) co_yield add(*each);
  numbers.push_back(4);
  numbers[0] = 50;
  text[4] = 'e';
  co_yield *first + tail.back() + total;
}

MN_GENERATOR MN_SAVEABLE mn::Machine<int> Count(int& tally, int limit) {
  for (int each = 0; each < limit; each++) co_yield tally += each;
}

MN_GENERATOR MN_SAVEABLE mn::Enumerable<int> Twice(int value) {
  co_yield value;
  co_yield value;
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Descend(int depth) {
  if (depth > 0) co_yield mn::ElementsOf(Descend(depth - 1));
  co_yield depth;
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Children() {
  int tally = 0;
  for (const int each : Count(tally, 3)) co_yield each + tally;
  const mn::Enumerable<int> twice = Twice(5);
  for (const int each : twice) co_yield each;
  co_yield mn::ElementsOf(twice);
  co_yield mn::ElementsOf(Descend(3));
  const Numbers numbers{6, 7};
  co_yield mn::ElementsOf(numbers);
  std::vector<mn::Enumerator<int>> several;
  several.push_back(Descend(1));
  while (several[0].MoveNext()) co_yield several[0].Current();
}

MN_GENERATOR MN_SAVEABLE mn::Machine<int> Pointing() {
  std::array<int, 3> cells{1, 2, 3};
  for (int& cell : cells) co_yield cell += cells[0];
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Echo(const int& value) {
  co_yield value;
  co_yield value;
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Constants() {
  const int reward = 3;
  co_yield mn::ElementsOf(Echo(reward));
  constexpr std::array<int, 2> kWaves{4, 5};
  for (const int& wave : kWaves) co_yield wave;
  static constexpr int kDelays[] = {6, 7};
  for (const int delay : kDelays) co_yield delay;
  const auto mixed = [&reward, small = 8] { return small + *&reward; };
  co_yield 0;
  co_yield mixed();
}

struct House {
  int door = 1;
};

struct Town {
  MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Visit(const House& given, const int& loose) const {
    for (const House& house : houses) co_yield house.door + given.door + loose;
    const int& door = inns.at("boar").door;
    co_yield 0;
    co_yield door;
  }

  std::vector<House> houses{{10}, {20}};
  std::map<std::string, House> inns{{"boar", {30}}};
};

}  // namespace

TEST_CASE("numbers, enums and text") {
  CheckSavesEverywhere([] { return Scalars(true, '\xE9'); });
}
TEST_CASE("arrays, tuples, choices, classes and a SavedAs") { CheckSavesEverywhere(Wrappers); }
TEST_CASE("containers, and loops over them") { CheckSavesEverywhere(Containers); }
TEST_CASE("random engines") { CheckSavesEverywhere(Dice); }
TEST_CASE("pointers, views and closures that lead into the frame") { CheckSavesEverywhere(Addresses); }
TEST_CASE("child generators of each kind") { CheckSavesEverywhere(Children); }
TEST_CASE("pointers to the function's own constants") { CheckSavesEverywhere(Constants); }
TEST_CASE("a Machine on its own") { CheckSavesEverywhere(Pointing); }

TEST_CASE("what lies in a named object goes by member, element and key") {
  const Town town;
  const Numbers loose{100, 200};
  mn::Names names;
  names.Add("town", town);
  names.AddRange("loose", loose);
  CheckSavesEverywhere([&] { return town.Visit(town.houses[1], loose[1]); }, names);

  mn::Enumerator<int> visit = town.Visit(town.houses[1], loose[1]);
  for (int step = 0; step < 3; step++) visit.MoveNext();
  const Bytes bytes = mn::Save(visit, names);
  Town other;
  other.inns = {{"apple", {1}}, {"boar", {2}}};
  mn::Names others;
  others.Add("town", other);
  others.AddRange("loose", loose);
  mn::Load(visit, bytes, others);
  CHECK((visit.MoveNext() && visit.Current() == 2));

  other.inns.erase("boar");
  CHECK(RefusalOf<mn::LoadError>([&] { mn::Load(visit, bytes, others); }) ==
        doctest::Contains("town.inns[\"boar\"].second.door"));
}
