// What the Describe() members call.
#pragma once

#include <exception>
#include <string>
#include <utility>

#include "guarded.hpp"
#include "shape.hpp"

namespace mn::detail {

struct Inspection;

/// Prints a field, and returns false if its operator<< threw.
using GuardedPrint = bool (*)(const Field& field, Printer& printer) noexcept;

std::string DescribeBlocks(const Block* root, GuardedPrint print);
/// `frame` is null once it has been disposed.
std::string DescribeFrame(const Shape& shape, const void* frame, GuardedPrint print);

inline namespace MN_DETAIL_EXCEPTION_MODE {

inline bool PrintGuarded(const Field& field, Printer& printer) noexcept {
  return !Guarded([&] { field.shape->print(field.address, printer); });
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
