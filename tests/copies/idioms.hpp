// The classes and helpers that the random generators keep their numbers, and the addresses of them, in.
#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <forward_list>
#include <functional>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

/// Owners.

template <class T>
struct Open {
  char tag = 0;
  T value{};
};

template <class T>
class Private {
 public:
  T& Get() { return value_; }

 private:
  std::string note_ = "note";
  T value_{};
};

template <class T>
class HandCopied {
 public:
  HandCopied() = default;
  HandCopied(const HandCopied& other) : value_(other.value_), copies_(other.copies_ + 1) {}
  HandCopied& operator=(const HandCopied&) = default;
  ~HandCopied() = default;
  T& Get() { return value_; }

 private:
  T value_{};
  int copies_ = 0;
};

template <class T>
class OnHeap {
 public:
  OnHeap() : value_(new T()) {}
  OnHeap(const OnHeap& other) : value_(new T(*other.value_)) {}
  OnHeap& operator=(const OnHeap&) = delete;
  ~OnHeap() { delete value_; }
  T& Get() { return *value_; }

 private:
  T* value_;
};

/// Its implicit copy would point into the original.
class SelfPointing {
 public:
  int& Get() { return *chosen_; }

 private:
  std::vector<int> cells_{0, 0};
  int* chosen_ = &cells_[1];
};

/// Holders.

struct Link {
  int* target = nullptr;
};

class Alias {
 public:
  explicit Alias(int& target) : target_(target) {}
  int& Get() const { return target_; }

 private:
  int& target_;
};

union Either {
  int* target;
  double number;
};

inline void Aim(int*& pointer, int& target) { pointer = &target; }

inline std::function<int&()> Erased(int& target) {
  return [&target]() -> int& { return target; };
}

inline std::size_t NumberOf(int& target) { return reinterpret_cast<std::size_t>(&target); }

// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline int& AtNumber(std::size_t number) { return *reinterpret_cast<int*>(number); }

inline void WriteAddress(unsigned char* bytes, int* address) {
  std::memcpy(bytes, static_cast<const void*>(&address), sizeof address);
}

inline int& AtBytes(const unsigned char* bytes) {
  int* address = nullptr;
  std::memcpy(static_cast<void*>(&address), bytes, sizeof address);
  return *address;
}
