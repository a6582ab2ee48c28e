// What the tests of saving share.
#pragma once

#include <doctest/doctest.h>

#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <string>
#include <vector>

using Bytes = std::vector<std::byte>;
using Numbers = std::vector<int>;

/// At every yield, saves the generator, lets it run out, and goes on with what a load gives. That must yield
/// what one generator does.
template <class Make>
void CheckSavesEverywhere(Make make, const mn::Names& names = {}) {
  Numbers expected;
  for (auto generator = make(); generator.MoveNext();) expected.push_back(generator.Current());
  REQUIRE(expected.size() > 1);
  Numbers numbers;
  auto generator = make();
  const auto reload = [&] {
    const Bytes bytes = mn::Save(generator, names);
    while (generator.MoveNext()) continue;
    mn::Load(generator, bytes, names);
    CHECK(mn::Save(generator, names) == bytes);
  };
  for (reload(); generator.MoveNext(); numbers.push_back(generator.Current())) reload();
  reload();
  CHECK_FALSE(generator.MoveNext());
  CHECK(numbers == expected);
}

/// Why `action` threw `Refusal`, or nothing.
template <class Refusal, class Action>
doctest::String RefusalOf(Action action) {
  try {
    action();
  } catch (const Refusal& error) {
    return error.what();
  }
  return "";
}
