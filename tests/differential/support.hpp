// What the random functions call. Bodies are in support.cpp, so that a batch compiles little but itself.
#pragma once

#include <algorithm>
#include <cassert>
#include <initializer_list>
#include <movenext/movenext.hpp>
#include <string>
#include <vector>

#include "driving.hpp"
#include "macros.hpp"

namespace differential {

struct Oops {
  int code;
};

// These log, and Log may throw Oops.
void Note(int value) noexcept;
void NoteText(const char* text, int value) noexcept;
int Log(int value);
int Bump(int& place);

// These follow the run's random path. Again is true only a few times in a run, so every loop on it ends.
int Pick(int count);
bool Again();

// These have no effect.
bool Odd(int value);
int Sum(int first = 0, int second = 0, int third = 0, int fourth = 0);
int Total(std::initializer_list<int> values);
const int& Same(const int& value);
int* AddressOf(int& place);
std::string Text(int value);
int Length(const std::string& text);

/// Logs its construction, which may throw, and its destruction. It can be neither copied nor moved.
class Traced {
 public:
  explicit Traced(int initial);
  Traced(const Traced&) = delete;
  Traced& operator=(const Traced&) = delete;
  ~Traced();

  int Get() const;
  int Plus(int other) const;
  const Traced& Self() const;
  int operator+(const Traced& other) const;
  int operator<<(int other) const;
  Traced operator>>(int other) const;
  explicit operator bool() const;

  int value;

 private:
  template <class T, class Facts>
  friend struct mn::detail::Row;

  explicit Traced(const Traced* original);

  const Traced* self_ = this;
  int serial_;
};

}  // namespace differential

/// Most functions hold a Traced, which the language must not copy. The runtime is shown how, or few would
/// clone.
template <class Facts>
struct mn::detail::Row<differential::Traced, Facts> {
  using Traced = differential::Traced;

  static void Copy(void* to, const void* from, Copier& /*copier*/) {
    ::new (to) Traced(static_cast<const Traced*>(from));
  }

  static constexpr Type kType = [] {
    Type type{Type::Kind::Record, kPiecewise};
    type.copy = &Copy;
    return WithOwnMove<Traced, false>(type);
  }();
};

namespace differential {

Traced MakeTraced(int value);
int Use(const Traced& first, const Traced& second);

/// For parameters, yielded values and results, whose copies may differ: it is counted but logs nothing.
class Quiet {
 public:
  explicit Quiet(int initial);
  Quiet(const Quiet& other);
  Quiet(Quiet&& other) noexcept;
  Quiet& operator=(const Quiet& other);
  ~Quiet();

  int Get() const;

 private:
  int value_;
  const Quiet* self_ = this;
};

int Take(Quiet first, int second);

int Int(int value);
int Int(long value);
int Int(const Traced& traced);
int Int(const Quiet& quiet);

struct Pair {
  int first, second;
};

struct Duo {
  int number;
  Traced left, right;
};

/// UBSan checks the alignment when Get is called.
struct alignas(64) Wide {
  int value;
  int Get() const { return value; }
};

/// Logs whether an exception is in flight when it is destroyed.
struct UnwindWatch {
  ~UnwindWatch();
};

template <int kValue>
constexpr int kFixed = kValue;

/// A range of up to three numbers that logs every call, and whose end has a type of its own.
struct Steps {
  struct End {};
  struct Iterator {
    int operator*() const;
    void operator++();
    bool operator!=(End end) const;
    Traced left;
  };

  explicit Steps(int count);
  Iterator begin() const;
  End end() const;

  Traced size;
};

// The generators in children.cpp. Each holds a Traced, so abandoning it shows.
mn::Enumerator<int> Count(int count);
mn::Enumerator<int> Watch(const Traced& traced);
mn::Enumerable<int> Recipe(int count);
mn::Routine<int> Ask(int answer);
mn::Routine<int> AtOnce(int answer);
mn::Routine<int> Peek(const Traced& traced);
mn::Routine<int> Change(int& place);
mn::Routine<Quiet> Fetch(int answer);
mn::Routine<> Pause(int label);

int Next(mn::Enumerator<int>& enumerator);

}  // namespace differential
