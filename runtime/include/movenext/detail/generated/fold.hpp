// A left fold that is applied element by element, so that the frame can keep what its operator returns:
//
//     for (; index != sizeof...(pack); ++index) { ...keep the element... FoldAt(temporaries, index, combine,
//     first); } Folded(temporaries, combine, first)
//
// `combine` is a closure that applies the operator where the user wrote it, and so finds the same overloads.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "pack.hpp"

namespace mn::detail {

/// Stands for the first operand of a fold that has only its pack.
struct NoOperand {};

template <class Combine, class Left, class Right>
decltype(auto) Combined(Combine combine, Left&& left, Right&& right) {
  return combine(static_cast<Left&&>(left), static_cast<Right&&>(right));
}

template <class Combine, class Right>
Right&& Combined(Combine /*combine*/, NoOperand /*left*/, Right&& right) {
  return static_cast<Right&&>(right);
}

/// The type of the fold up to each element. The last is the fold's own value, which is not kept here.
template <class Combine, class Left, class Elements, class... Known>
struct Partials {
  using Type = SlotPack<Known...>;
};
template <class Combine, class Left, class Last, class... Known>
struct Partials<Combine, Left, SlotPack<Last>, Known...> {
  using Type = SlotPack<Known..., NoOperand>;
};
template <class Combine, class Left, class Right, class Next, class... Rest, class... Known>
struct Partials<Combine, Left, SlotPack<Right, Next, Rest...>, Known...> {
  using Result =
      decltype(detail::Combined(std::declval<Combine>(), std::declval<Left>(), std::declval<Right>()));
  using Type = typename Partials<Combine, Result, SlotPack<Next, Rest...>, Known..., Result>::Type;
};

template <class... Packs>
using LastPack = typename decltype((TypeTag<Packs>(), ...))::Type;

/// The last of `Packs` holds the elements.
template <class Combine, class First, class... Packs>
using FoldTemporaries =
    ExpansionTemporaries<Packs..., typename Partials<Combine, First, LastPack<Packs...>>::Type>;

template <std::size_t kIndex, class Field>
Field& FieldAt(PackElement<kIndex, Field>& element) {
  return element.field;
}

/// Applies the operator to element `kIndex` and what came before it.
template <std::size_t kIndex, class Combine, class First, class... Packs>
decltype(auto) FoldThrough(ExpansionTemporaries<Packs...>& temporaries, Combine combine,
                           [[maybe_unused]] First&& first) {
  auto& element = detail::FieldAt<kIndex>(temporaries.template Get<sizeof...(Packs) - 2>());
  if constexpr (kIndex == 0) {
    return detail::Combined(combine, static_cast<First&&>(first), element.Forward());
  } else {
    auto& before = detail::FieldAt<kIndex - 1>(temporaries.template Get<sizeof...(Packs) - 1>());
    return detail::Combined(combine, before.Forward(), element.Forward());
  }
}

/// Keeps the fold up to element `index`, unless that is the last.
template <std::size_t kIndex = 0, class Combine, class First, class... Packs>
void FoldAt([[maybe_unused]] ExpansionTemporaries<Packs...>& temporaries, [[maybe_unused]] std::size_t index,
            [[maybe_unused]] Combine combine, [[maybe_unused]] First&& first) {
  if constexpr (kIndex + 1 < LastPack<Packs...>::kSize) {
    if (index != kIndex)
      return detail::FoldAt<kIndex + 1>(temporaries, index, combine, static_cast<First&&>(first));
    auto& partial = detail::FieldAt<kIndex>(temporaries.template Get<sizeof...(Packs) - 1>());
    partial.Filled(partial.Construct([&]() -> decltype(auto) {
      return detail::FoldThrough<kIndex>(temporaries, combine, static_cast<First&&>(first));
    }));
  }
}

template <class Combine, class First, class... Packs>
decltype(auto) Folded([[maybe_unused]] ExpansionTemporaries<Packs...>& temporaries,
                      [[maybe_unused]] Combine combine, First&& first) {
  if constexpr (LastPack<Packs...>::kSize == 0) {
    return static_cast<First&&>(first);
  } else {
    return detail::FoldThrough<LastPack<Packs...>::kSize - 1>(temporaries, combine,
                                                              static_cast<First&&>(first));
  }
}

}  // namespace mn::detail
