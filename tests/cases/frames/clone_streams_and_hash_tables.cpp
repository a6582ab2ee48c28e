// lowered only: native frames cannot be cloned
// A clone reads on where its stream was, and meets what remains of a hash table in the same order.
#include <cstdio>
#include <iomanip>
#include <movenext/movenext.hpp>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>

MN_GENERATOR mn::Enumerator<std::string> Words() {
  std::istringstream words("open the pod bay doors");
  std::ostringstream seen;
  seen << std::hex << std::setfill('.');
  for (std::string word; words >> word;) {
    seen << std::setw(3) << word.size() * 4;
    co_yield word + seen.str();
  }
}

MN_GENERATOR mn::Enumerator<std::string> Keys() {
  std::unordered_map<int, std::string> names;
  std::unordered_multiset<int> repeated;
  for (int key = 0; key < 40; key++) {
    names[key * 37] = std::to_string(key);
    repeated.insert(key % 7 * 11);
  }
  names.erase(74);
  for (auto& [key, name] : names) co_yield name += std::to_string(key);
  for (int key : repeated) co_yield std::to_string(key);
}

// Each step is taken by a clone of the last, whose original has gone.
void Compare(mn::Enumerator<std::string> (*make)()) {
  std::string straight, cloned;
  int count = 0;
  for (const std::string& each : make()) straight += each + ' ';
  for (auto generator = make(); generator.MoveNext(); generator = generator.Clone(), count++)
    cloned += generator.Current() + ' ';
  std::printf("%d steps, %s\n", count, straight == cloned ? "same" : "different");
}

int main() {
  Compare(Words);
  Compare(Keys);
}
