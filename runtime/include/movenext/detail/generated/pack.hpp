// One field for each element of a parameter pack.
#pragma once

#include <cstddef>
#include <utility>

#include "storage.hpp"

namespace mn::detail {

template <std::size_t kIndex, class Field>
struct PackElement {
  Field field;
};

template <class Indices, class... Fields>
struct PackElements;

template <std::size_t... kIndex, class... Fields>
struct PackElements<std::index_sequence<kIndex...>, Fields...> : PackElement<kIndex, Fields>... {
  static constexpr std::size_t kSize = sizeof...(Fields);

  PackElements() = default;
  template <class... Arguments>
  explicit PackElements(std::in_place_t /*tag*/, Arguments&&... arguments)
      : PackElement<kIndex, Fields>{Fields(std::forward<Arguments>(arguments))}... {}

  /// Calls `use` with the fields as a pack.
  template <class Use>
  MN_DETAIL_INLINE decltype(auto) Apply(Use&& use) {
    return use(static_cast<PackElement<kIndex, Fields>&>(*this).field...);
  }
};

template <class... Types>
using ParameterPack = PackElements<std::index_sequence_for<Types...>, Parameter<Types>...>;

/// The temporaries of a pack expansion that suspends, which fill one by one.
template <class... Types>
struct SlotPack : PackElements<std::index_sequence_for<Types...>, MaybeSlot<Types>...> {
  static constexpr bool kHoldsDestructor = (MaybeSlot<Types>::kHoldsDestructor || ...);

  void DestroyAt(std::size_t index) {
    this->Apply([index](auto&... slots) {
      [[maybe_unused]] std::size_t position = 0;
      ((position++ == index ? slots.Destroy() : void()), ...);
    });
  }
};

/// All the temporaries of one such expansion. They are built element by element, so they must be
/// destroyed across the packs rather than pack by pack.
template <class... Packs>
struct ExpansionTemporaries : PackElements<std::index_sequence_for<Packs...>, Packs...> {
  static constexpr bool kHoldsDestructor = (Packs::kHoldsDestructor || ...);

  template <std::size_t kIndex, class Pack>
  static Pack& Select(PackElement<kIndex, Pack>& element) {
    return element.field;
  }
  template <std::size_t kIndex>
  auto& Get() {
    return Select<kIndex>(*this);
  }

  void Destroy() {
    for (std::size_t index = Get<0>().kSize; index-- > 0;) DestroyAt<sizeof...(Packs)>(index);
  }

 private:
  template <std::size_t kCount>
  void DestroyAt(std::size_t index) {
    if constexpr (kCount > 0) {
      Get<kCount - 1>().DestroyAt(index);
      DestroyAt<kCount - 1>(index);
    }
  }
};

/// `T` again for each element of the pack that `Witness` is from, even if `T` does not mention it.
template <class T, class Witness>
struct Each {
  using Type = T;
};

template <class Storage>
using ContentOf = typename std::remove_reference_t<Storage>::Content;

/// Does nothing, but mentions the pack, so that a fold round it expands whatever else is in it.
template <class Witness>
void Skip() noexcept {}

/// Picks one element out of a fold: `Next()` is true on its `index`th call.
class Selector {
 public:
  explicit Selector(std::size_t index) noexcept : index_(index) {}
  bool Next() noexcept { return position_++ == index_; }

 private:
  std::size_t index_;
  std::size_t position_ = 0;
};

}  // namespace mn::detail
