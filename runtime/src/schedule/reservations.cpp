#include "reservations.hpp"

#include "movenext/detail/pool.hpp"

namespace mn::detail {

void Reservations::Reserve(const Rows& rows) {
  const std::size_t end = rows.empty() ? 0 : rows.back().first + IndexSet::kWordBits;
  if (counts_.size() < end) {
    blocks_.Reserve(end);
    for (IndexSet* set : {&retiredRows_, &retiredBlocks_, &due_}) set->Reserve(end);
    counts_.resize(end);
  }
  for (const IndexSet::Word& word : rows) Add(word, 1);
}

void Reservations::Cancel(const Rows& rows) {
  for (const IndexSet::Word& word : rows) {
    Add(word, ~std::uint32_t{0});
    due_.Insert(retiredRows_.Common(word));
    due_.Insert(retiredBlocks_.Common(word));
  }
}

void Reservations::Add(IndexSet::Word rows, std::uint32_t amount) {
  // To all and then back from the few, since compilers turn the first into vector instructions even at -O2.
  std::uint32_t* const counts = &counts_[rows.first];
  for (Index i = 0; i < IndexSet::kWordBits; ++i) counts[i] += amount;
  IndexSet::Word{0, ~rows.bits}.ForEach([&](Index absent) { counts[absent] -= amount; });
}

void Reservations::ReleaseRow(Index task) {
  if (IsReserved(task)) {
    retiredRows_.Insert(task);
  } else {
    tasks_.Recycle(task);
  }
}

void Reservations::RetireBlock(Index task, const Allocation& allocation) {
  blocks_[task] = allocation;
  retiredBlocks_.Insert(task);
}

void Reservations::ReclaimDue() {
  due_.ForEach([this](Index task) {
    due_.Erase(task);
    if (IsReserved(task)) return;
    if (retiredBlocks_.Contains(task))
      FreeBlock(blocks_[task].block, blocks_[task].size, blocks_[task].alignment);
    if (retiredRows_.Contains(task)) tasks_.Recycle(task);
    retiredBlocks_.Erase(task);
    retiredRows_.Erase(task);
  });
}

}  // namespace mn::detail
