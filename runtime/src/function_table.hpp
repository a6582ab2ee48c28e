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
      functions_.push_back({routine.type->resume, routine.type, id, PlainSizeOf(*routine.type)});
      areAllPlain_ = areAllPlain_ && functions_.back().plainSize != 0;
      index_.Add(hash, function);
    }
    return function;
  }

  /// Null for kNone.
  auto ResumerOf(Index function) const { return functions_[function].resume; }

  const RoutineType& Type(Index function) const { return *functions_[function].type; }

  FunctionId Identity(Index function) const { return functions_[function].id; }

  /// The size of its block if a copy of the bytes is a copy of the routine, and otherwise 0.
  std::size_t PlainSize(Index function) const { return functions_[function].plainSize; }
  bool AreAllPlain() const { return areAllPlain_; }
  bool HoldsAddresses(Index function) const { return TraitsOf(Type(function)) != 0; }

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
    std::size_t plainSize;
  };

  static Traits TraitsOf(const RoutineType& type) {
    return type.shape.traits | (type.result != nullptr ? type.result->traits : 0);
  }
  static std::size_t PlainSizeOf(const RoutineType& type) {
    return (TraitsOf(type) & ~(kAddresses | kFragile)) == 0 ? type.shape.size : 0;
  }

  std::vector<Function> functions_ = std::vector<Function>(1);
  HashIndex index_;
  bool areAllPlain_ = true;
};

}  // namespace mn::detail
