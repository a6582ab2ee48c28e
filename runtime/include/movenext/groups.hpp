// Waits made of other waits. The branches begin left to right, resume in their coroutine's place and are
// stopped left to right; once a group is decided, the rest never begin. Stopping a branch that waits on a
// handle leaves that coroutine running. A group keeps temporaries by value and uses lvalues in place.
//
// Routines, events, completions, groups and waits with GetResult() have results in a group. Times overshot do
// not, nor do handles and futures: one that has failed is simply over.
#pragma once

#include <utility>

#include "detail/waits/group.hpp"
#include "routine.hpp"
#include "waits.hpp"

namespace mn {

/// Over when all of `waits`, or of one `std::vector` of them, are. `co_await` gives a `std::tuple` of their
/// results, with `std::monostate` for a wait that has none, or a vector of them; or nothing if none has one.
/// The first exception stops the others and is thrown at the wait.
template <class... W>
auto WhenAll(W&&... waits) {
  using Outcome = typename detail::OutcomeOfAll<detail::BranchesFor<W...>>::Type;
  return detail::MakeGroup<detail::Request::Kind::All, Outcome>(std::forward<W>(waits)...);
}

/// Over when one of `waits` is. From that moment no other takes a step or is polled, and they are stopped at
/// the winner's turn. `co_await` gives its index. Exceptions are treated as by WhenAll, and waiting on none
/// throws InvalidOperation.
template <class... W>
auto WhenAny(W&&... waits) {
  return detail::MakeGroup<detail::Request::Kind::Any, detail::WinnersIndex>(std::forward<W>(waits)...);
}

/// Over when `wait` is, or has been stopped after `seconds` of its owner's time. `co_await` gives a
/// `std::optional` of its result that is empty after a timeout, or if it has none whether it was over in
/// time.
template <class W>
auto WithTimeout(W&& wait, double seconds) {
  using Outcome = detail::IfWon<0, detail::ResultIn<W>>;
  return detail::MakeGroup<detail::Request::Kind::Timeout, Outcome>(std::forward<W>(wait),
                                                                    WaitForSeconds(seconds));
}

// A game may well have functions of these names, which argument-dependent lookup must not confuse with ours.
namespace by_name_only {

/// As WhenAny, but `co_await` gives a `std::variant` of the results, whose `index()` is the winner's.
template <class... W>
auto Race(W&&... waits) {
  static_assert(sizeof...(W) != 0 && !detail::kIsListOfWaits<W...>,
                "Race takes its waits one by one: for a list write mn::WhenAny");
  using Outcome = detail::WinnersValue<detail::ValueIn<W>...>;
  return detail::MakeGroup<detail::Request::Kind::Any, Outcome>(std::forward<W>(waits)...);
}

/// Asks `isCancelled()` before `routine` starts, before each of its resumes and once a frame, and stops the
/// routine as soon as that is true. `co_await` gives what it does for WithTimeout.
template <class R, class Predicate>
auto CancelIf(Routine<R> routine, Predicate isCancelled) {
  return detail::MakeGroup<detail::Request::Kind::Cancel, detail::IfWon<1, R>>(
      WaitUntil<Predicate>(std::move(isCancelled)), std::move(routine));
}

}  // namespace by_name_only

using namespace by_name_only;

}  // namespace mn
