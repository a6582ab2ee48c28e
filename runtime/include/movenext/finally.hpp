#pragma once

#include <utility>

namespace mn {

/// C#'s `finally`: calls `action` once, when its scope is left in any way, `Dispose()` included.
///
///     mn::Finally guard{[&] { door.Close(); }};
template <class Action>
class Finally {
 public:
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() noexcept(noexcept(std::declval<Action&>()())) { action_(); }

 private:
  Action action_;
};

}  // namespace mn
