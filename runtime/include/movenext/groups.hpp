// Waits made of other waits. The branches begin left to right, resume in their coroutine's place and are
// stopped left to right; once a group is decided, the rest never begin. Stopping a branch that waits on a
// handle leaves that coroutine running. A group keeps temporaries by value and uses lvalues in place.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "detail/waits/wait_traits.hpp"
#include "routine.hpp"
#include "waits.hpp"

namespace mn {
namespace detail {

template <std::size_t kIndex, class W>
struct Branch {
  static_assert(CheckWait<W>());
  W wait;
};

/// Branches of any types. A `W` is a reference for an lvalue.
template <class Indices, class... W>
struct BranchPack;

template <std::size_t... kIndex, class... W>
struct BranchPack<std::index_sequence<kIndex...>, W...> : Branch<kIndex, W>... {
  static constexpr std::size_t Count() { return sizeof...(W); }

  Request At([[maybe_unused]] std::size_t index) {
    Request request;
    ((index == kIndex ? void(request = detail::RequestFor(this->Branch<kIndex, W>::wait)) : void()), ...);
    return request;
  }
};

/// The elements of a vector, or of a reference to one.
template <class List>
struct BranchList {
  List waits;

  std::size_t Count() const { return waits.size(); }
  Request At(std::size_t index) { return detail::RequestFor(waits[index]); }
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

/// `Result` is what `co_await` gives.
template <Request::Kind kKind, class Result, class Branches>
class [[nodiscard]] Group {
 public:
  explicit Group(Branches branches) : branches_(std::move(branches)) {}

 private:
  friend struct WaitAccess;

  Request ToRequest() {
    if (kKind == Request::Kind::Any && branches_.Count() == 0) {
      Throw<InvalidOperation>("WhenAny needs at least one wait");
    }
    Request request = Request::On(kKind, &branches_);
    request.count = static_cast<Index>(branches_.Count());
    request.branchAt = &BranchAt;
    return request;
  }

  static Request BranchAt(Run& run, void* branches, std::size_t index) noexcept {
    Request request = Request::For(Request::Kind::Over, 0);
    run.error = Guarded([&] { request = static_cast<Branches*>(branches)->At(index); });
    return request;
  }

  static Result TakeResult([[maybe_unused]] Run& run) {
    if constexpr (kKind == Request::Kind::Any) {
      return run.winner;
    } else if constexpr (std::is_same_v<Result, bool>) {
      return run.winner == 0;
    } else if constexpr (kKind == Request::Kind::Timeout) {
      if (run.winner != 0) return std::nullopt;
      return Result(std::in_place, TakeChildResult<typename Result::value_type>(run));
    }
  }

  Branches branches_;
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
template <Request::Kind kKind, class Result, class Branches, class Facts>
struct Row<Group<kKind, Result, Branches>, Facts> : RowOfContent<Branches, Facts> {};

template <Request::Kind kKind, class Result, class... W>
auto MakeGroup(W&&... waits) {
  using Branches = decltype(detail::MakeBranches(std::forward<W>(waits)...));
  return Group<kKind, Result, Branches>(detail::MakeBranches(std::forward<W>(waits)...));
}

}  // namespace detail

/// Over when all of `waits`, or of one `std::vector` of them, are. The first exception stops the others
/// and is thrown at the wait. A handle that has failed is simply over.
template <class... W>
auto WhenAll(W&&... waits) {
  return detail::MakeGroup<detail::Request::Kind::All, void>(std::forward<W>(waits)...);
}

/// Over when one of `waits` is. From that moment no other takes a step or is polled, and they are stopped at
/// the winner's turn. `co_await` gives its index. Exceptions are treated as by WhenAll, and waiting on none
/// throws InvalidOperation.
template <class... W>
auto WhenAny(W&&... waits) {
  return detail::MakeGroup<detail::Request::Kind::Any, std::size_t>(std::forward<W>(waits)...);
}

/// Over when `routine` has ended, or has been stopped after `seconds` of scaled time. `co_await` gives a
/// `std::optional<R>` that is empty after a timeout, or for `void` whether the routine ended.
template <class R>
auto WithTimeout(Routine<R> routine, double seconds) {
  using Result = std::conditional_t<std::is_void_v<R>, bool, std::optional<R>>;
  return detail::MakeGroup<detail::Request::Kind::Timeout, Result>(std::move(routine),
                                                                   WaitForSeconds(seconds));
}

}  // namespace mn
