// What the Describe() members call.
#pragma once

#include <exception>
#include <string>
#include <utility>

#include "../guarded.hpp"
#include "shape.hpp"

namespace mn::detail {

struct Block;
struct Inspection;

/// Calls `look.print`, and returns false if an operator<< threw.
using GuardedPrint = bool (*)(Look look, const void* object, Printer& printer) noexcept;

std::string DescribeBlocks(const Block* root, GuardedPrint print);
/// `frame` is null once it has been disposed.
std::string DescribeFrame(const Shape& shape, const void* frame, GuardedPrint print);

inline namespace MN_DETAIL_EXCEPTION_MODE {

inline bool PrintGuarded(Look look, const void* object, Printer& printer) noexcept {
  return !Guarded([&] { look.print(object, printer); });
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
