// Generators that could not be cloned rightly, and so must be refused. That they compile is a test too.
#include <any>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "checks.hpp"

namespace {

using Ints = mn::Enumerator<int>;

struct OpenBag {
  std::vector<std::unique_ptr<int>> items;
};

class ClosedBag {
  std::map<int, OpenBag> pockets_;
};

struct Tree {
  std::vector<Tree> children;
  std::unique_ptr<int> label;
};

template <class T>
class Box {
 public:
  Box() = default;
  Box(const Box& other) : value_(other.value_) {}

 private:
  T value_{};
};

struct Socket {
  int descriptor;
};

struct Texture {
  Texture() = default;
  Texture(const Texture&) = delete;
};

/// Is copyable although its argument is not.
template <class T>
class Id {
 public:
  Id() = default;
  Id(const Id& other) : number_(other.number_) {}

 private:
  int number_ = 0;
};

}  // namespace

template <>
struct mn::IsCopyable<Socket> : std::false_type {};
template <>
struct mn::IsCopyable<Id<Texture>> : std::true_type {};

namespace {

template <class T>
MN_GENERATOR Ints Hold() {
  {
    [[maybe_unused]] T held{};
    co_yield 1;
  }
  co_yield 2;
}

template <class T>
void CheckUncopyable() {
  CheckRefused(Hold<T>, "held");
  CHECK(Stepped(Hold<T>(), 2).CanClone());
}

MN_GENERATOR Ints Call(std::function<int()> next) {
  for (int i = 0; i < 2; i++) co_yield next();
}

MN_GENERATOR Ints InFunction() {
  int count = 0;
  const std::function<int()> next = [&] { return ++count; };
  for (int i = 0; i < 2; i++) co_yield next();
}

MN_GENERATOR Ints InChildsFunction() {
  int count = 0;
  Ints child = Call([&] { return ++count; });
  while (child.MoveNext()) co_yield count;
}

MN_GENERATOR Ints InDelegatesFunction() {
  int count = 0;
  co_yield mn::ElementsOf(Call([&] { return ++count; }));
}

MN_GENERATOR Ints Erase(int& count) {
  std::function<int()> next;
  next = [&] { return ++count; };
  for (int i = 0; i < 2; i++) co_yield next();
}

MN_GENERATOR Ints LentAndErased() {
  int count = 0;
  co_yield mn::ElementsOf(Erase(count));
}

class Watchers {
 public:
  void Add(int& watched) { watched_.push_back(&watched); }
  int Bump() { return ++*watched_[0]; }

 private:
  std::vector<int*> watched_;
};

MN_GENERATOR Ints InPrivateMember() {
  int count = 0;
  Watchers watchers;
  watchers.Add(count);
  while (watchers.Bump() < 3) co_yield count;
}

struct CountedWatchers : Watchers {
  CountedWatchers() = default;
  CountedWatchers(const CountedWatchers& other) : Watchers(other), copies(other.copies + 1) {}
  CountedWatchers& operator=(const CountedWatchers&) = delete;
  int copies = 0;
};

MN_GENERATOR Ints InClosedClass() {
  int count = 0;
  CountedWatchers watchers;
  watchers.Add(count);
  while (watchers.Bump() < 3) co_yield count;
}

struct Link {
  int* target;
};

MN_GENERATOR Ints BehindSharedPointer() {
  int count = 0;
  const auto link = std::make_shared<Link>();
  link->target = &count;
  while (++*link->target < 3) co_yield count;
}

MN_GENERATOR Ints InAny() {
  int count = 0;
  const std::any place = &count;
  while (++*std::any_cast<int*>(place) < 3) co_yield count;
}

MN_GENERATOR Ints InInteger() {
  int count = 0;
  const auto place = reinterpret_cast<std::uintptr_t>(&count);
  // NOLINTNEXTLINE(performance-no-int-to-ptr,bugprone-infinite-loop)
  while (++*reinterpret_cast<int*>(place) < 3) co_yield count;
}

MN_GENERATOR Ints AsKey() {
  int count = 0;
  const std::set<int*> places{&count};
  while (++**places.begin() < 3) co_yield count;
}

template <class Owner>
MN_GENERATOR Ints Into() {
  Owner inventory({1, 2});
  int& first = inventory.At(0);
  while (++first < 4) co_yield inventory.At(0);
}

MN_GENERATOR Ints Items(Inventory& inventory) {
  for (int& item : inventory) {
    co_yield item;
    ++item;
  }
}

template <class Owner>
MN_GENERATOR Ints ChildInto() {
  Owner inventory({1, 2});
  co_yield mn::ElementsOf(Items(inventory));
}

MN_GENERATOR Ints ChildIntoVault() {
  Vault vault({1, 2});
  co_yield mn::ElementsOf(Items(vault));
}

MN_GENERATOR Ints LendsSealedElement() {
  Vault vault({1, 2});
  co_yield mn::ElementsOf(Erase(vault.At(0)));
}

struct Context {
  Inventory* inventory;
};

MN_GENERATOR Ints ItemsThrough(Context& context) {
  int& first = context.inventory->At(0);
  while (++first < 4) co_yield first;
}

template <class Owner>
MN_GENERATOR Ints ChildTwoStepsAway() {
  Owner inventory({1, 2});
  Context context{&inventory};
  co_yield mn::ElementsOf(ItemsThrough(context));
}

MN_GENERATOR Ints VaultTwoStepsAway() {
  Vault vault({1, 2});
  Context context{&vault};
  co_yield mn::ElementsOf(ItemsThrough(context));
}

class Buffer {
 public:
  Buffer() : cells_(new int[1]{}) {}
  Buffer(const Buffer& other) : cells_(new int[1]{other.cells_[0]}) {}
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { delete[] cells_; }
  int* Data() const { return cells_; }

 private:
  int* cells_;
};

MN_GENERATOR Ints IntoHandWrittenOwner() {
  const Buffer buffer;
  int* const cell = buffer.Data();
  while (++*cell < 3) co_yield *buffer.Data();
}

MN_GENERATOR Ints IntoDeque() {
  std::deque<int> items{1, 2};
  for (auto item = items.begin(); item != items.end(); ++item) co_yield *item;
}

MN_GENERATOR Ints IntoHashTable() {
  std::unordered_map<int, int> table{{1, 0}};
  int& value = table[1];
  while (++value < 3) co_yield table[1];
}

// The implicit copy of each of these would point into its original, unless it is repointed.

struct Hooked {
  int count = 0;
  std::function<int()> next = [this] { return ++count; };
  int Next() const { return next(); }
};

struct HookedLater {
  int Next() {
    if (!next) next = [this] { return ++count; };
    return next();
  }
  int count = 0;
  std::function<int()> next;
};

class Deck {
 public:
  Deck() : cards_{1, 2, 3}, top_(cards_.begin()) {}
  int Next() { return *top_++; }

 private:
  Numbers cards_;
  Numbers::iterator top_;
};

MN_GENERATOR Ints FunctionIntoVault() {
  Vault vault({1, 2});
  const std::function<int()> next = [first = &vault.At(0)] { return ++*first; };
  for (int i = 0; i < 2; i++) co_yield next();
}

MN_GENERATOR Ints EraseFirst(Vault& vault) {
  const std::function<int()> next = [first = &vault.At(0)] { return ++*first; };
  for (int i = 0; i < 2; i++) co_yield next();
}

MN_GENERATOR Ints ChildsFunctionIntoVault() {
  Vault vault({1, 2});
  co_yield mn::ElementsOf(EraseFirst(vault));
}

/// Its copy constructor copies its part as the compiler would, which leaves that pointing into the original.
class WrappedDeck {
 public:
  WrappedDeck() = default;
  WrappedDeck(const WrappedDeck& other) : deck_(other.deck_) {}
  int Next() { return deck_.Next(); }

 private:
  Deck deck_;
};

template <class T>
MN_GENERATOR Ints Draw() {
  T source{};
  for (int i = 0; i < 2; i++) co_yield source.Next();
}

MN_GENERATOR Ints ClonesItself(Ints* self) {
  co_yield self->CanClone();
  (void)self->Clone();
}

}  // namespace

TEST_CASE("a live local that cannot be copied is refused, whatever its copy constructor claims") {
  CheckUncopyable<std::unique_ptr<int>>();
  CheckUncopyable<std::vector<std::unique_ptr<int>>>();
  CheckUncopyable<OpenBag>();
  CheckUncopyable<ClosedBag>();
  CheckUncopyable<Tree>();
  CheckUncopyable<Box<OpenBag>>();
  CheckUncopyable<std::pair<int, ClosedBag>>();
  CheckClonesEverywhere(Hold<Box<std::string>>);
  CheckClonesEverywhere(Hold<Inventory>);
}

TEST_CASE("IsCopyable overrules the tool") {
  CheckUncopyable<Socket>();
  CheckUncopyable<std::vector<Socket>>();
  CheckClonesEverywhere(Hold<Id<Texture>>);
}

TEST_CASE("the address of a local is refused where it cannot be changed") {
  CheckRefused(InChildsFunction, "child");
  CheckRefused(InDelegatesFunction, "(temporary)");
  CheckRefused(InClosedClass, "watchers");
  CheckRefused(BehindSharedPointer, "link");
  CheckRefused(InAny, "place");
  CheckRefused(InInteger, "place");
  CheckRefused(AsKey, "places");
}

TEST_CASE("an address in memory that a local owns is refused where the copy's cannot be found") {
  CheckRefused(Into<Vault>, "first");
  CheckRefused(ChildIntoVault, "item");
  CheckRefused(VaultTwoStepsAway, "first");
  CheckRefused(ChildInto<Vault>, "(temporary)");
  CheckRefused(ChildTwoStepsAway<Vault>, "(temporary)");
  CheckRefused(LendsSealedElement, "(temporary)");
  CheckRefused(IntoHandWrittenOwner, "cell");
  CheckRefused(IntoDeque, "item");
  CheckRefused(FunctionIntoVault, "next");
  CheckRefused(ChildsFunctionIntoVault, "next");
  CheckRefused(Draw<WrappedDeck>, "source");
}

TEST_CASE("the same addresses are repointed where all the code that copies them is known") {
  CheckClonesEverywhere(InFunction);
  CheckClonesEverywhere(LentAndErased);
  CheckClonesEverywhere(InPrivateMember);
  CheckClonesEverywhere(Into<Inventory>);
  CheckClonesEverywhere(ChildInto<Inventory>);
  CheckClonesEverywhere(ChildTwoStepsAway<Inventory>);
  CheckClonesEverywhere(IntoHashTable);
  CheckClonesEverywhere(Draw<Deck>);
}

TEST_CASE("an object that has stored its own address is refused") {
  CheckRefused(Draw<Hooked>, "source");
  CheckRefused(Draw<HookedLater>, "source");
}

TEST_CASE("the same children clone when what they were lent is outside") {
  int count = 0;
  Inventory inventory({1, 2});
  CHECK(Rest(Stepped(Erase(count), 1).Clone()) == Numbers{2});
  CHECK(Rest(Stepped(Items(inventory), 1).Clone()) == Numbers{2});
}

TEST_CASE("a refusal names the function") {
  CHECK(RefusalOf([] { (void)Stepped(Hold<OpenBag>(), 1).Clone(); }) ==
        "cannot clone Hold: 'held' has a type that cannot be copied");
}

TEST_CASE("a running generator cannot be cloned") {
  Ints generator;
  generator = ClonesItself(&generator);
  REQUIRE(generator.MoveNext());
  CHECK(generator.Current() == 0);
  CHECK_THROWS_AS(generator.MoveNext(), mn::InvalidOperation);
}
