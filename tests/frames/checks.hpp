// What the tests of cloning share.
#pragma once

#include <doctest/doctest.h>

#include <movenext/movenext.hpp>
#include <stdexcept>
#include <string>
#include <vector>

using Numbers = std::vector<int>;

template <class Generator>
Generator Stepped(Generator generator, int steps) {
  while (steps-- > 0) generator.MoveNext();
  return generator;
}

template <class Generator>
Numbers Rest(Generator&& generator) {
  Numbers numbers;
  while (generator.MoveNext()) numbers.push_back(generator.Current());
  return numbers;
}

/// At every yield, clones the generator, lets the original run out and destroys it. The clones together must
/// yield what one generator does.
inline void CheckClonesEverywhere(mn::Enumerator<int> (*make)()) {
  const Numbers expected = Rest(make());
  REQUIRE(expected.size() > 1);
  Numbers numbers;
  for (mn::Enumerator<int> generator = make(); generator.MoveNext();) {
    CHECK(generator.CanClone());
    mn::Enumerator<int> clone = generator.Clone();
    Rest(generator);
    generator = std::move(clone);
    numbers.push_back(generator.Current());
  }
  CHECK(numbers == expected);
}

/// Why `action` threw NotCopyable, or nothing.
template <class Action>
doctest::String RefusalOf(Action action) {
  try {
    action();
  } catch (const mn::NotCopyable& error) {
    return error.what();
  }
  return "";
}

/// After one step a clone must be refused, in the name of `local`, and change nothing.
inline void CheckRefused(mn::Enumerator<int> (*make)(), const std::string& local) {
  mn::Enumerator<int> generator = Stepped(make(), 1);
  CHECK_FALSE(generator.CanClone());
  CHECK(RefusalOf([&] { (void)generator.Clone(); }) == doctest::Contains(("'" + local + "'").c_str()));
  CHECK(Rest(generator) == Rest(Stepped(make(), 1)));
}

/// Counts its instances, and can be told to throw from a copy to come.
struct Counted {
  Counted() { ++alive; }
  Counted(const Counted& /*other*/) {
    if (copiesLeft-- == 0) throw std::runtime_error("no more copies");
    ++alive;
  }
  Counted& operator=(const Counted&) = default;
  ~Counted() { --alive; }

  static inline int alive = 0;
  static inline long copiesLeft = -1;
};

/// Its memory is private, but it is copied member by member.
class Inventory {
 public:
  explicit Inventory(Numbers items = {}) : items_(std::move(items)) {}

  int& At(std::size_t index) { return items_[index]; }
  int Size() const { return static_cast<int>(items_.size()); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }

 private:
  Numbers items_;
};

/// Has a copy constructor of its own, so where the memory of a copy is cannot be known.
struct Vault : Inventory {
  explicit Vault(Numbers items = {}) : Inventory(std::move(items)) {}
  Vault(const Vault& other) : Inventory(other), copies(other.copies + 1) {}
  Vault& operator=(const Vault&) = delete;
  int copies = 0;
};
