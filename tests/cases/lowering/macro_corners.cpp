// Macros keep their meaning where lowering has to edit or move the code that they make.
#include <movenext/movenext.hpp>
#include <cassert>
#include <cerrno>
#include "trace.hpp"

#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define UNIQUE(name) Trace JOIN(trace, __COUNTER__)(name)
#define NOTHING(...)
#define NEGATIVE -1
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define GENERATOR MN_GENERATOR
#define VECTOR(type) std::basic_string<type>
#define BEGIN {
#define END }
#define PASTE_AND_USE(name) (name + name##2)
#define WHOLE(...) __VA_ARGS__

static int level = 1;
#define level (level + 100)

template <int kLine>
struct Tag {
  int line = kLine;
};

struct Enemy {
  int health = 3, health2 = 40;

  GENERATOR mn::Enumerator<int> Act() BEGIN
    UNIQUE("a");
    NOTHING(co_yield 1;
            health)
    UNIQUE("b");
    VECTOR(char) name = "orc";
    Tag<__LINE__> tag;
    assert(health == 3 && name.size() == 3);
    errno = 0;
    co_yield MAX(health, -NEGATIVE) + errno;
    co_yield PASTE_AND_USE(health) - tag.line;
    co_yield WHOLE(level-NEGATIVE; co_yield health + __COUNTER__);
    _Pragma("GCC diagnostic push")
    co_yield heal\
th;
    _Pragma("GCC diagnostic pop")
  END
};

WHOLE(MN_GENERATOR mn::Machine<int> First() { co_yield __LINE__; }
      MN_GENERATOR mn::Machine<int> Second() { co_yield 2; })

MN_GENERATOR
#if 1
mn::Enumerator<int> Split(int n) {
#else
mn::Enumerator<long> Split(long n) {
#endif
  for (int i = 0; i < n;
#ifdef MAX
       i += 2
#endif
  ) {
    auto closure = [&] {
#ifndef MAX
      return 0;
#else
      return i + __LINE__;
#endif
    };
    co_yield closure();
    co_yield closure();
  }
}

int main() {
  Enemy enemy;
  Drain(enemy.Act());
  std::printf("%d %d\n", __COUNTER__, __LINE__);
  Drain(Second());
  Drain(Split(3));
  std::printf("%d\n", __LINE__);
}
