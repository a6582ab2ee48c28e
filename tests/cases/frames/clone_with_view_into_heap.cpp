// An iterator or view into memory that a local owns is never left pointing at the original's.
// lowered only: a native coroutine cannot be copied or described
#include <movenext/movenext.hpp>
#include <map>
#include <string_view>
#include <vector>
#include "frames.hpp"

MN_GENERATOR mn::Enumerator<int> Iterator() {
  std::vector<int> items{1, 2, 3};
  for (auto at = items.begin(); at != items.end(); ++at) {
    co_yield *at;
    *at = 0;
  }
}

MN_GENERATOR mn::Enumerator<int> View() {
  std::string text(40, 'a');
  std::string_view view = text;
  for (int i = 0; i < 3; i++) {
    text[0]++;
    co_yield view[0] - 'a';
  }
}

MN_GENERATOR mn::Enumerator<int> Nodes() {
  std::map<int, int> table{{1, 10}, {2, 20}, {3, 30}};
  for (auto& [key, value] : table) {
    co_yield key;
    co_yield value++;
  }
}

int main() {
  ExpectIndependentOrRefused(Iterator, 2);
  ExpectIndependentOrRefused(View, 2);
  ExpectIndependentOrRefused(Nodes, 3);
}
