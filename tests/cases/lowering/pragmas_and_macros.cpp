// Pragmas that must not reach generated code, or must follow the user's, and macros with the names of ours.
#include <movenext/movenext.hpp>
#include <cstdint>
#include <string>
#include <vector>
#include "trace.hpp"

template <class T>
int IsAligned(const T& object) {
  return reinterpret_cast<std::uintptr_t>(&object) % alignof(T) == 0;
}

#pragma pack(push, 1)
struct Packet {
  char kind;
  int value;

  MN_GENERATOR mn::Enumerator<int> Fields(char first) {
    std::string text = "abc";
    struct Inner {
      char tag;
      int number;
    };
    co_yield first;
    co_yield IsAligned(text);
    co_yield static_cast<int>(sizeof(Inner));
  }
};
#pragma pack(pop)

MN_GENERATOR mn::Enumerator<int> LocalPacking() {
#pragma pack(push, 1)
  struct Header {
    char tag;
    int number;
  };
#pragma pack(pop)
  Header header{1, 2};
  co_yield static_cast<int>(sizeof header);
  co_yield header.tag;
}

MN_GENERATOR mn::Enumerator<int> Unrolled(std::vector<int> values) {
#pragma GCC unroll 2
  for (int value : values) co_yield value;
#pragma GCC unroll 2
  for (int i = 0; i < 2; i++) co_yield i;
}

MN_GENERATOR mn::Enumerator<int> UnrolledInClosure() {
  const auto sum = [](int count) {
    int total = 0;
#pragma GCC unroll 2
    for (int i = 0; i < count; i++) total += i;
    return total;
  };
  co_yield sum(3);
  co_yield sum(4);
}

int Task() { return 7; }
int MoveCursor(int row, int column) { return row + column; }
#define current Task()
#define move(row, column) MoveCursor(row, column)
#define state 8
#define Raw 9

MN_GENERATOR mn::Enumerator<int> Macros(std::string text) {
  std::string copy = text;
  co_yield current + move(1, 2);
  co_yield state + Raw + static_cast<int>(copy.size());
}

int main() {
  Packet packet{1, 2};
  Drain(packet.Fields(3));
  Drain(LocalPacking());
  Drain(Unrolled({4, 5}));
  Drain(Macros("ab"));
  Drain(UnrolledInClosure());
}
