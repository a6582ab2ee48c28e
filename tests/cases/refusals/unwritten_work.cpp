// std: c++23
// What the compiler does unwritten before a suspension, and lowered code could do only after it.
#include <movenext/movenext.hpp>
#include <string>
#include <utility>

mn::Routine<int> Ask();
int NextId();

struct Numbered {
  int id = NextId();
  int health;
};
struct Squad {
  Numbered leader;
  int size;
};
extern int* const watched;
struct Pointing {
  int seen = *watched;
  int health;
};
struct Paired {
  std::pair<Numbered, int> both;
  int health;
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

MN_GENERATOR mn::Routine<> Order() {
  int cells[2] = {};
  new Pooled(co_await Ask());                             // error: operator new
  new int(co_await Ask());
  auto sum = [cells, more = co_await Ask()] {};           // error: copied before
  Size size{co_await Ask(), size.width, co_await Ask()};  // error: no part of 'size'
}

struct SelfPointing {
  int health;
  int* hurt = &health;
  int id = NextId();
};
struct Team {
  SelfPointing leader;
  int size;
};
struct Lease {
  ~Lease();
  int Size() const;
};
struct Leased {
  Numbered leader;
  const Lease& lease;
};

MN_GENERATOR mn::Routine<> BeforeSuspensions() {
  Numbered skipped{.health = co_await Ask()};   // error: leave out a member
  Numbered written{1, co_await Ask()};
  Pointing pointing{.health = co_await Ask()};  // error: leave out a member
  Paired paired{.health = co_await Ask()};      // error: leave out a member
  Team team{{co_await Ask()}, co_await Ask()};  // error: leave out a member
  Team whole{{co_await Ask()}, 1};
}

MN_GENERATOR mn::Enumerator<int> BeforeKeptTemporary() {
  co_yield Squad{.size = Lease().Size()}.size;  // error: leave out a member
  co_yield Squad{{1, 2}, Lease().Size()}.size;
  Squad unkept{.size = Lease().Size()};
  Leased leased{.lease = Lease()};  // error: leave out a member
  co_yield leased.lease.Size();
}

template <class T>
MN_GENERATOR mn::Enumerator<int> BeforeKeptInTemplate() {
  co_yield T{{}, Lease().Size()}.size;  // error: leave out a member
}
auto instance = BeforeKeptInTemplate<Squad>();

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
