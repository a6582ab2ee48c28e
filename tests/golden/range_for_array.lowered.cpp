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
      loop.Emplace(primes);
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

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 3, 0>{
        "Primes", "range_for_array.cpp", {3, 5}, {
          table::Local("(loop)", "", MN_DETAIL_FIELD(Primes_Machine, loop), 1, 1),
          table::Local("primes", "int[3]", MN_DETAIL_FIELD(Primes_Machine, primes_), 1, 1),
          table::Current("int", MN_DETAIL_FIELD(Primes_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Primes_Machine{}; }};
}
