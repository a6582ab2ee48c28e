// A wait may stand in any operand, and what is evaluated before it keeps its value and its life.
#include <movenext/movenext.hpp>
#include <map>
#include <memory>
#include <sstream>
#include <vector>
#include "trace.hpp"

static int counter = 0;
static int Next() { return ++counter; }

MN_GENERATOR mn::Routine<int> Ask(int n) {
  co_yield nullptr;
  counter += 10;
  co_return n;
}
MN_GENERATOR mn::Routine<std::string> Word(std::string word) {
  co_yield nullptr;
  co_return word;
}
MN_GENERATOR mn::Routine<int&> Place() {
  co_yield nullptr;
  co_return counter;
}

struct Bits {
  int low : 4;
  int high : 4;
};
struct Row {
  int a;
  std::string b;
  int c = 9;
};
struct Base {
  virtual ~Base() = default;
  virtual int Add(int n) const { return n + 1; }
};
static void Show(int a, const std::string& b, int c, const std::string& d = "default") {
  std::printf("%d %s %d %s\n", a, b.c_str(), c, d.c_str());
}
static int Twice(int n) { return 2 * n; }

MN_GENERATOR mn::Routine<> Operands() {
  Show(Next(), co_await Word("w"), Next());
  Row row{Next(), co_await Word("row")};
  Show(row.a, row.b, row.c);
  int cells[3] = {Next(), co_await Ask(2), Next()};
  cells[co_await Ask(1)] += co_await Ask(5);
  Show(cells[0], "cells", cells[1] + cells[2]);
  Bits bits{1, 2};
  bits.high = co_await Ask(3);
  bits.low += co_await Ask(4);
  Show(bits.low, "bits", bits.high);
  std::ostringstream out;
  out << Next() << ' ' << co_await Word("stream") << ' ' << Next();
  std::puts(out.str().c_str());
  std::map<std::string, int> table;
  table[co_await Word("key")] = co_await Ask(6);
  auto base = std::make_unique<Base>();
  int (Base::*add)(int) const = &Base::Add;
  int (*call)(int) = Twice;
  Show(base->Add(co_await Ask(1)), "calls", ((*base).*add)(co_await Ask(2)) + call(co_await Ask(table["key"])));
  std::unique_ptr<Row> made(new Row{co_await Ask(7), "new"});
  auto closure = [word = co_await Word("captured"), n = made->a] { return word + std::to_string(n); };
  (co_await Place())++;
  int& place = co_await Place();
  const std::string joined = "<" + co_await Word("a") + closure() + co_await Word("b") + ">";
  Show(place, joined, -co_await Ask(co_await Ask(1) + 1));
  std::vector<int> list = {Next(), co_await Ask(8)};
  list.push_back(static_cast<short>(co_await Ask(9)));
  for (int n : std::vector<int>(co_await Ask(2), list[2])) Show(n, "loop", co_await Ask(list[0]));
  const std::string& chosen = list.empty() ? co_await Word("no") : co_await Word("yes");
  try {
    throw co_await Ask(4);
  } catch (int n) {
    Show(n, chosen, static_cast<int>(sizeof(row.a)));
  }
}

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Operands());
  while (scheduler.Count() > 0) scheduler.Tick(0.1);
}
