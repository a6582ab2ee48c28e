#include <movenext/movenext.hpp>
#include <string>

std::string Name();
MN_GENERATOR mn::Enumerator<char> Ends() {
  const std::string& name = Name();
  co_yield name.front();
  co_yield name.back();
}
