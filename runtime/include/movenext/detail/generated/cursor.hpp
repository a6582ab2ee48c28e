// The hidden state of a range-for that spans a yield:
//
//     for (; cursor.More(range); cursor.Next()) { Item item = cursor.Get(range); ... }
//
// The range is passed to each call rather than kept, so that most cursors hold no pointer into the frame.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "../config.hpp"
#include "../frame_block.hpp"

namespace mn::detail {

template <class Range, class = void>
inline constexpr bool kHasBeginAndEnd = false;
template <class Range>
inline constexpr bool kHasBeginAndEnd<
    Range, std::void_t<decltype(std::declval<Range&>().begin()), decltype(std::declval<Range&>().end())>> =
    true;

template <class Range>
MN_DETAIL_INLINE auto BeginOf(Range& range) {
  if constexpr (kHasBeginAndEnd<Range>) {
    return range.begin();
  } else {
    return begin(range);
  }
}

template <class Range>
MN_DETAIL_INLINE auto EndOf(Range& range) {
  if constexpr (kHasBeginAndEnd<Range>) {
    return range.end();
  } else {
    return end(range);
  }
}

template <class Begin, class End>
struct IteratorCursor {
  template <class Range>
  MN_DETAIL_INLINE bool More(Range& /*range*/) {
    return static_cast<bool>(position != limit);
  }
  template <class Range>
  MN_DETAIL_INLINE decltype(auto) Get(Range& /*range*/) {
    return *position;
  }
  MN_DETAIL_INLINE void Next() { ++position; }

  Begin position;
  End limit;
};

template <class Range, class = void>
struct Cursor : IteratorCursor<decltype(detail::BeginOf(std::declval<Range&>())),
                               decltype(detail::EndOf(std::declval<Range&>()))> {
  explicit Cursor(Range& range) : Cursor::IteratorCursor{detail::BeginOf(range), detail::EndOf(range)} {}
};

template <class Range>
struct Cursor<Range, std::enable_if_t<std::is_array_v<Range>>> {
  MN_DETAIL_INLINE explicit Cursor(Range& /*range*/) {}
  MN_DETAIL_INLINE bool More(Range& /*range*/) const { return index != std::extent_v<Range>; }
  MN_DETAIL_INLINE auto& Get(Range& range) const { return range[index]; }
  MN_DETAIL_INLINE void Next() { ++index; }

  std::conditional_t<(std::extent_v<Range> < 0xFFFFFFFFU), unsigned, std::size_t> index = 0;
};

template <class Range>
struct Cursor<Range, std::enable_if_t<kIsGenerator<Range>>> {
  MN_DETAIL_INLINE explicit Cursor(Range& /*range*/) {}
  MN_DETAIL_INLINE bool More(Range& range) const { return range.MoveNext(); }
  MN_DETAIL_INLINE decltype(auto) Get(Range& range) const {
    return static_cast<typename Range::iterator::reference>(range.Current());
  }
  MN_DETAIL_INLINE void Next() {}
};

/// Whether `Range` is an Enumerable.
template <class Range, class = void>
inline constexpr bool kIsRecipe = false;
template <class Range>
inline constexpr bool
    kIsRecipe<Range, std::enable_if_t<std::is_same_v<typename Range::Recipe, std::remove_const_t<Range>>>> =
        true;

template <class Range>
struct Cursor<Range, std::enable_if_t<kIsRecipe<Range>>> {
  explicit Cursor(Range& range) : pass(range.GetEnumerator()) {}
  bool More(Range& /*range*/) { return pass.MoveNext(); }
  decltype(auto) Get(Range& /*range*/) {
    return static_cast<typename Range::iterator::reference>(pass.Current());
  }
  void Next() {}

  decltype(std::declval<Range&>().GetEnumerator()) pass;
};

template <class Range>
using CursorOver = Cursor<std::remove_reference_t<Range>>;

// Where buffers lie end to end, the end of one is also the start of the next.
template <class Begin, class End, class Facts>
struct RowOfIterators {
  using Pair = IteratorCursor<Begin, End>;
  static constexpr Part kParts[] = {{OffsetsIn<Pair>::Position(), &kTypeOf<Begin, Facts>, Edge::First},
                                    {OffsetsIn<Pair>::Limit(), &kTypeOf<End, Facts>, Edge::Limit}};
  static constexpr Type kType = detail::RecordOf<Pair>(kParts);
};

template <class Range, class Facts>
auto ChooseCursorRow() {
  if constexpr (std::is_array_v<Range> || kIsGenerator<Range>) {
    return RowOfContent<int, Known<>>();
  } else if constexpr (kIsRecipe<Range>) {
    return RowOfContent<decltype(Cursor<Range>::pass), Known<>>();
  } else {
    return RowOfIterators<decltype(Cursor<Range>::position), decltype(Cursor<Range>::limit), Facts>();
  }
}

template <class Range, class Facts>
struct Row<Cursor<Range>, Facts> : decltype(detail::ChooseCursorRow<Range, Facts>()) {};

}  // namespace mn::detail
