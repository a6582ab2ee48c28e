// fmt keeps references to its arguments, and FMT_STRING declares a class inside a lambda.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include <iterator>
#include <movenext/movenext.hpp>
#include <string>
#include <vector>

#include "frames.hpp"

MN_GENERATOR mn::Enumerator<std::string> Table(std::vector<int> values) {
  fmt::memory_buffer buffer;
  auto out = std::back_inserter(buffer);
  for (const int value : values) {
    fmt::format_to(out, "{:>4}", value);
    co_yield fmt::to_string(buffer);
  }
  auto joined = fmt::join(values, ", ");
  co_yield fmt::format(FMT_STRING("{:#x}"), values.size() * 100);
  co_yield fmt::format("[{}]", std::move(joined));
}

template <class... Values>
MN_GENERATOR mn::Machine<std::string> Each(Values... values) {
  ((co_yield fmt::format("<{}>", values)), ...);
}

MN_GENERATOR mn::Routine<> Report() {
  fmt::print("{} has {:.1f} of {}\n", std::string(20, 'a'), co_await Later(2.5), co_await Later(7));
  fmt::print("{who} waits {time}\n", fmt::arg("who", "Ada"), fmt::arg("time", co_await Later(3)));
  fmt::print(FMT_STRING("checked {:d}\n"), co_await Later(4));
  fmt::print("{} then {}\n", fmt::join(std::vector<int>{1, 2}, "+"), co_await Later(5));
  int count = 1;
  fmt::print("{} by reference, {}\n", count, (co_await Later(0), ++count));
  const auto stored = fmt::make_format_args(count);
  co_yield nullptr;
  fmt::vprint("stored {}\n", stored);
  try {
    fmt::print(fmt::runtime("{:d}\n"), co_await Later(std::string("text")));
  } catch (const fmt::format_error& error) {
    fmt::print("{}\n", error.what());
  }
}

int main() {
  for (const std::string& line : Table({1, 22, 333})) fmt::print("{}\n", line);
  for (const std::string& line : Each(1, 2.5, "three")) fmt::print("{}\n", line);
  RunToEnd(Report());
}
