// The user may have any name that generated code would otherwise choose.
#include <movenext/movenext.hpp>
#include <vector>
#include "trace.hpp"

static int state = 5;
static int Make(int n) { return n + 1; }
static int Run(int n) { return n + 2; }
static int MoveNext() { return 3; }
static int FrameTable() { return 4; }
static int self = 6, loop = 7, temp = 8, layout = 9;

struct Holder {
  int current = 11;

  MN_GENERATOR mn::Enumerator<int> Members(int text_) {
    std::string text = "abc";
    auto closure = [&] { return Make(text_) + current + self; };
    int text_guard = 1, closure_type = 2, closure_factory = 3, Members_Machine = 4;
    for (int n : std::vector<int>{1, 2}) co_yield n + loop + temp + layout;
    co_yield closure() + Run(state) + MoveNext() + FrameTable();
    co_yield text_guard + closure_type + closure_factory + Members_Machine + static_cast<int>(text.size());
    if (text_ > 0) goto done;
  resume_1:
    co_yield -1;
    co_return;
  done:
    co_yield -2;
    goto resume_1;
  }
};

namespace game {
namespace std {}
struct mn {};
MN_GENERATOR ::mn::Enumerator<int> Shadowed(::std::string text) {
  auto copy = text;
  co_yield 1;
  co_yield static_cast<int>(copy.size());
}
}  // namespace game

struct Item {
  int weight = 2;
};
static Item Find() { return {}; }

MN_GENERATOR mn::Enumerator<int> TypeAndLocal(int std, int mn) {
  auto first = Find();
  int Item = 3;
  auto second = Find();
  co_yield std + mn;
  co_yield first.weight + Item + second.weight;
  {
    int temp = ::temp + 1;
    co_yield temp;
    co_yield temp;
  }
  co_yield temp;
}

template <class... Values>
MN_GENERATOR mn::Machine<int> PackAndState(int current, Values... values) {
  int state = current;
  ((co_yield state += values), ...);
}

int main() {
  Holder holder;
  Drain(holder.Members(1));
  Drain(game::Shadowed("four"));
  Drain(TypeAndLocal(1, 2));
  Drain(PackAndState(1, 2, 3));
}
