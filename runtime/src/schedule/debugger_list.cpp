// This file is always compiled with debug information, which is how the gdb script reads a scheduler.
#include "debugger_list.hpp"

#include "core.hpp"
#include "spin_lock.hpp"

namespace mn::detail {
namespace {
std::atomic<bool> isListLocked{false};
}

// NOLINTNEXTLINE(misc-use-internal-linkage): the script looks it up.
DebuggerLink* firstScheduler = nullptr;

DebuggerLink::DebuggerLink(Core& scheduler) : core(&scheduler) {
  const SpinLock lock(isListLocked);
  PushFront(firstScheduler, *this);
}

DebuggerLink::~DebuggerLink() {
  const SpinLock lock(isListLocked);
  Unlink(firstScheduler, *this);
}

}  // namespace mn::detail
