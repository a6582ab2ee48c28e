// The scheduler's containers. Rows name each other by index, so a copy of a table needs no fixing up.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "movenext/detail/run.hpp"

namespace mn::detail {

/// Rows that are reused but never move, so a reference stays good while user code adds others.
template <class Row, Index kChunkRows = 256>
class Table {
 public:
  Row& operator[](Index index) { return (*chunks_[index / kChunkRows])[index % kChunkRows]; }
  const Row& operator[](Index index) const { return (*chunks_[index / kChunkRows])[index % kChunkRows]; }

  /// A row that holds whatever it last held.
  Index Add() {
    if (!unused_.empty()) {
      const Index index = unused_.back();
      unused_.pop_back();
      return index;
    }
    Reserve(end_);
    return end_++;
  }

  Index Add(Row row) {
    const Index index = Add();
    (*this)[index] = std::move(row);
    return index;
  }

  void Remove(Index index) { unused_.push_back(index); }

  void Reserve(std::size_t rows) {
    while (chunks_.size() * kChunkRows <= rows) chunks_.push_back(std::make_unique<Chunk>());
  }

  /// One past the highest index that has ever been in use.
  Index End() const { return end_; }
  const std::vector<Index>& Unused() const { return unused_; }

  /// Keeps its memory.
  void CopyFrom(const Table& other) {
    for (Index index = other.end_; index < end_; ++index) (*this)[index] = Row();
    CopyRowsFrom(other, [](Index /*index*/, const Row& /*row*/) {});
    end_ = other.end_;
    unused_ = other.unused_;
  }

  /// Calls `visit(index, row)` for each row while it is in the cache. Rows beyond those of `other` stay as
  /// they are, and none is left unused.
  template <class Visit>
  void CopyRowsFrom(const Table& other, Visit visit) {
    unused_.clear();
    if (other.end_ == 1) return;
    Reserve(other.end_ - 1);
    end_ = std::max(end_, other.end_);
    for (Index first = 0; first < other.end_; first += kChunkRows) {
      const Index count = std::min(kChunkRows, other.end_ - first);
      const Row* const rows = other.chunks_[first / kChunkRows]->data();
      std::copy_n(rows, count, chunks_[first / kChunkRows]->data());
      for (Index i = first == 0 ? 1 : 0; i < count; ++i) visit(first + i, rows[i]);
    }
  }

 private:
  using Chunk = std::array<Row, kChunkRows>;

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::vector<Index> unused_;
  Index end_ = 1;
};

// A ring is a circular list through the `previous` and `next` of a table's rows, known by its first row.

template <class Rows>
void AppendToRing(Rows& rows, Index& first, Index index) {
  auto& row = rows[index];
  if (first == kNone) {
    first = row.previous = row.next = index;
    return;
  }
  row.next = first;
  row.previous = rows[first].previous;
  rows[row.previous].next = index;
  rows[first].previous = index;
}

template <class Rows>
void RemoveFromRing(Rows& rows, Index& first, Index index) {
  const auto& row = rows[index];
  rows[row.previous].next = row.next;
  rows[row.next].previous = row.previous;
  if (first == index) first = row.next == index ? kNone : row.next;
}

/// The row after `index`, or kNone after the last.
template <class Rows>
Index NextInRing(const Rows& rows, Index first, Index index) {
  return rows[index].next == first ? kNone : rows[index].next;
}

}  // namespace mn::detail
