#include "support.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "run_state.hpp"

namespace differential {
namespace {

constexpr int kMostRepeats = 8;
constexpr int kMovedFrom = -999;

// Every result is kept small, so that no sum of them overflows.
int Small(int value) { return value % 100; }

void MaybeThrow() {
  const int point = run.throwPoints++;
  if (point == run.plan.stopAt && run.scheduler != nullptr) {
    std::puts("stop from inside");
    run.scheduler->StopAllCoroutines();
  }
  if (point != run.plan.throwAt) return;
  std::puts("throw");
  throw Oops{Small(point)};
}

void RequireAlive(const void* object, const void* self) {
  if (object != self) Fail("an object is used that is dead, was never built, or was moved as bytes");
}

}  // namespace

// Destructors call this, and so do those of the originals that copies replace.
void Note(int value) noexcept {
  if (!run.isCopying) std::printf("note %d\n", value);
}

void NoteText(const char* text, int value) noexcept { std::printf("%s = %d\n", text, value); }

int Log(int value) {
  MaybeThrow();
  std::printf("log %d\n", value);
  return Small(value);
}

int Bump(int& place) { return place = Log(place + 1); }

int Pick(int count) { return run.path.Below(count); }
bool Again() { return run.repeats++ < kMostRepeats && Pick(5) < 3; }

bool Odd(int value) { return value % 2 != 0; }
int Sum(int first, int second, int third, int fourth) {
  return Small(first + 2 * second + 3 * third + 5 * fourth);
}

int Total(std::initializer_list<int> values) {
  int total = 0;
  for (const int value : values) total = Small(3 * total + value);
  return total;
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it shows whether a temporary lives long enough.
const int& Same(const int& value) { return value; }
int* AddressOf(int& place) { return &place; }

// Some fit in the string itself, and some go on the heap.
std::string Text(int value) { return std::string(static_cast<std::size_t>(std::abs(value) % 30), 'x'); }
// NOLINTNEXTLINE(readability-redundant-string-cstr): it has to read the characters.
int Length(const std::string& text) { return static_cast<int>(std::string_view(text.c_str()).size()); }

Traced::Traced(int initial) : value(Small(initial)), serial_(run.serials++) {
  MaybeThrow();
  run.liveObjects++;
  std::printf("+#%d %d\n", serial_, value);
}

Traced::Traced(const Traced* original) : value(original->Get()), serial_(original->serial_) {
  run.liveObjects++;
}

Traced::~Traced() {
  const int last = Get();
  if (!run.isCopying) std::printf("-#%d %d\n", serial_, last);
  run.liveObjects--;
  self_ = nullptr;
}

int Traced::Get() const { return Self().value; }
int Traced::Plus(int other) const { return Sum(Get(), other); }
int Traced::operator+(const Traced& other) const { return Use(*this, other); }
int Traced::operator<<(int other) const { return Plus(other); }
Traced Traced::operator>>(int other) const { return Traced(Plus(other)); }
Traced::operator bool() const { return Odd(Log(Get())); }

const Traced& Traced::Self() const {
  RequireAlive(this, self_);
  return *this;
}

Traced MakeTraced(int value) { return Traced(value); }
int Use(const Traced& first, const Traced& second) { return Log(Sum(first.Get(), second.Get())); }

Quiet::Quiet(int initial) : value_(Small(initial)) { run.liveObjects++; }
Quiet::Quiet(const Quiet& other) : value_(other.Get()) { run.liveObjects++; }

Quiet::Quiet(Quiet&& other) noexcept : value_(other.Get()) {
  run.liveObjects++;
  other.value_ = kMovedFrom;
}

Quiet& Quiet::operator=(const Quiet& other) {
  RequireAlive(this, self_);
  if (this != &other) value_ = other.Get();
  return *this;
}

Quiet::~Quiet() {
  RequireAlive(this, self_);
  run.liveObjects--;
  self_ = nullptr;
}

int Quiet::Get() const {
  RequireAlive(this, self_);
  return value_;
}

int Take(Quiet first, int second) { return Sum(first.Get(), second); }

int Int(int value) { return value; }
int Int(long value) { return static_cast<int>(value); }
int Int(const Traced& traced) { return traced.Get(); }
int Int(const Quiet& quiet) { return quiet.Get(); }

UnwindWatch::~UnwindWatch() {
  if (!run.isCopying) NoteText("exceptions in flight", std::uncaught_exceptions());
}

Steps::Steps(int count) : size(std::abs(count) % 4) {}
Steps::Iterator Steps::begin() const { return {Traced(size.Get())}; }

Steps::End Steps::end() const {
  Log(size.Get());
  return {};
}

int Steps::Iterator::operator*() const { return Log(left.Get()); }
void Steps::Iterator::operator++() { left.value = Log(left.Get() - 1); }
bool Steps::Iterator::operator!=(End /*end*/) const { return Log(left.Get()) > 0; }

int Next(mn::Enumerator<int>& enumerator) { return enumerator.MoveNext() ? enumerator.Current() : -1; }

}  // namespace differential
