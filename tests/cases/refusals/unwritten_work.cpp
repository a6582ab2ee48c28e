// std: c++23
// What the compiler does unwritten before a suspension, and lowered code could do only after it.
#include <movenext/movenext.hpp>
#include <string>

mn::Routine<int> Ask();
mn::Routine<int> Change(int& value);
int NextId();

struct Numbered {
  int id = NextId();
  int health;
};
struct Squad {
  Numbered leader;
  int size;
};
struct Pooled {
  explicit Pooled(int);
  static void* operator new(std::size_t);
};
struct Size {
  int width;
  int height;
  int depth;
};
struct Borrower {
  const std::string& text = "default";
};

MN_GENERATOR mn::Routine<> Order(int value) {
  Numbered skipped{.health = co_await Ask()};             // error: leaves out a member
  Squad nested{{}, co_await Ask()};                       // error: leaves out a member
  Numbered written{1, co_await Ask()};
  new Pooled(co_await Ask());                             // error: operator new
  new int(co_await Ask());
  auto sum = [value, more = co_await Change(value)] {};   // error: copied before
  Size size{co_await Ask(), size.width, co_await Ask()};  // error: no part of 'size'
}

MN_GENERATOR mn::Enumerator<int> Borrows() {
  Borrower defaulted{};                       // error: refers to a temporary
  auto cast = Borrower{std::string("text")};  // error: refers to a temporary
  Borrower direct{std::string("text")};
  co_yield 0;
}

void Closures(std::string text) {
  auto owning = [text](this auto) MN_GENERATOR -> mn::Enumerator<char> {
    co_yield text[0];  // error: as a parameter
  };
}
