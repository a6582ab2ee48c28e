// String literals, which are shown and saved by their text.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mn::detail {

/// The images of the program's modules, and the literals of loads. Only ELF systems and Windows tell of the
/// first.
class StaticMemory {
 public:
  struct Segment {
    std::string_view bytes;
    bool isWritable;
  };

  /// All of it from `address` on. Empty if that is not in it.
  std::string_view From(const char* address, bool mayBeWritable = false);

 private:
  std::vector<Segment> segments_;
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

}  // namespace mn::detail
