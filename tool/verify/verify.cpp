#include "verify/verify.hpp"

namespace mn::tool {

std::vector<Flaw> VerifyPlan(const Plan& plan, const BodyIndex& index, const Escapes& escapes,
                             const TokenStream& tokens) {
  Verification verification{plan, index, escapes, tokens, TraceOf(plan, tokens), {}};
  // The others count on the states being right.
  VerifyStates(verification);
  if (verification.flaws.empty()) {
    VerifyObjects(verification);
    VerifyEffects(verification);
  }
  return std::move(verification.flaws);
}

}  // namespace mn::tool
