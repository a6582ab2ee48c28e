// Turns frames into the rows of a stack, and those into text.
#pragma once

#include <string>
#include <vector>

#include "movenext/inspect.hpp"

namespace mn::detail {

/// Appends the row of a frame, and then those of the generators that it holds.
void AppendFrame(const Shape& shape, const void* frame, int state, int depth, GuardedPrint print,
                 std::vector<FrameInfo>& stack);

std::string FormatStack(const std::vector<FrameInfo>& stack, int indent);

}  // namespace mn::detail
