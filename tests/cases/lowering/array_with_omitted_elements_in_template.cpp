// g++ 12 crashes on a `new` of such an array, unless that waits for the instantiation.
#include <cstdio>
#include <movenext/movenext.hpp>

int issued = 0;
constexpr int Next(int* counter) { return ++*counter; }
struct Ticket {
  int number = Next(&issued);
};
int first = 40;

template <class T>
MN_GENERATOR mn::Enumerator<T> Tickets() {
  Ticket tickets[2] = {{first}};
  co_yield tickets[0].number;
  co_yield tickets[1].number;
}

int main() {
  for (const int each : Tickets<int>()) std::printf("%d\n", each);
}
