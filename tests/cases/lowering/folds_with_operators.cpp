// What a fold's operator returns lasts to the end of the statement, and each runs before the next element.
#include <algorithm>
#include <cstdio>
#include <movenext/movenext.hpp>
#include <sstream>
#include <string>

struct Total {
  explicit Total(int initial) : value(initial) { std::printf("make %d\n", value); }
  Total(const Total&) = delete;
  ~Total() { std::printf("drop %d\n", value); }
  int Get() const { return value; }
  int value;
};
Total operator+(const Total& total, int more) { return Total(total.value + more); }
Total operator+(const Total& total, const Total& more) { return Total(total.value + more.value); }
Total operator,(const Total& total, int more) { return Total(total.value * more); }

template <class... Values>
MN_GENERATOR mn::Enumerator<int> Yields(const Total& start, Values... values) {
  co_yield (start + ... + values).Get();
  co_yield (Total(2), ..., values).Get();
  co_yield std::max(1, (Total(3) + ... + values).Get());
}

MN_GENERATOR mn::Routine<int> Ask(int answer) {
  std::printf("ask %d\n", answer);
  co_yield nullptr;
  co_return answer;
}

namespace elsewhere {
struct Line {};
}  // namespace elsewhere
// Only ordinary lookup finds this one.
elsewhere::Line& operator<<(elsewhere::Line& line, int value) {
  std::printf("write %d\n", value);
  return line;
}

template <class Stream, class... Values>
MN_GENERATOR mn::Routine<> Streams(Stream& out, Values... values) {
  (out << ... << co_await Ask(values));
}

template <class T, class... Values>
MN_GENERATOR mn::Routine<> Builds(Values... values) {
  const T inPlace = (T(100) + ... + co_await Ask(values));
  std::printf("built %d\n", (... + T(co_await Ask(values))).Get());
  std::printf("then %d\n", inPlace.Get() + co_await Ask(0));
}

template <class... Values>
MN_GENERATOR mn::Routine<> Decides(Values... values) {
  std::printf("all %d\n", int((co_await Ask(values) && ... && (Total(7).Get() == co_await Ask(7)))));
  std::printf("any %d\n", int((co_await Ask(values) || ... || co_await Ask(0))));
}

void Run(mn::Routine<> routine, int frames = 20) {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(std::move(routine));
  for (int frame = 0; frame < frames; frame++) scheduler.Tick(1.0);
  std::printf("--\n");
}

int main() {
  const Total start(10);
  for (const int each : Yields(start, 1, 2, 3)) std::printf("yield %d\n", each);
  for (const int each : Yields(start)) std::printf("yield %d\n", each);

  elsewhere::Line line;
  Run(Streams(line, 1, 2, 3));
  std::ostringstream text;
  Run(Streams(text, 4, 5, 6), 2);
  std::printf("stopped at %s\n", text.str().c_str());
  Run(Builds<Total>(1, 2, 3));
  Run(Builds<Total>(1, 2, 3), 2);
  Run(Decides(1, 2));
  Run(Decides(0, 0));
  Run(Decides());
}
