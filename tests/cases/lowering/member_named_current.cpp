// What works out a type in front of the class must not shadow a member that is called `current`.
#include <cstdio>
#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<int> Ask() {
  co_await nullptr;
  co_return 5;
}

#ifdef __clang__
#pragma clang diagnostic error "-Wshadow"
#endif

template <class T>
struct Host {
  int current = 7;

  MN_GENERATOR mn::Routine<> Show() {
    if constexpr (sizeof(T) > 1) {
      const auto sum = T(co_await Ask()) + current;
      co_await nullptr;
      std::printf("%d\n", sum);
    }
  }
};

int main() {
  mn::Scheduler scheduler;
  Host<int> host;
  scheduler.StartCoroutine(host.Show());
  for (int frame = 0; frame < 4; frame++) scheduler.Tick(0.1);
}
