// A variable of a known type may keep alive a temporary that only the instantiation shows.
#include <cstdio>
#include <initializer_list>
#include <movenext/movenext.hpp>

struct Lease {
  int id;
  ~Lease() { std::printf("end of %d\n", id); }
};

Lease Take(int id) { return {id}; }

template <class T>
MN_GENERATOR mn::Enumerator<int> Holds(T id) {
  [[maybe_unused]] const Lease& constant = Take(id);
  [[maybe_unused]] Lease&& moved = Take(id + 1);
  [[maybe_unused]] std::initializer_list<Lease> listed = {Take(id + 2)};
  co_yield 0;
}

int main() {
  for (int each : Holds(1)) std::printf("yielded %d\n", each);
}
