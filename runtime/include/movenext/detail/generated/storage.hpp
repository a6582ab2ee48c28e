// Where a generated class keeps the locals that are not plain scalars, and how they get destroyed.
#pragma once

#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

#include "../config.hpp"

namespace mn::detail {

template <class T>
MN_DETAIL_INLINE T* AddressOf(T& object) noexcept {
  return __builtin_addressof(object);
}

template <class T>
MN_DETAIL_INLINE void* ErasedAddressOf(T& object) noexcept {
  return const_cast<void*>(static_cast<const volatile void*>(AddressOf(object)));
}

template <class T>
void DestroyObject(T& object) noexcept(std::is_nothrow_destructible_v<T>) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t i = std::extent_v<T>; i-- > 0;) detail::DestroyObject(object[i]);
  } else {
    object.~T();
  }
}

template <class T>
struct TypeTag {
  using Type = T;
};

/// Lets an array or function type stand where only a simple name can.
template <class T>
using Identity = T;

template <class T>
struct Slot;

/// Destroys a slot's content at the end of the expression.
template <class T>
struct Taken {
  MN_DETAIL_INLINE ~Taken() noexcept(noexcept(slot->Destroy())) {
    if (slot != nullptr) slot->Destroy();
  }

  Slot<T>* slot;
};

/// Room for one T, which is built with `::new (slot.Raw()) T(...)`. The slot itself is plain bytes.
template <class T>
struct Slot {
  using Content = T;
  static constexpr bool kHoldsDestructor = !std::is_trivially_destructible_v<T>;

  // Not `bytes`, which GCC mixes up with those of a smaller slot in the same union, and warns of an overflow.
  MN_DETAIL_INLINE void* Raw() noexcept { return this; }
  /// `function` is `__func__`, which makes a `new` in a template wait for an instantiation. GCC 12 crashes if
  /// it resolves one early that leaves out elements of an array.
  MN_DETAIL_INLINE void* Raw(const char* /*function*/) noexcept { return this; }
  MN_DETAIL_INLINE T& operator*() noexcept { return *static_cast<T*>(Raw()); }
  MN_DETAIL_INLINE const T& operator*() const noexcept {
    const void* raw = this;
    return *static_cast<const T*>(raw);
  }
  MN_DETAIL_INLINE T* operator->() noexcept { return static_cast<T*>(Raw()); }
  /// The content as the expression that it was built from.
  MN_DETAIL_INLINE T&& Forward() noexcept { return static_cast<T&&>(**this); }
  MN_DETAIL_INLINE Taken<T> Take() noexcept { return {this}; }

  template <class Source>
  MN_DETAIL_INLINE void Emplace(Source& source) {
    ::new (Raw()) T(source);
  }
  /// Builds the content from `make()`: copy-initialisation, which placement new cannot spell.
  template <class Make>
  MN_DETAIL_INLINE void* Construct(Make make) {
    ::new (Raw()) T(make());
    return Raw();
  }
  void Destroy() noexcept(std::is_nothrow_destructible_v<T>) { detail::DestroyObject(**this); }

  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may rightly be a pointer.
  alignas(T) unsigned char bytes[sizeof(T)];
};

/// A reference, kept as a pointer so that it can be bound late and repointed in a copy.
template <class Reference>
struct ReferenceSlot {
  using Content = Reference;
  using Target = std::remove_reference_t<Reference>;
  static constexpr bool kHoldsDestructor = false;

  ReferenceSlot() = default;
  MN_DETAIL_INLINE ReferenceSlot(Reference referent) noexcept : target(detail::AddressOf(referent)) {}

  MN_DETAIL_INLINE void* Raw() noexcept { return this; }
  MN_DETAIL_INLINE void* Bind(Reference referent) noexcept {
    target = detail::AddressOf(referent);
    return this;
  }
  MN_DETAIL_INLINE Target& operator*() const noexcept { return *target; }
  MN_DETAIL_INLINE Reference Forward() const noexcept { return static_cast<Reference>(*target); }
  MN_DETAIL_INLINE Taken<Reference> Take() noexcept { return {static_cast<Slot<Reference>*>(this)}; }

  template <class Make>
  MN_DETAIL_INLINE void* Construct(Make make) {
    return Bind(make());
  }
  void Destroy() noexcept {}

  Target* target;
};

template <class T>
struct Slot<T&> : ReferenceSlot<T&> {
  using ReferenceSlot<T&>::ReferenceSlot;
};
template <class T>
struct Slot<T&&> : ReferenceSlot<T&&> {
  using ReferenceSlot<T&&>::ReferenceSlot;
};

/// What placement new builds in a `Slot<T>`, since it cannot build a reference.
template <class T>
using Placed = std::conditional_t<std::is_reference_v<T>, Slot<T>, T>;

template <>
struct Slot<void> {
  using Content = void;
  static constexpr bool kHoldsDestructor = false;

  void Forward() const noexcept {}
  template <class Make>
  void* Construct(Make make) {
    make();
    return this;
  }
  void Destroy() noexcept {}
};

/// A slot that only some paths fill, such as a temporary in one arm of `?:`.
template <class T>
struct MaybeSlot : Slot<T> {
  /// Takes the expression that fills the slot, so that the flag is set before that expression's
  /// temporaries, which may throw, are destroyed.
  MN_DETAIL_INLINE void Filled(const volatile void* /*content*/) noexcept { filled = true; }
  void Destroy() noexcept(noexcept(std::declval<Slot<T>&>().Destroy())) {
    if (!filled) return;
    filled = false;
    Slot<T>::Destroy();
  }

  bool filled;
};

/// Stands on the native stack where a local was declared, and destroys it at the end of its scope
/// unless the machine is only suspending.
template <class Storage>
class Guard {
 public:
  MN_DETAIL_INLINE Guard(Storage& storage, const int& state) noexcept : storage_(storage), state_(state) {}
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  MN_DETAIL_INLINE ~Guard() noexcept(noexcept(std::declval<Storage&>().Destroy())) {
    if constexpr (Storage::kHoldsDestructor) {
      if (state_ < 0) storage_.Destroy();
    }
  }

 private:
  Storage& storage_;
  const int& state_;
};

/// A parameter whose type is a template argument, which may turn out to be a reference.
template <class T>
struct Parameter {
  using Content = std::conditional_t<std::is_array_v<T> || std::is_function_v<T>, std::decay_t<T>, T>;

  MN_DETAIL_INLINE Parameter(Content&& argument) : value(static_cast<Content&&>(argument)) {}
  MN_DETAIL_INLINE Content& operator*() noexcept { return value; }
  MN_DETAIL_INLINE const Content& operator*() const noexcept { return value; }
  MN_DETAIL_INLINE Content&& Forward() noexcept { return static_cast<Content&&>(value); }

  Content value;
};
template <class T>
struct Parameter<T&> : ReferenceSlot<T&> {
  using ReferenceSlot<T&>::ReferenceSlot;
};
template <class T>
struct Parameter<T&&> : ReferenceSlot<T&&> {
  using ReferenceSlot<T&&>::ReferenceSlot;
};

/// Lets placement new build an array from any initialiser that a declaration accepts.
template <class T>
struct Array {
  T elements;
};

template <class T, class Source, std::size_t... kIndex>
Array<T> ArrayFrom(Source&& source, std::index_sequence<kIndex...> /*indices*/) {
  using Element = std::conditional_t<std::is_lvalue_reference_v<Source>, decltype(source[0]),
                                     std::remove_reference_t<decltype(source[0])>&&>;
  return {{static_cast<Element>(source[kIndex])...}};
}

/// Copies an array, as `auto [a, b] = array;` does.
template <class T, class Source>
void* CopyArray(Slot<T>& slot, Source&& source) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    std::memcpy(slot.Raw(), source, sizeof(T));
  } else {
    ::new (slot.Raw()) Array<T>(
        detail::ArrayFrom<T>(std::forward<Source>(source), std::make_index_sequence<std::extent_v<T>>()));
  }
  return slot.Raw();
}

template <std::size_t kIndex>
void get() = delete;  // Makes `get<kIndex>(...)` below a template name, so that argument lookup applies.

template <std::size_t kIndex, class Tuple>
auto GetElement(Tuple&& tuple, int /*preferred*/)
    -> decltype(std::forward<Tuple>(tuple).template get<kIndex>()) {
  return std::forward<Tuple>(tuple).template get<kIndex>();
}

/// What a structured binding to a tuple-like class calls.
template <std::size_t kIndex, class Tuple>
decltype(auto) GetElement(Tuple&& tuple, long /*fallback*/) {
  return get<kIndex>(std::forward<Tuple>(tuple));
}

/// An initializer_list over an array that the frame keeps. The language can only make one over an array
/// on the native stack, so this fills in the two words that every standard library uses.
template <class T>
std::initializer_list<T> ListOver(const T* elements, std::size_t size) noexcept {
  const struct {
    const T* first;
#if defined(_MSVC_STL_VERSION)
    const T* last;
  } words{elements, elements + size};
#else
    std::size_t size;
  } words{elements, size};
#endif
  Array<std::initializer_list<T>> list;
  static_assert(sizeof list == sizeof words && std::is_trivially_copyable_v<std::initializer_list<T>>);
  std::memcpy(static_cast<void*>(&list), &words, sizeof list);
  return list.elements;
}

template <class T, std::size_t kSize>
std::initializer_list<T> ListOver(const T (&elements)[kSize]) noexcept {
  return detail::ListOver<T>(elements, kSize);
}

/// Stands for the array of a list with no elements.
template <class T>
struct NoElements {};

template <class T>
std::initializer_list<T> ListOver(NoElements<T> /*elements*/) noexcept {
  return {};
}

}  // namespace mn::detail
