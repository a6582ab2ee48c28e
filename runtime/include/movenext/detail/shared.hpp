#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

#include "block.hpp"

namespace mn::detail {

/// A counted pointer to a pooled object. It spares every user the compile time of <memory>.
template <class T>
class Shared {
 public:
  Shared() noexcept = default;
  explicit Shared(T value) : node_(NewPooled<Node>(std::move(value))) {}
  Shared(const Shared& other) noexcept : node_(other.node_) {
    if (node_ != nullptr) node_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Shared(Shared&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  Shared& operator=(Shared other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Shared() {
    if (node_ != nullptr && node_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) DeletePooled(node_);
  }

  explicit operator bool() const noexcept { return node_ != nullptr; }
  T* operator->() const noexcept { return &node_->value; }
  bool operator==(const Shared& other) const noexcept { return node_ == other.node_; }
  bool operator!=(const Shared& other) const noexcept { return node_ != other.node_; }

 private:
  struct Node {
    explicit Node(T&& initial) : value(std::move(initial)) {}
    T value;
    std::atomic<std::size_t> owners{1};
  };

  Node* node_ = nullptr;
};

}  // namespace mn::detail
