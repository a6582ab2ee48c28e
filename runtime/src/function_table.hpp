#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "hash_index.hpp"

namespace mn::detail {

/// Numbers the functions that a scheduler has run, in order of first appearance. ResumeOrder::ByFunction
/// goes by these numbers, which unlike addresses are the same in every run.
class FunctionTable {
 public:
  Index Intern(RoutineRef routine) {
    const FunctionId id = routine.type->identify(routine.block);
    const std::size_t hash = reinterpret_cast<std::uintptr_t>(id.name) + static_cast<std::size_t>(id.line);
    Index function = index_.Find(hash, [&](Index row) {
      const Function& known = functions_[row];
      return known.type == routine.type && known.id.name == id.name && known.id.line == id.line;
    });
    if (function == kNone) {
      function = static_cast<Index>(functions_.size());
      functions_.push_back({routine.type->resume, routine.type, id});
      index_.Add(hash, function);
    }
    return function;
  }

  /// Null for kNone.
  auto ResumerOf(Index function) const { return functions_[function].resume; }

  const RoutineType& Type(Index function) const { return *functions_[function].type; }

  std::string_view Name(Index function) const {
    const std::string_view name = functions_[function].id.name;
    // In native mode g++ adds a template's arguments.
    return name.rfind("operator", 0) == 0 ? name : name.substr(0, name.find('<'));
  }

 private:
  struct Function {
    decltype(RoutineType::resume) resume;  // A copy, which saves a load before a mispredicted call.
    const RoutineType* type;
    FunctionId id;
  };

  std::vector<Function> functions_ = std::vector<Function>(1);
  HashIndex index_;
};

}  // namespace mn::detail
