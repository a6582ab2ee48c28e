// also at -O0
#include "harness.hpp"
#include "numbers.hpp"

namespace bench {
namespace {

constexpr int kCount = 20'000;

template <class Result>
std::uint64_t CreateMany(Result (*make)(int)) {
  make = Opaque(make);
  std::uint64_t sum = 0;
  for (int made = 0; made < kCount; made++) sum += SumOf(make(4));
  return sum;
}

}  // namespace

void MeasureRows() {
  Time({"create", "Create, pull 4, destroy, callee unseen", "ns", {1.5}}, kCount,
       {{"movenext", [] { return CreateMany(&EnumeratorNumbers); }},
        {"C++20", [] { return CreateMany(&CoroutineNumbers<OnHeap>); }},
        {"C++20, pooled", [] { return CreateMany(&CoroutineNumbers<Pooled>); }}});
}

}  // namespace bench
