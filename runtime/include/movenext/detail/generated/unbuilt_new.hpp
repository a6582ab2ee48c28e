// The memory of a `new` whose initialiser suspends. The language allocates it before that initialiser runs.
#pragma once

#include <new>
#include <type_traits>

namespace mn::detail {

/// Memory for the object that a `Pointer` will lead to. It is freed unless that object is built.
template <class Pointer>
class UnbuiltNew {
 public:
  UnbuiltNew() {
    if constexpr (kIsOverAligned) {
      memory_ = ::operator new(sizeof(Object), std::align_val_t{alignof(Object)});
    } else {
      memory_ = ::operator new(sizeof(Object));
    }
  }
  /// Nothing is in the memory yet, so a copy of the frame just gets its own.
  UnbuiltNew(const UnbuiltNew& /*other*/) : UnbuiltNew() {}
  UnbuiltNew& operator=(const UnbuiltNew&) = delete;
  ~UnbuiltNew() {
    if (memory_ == nullptr) return;
    if constexpr (kIsOverAligned) {
      ::operator delete(memory_, std::align_val_t{alignof(Object)});
    } else {
      ::operator delete(memory_);
    }
  }

  void* Raw() const { return memory_; }
  Pointer Keep(Pointer built) {
    memory_ = nullptr;
    return built;
  }

 private:
  using Object = std::remove_pointer_t<Pointer>;
  static constexpr bool kIsOverAligned = alignof(Object) > __STDCPP_DEFAULT_NEW_ALIGNMENT__;

  void* memory_;
};

}  // namespace mn::detail
