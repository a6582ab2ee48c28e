#include <movenext/movenext.hpp>

mn::Enumerator<int> Primes() {
  struct Primes_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<int[3]> primes_;
    mn::detail::Slot<mn::detail::CursorOver<int[3]>> loop;

    bool MoveNext() {
      auto& primes = *primes_;
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      ::new (primes_.Raw()) mn::detail::Array<int[3]>{{2, 3, 5}};
      ::new (loop.Raw()) mn::detail::CursorOver<int[3]>(primes);
      for (; loop->More(primes); loop->Next()) {
        int prime;
        prime = loop->Get(primes);
        current = prime;
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Primes", "range_for_array.cpp", {3, 5});
        layout.Local("(loop)", &Primes_Machine::loop, 1, 1);
        layout.Local("primes", &Primes_Machine::primes_, 1, 1);
        layout.PointsInside();
      };
    }
  };
  return {std::in_place, [] { return Primes_Machine{}; }};
}
