// What a frame's SaveTable() says. The runtime's detail/save/ has a function for each `maker`.
#pragma once

#include <optional>

#include "clang/AST/Type.h"
#include "plan/code.hpp"
#include "plan/save_schema.hpp"

namespace mn::tool {

/// One type. The table's text calls it by an alias that has its number.
struct SavedType {
  /// What the runtime needs of a part, besides its schema.
  struct Placement {
    std::int64_t offset = 0;  ///< In bits for a bit-field.
    /// Of the default member initialiser: `::new (at) type value`.
    Code type;
    Code value;
  };
  struct Base {
    int type;
    std::int64_t offset;
  };

  Code alias;
  std::string maker;
  std::vector<Code> arguments;  ///< Behind the alias.
  TypeSchema schema;
  std::vector<Placement> placements;  ///< For each part.
  std::vector<Base> bases;
  std::optional<int> target;  ///< What it points at, or the values of an event.
};

using SavedTypes = std::vector<SavedType>;

inline Code AliasOfSaved(int type) { return Word("Saved" + std::to_string(type)); }

struct SavedWait {
  std::string maker;
  Code type;  ///< Empty unless the maker is a template.
  std::vector<int> arguments;
};

struct SavedLocal {
  std::string maker;
  EntityId entity = 0;
  int lastState = 0;
};

/// A constant of the function, or a static local that needs no code.
struct SavedConstant {
  std::string name;
  int type = 0;
  Code object;
};

struct SaveFacts {
  /// Its `types` are left to the rows below.
  FunctionSchema schema;
  SavedTypes types;
  std::vector<SavedWait> waits;
  std::vector<int> waitOfPoint;
  std::vector<SavedLocal> locals;  ///< For each of the schema's.
  std::vector<SavedConstant> constants;
  bool walksPointers = false;
  bool comparesText = false;
  /// The classes that its pointers lead to.
  std::vector<clang::QualType> targets;
  std::string linkerName;
  std::string placeName;

  void ForEachCode(llvm::function_ref<void(const Code&)> visit) const {
    for (const SavedType& type : types) visit(type.alias);
    for (const SavedWait& wait : waits) visit(wait.type);
    for (const SavedConstant& constant : constants) visit(constant.object);
  }
};

}  // namespace mn::tool
