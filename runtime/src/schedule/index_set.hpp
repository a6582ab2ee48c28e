#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "movenext/detail/waits/run.hpp"

namespace mn::detail {

/// A set of rows, as bits. Only Reserve allocates, and a walk skips 4,096 absent rows at a step.
class IndexSet {
 public:
  static constexpr Index kWordBits = 64;

  /// Some of the 64 rows from `first` on.
  struct Word {
    Index first;
    std::uint64_t bits;

    template <class Visit>
    void ForEach(Visit visit) const {
      for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1) visit(first + LowestBit(rest));
    }
  };

  /// Makes room for the rows below `end`.
  void Reserve(std::size_t end) {
    const std::size_t words = (end + kWordBits - 1) / kWordBits;
    if (words <= words_.size()) return;
    summary_.resize((words + kWordBits - 1) / kWordBits);
    words_.resize(words);
  }

  bool Contains(Index index) const { return Common(WordOf(index)).bits != 0; }
  Word Common(Word word) const {
    const std::size_t at = word.first / kWordBits;
    return {word.first, at < words_.size() ? word.bits & words_[at] : 0};
  }

  void Insert(Index index) { Insert(WordOf(index)); }
  void Insert(Word word) {
    if (word.bits == 0) return;
    const std::size_t at = word.first / kWordBits;
    words_[at] |= word.bits;
    summary_[at / kWordBits] |= std::uint64_t{1} << (at % kWordBits);
    emptyBelow_ = std::min<std::size_t>(emptyBelow_, at / kWordBits);
  }

  void Erase(Index index) { Erase(WordOf(index)); }
  void Erase(Word word) {
    const std::size_t at = word.first / kWordBits;
    words_[at] &= ~word.bits;
    if (words_[at] == 0) summary_[at / kWordBits] &= ~(std::uint64_t{1} << (at % kWordBits));
  }

  /// The lowest row, or kNone.
  Index First() {
    while (emptyBelow_ < summary_.size() && summary_[emptyBelow_] == 0) ++emptyBelow_;
    if (emptyBelow_ == summary_.size()) return kNone;
    const std::size_t at = (emptyBelow_ * kWordBits) + LowestBit(summary_[emptyBelow_]);
    return static_cast<Index>(at * kWordBits) + LowestBit(words_[at]);
  }

  // Both go from the lowest row up. `visit` may erase any row, and is then not given it, unless it is in the
  // word at hand.

  template <class Visit>
  void ForEachWord(Visit visit) const {
    for (std::size_t group = emptyBelow_; group < summary_.size(); ++group) {
      Word{static_cast<Index>(group * kWordBits), summary_[group]}.ForEach([&](Index at) {
        if (words_[at] != 0) visit(Word{at * kWordBits, words_[at]});
      });
    }
  }

  template <class Visit>
  void ForEach(Visit visit) const {
    ForEachWord([&](Word word) { word.ForEach(visit); });
  }

 private:
  static Word WordOf(Index index) {
    return {index - (index % kWordBits), std::uint64_t{1} << (index % kWordBits)};
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> summary_;  // A bit for each word that is not 0.
  std::size_t emptyBelow_ = 0;          // In `summary_`.
};

/// `handle` may run user code, which may change `rows`.
template <class Handler>
void Drain(IndexSet& rows, Handler handle) {
  while (const Index row = rows.First()) {
    rows.Erase(row);
    handle(row);
  }
}

}  // namespace mn::detail
