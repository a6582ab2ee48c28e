// Each way of keeping a generator beyond the temporary that it refers to, and only those.
#include <movenext/movenext.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

MN_GENERATOR mn::Routine<> Say(const std::string& text) { co_yield mn::WaitForFrames(static_cast<int>(text.size())); }
MN_GENERATOR mn::Routine<> Own(std::string text) { co_yield Say(text); }
MN_GENERATOR mn::Enumerator<char> View(std::string_view text = std::string("default")) { co_yield text[0]; }
MN_GENERATOR mn::Enumerator<int> List(std::initializer_list<int> list) { co_yield *list.begin(); }
MN_GENERATOR mn::Enumerator<char> Relay(mn::Enumerator<char> inner) { co_yield mn::ElementsOf(inner); }
mn::Routine<> Copies(const std::string& text) { return Own(text); }

struct Counter {
  int count = 0;
  MN_GENERATOR mn::Enumerator<int> Count() { co_yield count; }
};

MN_GENERATOR mn::Routine<> Parent() {
  co_yield Say("lives as long as the wait");
  co_await mn::WhenAll(Say("so"), Say("do these"));
  co_yield mn::StartCoroutine(Say("and this"));
  mn::StartCoroutine(Say("but not this"));  // error: temporary
}

mn::Enumerator<char> Returned() { return View(std::string("gone")); }  // error: temporary

void Calls(mn::Scheduler& scheduler, int n) {
  scheduler.StartCoroutine(Say("text"));  // error: temporary.*'text'
  scheduler.StartCoroutine(Own("text"));
  scheduler.StartCoroutine(Copies("text"));
  auto literal = View("a literal lives for good");
  auto defaulted = View();  // error: temporary
  auto nested = Relay(View(std::string("gone").c_str()));  // error: temporary
  auto list = List({1, 2});  // error: temporary
  std::vector<mn::Routine<>> routines;
  routines.push_back(Say("gone"));  // error: temporary
  for (int count : Counter().Count()) n += count;  // error: temporary object
  auto closure = [n]() MN_GENERATOR -> mn::Enumerator<int> { co_yield n; }();  // error: closure
  auto stateless = [](int m) MN_GENERATOR -> mn::Enumerator<int> { co_yield m; }(n);
  const bool usedAtOnce = View(std::string("alive")).MoveNext();
}

std::string Name();
std::optional<std::string> MaybeName();
std::vector<std::string> Names();
struct Drainer {
  void insert(mn::Enumerator<char> letters) { letters.MoveNext(); }
};
struct Keeper {
  std::vector<mn::Routine<>> routines;
  void push(mn::Routine<> routine) { routines.push_back(std::move(routine)); }
};

void Indirect(const std::string& kept, std::map<int, mn::Routine<>>& table) {
  auto moved = Say(std::move(Name()));  // error: temporary
  auto cast = Say(static_cast<const std::string&>(Name()));  // error: temporary
  auto content = Say(*MaybeName());  // error: temporary
  auto element = Say(Names().front());  // error: temporary
  auto larger = Say(std::max(kept, Name()));  // error: temporary
  auto narrowed = View(std::string_view(Name()).substr(1));  // error: temporary
  auto lasting = View(std::string_view(kept).substr(1));
  auto pointed = Say(*std::optional<const std::string*>(&kept).value());
  auto* allocated = new mn::Routine<>(Say("gone"));  // error: temporary
  auto paired = std::make_pair(1, Say("gone"));  // error: temporary
  table.try_emplace(1, Say("gone"));  // error: temporary
  Keeper().push(Say("gone"));  // error: temporary
  Drainer().insert(View(Name()));
}
