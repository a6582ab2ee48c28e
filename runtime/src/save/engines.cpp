#include <charconv>
#include <locale>
#include <sstream>

#include "movenext/detail/save/engine_rows.hpp"

namespace mn::detail::save {

std::string PrintToText(const void* object, void (*print)(const void* object, std::ostream& out)) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  print(object, out);
  return out.str();
}

bool ScanFromText(const std::string& text, void* object, void (*scan)(void* object, std::istream& in)) {
  std::istringstream in(text);
  in.imbue(std::locale::classic());
  scan(object, in);
  return !in.fail();
}

bool AreWithin(const std::string& text, const Bounds& bounds) {
  const char* const end = text.data() + text.size();
  std::uint64_t number = 0;
  std::size_t index = 0;
  for (const char* next = text.data(); next != end; ++index) {
    const auto [stop, error] = std::from_chars(next, end, number);
    if (error != std::errc() || (index == bounds.position && number >= bounds.positions)) return false;
    if (number > bounds.most || number < bounds.least) return false;
    next = stop != end && *stop == ' ' ? stop + 1 : stop;
  }
  return true;
}

}  // namespace mn::detail::save
