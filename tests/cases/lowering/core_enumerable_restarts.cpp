// Every pass over an Enumerable, or a copy of it, starts afresh from its own copy of the arguments.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <string>

MN_GENERATOR mn::Enumerable<std::string> Grow(std::string text, int times) {
  std::puts("pass starts");
  while (times-- > 0) {
    text += '+';
    co_yield text;
  }
}

int main() {
  mn::Enumerator<std::string> survivor;
  {
    const mn::Enumerable<std::string> words = Grow("a word too long for a small buffer", 2);
    std::puts("created");
    for (const std::string& outer : words)
      for (const std::string& inner : words) std::printf("%zu %zu\n", outer.size(), inner.size());
    mn::Enumerable<std::string> copy = words;
    for (const std::string& word : copy) std::puts(word.c_str());
    copy = Grow("other", 1);
    for (const std::string& word : copy) std::puts(word.c_str());
    survivor = words.GetEnumerator();
  }
  while (survivor.MoveNext()) std::printf("survivor %s\n", survivor.Current().c_str());
}

// lowered only: it enumerates an Enumerable twice
