// Braces that leave out a member are evaluated whole, before a suspension or a kept temporary that follows.
#include <movenext/movenext.hpp>
#include <cstdio>

int NextId() {
  static int last = 0;
  return ++last;
}

struct Numbered {
  int health;
  int id = NextId() + health;
};
struct Squad {
  Numbered leader;
  int size;
};
struct Lease {
  Lease() : size(NextId()) {}
  ~Lease() { std::puts("lease ends"); }
  int size;
};

void Enlist(Numbered leader, int size) { std::printf("id %d, size %d\n", leader.id, size); }

MN_GENERATOR mn::Routine<int> Ask() {
  co_yield nullptr;
  co_return 100 * NextId();
}

MN_GENERATOR mn::Routine<> Plain() {
  Squad first{{}, co_await Ask()};
  Enlist(first.leader, first.size);
  Squad second{{co_await Ask()}, co_await Ask()};
  Enlist(second.leader, second.size);
  Enlist({}, co_await Ask());
  co_yield mn::WaitForFrames(std::printf("id %d\n", Squad{{}, Lease().size}.leader.id));
}

template <class T>
MN_GENERATOR mn::Routine<> InTemplate(T health) {
  Squad squad{{health}, (co_await Ask()) + health};
  Enlist(squad.leader, squad.size);
}

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Plain());
  while (scheduler.Count() != 0) scheduler.Tick(0.25);
  scheduler.StartCoroutine(InTemplate(1000));
  while (scheduler.Count() != 0) scheduler.Tick(0.25);
}
