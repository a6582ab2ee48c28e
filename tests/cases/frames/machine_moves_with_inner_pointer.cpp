// A Machine that points into itself always moves unstarted; started, it moves soundly or not at all.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <memory>
#include <utility>
#include "frames.hpp"

MN_GENERATOR mn::Machine<int> Count(std::unique_ptr<int> start) {
  int count = *start;
  int* cursor = &count;
  for (int i = 0; i < 4; i++) {
    ++*cursor;
    co_yield count;
  }
}

int main() {
  auto unstarted = Count(std::make_unique<int>(10));
  auto started = std::move(unstarted);
  Advance(started, 2);
  std::printf("at %d\n", started.Current());
  std::string rest;
  try {
    auto moved = std::move(started);
    rest = Rest(moved);
  } catch (const mn::NotCopyable&) {
    rest = Rest(started);
  }
  std::printf("moved or refused:%s\n", rest.c_str());
}
