// One small generator, written for each side.
#pragma once

#include <movenext/movenext.hpp>

#include "baselines.hpp"

namespace bench {

MN_GENERATOR inline mn::Machine<int> MachineNumbers(int count) {
  for (int index = 0; index < count; index++) co_yield index ^ (index >> 3);
}

MN_GENERATOR inline mn::Enumerator<int> EnumeratorNumbers(int count) {
  for (int index = 0; index < count; index++) co_yield index ^ (index >> 3);
}

template <class Memory>
Generator<Memory> CoroutineNumbers(int count) {
  for (int index = 0; index < count; index++) co_yield index ^ (index >> 3);
}

class HandWrittenNumbers {
 public:
  explicit HandWrittenNumbers(int count) : count_(count) {}

  bool MoveNext() {
    if (index_ >= count_) return false;
    current_ = index_ ^ (index_ >> 3);
    index_++;
    return true;
  }
  int Current() const { return current_; }

 private:
  int count_;
  int index_ = 0;
  int current_ = 0;
};

}  // namespace bench
