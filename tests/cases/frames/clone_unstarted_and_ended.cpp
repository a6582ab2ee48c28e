// An unstarted generator clones with its arguments; a finished or disposed one clones as ended.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Letters(std::string text) {
  while (!text.empty()) {
    std::string last = text.substr(text.size() - 1);
    text.pop_back();
    co_yield last[0] - 'a';
  }
}

int main() {
  auto original = Letters("abcdefghijklmnopqrst");
  auto unstarted = original.Clone();
  auto disposed = unstarted.Clone();
  std::printf("original:%s\n", Rest(original).c_str());
  std::printf("unstarted:%s\n", Rest(unstarted).c_str());

  auto ofFinished = original.Clone();
  std::printf("of finished: %d\n", ofFinished.MoveNext());

  Advance(disposed, 18);
  auto beforeDispose = disposed.Clone();
  disposed.Dispose();
  auto ofDisposed = disposed.Clone();
  std::printf("of disposed: %d\n", ofDisposed.MoveNext());
  std::printf("taken before:%s\n", Rest(beforeDispose).c_str());
}
