#pragma once

#include <cstddef>
#include <string>  // For the iterator tags, at a part of the cost of <iterator>.
#include <type_traits>
#include <utility>

#include "frames/types.hpp"
#include "generated/storage.hpp"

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
  MN_DETAIL_INLINE bool operator!=(const GeneratorIterator& other) const {
    return generator_ != other.generator_;
  }

 private:
  Pointer generator_{};
};

/// An Enumerable's iterators share their pass, which a copy could neither share nor split.
template <class T, class Pointer, class Facts>
struct Row<GeneratorIterator<T, Pointer>, Facts> {
  static constexpr Type kType = std::is_pointer_v<Pointer>
                                    ? kReference
                                    : detail::ByConstructors<GeneratorIterator<T, Pointer>, false>();
};

}  // namespace mn::detail
