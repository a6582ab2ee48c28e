#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "anatomy.hpp"
#include "storage.hpp"

namespace mn::detail {

/// A single-pass iterator over a generator, reached through `Pointer`, which is null at the end.
template <class T, class Pointer>
class GeneratorIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = std::remove_cv_t<std::remove_reference_t<T>>;
  using difference_type = std::ptrdiff_t;
  using reference = std::conditional_t<std::is_reference_v<T>, T, T&>;
  using pointer = std::remove_reference_t<T>*;

  GeneratorIterator() = default;
  MN_DETAIL_INLINE explicit GeneratorIterator(Pointer generator) : generator_(std::move(generator)) {
    ++*this;
  }

  MN_DETAIL_INLINE reference operator*() const { return static_cast<reference>(generator_->Current()); }
  pointer operator->() const { return detail::AddressOf(generator_->Current()); }
  MN_DETAIL_INLINE GeneratorIterator& operator++() {
    // It stands at the end meanwhile, which is where an exception must leave it.
    Pointer stepping = static_cast<Pointer&&>(generator_);
    generator_ = Pointer();
    if (stepping->MoveNext()) generator_ = static_cast<Pointer&&>(stepping);
    return *this;
  }
  void operator++(int) { ++*this; }

  MN_DETAIL_INLINE bool operator==(const GeneratorIterator& other) const {
    return generator_ == other.generator_;
  }
  MN_DETAIL_INLINE bool operator!=(const GeneratorIterator& other) const { return !(*this == other); }

 private:
  template <class Type, class Known>
  friend struct Anatomy;

  Pointer generator_{};
};

/// An Enumerable's iterators share their pass, which a copy could neither share nor split.
template <class T, class Pointer, class Known>
struct Anatomy<GeneratorIterator<T, Pointer>, Known> : BuiltByConstructor {
  static constexpr Traits kTraits = std::is_pointer_v<Pointer> ? kAddresses : kNotBytes | kUncopyable;

  static void Trace(const GeneratorIterator<T, Pointer>& iterator, Tracer& tracer) {
    TraceReference(static_cast<const void*>(&iterator.generator_), tracer);
  }
};

}  // namespace mn::detail
