// `a, b` stays one operand wherever the lowering puts it.
#include <movenext/movenext.hpp>
#include <cstdio>

struct Sum { int total; };
int operator,(Sum sum, long more) { return sum.total + int(more); }
Sum operator,(int first, Sum sum) { return {first * 100 + sum.total}; }
struct Log { int lines = 0; };
Log& operator,(Log& log, int line) { std::printf("line %d\n", line); log.lines++; return log; }

MN_GENERATOR mn::Routine<int> Later(int value) { co_yield nullptr; co_return value; }
MN_GENERATOR mn::Routine<Sum> SumLater(int value) { co_yield nullptr; co_return Sum{value}; }

MN_GENERATOR mn::Routine<int> Run() {
  Log log;
  log, 1, co_await Later(2), 3;
  const Sum scalar = (Sum{1}, 2L, co_await SumLater(4));
  const int chosen = log.lines > 0 ? Sum{5}, 6L, co_await SumLater(7), 8L : 0;
  co_return scalar, long(chosen);
}

int main() {
  mn::Scheduler scheduler;
  const auto run = scheduler.StartCoroutine(Run());
  while (!run.IsDone()) scheduler.Tick(1);
  std::printf("%d\n", run.Value());
}
