// An operation does its job n times, or once on n things, so its time and memory should grow as n does.
#pragma once

#include <vector>

namespace growth {

struct Operation {
  const char* title;
  void (*run)(int n);
};

std::vector<Operation> SchedulingOperations();
std::vector<Operation> CopyingOperations();

/// Ends the run unless the operation has done its job.
void Require(bool holds);

}  // namespace growth
