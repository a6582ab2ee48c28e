// A template is planned from its text, so what only an instantiation shows is refused.
#include <movenext/movenext.hpp>
#include <array>
#include <string>
#include <string_view>

template <class T>
MN_GENERATOR mn::Enumerator<int> Aggregates() {
  T holder{std::string("extended")};  // error: is kept alive here
  co_yield 0;
}

template <class Function>
MN_GENERATOR mn::Enumerator<int> Parts(Function make) {
  const auto& text = make().text;  // error: ends with the declaration
  co_yield 0;
  co_yield text[0];
}

template <class Function>
MN_GENERATOR mn::Enumerator<int> Rows(Function make) {
  for (char each : make().rows[0]) co_yield each;  // error: is kept alive here
}

template <class Function>
MN_GENERATOR mn::Enumerator<std::string_view> Views(Function view) {
  co_yield view("becomes a string");  // error: outlives a suspension
}

template <class Elements>
MN_GENERATOR mn::Enumerator<int> Passes(Elements elements) {
  co_yield elements;  // error: ElementsOf
}

int shared = 0;
mn::Routine<int> Ask();
template <class T>
mn::Routine<T> Fetch();

template <class Function>
MN_GENERATOR mn::Routine<> Calls(Function function) {
  function(shared, co_await Ask());  // error: is read before
}

template <class T>
MN_GENERATOR mn::Routine<> Shifts() {
  shared << co_await Fetch<T>();  // error: passed by reference
}

template <class T>
MN_GENERATOR mn::Routine<> Combines(T known) {
  known && co_await Fetch<T>();  // error: overloaded
}

template <class T>
MN_GENERATOR mn::Routine<> Converts(T object) {
  object.Take(1, co_await Ask());  // error: conversion or operator
}

template <class T>
MN_GENERATOR mn::Routine<int> Promotes(T object) {
  co_return object.bits - co_await Ask();  // error: bit-field
}

template <class T>
MN_GENERATOR mn::Routine<int> Points(T object) {
  co_return std::max(object.Larger(shared + 1L), co_await Ask());  // error: outlives a suspension
}

template <class... Values>
MN_GENERATOR mn::Routine<> Sums(Values... /*values*/) {
  int sums[] = {(shared += co_await Fetch<Values>())...};  // error: is read before
}

template <class... Values>
MN_GENERATOR mn::Routine<> Assigns(Values&... values) {
  ((co_await Ask(), values) = ... = 0);  // error: right to left
}

template <class T>
MN_GENERATOR mn::Routine<> CallsMember(T& object) {
  object.callback(co_await Ask());  // error: is read before
}

template <class T>
MN_GENERATOR mn::Routine<> BuildsInPlace() {
  std::array<T, 2> both{T(1), co_await Fetch<T>()};  // error: built in place
}

template <class T>
MN_GENERATOR mn::Enumerator<std::size_t> Increments(T& object) {
  co_yield std::to_string(++object.bits).size();  // error: bit-field
}

template <class T>
MN_GENERATOR mn::Enumerator<int> Copies(T& object) {
  auto copy = object;  // error: explicit constructor
  co_yield 0;
}

template <class Base, class T>
MN_GENERATOR mn::Enumerator<int> Slices(T object) {
  const Base& base = object;  // error: what a conversion returns
  co_yield 0;
}

template <class... Flags>
MN_GENERATOR mn::Routine<> Closures(Flags... flags) {
  (co_await mn::WaitUntil([&] { return flags; }), ...);  // error: pack expansion
}

template <class T>
void Inner() {
  auto generator = [](auto... values) MN_GENERATOR -> mn::Enumerator<int> {
    auto total = [&] { return (values + ...); };  // error: generic lambda's pack
    co_yield 0;
    co_yield total();
  };
}

template <class T>
MN_GENERATOR mn::Machine<T> Inlined() {
  co_yield T();
}
template mn::Machine<int> Inlined<int>();  // error: explicit instantiation

struct Borrower {
  const std::string& text;
};
struct Observed {
  ~Observed();
  const std::string& text;
  std::string rows[2];
};
struct Logged {
  Logged(int);
  ~Logged();
};
struct Longer : Logged {};
struct Greedy {
  Greedy(const Greedy&);
  template <class T>
  explicit Greedy(T&&);
};
struct Object {
  explicit operator bool() const;
  void Take(Logged, int);
  const int& Larger(const int& value) const { return std::max(value, shared); }
  operator Longer() const;
  void (*callback)(int);
  unsigned bits : 3;
};
Observed Observe();
void operator<<(int&, Object);
Object operator&&(Object, Object);

void Instantiate(Object& object, Greedy& greedy) {
  int cells[2] = {};
  auto a = Aggregates<Borrower>();
  auto b = Parts(Observe);
  auto c = Rows(Observe);
  auto d = Views([](const std::string& text) { return std::string_view(text); });
  auto e = Passes(mn::ElementsOf(cells));
  auto f = Calls([](int, int) {});
  auto g = Shifts<Object>();
  auto h = Combines(Object());
  auto i = Converts(Object());
  auto j = Promotes(Object());
  auto k = Points(Object());
  auto m = Sums(1, 2);
  auto n = CallsMember(object);
  auto o = BuildsInPlace<Logged>();
  auto p = Increments(object);
  auto q = Copies(greedy);
  auto r = Slices<Logged>(object);
}

// The text shows one function, and an instantiation finds a better one by its argument.
int Label(int, const std::string&);
namespace other {
struct Tag {
  operator int() const;
};
int Label(Tag, const char*);
int Total(Tag, std::initializer_list<short>);
struct Verdict {};
}  // namespace other
int Total(int, std::initializer_list<int>);

template <class T>
MN_GENERATOR mn::Routine<> FoundByArgument(T tag) {
  co_yield mn::WaitForFrames(Label(tag, "text"));  // error: does not initialise
  co_yield mn::WaitForFrames(Total(tag, {short(1)}));  // error: does not initialise
  other::Verdict() && tag && co_await Ask();       // error: the built-in one
}
namespace other {
bool operator&&(Verdict, int);
}
auto foundByArgument = FoundByArgument(other::Tag());

struct Noisy {
  ~Noisy();
};
struct Defaulted {
  int Get(int, const Noisy& = Noisy());
};
int Three(int, int, int);

template <class T>
MN_GENERATOR mn::Routine<> EndsEarly(T object) {
  Three(co_await Ask(), object.Get(1), Three(1, 2, 3));  // error: outlives the operand that makes it
  Three(object.Get(co_await Ask()), 1, Three(1, 2, 3));  // error: outlives the operand that makes it
}
auto endsEarly = EndsEarly(Defaulted());

struct Tally {
  ~Tally();
  int Get() const;
  Tally& operator<<(const Logged&);
};
Tally operator+(int, const Tally&);
Tally operator+(const Tally&, int);

template <class T, class... Values>
MN_GENERATOR mn::Enumerator<int> Folds(const T& start, Values... values) {
  co_yield (values + ... + start).Get();  // error: outlives a suspension
  co_yield (start + ... + values).Get();  // error: outlives a suspension
}
auto folds = Folds(Tally(), 1, 2);

template <class T, class... Values>
MN_GENERATOR mn::Routine<> FoldsConverting(T& out, Values... /*values*/) {
  (out << ... << co_await Fetch<Values>());  // error: outlives the operand that makes it
}
Tally tally;
auto foldsConverting = FoldsConverting(tally, 1);

int Watched(int, const Noisy& = Noisy());
namespace other {
int Watched(Tag);
}

template <class T, class Tag>
MN_GENERATOR mn::Enumerator<int> KeepsOneDefault(T object, Tag tag) {
  co_yield Watched(int(object.Get(1)));  // error: outlives a suspension
  co_yield Watched(tag);                 // error: another overload
}
auto keepsOneDefault = KeepsOneDefault(Defaulted(), other::Tag());

struct Pointing {
  Pointing(const long& number);
  ~Pointing();
};
int Follow(const Pointing&);
struct Moved {
  explicit Moved(int);
  Moved(Moved&&);
  Moved Copy() const;
  int value;
};
Moved operator+(const Moved&, int);

template <class T, class... Values>
MN_GENERATOR mn::Enumerator<int> Unmarked(T moved, Values... values) {
  co_yield Follow(moved.value);      // error: 'const long' made here outlives a suspension
  co_yield (Moved(values), ..., 1);  // error: 'Moved' made here outlives a suspension
  co_yield T(moved.Copy()).value;    // error: built in place
}
auto unmarked = Unmarked(Moved(1), 2);

template <class... Values>
MN_GENERATOR mn::Routine<> FoldsNothing() {
  const Moved alone = (Moved(1) + ... + co_await Fetch<Values>());  // error: built in place
}
auto foldsNothing = FoldsNothing<>();

struct Entry {
  Entry(int);
};
struct Sink {
  void Put(Entry, int, int = 0) const;
  void Join(Entry, Entry) const;
  void Add(int, int, int) const;
};
int Next();

template <class T>
MN_GENERATOR mn::Routine<T> Overtakes(T sink) {
  sink.Put(co_await Ask(), Next());          // error: runs before another
  sink.Put(co_await Ask(), Next(), Next());  // error: runs before another
  sink.Join(co_await Ask(), 2);              // error: runs before another
  sink.Add(co_await Ask(), shared, ++shared);  // error: is read before another
  sink.Put(co_await Ask(), shared++);  // error: runs before another
  sink.Put(co_await Ask(), 2);
  co_return sink;
}
auto overtakes = Overtakes(Sink());
