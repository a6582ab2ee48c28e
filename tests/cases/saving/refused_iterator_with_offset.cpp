// One of Microsoft's iterators is saved as a pointer only if it is no more than that.
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <vector>
#define LEVEL 1
#include "../frames/microsoft_iterators.hpp"

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Steps(std::vector<int>& numbers) {
  std::_Array_iterator<int, 2> indexed{numbers.data(), 1};  // error: 'indexed' cannot be saved
  auto checked = std::_At(numbers, 0);  // error: 'checked' cannot be saved
  co_yield 0;
  co_yield *indexed + *checked;
}
