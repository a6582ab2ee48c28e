// The generators that random functions wait on and enumerate. They are lowered once for all batches.
#include "support.hpp"

namespace differential {

MN_GENERATOR mn::Enumerator<int> Count(int count) {
  const Traced local(count);
  for (int index = 0; index <= count % 3; index++) co_yield Log(index);
}

MN_GENERATOR mn::Enumerator<int> Watch(const Traced& traced) {
  const Traced local(traced.Get());
  co_yield traced.Get();
  Log(traced.Get());
}

MN_GENERATOR mn::Enumerable<int> Recipe(int count) {
  const Traced local(count);
  co_yield count;
  if (Odd(count)) co_yield Log(count + 1);
}

MN_GENERATOR mn::Routine<int> Ask(int answer) {
  const Traced local(answer);
  co_yield nullptr;
  co_return Log(answer + 1);
}

MN_GENERATOR mn::Routine<int> AtOnce(int answer) {
  const Traced local(answer);
  co_return answer;
}

MN_GENERATOR mn::Routine<int> Peek(const Traced& traced) {
  const Traced local(traced.Get());
  co_yield nullptr;
  co_return traced.Get();
}

MN_GENERATOR mn::Routine<int> Change(int& place) {
  const Traced local(place);
  co_yield nullptr;
  co_return Bump(place);
}

MN_GENERATOR mn::Routine<Quiet> Fetch(int answer) {
  const Traced local(answer);
  co_yield nullptr;
  co_return Quiet(Log(answer));
}

MN_GENERATOR mn::Routine<> Pause(int label) {
  const Traced local(label);
  co_yield nullptr;
  Log(label);
}

}  // namespace differential
