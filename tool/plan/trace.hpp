// A plan as the straight list of what its code does, in the order in which that is written.
#pragma once

#include <vector>

#include "plan/plan.hpp"

namespace mn::tool {

struct Event {
  enum class Kind {
    OpenScope,
    CloseScope,
    Token,      ///< The user's token `id`.
    Mention,    ///< Of the name or the storage of entity `id`.
    Construct,  ///< Entity `id` is complete.
    Take,       ///< Entity `id` is destroyed at the end of this expression.
    Enter,      ///< Gate `id` is in force to the end of the scope.
    Suspend,    ///< In state `id`.
  };

  Kind kind = Kind::Token;
  unsigned id = 0;
};

std::vector<Event> TraceOf(const Plan& plan, const TokenStream& tokens);

}  // namespace mn::tool
