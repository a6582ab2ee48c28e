// The branches of a group, and where a WhenAll keeps the results of those that end first.
#pragma once

#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "../frames/types.hpp"
#include "wait_traits.hpp"

namespace mn::detail {

/// Whether a group passes on what `co_await` gives or throws for a `W`.
template <class W>
constexpr bool CountsInGroups() {
  if constexpr (kHas<InGroupsCall, W>) {
    return InGroupsCall<W>::value;
  } else {
    return kHas<GetResultCall, W> && !kHas<TakeResultCall, W>;
  }
}

template <class W, bool = CountsInGroups<W>()>
struct ResultInGroup : TypeTag<void> {};
// A custom wait may be gone before its result is read, so only a routine gives a reference.
template <class W>
struct ResultInGroup<W, true> : std::conditional_t<kHas<InGroupsCall, W>, TypeTag<AwaitResult<W&>>,
                                                   TypeTag<std::decay_t<AwaitResult<W&>>>> {};

template <class W>
using ResultIn = typename ResultInGroup<W>::Type;
template <class W>
using ValueIn = std::conditional_t<std::is_void_v<ResultIn<W>>, std::monostate, ResultIn<W>>;

/// For a branch that has just ended.
template <class W>
ValueIn<W> TakeValue([[maybe_unused]] W& wait, [[maybe_unused]] Run& run) {
  if constexpr (!std::is_void_v<ResultIn<W>>) {
    return detail::ResultOf(wait, run);
  } else {
    if constexpr (CountsInGroups<W>()) detail::ResultOf(wait, run);
    return {};
  }
}

template <std::size_t kIndex, class W>
struct Branch {
  static_assert(CheckWait<W>());
  W wait;
};

template <std::size_t kIndex, class W>
W& WaitAt(Branch<kIndex, W>& branch) {
  return branch.wait;
}

/// Branches of any types. A `W` is a reference for an lvalue.
template <class Indices, class... W>
struct BranchPack;

template <std::size_t... kIndex, class... W>
struct BranchPack<std::index_sequence<kIndex...>, W...> : Branch<kIndex, W>... {
  static constexpr std::size_t Count() { return sizeof...(W); }

  /// Calls `visit(wait, index)` on one, with the index as a constant.
  template <class Visit>
  void With([[maybe_unused]] std::size_t index, [[maybe_unused]] Visit visit) {
    ((index == kIndex ? visit(this->Branch<kIndex, W>::wait, std::integral_constant<std::size_t, kIndex>())
                      : void()),
     ...);
  }
};

/// The elements of a vector, or of a reference to one.
template <class List>
struct BranchList {
  List waits;

  std::size_t Count() const { return waits.size(); }

  template <class Visit>
  void With(std::size_t index, Visit visit) {
    visit(waits[index], index);
  }
};

template <class List>
using ListCalls = std::void_t<decltype(std::declval<List&>().size()), decltype(std::declval<List&>()[0])>;

template <class... W>
inline constexpr bool kIsListOfWaits =
    // NOLINTNEXTLINE(misc-redundant-expression): two waits may be of one type.
    sizeof...(W) == 1 && ((kWaitKind<W> == WaitKind::Invalid && kHas<ListCalls, W>) && ...);

template <class... W>
auto MakeBranches(W&&... waits) {
  if constexpr (kIsListOfWaits<W...>) {
    return BranchList<W...>{std::forward<W>(waits)...};
  } else {
    return BranchPack<std::index_sequence_for<W...>, W...>{{std::forward<W>(waits)}...};
  }
}

/// Results that may not have come yet. One that cannot be copied refuses a snapshot only once it has.
template <class... T>
struct Gathered {
  std::tuple<std::optional<Placed<T>>...> values;
};

template <std::size_t... kIndex, class... W, class Facts>
struct Row<BranchPack<std::index_sequence<kIndex...>, W...>, Facts> {
  using Pack = BranchPack<std::index_sequence<kIndex...>, W...>;
  static void List([[maybe_unused]] const void* object, [[maybe_unused]] Contents& contents) {
    (contents.Objects(static_cast<const Branch<kIndex, W>*>(static_cast<const Pack*>(object)), 1, kIndex),
     ...);
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<W, Facts>}..., {0, &kBytes}};
  static constexpr Type kType = detail::HolderOf<Pack>(kParts, &List);
};

template <class List, class Facts>
struct Row<BranchList<List>, Facts> : RowOfContent<List, Facts> {};

template <class... T, class Facts>
struct Row<Gathered<T...>, Facts> {
  static void List(const void* object, Contents& contents) {
    const auto list = [&](const auto&... values) {
      std::size_t part = 0;
      (((values ? contents.Objects(detail::ErasedAddressOf(*values), 1, part) : void()), ++part), ...);
    };
    std::apply(list, static_cast<const Gathered<T...>*>(object)->values);
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<T, Facts>}...};
  static constexpr Type kType = [] {
    Type type = detail::HolderOf<Gathered<T...>>(kParts, &List);
    if ((type.traits & kUncopyable) != 0) type.traits = (type.traits & ~kUncopyable) | kMayRefuse;
    return type;
  }();
};

}  // namespace mn::detail
