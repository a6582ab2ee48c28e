// The facts of a plan that `movenext explain` prints. They outlive the syntax tree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plan/save_schema.hpp"

namespace mn::tool {

inline constexpr int kFinishedState = -2;

/// Whether a frame can be cloned, or for a routine saved in a snapshot.
enum class Copyability { Yes, Maybe, No };

struct StateSummary {
  int number = 0;  ///< 0 is not started; from 1 up, suspended.
  unsigned line = 0;
  std::string source;     ///< The suspension as the user wrote it; empty for state 0.
  std::vector<int> next;  ///< The states that one MoveNext() can lead to, exceptions aside.
  Copyability copyable = Copyability::Yes;
  std::vector<std::string> obstacles{};  ///< Why not, or on what it depends.
};

struct FieldSummary {
  std::string name;
  std::string member;  ///< Its name in the class.
  std::string type;
  std::string reason;  ///< Why it is kept in the frame.
  int firstState = 0;  ///< It is live from this state to `lastState`.
  int lastState = 0;
  std::optional<std::uint64_t> size;  ///< In bytes; none where it depends on template arguments.
};

struct GeneratorSummary {
  std::string name;  ///< Qualified.
  std::string returnType;
  std::string file;
  unsigned line = 0;
  /// The generated class, and the line of the brace that its MoveNext() is said to start on.
  std::string className;
  unsigned bodyLine = 0;
  std::string instantiation;  ///< Of a template, the one that the sizes are for.
  std::vector<StateSummary> states;
  std::vector<FieldSummary> fields;
  std::optional<FunctionSchema> schema;    ///< If it is MN_SAVEABLE.
  std::string plan;                        ///< As PrintPlan gives it.
  std::optional<std::uint64_t> frameSize;  ///< In bytes; none where it depends on template arguments.
};

}  // namespace mn::tool
