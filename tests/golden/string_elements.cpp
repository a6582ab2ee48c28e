#include <movenext/movenext.hpp>
#include <string>

MN_GENERATOR mn::Enumerator<std::string> Words() {
  co_yield "one";
}
