// Makes the rows of what a routine's suspensions wait on.
#pragma once

#include "plan/passes/saving/type_describer.hpp"

namespace mn::tool {

class WaitDescriber {
 public:
  WaitDescriber(Planning& planning, TypeDescriber& types, SaveFacts& facts)
      : planning_(planning), types_(types), facts_(facts) {}

  /// Nothing if it cannot be saved, and then the types have the problem.
  std::optional<int> Describe(const clang::Expr& operand);
  /// What must stay the same for a wait that has begun to go on.
  std::string KindOf(clang::QualType wait) const;
  /// The same, for what tells apart the branches of a group that are of one type. Empty if there are none.
  std::string RolesIn(const clang::Expr& operand) const;

 private:
  bool Fill(std::size_t row, clang::QualType type, const Code& path);

  Planning& planning_;
  TypeDescriber& types_;
  SaveFacts& facts_;
};

}  // namespace mn::tool
