#pragma once

#include "movenext/detail/waits/run.hpp"

namespace mn::detail {

/// Reaches one copy's thread-local state. A scheduler always uses that of the copy which made it, so that its
/// handles, owners and signals work from any module.
struct RuntimeCopy {
  const RuntimeCopy* mark;
  Run*& (*innermostRun)();
  bool& (*quietFlag)();
};

}  // namespace mn::detail
