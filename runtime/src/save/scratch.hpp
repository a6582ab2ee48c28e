#pragma once

#include <cstring>
#include <utility>

#include "catalog.hpp"
#include "movenext/detail/pool.hpp"

namespace mn::detail::save {

/// Zeroed room for one object.
class Scratch {
 public:
  explicit Scratch(const Type& type) : row_(type.row), room_(AllocateBlock(row_.size, row_.alignment)) {
    Clear();
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { FreeBlock(room_, row_.size, row_.alignment); }

  char* Get() const { return static_cast<char*>(room_); }
  void Clear() const { std::memset(room_, 0, row_.size); }

 private:
  const TypeRow& row_;
  void* room_;
};

/// Calls `undo` at the end of its scope, unless it has been kept.
template <class Undo>
class Unless {
 public:
  explicit Unless(Undo undo) : undo_(std::move(undo)) {}
  Unless(const Unless&) = delete;
  Unless& operator=(const Unless&) = delete;
  ~Unless() {
    if (!isKept_) undo_();
  }

  /// Returns true.
  bool Keep() { return isKept_ = true; }

 private:
  Undo undo_;
  bool isKept_ = false;
};

}  // namespace mn::detail::save
