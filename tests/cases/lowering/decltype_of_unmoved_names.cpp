// `decltype` of a handler's locals, and of a capture that nothing reads.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <type_traits>

MN_GENERATOR mn::Enumerator<int> Caught() {
  int result = 0;
  try {
    co_yield 1;
    throw 20;
  } catch (const int& thrown) {
    auto add = [&thrown](int more) { return thrown + more; };
    decltype(add) copy = add;
    auto inner = [&]() MN_GENERATOR -> mn::Machine<int> { co_yield add(2); };
    result = copy(1);
    for (int each : inner()) result += each;
  }
  co_yield result;
}

int main() {
  for (int each : Caught()) std::printf("%d\n", each);
  auto size = [unread = 'x'](auto extra) MN_GENERATOR -> mn::Enumerator<int> {
    co_yield static_cast<int>(sizeof(std::decay_t<decltype(unread)>)) + extra;
  };
  for (int each : size(4)) std::printf("%d\n", each);
}
