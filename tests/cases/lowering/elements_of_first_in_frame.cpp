// A local with a name that the machine needs puts the fields in a base class, where one has the offset 0.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>

MN_GENERATOR mn::Enumerator<int> Twice(int number) {
  co_yield number;
  co_yield number;
}

MN_GENERATOR mn::Enumerator<int> Nests() {
  {
    const std::string MoveNext = "before";  // It shares its place with what ElementsOf keeps.
    const bool isLong = MoveNext.size() > 3;
    co_yield 1;
    std::printf("%s %d\n", MoveNext.c_str(), isLong);
  }
  co_yield mn::ElementsOf(Twice(7));
  co_yield 8;
}

int main() {
  for (int each : Nests()) std::printf("%d\n", each);
}
