#pragma once

#include <type_traits>
#include <utility>

#include "detail/frames/quiet.hpp"
#include "detail/frames/types.hpp"

namespace mn {

/// C#'s `finally`: calls `action` once, when its scope is left in any way, `Dispose()` included.
///
///     mn::Finally guard{[&] { door.Close(); }};
///
/// A clone of its generator has a guard of its own. None fires because of a snapshot or a restore.
template <class Action>
class Finally {
 public:
  MN_DETAIL_NODISCARD("with no name it fires at once: write mn::Finally guard{...};")
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() noexcept(noexcept(std::declval<Action&>()())) {
    if (!detail::IsQuiet() || madeWhileQuiet_) action_();
  }

 private:
  Action action_;
  /// Then it is on the native stack of some destructor, and its scope really is ending.
  bool madeWhileQuiet_ = detail::IsQuiet();
};

namespace detail {

template <class Action, class Facts>
struct Row<Finally<Action>, Facts> : RowOfWrapper<Finally<Action>, Action, Facts, kNotBytes | kPiecewise> {};

}  // namespace detail

}  // namespace mn
