// String literals, which are saved by their text.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mn::detail::save {

/// The memory that the program's modules keep their constants in. Only ELF systems tell of it.
class ConstantMemory {
 public:
  /// All of it from `address` on. Empty if that is not constant.
  std::string_view From(const char* address);

 private:
  std::vector<std::string_view> segments_;
  bool isListed_ = false;
};

/// Gives the texts of a load the life of literals.
class Literals {
 public:
  /// Unless Keep is called, it ends with this object.
  const char* Add(std::string_view text);
  void Keep() noexcept;

 private:
  std::multiset<std::string, std::less<>> added_;
  std::map<const char*, std::size_t> addresses_;
};

}  // namespace mn::detail::save
