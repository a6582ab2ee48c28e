// Temporaries that a generator outlives because the user's own code keeps it, or a smart pointer drops its object.
#include <movenext/movenext.hpp>
#include <memory>
#include <string>
#include <vector>

MN_GENERATOR mn::Enumerator<char> Letters(const std::string& text) { co_yield text[0]; }
mn::Enumerator<char> Alias(const std::string& text) { return Letters(text); }

struct Reader {
  explicit Reader(mn::Enumerator<char> source) : letters(std::move(source)) {}
  explicit Reader(const std::string& text) { letters = Letters(text); }
  void Open(mn::Enumerator<char> source) { letters = std::move(source); }
  mn::Enumerator<char> letters;
};
struct Derived : Reader {
  explicit Derived(mn::Enumerator<char> source) : Reader(std::move(source)) {}
};
struct Counter {
  MN_GENERATOR mn::Enumerator<int> Count() { co_yield count; }
  int count = 0;
};
std::unique_ptr<Counter> MakeCounter();

void Calls(Reader& outside) {
  Reader given(Letters("gone"));  // error: temporary.*a copy that the generator owns
  Reader made{std::string("gone")};  // error: temporary
  Derived derived(Letters("gone"));  // error: temporary
  auto* allocated = new Reader(Letters("gone"));  // error: temporary
  outside.Open(Letters("gone"));  // error: temporary
  auto aliased = Alias("gone");  // error: temporary
  auto unique = std::make_unique<Counter>()->Count();  // error: temporary object.*static function
  auto shared = std::make_shared<Counter>()->Count();  // error: temporary object
  auto returned = (*MakeCounter()).Count();  // error: temporary object
  auto closure = [allocated]() MN_GENERATOR -> mn::Enumerator<Reader*> { co_yield allocated; }();  // error: capture nothing
}
