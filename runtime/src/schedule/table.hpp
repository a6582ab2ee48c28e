// The scheduler's containers. Rows name each other by index, so a copy of a table needs no fixing up.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

#include "index_set.hpp"

namespace mn::detail {

/// An array that grows without moving, so a reference stays good while user code adds rows.
template <class Row, Index kChunkRows = 256>
class Column {
 public:
  Row& operator[](Index index) { return (*chunks_[index / kChunkRows])[index % kChunkRows]; }
  const Row& operator[](Index index) const { return (*chunks_[index / kChunkRows])[index % kChunkRows]; }

  Index End() const { return static_cast<Index>(chunks_.size()) * kChunkRows; }

  /// Makes room for the rows below `end`.
  void Reserve(std::size_t end) {
    while (End() < end) chunks_.push_back(std::make_unique<Chunk>());
  }

 private:
  using Chunk = std::array<Row, kChunkRows>;

  std::vector<std::unique_ptr<Chunk>> chunks_;
};

/// The rows that a table had in use, and no others.
template <class Row>
struct SavedRows {
  std::vector<IndexSet::Word> words;
  std::vector<Row> rows;
};

/// Rows that are used and reused, the lowest first. Only Add and the two calls that reserve allocate.
template <class Row, Index kChunkRows = 256>
class Table {
 public:
  Row& operator[](Index index) { return rows_[index]; }
  const Row& operator[](Index index) const { return rows_[index]; }

  const IndexSet& Used() const { return used_; }
  /// No row is this high.
  Index End() const { return rows_.End(); }

  /// Makes the next Add unable to fail, and returns the row that it will give.
  Index ReserveOne() {
    if (const Index index = free_.First()) return index;
    Grow();
    return free_.First();
  }
  void Reserve(std::size_t rows) {
    while (End() <= rows) Grow();
  }

  /// Makes that many Adds unable to fail.
  void ReserveMore(std::size_t rows) {
    std::size_t free = 0;
    free_.ForEachWord(
        [&](IndexSet::Word word) { free += std::bitset<IndexSet::kWordBits>(word.bits).count(); });
    if (free < rows) Reserve(End() + rows - free);
  }

  /// A row that holds whatever it last held.
  Index Add() {
    const Index index = ReserveOne();
    free_.Erase(index);
    Unpark(index);
    return index;
  }

  Index Add(Row row) {
    const Index index = Add();
    rows_[index] = std::move(row);
    return index;
  }

  /// The row must be free, or beyond End().
  void AddAt(Index index, Row row) {
    Reserve(index);
    free_.Erase(index);
    Unpark(index);
    rows_[index] = std::move(row);
  }

  void Remove(Index index) {
    Park(index);
    Recycle(index);
  }

  /// A parked row is neither in use nor free.
  void Park(Index index) {
    used_.Erase(index);
    --count_;
  }
  void Unpark(Index index) {
    used_.Insert(index);
    ++count_;
  }
  void Recycle(Index parked) { free_.Insert(parked); }

  // Both call `visit(index, row)` for each row while it is in the cache.

  template <class Visit>
  void Save(SavedRows<Row>& saved, Visit visit) const {
    saved.words.clear();
    // With a little to spare, so that a ring of snapshots soon stops growing.
    if (saved.rows.capacity() < count_) saved.rows.reserve(count_ + (count_ / 8));
    saved.rows.resize(count_);
    Row* next = saved.rows.data();
    used_.ForEachWord([&](IndexSet::Word word) {
      saved.words.push_back(word);
      ForEachRow(rows_, word, [&](Index index, const Row& row) {
        *next++ = row;
        visit(index, row);
      });
    });
  }

  /// Takes what this same table saved, for which it always has room. The other rows that are in use are
  /// freed.
  template <class Visit>
  void Restore(const SavedRows<Row>& saved, Visit visit) {
    used_.ForEachWord([this](IndexSet::Word word) {
      if constexpr (!std::is_trivially_destructible_v<Row>) {
        word.ForEach([this](Index index) { rows_[index] = Row(); });
      }
      used_.Erase(word);
      free_.Insert(word);
    });
    const Row* next = saved.rows.data();
    for (const IndexSet::Word& word : saved.words) {
      used_.Insert(word);
      free_.Erase(word);
      ForEachRow(rows_, word, [&](Index index, Row& row) {
        row = *next;
        visit(index, *next++);
      });
    }
    count_ = saved.rows.size();
  }

  void Save(SavedRows<Row>& saved) const { Save(saved, Ignore()); }
  void Restore(const SavedRows<Row>& saved) { Restore(saved, Ignore()); }

 private:
  struct Ignore {
    void operator()(Index /*index*/, const Row& /*row*/) const {}
  };

  // The chunk is looked up once, which a compiler cannot arrange while `visit` copies bytes.
  template <class Rows, class Visit>
  static void ForEachRow(Rows& rows, IndexSet::Word word, Visit visit) {
    if constexpr (kChunkRows % IndexSet::kWordBits == 0) {
      auto* const first = &rows[word.first];
      IndexSet::Word{0, word.bits}.ForEach([&](Index bit) { visit(word.first + bit, first[bit]); });
    } else {
      word.ForEach([&](Index index) { visit(index, rows[index]); });
    }
  }

  void Grow() {
    const Index first = End();
    used_.Reserve(first + kChunkRows);
    free_.Reserve(first + kChunkRows);
    rows_.Reserve(first + kChunkRows);
    for (Index index = std::max<Index>(first, 1); index < End(); ++index) free_.Insert(index);
  }

  Column<Row, kChunkRows> rows_;
  IndexSet used_;
  IndexSet free_;
  std::size_t count_ = 0;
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

/// `visit` must leave the ring as it is.
template <class Rows, class Visit>
void ForEachInRing(const Rows& rows, Index first, Visit visit) {
  for (Index index = first; index != kNone; index = NextInRing(rows, first, index)) visit(index);
}

}  // namespace mn::detail
