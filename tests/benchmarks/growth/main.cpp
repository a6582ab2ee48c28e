// usage: growth [N]. Runs each public operation at N and at 10 N, and prints the ratios of CPU time and of
// peak heap: about 10 for linear growth, and 100 for quadratic.
#include <malloc.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <new>

#include "growth.hpp"

namespace {

struct Cost {
  double seconds;
  double bytes;
};

std::size_t bytesInUse = 0;
std::size_t mostBytes = 0;

void* Counted(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  bytesInUse += malloc_usable_size(memory);
  mostBytes = std::max(mostBytes, bytesInUse);
  return memory;
}

[[gnu::noinline]] void Release(void* memory) {
  bytesInUse -= malloc_usable_size(memory);
  std::free(memory);
}

double CpuSeconds() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

/// The best of some runs, each in a process of its own, since the pool keeps what an earlier one used.
Cost Measure(const growth::Operation& operation, int n) {
  static void* const shared =
      mmap(nullptr, sizeof(Cost), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Cost& best = *::new (shared) Cost{std::numeric_limits<double>::infinity(), 0};
  for (int repeat = 0; repeat < 3; repeat++) {
    const pid_t child = fork();
    if (child == 0) {
      const std::size_t before = mostBytes = bytesInUse;
      const double start = CpuSeconds();
      operation.run(n);
      best = {std::min(best.seconds, CpuSeconds() - start), static_cast<double>(mostBytes - before)};
      std::_Exit(0);
    }
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0) {
      std::fprintf(stderr, "\"%s\" fails at n = %d\n", operation.title, n);
      std::exit(1);
    }
  }
  return best;
}

}  // namespace

void growth::Require(bool holds) {
  if (!holds) std::_Exit(1);
}

void* operator new(std::size_t size) { return Counted(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return Counted(memalign(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* memory) noexcept { Release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { Release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { Release(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  Release(memory);
}

int main(int count, char** words) {
  const int n = count > 1 ? std::atoi(words[1]) : 10000;
  if (count > 2 || n < 20 || n > 1000000) {
    std::fputs("usage: growth [N], where N is from 20 to 1000000\n", stderr);
    return 2;
  }
  std::printf("| Operation | ms at %d | ms at %d | Time ratio | Memory ratio |\n|---|---|---|---|---|\n", n,
              10 * n);
  for (const auto& operations : {growth::SchedulingOperations(), growth::CopyingOperations()}) {
    for (const growth::Operation& operation : operations) {
      std::fflush(stdout);
      const Cost small = Measure(operation, n);
      const Cost large = Measure(operation, 10 * n);
      std::printf("| %s | %.2f | %.2f | %.1f | %.1f |\n", operation.title, small.seconds * 1e3,
                  large.seconds * 1e3, large.seconds / small.seconds, large.bytes / small.bytes);
    }
  }
}
