// What a save knows of one generator, in terms that no compiler or platform changes. `movenext schema` writes
// it.
#pragma once

#include <climits>
#include <cstdint>
#include <string>
#include <vector>

#include "save/schema.hpp"

namespace mn::tool {

namespace stored = detail::save;

/// The values that a number can have. A bit-field has its own.
struct NumberRange {
  unsigned bits = 0;  ///< 0 for what is no number.
  bool isSigned = false;
  bool isReal = false;
};

struct TypeSchema {
  /// With no type, an enumerator.
  struct Part {
    std::string name;
    int type = -1;
    std::int64_t value = 0;
    bool hasDefault = false;
    unsigned bits = 0;
  };

  stored::Form::Kind kind = stored::Form::Kind::Record;
  std::string name;
  std::vector<Part> parts;
  NumberRange range;
  bool mayBeNull = false;  ///< A pointer, and not a reference.
  /// For a pointer or a view, the target with the widths of its numbers.
  std::string target;
};

struct PointSchema {
  std::string label;
  std::string tokens;
  std::string waitsOn;
};

struct LocalSchema {
  static constexpr int kEnded = stored::kEndedState;

  std::string name;
  int type = 0;
  int firstState = INT_MIN;
  int lastSaved = INT_MAX;
  bool isGuard = false;
};

struct FunctionSchema {
  std::string name;
  std::string parameters;
  std::uint64_t fingerprint = 0;
  std::string kind;
  std::vector<TypeSchema> types;
  std::vector<PointSchema> points;  ///< Element `n` is state `n + 1`.
  std::vector<LocalSchema> locals;  ///< Outermost first.
  /// The events that it waits on. Each has the type of its values.
  std::vector<TypeSchema::Part> events;
};

}  // namespace mn::tool
