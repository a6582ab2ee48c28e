#include <movenext/movenext.hpp>
#include <string>

std::string Name();
MN_GENERATOR mn::Enumerator<char> Letters() {
  for (char letter : Name()) co_yield letter;
}
