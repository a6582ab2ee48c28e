#include <movenext/movenext.hpp>
#include <string>

mn::Routine<> Say(const std::string& text);
MN_GENERATOR mn::Routine<> Greet() {
  co_await Say("hello");
}
