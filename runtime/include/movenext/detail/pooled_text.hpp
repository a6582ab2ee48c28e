#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

namespace mn::detail {

/// A copy of a string in pooled memory, so that a text of any length allocates nothing once warm.
class PooledText {
 public:
  PooledText() = default;
  explicit PooledText(std::string_view text);
  PooledText(const PooledText& other) : PooledText(other.Text()) {}
  PooledText(PooledText&& other) noexcept
      : text_(std::exchange(other.text_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  PooledText& operator=(PooledText other) noexcept {
    std::swap(text_, other.text_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~PooledText();

  std::string_view Text() const { return {text_, size_}; }

 private:
  char* text_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace mn::detail
