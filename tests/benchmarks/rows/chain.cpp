// also at -O0
#include "harness.hpp"
#include "numbers.hpp"

namespace bench {
namespace {

// Each stage makes its source as a local, which gives Clang its best chance to elide the allocation.

MN_GENERATOR mn::Machine<int> MachineFiltered(int count) {
  auto source = MachineNumbers(count);
  while (source.MoveNext()) {
    if (source.Current() % 4 != 0) co_yield source.Current();
  }
}

MN_GENERATOR mn::Machine<int> MachineScaled(int count) {
  auto source = MachineFiltered(count);
  while (source.MoveNext()) co_yield source.Current() * 3 + 1;
}

template <class Memory>
Generator<Memory> CoroutineFiltered(int count) {
  auto source = CoroutineNumbers<Memory>(count);
  while (source.MoveNext()) {
    if (source.Current() % 4 != 0) co_yield source.Current();
  }
}

template <class Memory>
Generator<Memory> CoroutineScaled(int count) {
  auto source = CoroutineFiltered<Memory>(count);
  while (source.MoveNext()) co_yield source.Current() * 3 + 1;
}

}  // namespace

void MeasureRows() {
  constexpr int kCount = 100'000;
  Time({"chain", "Three chained Machine<T>", "ns", {6, 1.5}}, kCount,
       {{"movenext", [] { return SumOf(MachineScaled(Opaque(kCount))); }},
        {"C++20", [] { return SumOf(CoroutineScaled<OnHeap>(Opaque(kCount))); }},
        {"C++20, pooled", [] { return SumOf(CoroutineScaled<Pooled>(Opaque(kCount))); }}});
}

}  // namespace bench
