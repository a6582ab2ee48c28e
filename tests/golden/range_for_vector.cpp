#include <movenext/movenext.hpp>
#include <vector>

MN_GENERATOR mn::Enumerator<int> Each(const std::vector<int>& all) {
  for (int one : all) co_yield one;
}
