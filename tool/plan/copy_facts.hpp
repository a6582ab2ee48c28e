// What a frame's Layout() says about copying it, and what `explain` says.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/class_facts.hpp"
#include "plan/entity.hpp"

namespace mn::tool {

struct StateRange {
  int first = 1;
  int last = 0;

  bool Empty() const { return last < first; }
  bool Contains(int state) const { return first <= state && state <= last; }
};

/// As in the runtime's detail/layout.hpp.
enum class LoanKind { HiddenAddress, HiddenBuffer, SealedBuffer };

/// In `states`, `holder` may have an address that a copy could not repoint.
struct Loan {
  std::string holder;
  LoanKind kind = LoanKind::HiddenAddress;
  StateRange states;
  std::string lender;
  /// The argument that the address came through. Without one it is of the frame's own.
  std::optional<EntityId> source;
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
  std::vector<ClassFacts> classes;
  std::vector<Loan> loans;
  std::vector<CopyLimit> limits;
};

/// What Describe() and NotCopyable call an entity: the user's name for it, or else a hint in brackets.
std::string ShownNameOf(const Entity& entity);

}  // namespace mn::tool
