// More small generators, so that no figure rests on one shape of body. Each yields `count` elements or reads
// as many.
#pragma once

#include <movenext/movenext.hpp>
#include <vector>

#include "baselines.hpp"

// Two loops, one within the other.
#define BENCH_CELLS                                                     \
  for (int row = 0; row < count / 100; row++) {                         \
    for (int column = 0; column < 100; column++) co_yield row + column; \
  }

// Two yields that take turns.
#define BENCH_PHASES                      \
  for (int at = 0; at < count; at += 2) { \
    co_yield at;                          \
    co_yield count - at;                  \
  }

// A loop over memory that does not yield every time round.
#define BENCH_MATCHES                             \
  for (const int* at = first; at != last; at++) { \
    if (*at % 8 != 0) co_yield *at;               \
  }

namespace bench {

struct Cells {
  static constexpr const char* kName = "nested loops";
  MN_GENERATOR static mn::Machine<int> Machine(int count){BENCH_CELLS}
  MN_GENERATOR static mn::Enumerator<int> Enumerator(int count) {
    BENCH_CELLS
  }
  static Generator<OnHeap> Coroutine(int count) { BENCH_CELLS }

  struct HandWritten {
    explicit HandWritten(int count) : rows(count / 100) {}
    bool MoveNext() {
      if (column == 100) {
        column = 0;
        row++;
      }
      if (row >= rows) return false;
      current = row + column++;
      return true;
    }
    int Current() const { return current; }

    int rows, row = 0, column = 0, current = 0;
  };
};

struct Phases {
  static constexpr const char* kName = "two yields";
  MN_GENERATOR static mn::Machine<int> Machine(int count){BENCH_PHASES}
  MN_GENERATOR static mn::Enumerator<int> Enumerator(int count) {
    BENCH_PHASES
  }
  static Generator<OnHeap> Coroutine(int count) { BENCH_PHASES }

  struct HandWritten {
    explicit HandWritten(int total) : count(total) {}
    bool MoveNext() {
      if (isSecond) {
        current = count - at;
        at += 2;
        isSecond = false;
        return true;
      }
      if (at >= count) return false;
      current = at;
      isSecond = true;
      return true;
    }
    int Current() const { return current; }

    int count, at = 0, current = 0;
    bool isSecond = false;
  };
};

struct Matches {
  static constexpr const char* kName = "a filter";
  MN_GENERATOR static mn::Machine<int> Machine(const int* first, const int* last){BENCH_MATCHES}
  MN_GENERATOR static mn::Enumerator<int> Enumerator(const int* first, const int* last) {
    BENCH_MATCHES
  }
  static Generator<OnHeap> Coroutine(const int* first, const int* last) { BENCH_MATCHES }

  struct HandWritten {
    HandWritten(const int* first, const int* end) : at(first), last(end) {}
    bool MoveNext() {
      while (at != last) {
        current = *at++;
        if (current % 8 != 0) return true;
      }
      return false;
    }
    int Current() const { return current; }

    const int *at, *last;
    int current = 0;
  };
};

}  // namespace bench
