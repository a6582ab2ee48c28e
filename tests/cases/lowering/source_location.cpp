// std: c++20
#include <movenext/movenext.hpp>

#include <cstdio>
#include <source_location>
#include <string_view>

void Log(const char* text, const std::source_location where = std::source_location::current()) {
  const std::string_view name = where.function_name();
  std::printf("%s at %u: %d %d\n", text, where.line(), name.find("Patrol") != name.npos, name.find("MoveNext") != name.npos);
}
const char* Caller(const char* name = __builtin_FUNCTION()) { return name; }
struct Zone {
  explicit Zone(std::source_location where = std::source_location::current()) { Log("zone", where); }
};

MN_GENERATOR mn::Enumerator<int> Patrol() {
  Log("default");
  const Zone zone{};
  co_yield 1;
  Log("written", std::source_location::current());
  std::puts(Caller());
}

int main() {
  for (const int step : Patrol()) std::printf("%d\n", step);
}
