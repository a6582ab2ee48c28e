// also at -O0
#include "harness.hpp"
#include "numbers.hpp"

void bench::MeasureRows() {
  constexpr int kCount = 200'000;
  Time({"pull_machine", "Pull from Machine<T>", "ns", {1 / 1.1}}, kCount,
       {{"movenext", [] { return SumOf(MachineNumbers(Opaque(kCount))); }},
        {"hand-written", [] { return SumOf(HandWrittenNumbers(Opaque(kCount))); }},
        {"C++20", [] { return SumOf(CoroutineNumbers<OnHeap>(Opaque(kCount))); }}});
  Time({"pull_enumerator", "Pull from Enumerator<T>, callee unseen", "ns", {1 / 1.1}}, kCount,
       {{"movenext", [] { return SumOf(Opaque(&EnumeratorNumbers)(kCount)); }},
        {"C++20", [] { return SumOf(Opaque(&CoroutineNumbers<OnHeap>)(kCount)); }}});
}
