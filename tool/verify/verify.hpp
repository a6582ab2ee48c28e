// Checks a finished plan against the function that it is for. It reads the plan's code in the order in which
// that will be written, and trusts none of the planner's own bookkeeping.
#pragma once

#include <string>
#include <vector>

#include "analysis/escape.hpp"
#include "plan/trace.hpp"

namespace mn::tool {

/// A way in which the plan would not do what the function does. It is the tool's fault, never the user's.
struct Flaw {
  TokenIndex token = 0;
  std::string text;
};

std::vector<Flaw> VerifyPlan(const Plan& plan, const BodyIndex& index, const Escapes& escapes,
                             const TokenStream& tokens);

/// What the checks share.
struct Verification {
  const Plan& plan;
  const BodyIndex& index;
  const Escapes& escapes;
  const TokenStream& tokens;
  std::vector<Event> events;
  std::vector<Flaw> flaws;

  TokenIndex KeywordOf(unsigned state) const {
    return tokens.IndexOf(plan.suspensions[state - 1].expression->getBeginLoc());
  }
  void Report(const Entity& entity, const char* fault) {
    flaws.push_back({entity.position, "'" + entity.label + "' " + fault});
  }
};

/// Each suspension is one state, and a resume reaches it through just the gates that are in force there.
void VerifyStates(Verification& verification);
/// What is alive at a suspension is a field, is built before it is used, and is destroyed once on every path,
/// disposal included. Fields that share storage are never alive together.
void VerifyObjects(Verification& verification);
/// Nothing with an effect has been lost, or moved across a suspension.
void VerifyEffects(Verification& verification);

}  // namespace mn::tool
