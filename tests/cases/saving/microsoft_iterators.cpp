// Microsoft's plain iterators are saved, but not those of a hash table, which look like a list's.
// lowered only: native coroutines cannot be saved
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <cstdio>
#include <cstring>
#include <forward_list>
#include <unordered_set>
#include <vector>
#define LEVEL 0
#include "../frames/microsoft_iterators.hpp"

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> InVector() {
  std::vector<int> numbers{1, 2, 3};
  auto at = std::_At(numbers, 1);
  co_yield 0;
  *at += 10;
  co_yield numbers[1];
}

template <class Mock, class Real> Mock As(Real real) {
  Mock mock;
  std::memcpy(&mock._Ptr, static_cast<const void*>(&real), sizeof mock._Ptr);
  return mock;
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> InForwardList() {
  std::forward_list<int> numbers{4, 5};
  using Mock = std::_Flist_iterator<std::_Val<std::forward_list<int>>>;
  auto at = As<Mock>(++numbers.begin());
  co_yield 0;
  co_yield at._Ptr == As<Mock>(++numbers.begin())._Ptr;
}

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> InHashTable() {
  std::unordered_set<int> numbers{6};
  auto at = As<std::_List_unchecked_iterator<std::_Val<std::unordered_set<int>>>>(numbers.begin());
  co_yield 0;
  co_yield at._Ptr != nullptr;
}

void Try(mn::Enumerator<int> steps) {
  steps.MoveNext();
  try {
    mn::Load(steps, mn::Save(steps, {}), {});
    steps.MoveNext();
    std::printf("%d\n", steps.Current());
  } catch (const mn::NotSaveable& error) {
    std::puts(std::strstr(error.what(), "is a place in a hash table") ? "refused" : error.what());
  }
}

int main() {
  Try(InVector());
  Try(InForwardList());
  Try(InHashTable());
}
