// What a frame's table says about copying it, and what `explain` says.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plan/entity.hpp"

namespace mn::tool {

struct StateRange {
  int first = 1;
  int last = 0;

  bool Empty() const { return last < first; }
  bool Contains(int state) const { return first <= state && state <= last; }
};

/// In `states`, a field may have an address that a copy could not repoint. See the runtime's Loan.
struct Loan {
  enum class Kind { Address, Buffer, Sealed, Number };
  enum class Holder { Field, Unnamed, Any };

  Kind kind = Kind::Address;
  StateRange states;
  std::string name;
  Holder holderKind = Holder::Any;
  EntityId holder = 0;
  std::optional<EntityId> lender;
  bool isOfTarget = false;
};

struct FieldFacts {
  enum class Captured { No, Reference, Copy };

  /// For a closure that StartCoroutine may keep. The `classes` of a copy are those of what the field refers
  /// to.
  Captured captured = Captured::No;
  std::string typeName;
  /// About the classes in it.
  std::vector<Code> classes;
  bool isDependent = false;
  // Where its addresses may come from, and whether another frame may point into its memory.
  bool isFromLocal = false;
  bool isFromParameter = false;
  bool isFromOutside = false;
  bool isLent = false;
};

/// A fact about a class that an instantiation holds, for the end of the translation unit.
struct UnitFact {
  Code type;
  Code fact;
  std::string name;
};

/// The same for a class that has no name there. All that have one size must share their fact.
struct UnnamedFact {
  std::int64_t size = 0;
  bool isBytes = false;
  bool copies = false;
  std::vector<std::pair<std::int64_t, bool>> pointers;  ///< Each offset, and whether it is a reference's.
};

/// Why a snapshot could be refused, unless `callee` is in sight and meets `need`.
struct SnapshotRisk {
  enum class Need { Nothing, CalleeCopies, CalleeShowsAddresses, CalleeStaysOutside };

  StateRange states;
  std::string reason;
  /// It is a risk only in a frame that is held, and so is copied to another address.
  bool needsMove = false;
  Need need = Need::Nothing;
  const clang::FunctionDecl* callee = nullptr;
};

/// Something that stops a copy in `states`, or may.
struct CopyLimit {
  StateRange states;
  bool isCertain = false;
  std::string reason;
};

struct CopyFacts {
  bool pointsInside = false;
  bool dropsNames = false;
  std::int64_t closureSize = 0;  ///< 0 unless its fields tell of all that is in it.
  std::map<EntityId, FieldFacts> fields;
  std::vector<Loan> loans;
  std::vector<UnitFact> unitFacts;
  std::vector<UnnamedFact> unnamedFacts;

  // Found only when they are asked for, and never written.
  std::vector<CopyLimit> limits;
  std::vector<SnapshotRisk> risks;
  /// Whether it may hide, or keep one into sealed memory, an address that it got through a parameter.
  bool hidesGiven = false;
  bool keepsGivenBuffer = false;
  /// The generators that it hands such an address on to. Null stands for one that is not known.
  std::vector<const clang::FunctionDecl*> passesGiven;
};

}  // namespace mn::tool
