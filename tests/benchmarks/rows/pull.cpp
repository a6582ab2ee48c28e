// also at -O0
#include <numeric>

#include "bodies.hpp"
#include "harness.hpp"
#include "numbers.hpp"

namespace bench {
namespace {

constexpr int kCount = 200'000;
constexpr Target kAgainstHandWritten{0.95};
constexpr Target kAgainstCoroutine{1};

template <class Generator>
[[gnu::always_inline]] inline std::uint64_t SumByRangeFor(Generator&& generator) {
  std::uint64_t sum = 0;
  for (const int value : generator) sum += Opaque(value);
  return sum;
}

template <class Body, class... Arguments>
void MeasureBody(const std::string& key, Arguments... arguments) {
  const std::string body = std::string(": ") + Body::kName;
  Time({"pull_machine_" + key, "Pull from Machine<T>" + body, "ns", kAgainstHandWritten}, kCount,
       {{"movenext", [=] { return SumOf(Body::Machine(Opaque(arguments)...)); }},
        {"hand-written", [=] { return SumOf(typename Body::HandWritten(Opaque(arguments)...)); }},
        {"C++20", [=] { return SumOf(Body::Coroutine(Opaque(arguments)...)); }}});
  Time({"pull_enumerator_" + key, "Pull from Enumerator<T>, callee unseen" + body, "ns", kAgainstCoroutine},
       kCount,
       {{"movenext", [=] { return SumOf(Opaque(&Body::Enumerator)(arguments...)); }},
        {"C++20", [=] { return SumOf(Opaque(&Body::Coroutine)(arguments...)); }}});
}

}  // namespace

void MeasureRows() {
  Time({"pull_machine", "Pull from Machine<T>: one loop", "ns", kAgainstHandWritten}, kCount,
       {{"movenext", [] { return SumOf(MachineNumbers(Opaque(kCount))); }},
        {"hand-written", [] { return SumOf(HandWrittenNumbers(Opaque(kCount))); }},
        {"C++20", [] { return SumOf(CoroutineNumbers<OnHeap>(Opaque(kCount))); }}});
  Time({"range_for_machine", "The same by range-for", "ns", kAgainstHandWritten}, kCount,
       {{"movenext", [] { return SumByRangeFor(MachineNumbers(Opaque(kCount))); }},
        {"hand-written", [] { return SumOf(HandWrittenNumbers(Opaque(kCount))); }}});
  Time({"pull_enumerator", "Pull from Enumerator<T>, callee unseen: one loop", "ns", kAgainstCoroutine},
       kCount,
       {{"movenext", [] { return SumOf(Opaque(&EnumeratorNumbers)(kCount)); }},
        {"C++20", [] { return SumOf(Opaque(&CoroutineNumbers<OnHeap>)(kCount)); }}});

  std::vector<int> numbers(kCount);
  std::iota(numbers.begin(), numbers.end(), 0);
  MeasureBody<Cells>("cells", kCount);
  MeasureBody<Phases>("phases", kCount);
  MeasureBody<Matches, const int*, const int*>("matches", numbers.data(), numbers.data() + kCount);
}

}  // namespace bench
