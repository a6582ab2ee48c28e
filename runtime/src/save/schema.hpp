// What a save, a schema and a running program each say of their types and suspensions, in terms that no
// compiler or platform changes. The tool shares this file, so that `schema --check` judges as Load does.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace mn::detail::save {

/// The longest name of an object, a function, a type, a local or a suspension.
inline constexpr std::size_t kLongestName = 1024;
/// How deeply values and the generators in them may nest. Child routines and ElementsOf do not count.
inline constexpr unsigned kDeepest = 256;

struct Form {
  /// A save has these numbers.
  enum class Kind : std::uint8_t {
    Number,
    Enum,
    Text,
    List,
    Record,
    Choice,
    Pointer,
    View,
    Handle,
    Pause,
    Frames
  };
  static constexpr std::array<std::string_view, 11> kKindNames = {
      "number", "enum", "text", "list", "record", "choice", "pointer", "view", "handle", "pause", "frames"};

  /// A member, a choice, an element, a map's key or value, or with no form an enumerator.
  struct Part {
    std::string_view name;
    const Form* form = nullptr;
    std::int64_t value = 0;
    bool hasDefault = false;
  };

  Kind kind = Kind::Number;
  std::string_view name;
  std::vector<Part> parts;
};

struct Variable {
  std::string_view name;
  const Form* form = nullptr;
  bool isGuard = false;  ///< A program can tell whether its destructor runs.
};

inline constexpr const char* kStart = "(start)";
inline constexpr const char* kEnd = "(end)";

/// Where a frame can be: at a suspension, at its start or at its end.
struct Point {
  std::string_view function;
  std::string_view parameters;
  std::uint64_t fingerprint = 0;
  std::size_t position = 0;  ///< Among its function's points.
  std::string_view label;
  std::string_view tokens;
  bool isUnique = false;  ///< No other suspension of its function has those tokens.
  std::string_view waitsOn;
  std::vector<Variable> variables;

  std::string_view Name() const { return label.empty() ? tokens : label; }
};

/// The state of a frame that has ended, and the first state of a routine's result.
inline constexpr int kEndedState = -2;

/// Whether a frame in `state` has a local that lasts from `first` to `last`. A routine that has ended has
/// only its result.
inline bool HasLocal(int state, bool isRoutine, int first, int last) {
  return first <= state && state <= last && (isRoutine && state == kEndedState) == (first == kEndedState);
}

/// The start, each suspension, and the end.
using Points = std::vector<const Point*>;

/// Finds `position` and `isUnique`, and numbers the variables that share a name, as `i#1` and `i#2`. They
/// must be outermost first. `texts` keeps the new names.
void Complete(const std::vector<Point*>& points, std::deque<std::string>& texts);

/// Joins them.
template <class... Parts>
std::string Text(const Parts&... parts) {
  std::string text;
  (text.append(parts), ...);
  return text;
}

}  // namespace mn::detail::save
