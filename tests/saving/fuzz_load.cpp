// A libFuzzer target. fuzz.py builds and runs it.
#include <cstdlib>

#include "tampering.hpp"
#include "trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
  if (TryToLoad(Resealed({data, data + size}), size % 2 == 0) == Verdict::RefusedAndChanged) std::abort();
  return 0;
}
