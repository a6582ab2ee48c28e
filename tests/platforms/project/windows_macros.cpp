// The macros of <windows.h>, which most Windows programs have in front of any library.
#include <array>
#include <chrono>
#include <cstdio>
#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <variant>
#include <vector>
#ifdef _WIN32
#include <windows.h>
#endif
// NOLINTBEGIN(readability-identifier-naming)
#ifndef Yield
#define Yield()
#endif
#undef min
#undef max
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
// NOLINTEND(readability-identifier-naming)

#include <movenext/movenext.hpp>
#include <movenext/save.hpp>

// WebAssembly does not tell a literal from a variable.
#ifdef __wasm__
using Name = std::string;
#else
using Name = const char*;
#endif

MN_GENERATOR MN_SAVEABLE mn::Routine<> Roll(Name name) {
  std::minstd_rand dice(1);  // NOLINT(cert-msc51-cpp)
  co_yield mn::WaitForFrames(max(1, 2));
  co_yield mn::WaitUntil([] { return true; });
  std::printf("%s %u\n", &name[0], static_cast<unsigned>(dice()));
}

int main() {
  mn::Scheduler first;
  mn::Scheduler second;
  first.StartCoroutine(Roll("rolled"));
  mn::Load(second, mn::Save(first, {}), {});
  while (second.Count() != 0) second.Tick(1);
}
