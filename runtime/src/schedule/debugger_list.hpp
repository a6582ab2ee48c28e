#pragma once

namespace mn::detail {

class Core;

/// Keeps a scheduler in the list that the gdb script starts from.
struct DebuggerLink {
  explicit DebuggerLink(Core& scheduler);
  DebuggerLink(const DebuggerLink&) = delete;
  DebuggerLink& operator=(const DebuggerLink&) = delete;
  ~DebuggerLink();

  Core* core;
  DebuggerLink* previous = nullptr;
  DebuggerLink* next = nullptr;
};

}  // namespace mn::detail
