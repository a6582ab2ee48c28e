// The temporaries of default arguments, in the operand of a suspension.
#include <chrono>
#include <memory>
#include <string>
#include <vector>
#include "routines.hpp"

namespace ui {
using namespace std::literals;
MN_GENERATOR mn::Routine<> Fade(const std::chrono::milliseconds& time = 100ms, const std::string& name = "fade"s) {
  co_yield nullptr;
  std::printf("%d %s\n", static_cast<int>(time.count()), name.c_str());
}
}  // namespace ui

struct Line {
  Line(const char* words, const std::string& speaker = "narrator") : text(words), who(speaker) {}
  std::string text;
  std::string who;
};
struct Borrowed {
  Borrowed(int n, const std::string& suffix = "!") : number(n), text(suffix) {}
  int number;
  const std::string& text;
};

MN_GENERATOR mn::Routine<> Show(Borrowed borrowed) {
  co_yield nullptr;
  std::printf("%d%s\n", borrowed.number, borrowed.text.c_str());
}
MN_GENERATOR mn::Routine<> Count(std::vector<std::shared_ptr<int>> all) {
  co_yield nullptr;
  Say(static_cast<int>(all.size()));
}

MN_GENERATOR mn::Routine<> Calls() {
  co_await ui::Fade();
  co_await Show({
      1,
  });
  const std::shared_ptr<int> first, second;
  co_await Count({first, second});
}

MN_GENERATOR mn::Enumerator<Line> Lines() { co_yield "hello"; }

int main() {
  Run(Calls());
  for (const Line& line : Lines()) std::puts(line.who.c_str());
}
