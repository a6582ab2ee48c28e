#pragma once

#include <cstdlib>

/// A number from the environment, by which a random test can be run for longer.
inline long Setting(const char* name, long fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atol(text) : fallback;
}
