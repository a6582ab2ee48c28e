#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>
#include <vector>

// Only what a later step needs becomes a field.
MN_GENERATOR mn::Machine<int> Fibonacci(int count) {
  int a = 0;
  int b = 1;
  while (count-- > 0) {
    co_yield a;
    int next = a + b;
    a = b;
    b = next;
  }
}

MN_GENERATOR mn::Enumerator<std::string> Greetings(std::vector<std::string> names) {
  std::string greeting = "Hello, ";
  for (const std::string& name : names) {
    if (name.empty()) co_return;  // An empty name ends the list.
    co_yield greeting + name;
  }
}

// Scopes that do not overlap share their storage.
MN_GENERATOR mn::Enumerator<int> UpAndDown(int top) {
  for (int i = 0; i < top; i++) co_yield i;
  for (int i = top; i > 0; i--) co_yield i;
}

MN_GENERATOR mn::Enumerator<int> Guarded(int (*read)()) {
  mn::Finally done{[] { std::puts("done"); }};
  try {
    co_yield read();
    co_yield read();
  } catch (...) {
    std::puts("failed");
  }
}
