// Decides whether some frames can be copied, and which of their words must be changed in the copy.
//
// The original is traced and judged, which gives fixups. Then the copy is traced, and they are applied. A
// fixup names a word and a region by their places in the trace, since those are the same in every copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "../enumerate/pool_allocator.hpp"
#include "movenext/detail/frames/tracer.hpp"

namespace mn::detail {

struct Fixup {
  std::uint32_t word;
  std::uint32_t region;
  std::size_t offset;
  const char* before;  ///< A copy constructor that has changed the word knows best.
};

using Fixups = PooledVector<Fixup>;

class Survey final : public Tracer {
 public:
  bool IsForeign(const RuntimeCopy* mark) const override { return mark != kRuntimeMark; }

  void Clear();

  /// Memory that will be put back at the address it has, so that only a destructor cares where a copy is.
  void StayingFrame(const void* begin, std::size_t size);
  bool HasMovingMemory() const { return moving_ != 0; }
  const PooledVector<const Signal*>& Signals() const { return signals_; }

  /// After tracing an original.
  Obstacle Judge(Fixups& fixups);
  /// After tracing a copy. With `forNextCopy`, the fixups then serve a copy of that copy.
  void Apply(Fixups& fixups, bool forNextCopy) const;

  void Address(const void* word) override;
  void Buffer(const void* begin, std::size_t size, Memory kind) override;
  void Closed(Traits how) override;
  void FoundSignal(const Signal& signal) override;
  void Anchor(const void* object) override;

 private:
  struct Span {
    std::uintptr_t begin;
    std::uintptr_t end;
    bool operator<(const Span& other) const {
      return begin != other.begin ? begin < other.begin : end < other.end;
    }
  };

  struct Region : Span {
    const void* field;
    std::uint32_t place;
    Memory kind;
    bool stays;
    const void* frame;  ///< Whose local owns it. Null if a parameter does.
    bool isLent;
  };

  struct Word {
    const void* word;
    std::uintptr_t address;
    Position at;
  };

  struct Match {
    const Region* region = nullptr;
    bool isAmbiguous = false;
  };

  static Span SpanOf(const void* begin, std::size_t size);
  Match Find(const Word& word, const Region* previous) const;
  Match JudgeEnd(std::size_t place, const Region& array) const;
  void Refuse(const Word& word, Reason reason);
  void JudgeFixedWords();
  void JudgeSealedLoans();

  PooledVector<Region> regions_;
  PooledVector<Word> words_;       // Those that can be repointed.
  PooledVector<Word> fixedWords_;  // The rest.
  PooledVector<Span> sealedFields_;
  PooledVector<const Signal*> signals_;
  std::size_t moving_ = 0;
  std::size_t firstText_ = 0;  // Once the regions are sorted, the texts come last.
};

}  // namespace mn::detail
