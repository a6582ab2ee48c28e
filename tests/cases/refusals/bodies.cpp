// What no frame can hold.
#include <movenext/movenext.hpp>
#include <csetjmp>

void Release(int*);
mn::Routine<int> Ask();
struct Pinned {
  explicit Pinned(int);
  Pinned(const Pinned&) = delete;
};
struct Pair {
  Pinned first;
  int second;
};

MN_GENERATOR mn::Enumerator<int> Cleanup() {
  __attribute__((cleanup(Release))) int n = 1;  // error: Finally
  co_yield n;
}

MN_GENERATOR mn::Enumerator<int> Jump(std::jmp_buf& buffer) {
  if (setjmp(buffer) != 0) co_return;  // error: setjmp
  co_yield 1;
}

MN_GENERATOR mn::Routine<int> Elvis(int n) {
  co_return n ?: co_await Ask();  // error: extension
}

MN_GENERATOR mn::Routine<> InPlace() {
  Pair pair{Pinned(1), co_await Ask()};  // error: await into a local
}

MN_GENERATOR mn::Enumerator<int> Awaits() {
  co_await Ask();  // error: for an mn::Routine alone
}

MN_GENERATOR mn::Routine<> NotWaits() {
  co_yield 2;         // error: WaitForSeconds
  co_yield Cleanup();  // error: an enumerator is not a wait
}

class Private {
  ~Private();
  const int* begin() const;
  const int* end() const;

  MN_GENERATOR mn::Enumerator<int> Items() const {
    for (int n : *this) co_yield n;  // error: public
  }
  MN_GENERATOR static mn::Enumerator<int> Local() {
    Private local;  // error: public
    co_yield 1;
  }
};

int Next();
template <int* kAddress>
struct Pointing {
  int value;
};

MN_GENERATOR mn::Enumerator<int> PointsAtStatic() {
  static int total = Next();
  constexpr int* address = &total;  // error: past the static variable
  Pointing<address> pointing{};
  co_yield 1;
  co_yield pointing.value;
}

MN_GENERATOR mn::Enumerator<double> ContractsInside(double scale) {
  auto before = [scale](double x) { return x * scale + 1; };
  {
#pragma STDC FP_CONTRACT OFF
    auto scaled = [scale](double x) { return x * scale + 1; };  // error: floating-point or packing pragma
    co_yield before(1);
    co_yield scaled(2);
  }
}

MN_GENERATOR mn::Enumerator<int> PacksInside() {
  struct Message {  // error: packing pragma
#pragma pack(push, 1)
    struct Header {
      char kind;
      int length;
    } header;
#pragma pack(pop)
  } message{};
#pragma pack(push, 1)
  struct Whole {
    struct Part {
      char kind;
      int length;
    } part;
  } whole{};
  auto measure = [](auto kind) {  // error: packing pragma
    struct Header {
      decltype(kind) first;
      int length;
    };
    return static_cast<int>(sizeof(Header));
  };
#pragma pack(pop)
  co_yield 0;
  co_yield message.header.length + whole.part.length + measure('a');
}
