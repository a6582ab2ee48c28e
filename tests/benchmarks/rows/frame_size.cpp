#include "harness.hpp"
#include "numbers.hpp"

namespace bench {
namespace {

struct Measured {
  static void* operator new(std::size_t size) { return ::operator new(lastSize = size); }
  static void operator delete(void* frame) { ::operator delete(frame); }
  static inline std::size_t lastSize = 0;
};

}  // namespace

void MeasureRows() {
  const auto coroutine = Opaque(&CoroutineNumbers<Measured>)(1);
  Report({"frame_size", "sizeof a small Machine<T>", "bytes", {2}},
         {{"movenext", sizeof(MachineNumbers(1))}, {"C++20", static_cast<double>(Measured::lastSize)}});
}

}  // namespace bench
