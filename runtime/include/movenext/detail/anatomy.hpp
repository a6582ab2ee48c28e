// How an object of any type is copied, moved and searched for addresses. An Anatomy<T, Known> has:
//
//     kTraits
//     Trace(const T&, Tracer&)              if kTraits has any of kTraced
//     Build<kMove>(void* to, const T&)      if it has kNotBytes
//
// `Known` is the frame whose Layout() tells of the classes that T is made of, or void. Each of the library's
// classes has its Anatomy beside it, and anatomy_choice.hpp picks one for every other type.
#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "../copyable.hpp"
#include "shape.hpp"
#include "storage.hpp"

namespace mn::detail {

template <class T, class Known>
struct Anatomy;

/// What a specialisation of IsCopyable says: 1, 0, or -1 if there is none.
template <class T, class = void>
inline constexpr int kUsersVerdict = -1;
template <class T>
inline constexpr int kUsersVerdict<T, std::void_t<decltype(IsCopyable<T>::value)>> =
    IsCopyable<T>::value ? 1 : 0;

template <class T, class Known>
constexpr Traits OverruledTraits() {
  constexpr Traits kTraits = Anatomy<T, Known>::kTraits;
  if (kUsersVerdict<T> == 0) return kTraits | kUncopyable;
  return kUsersVerdict<T> == 1 ? kTraits & ~kUncopyable : kTraits;
}

template <class T, class Known>
inline constexpr Traits kTraitsOf = OverruledTraits<std::remove_cv_t<T>, Known>();

template <class T>
MN_DETAIL_INLINE std::remove_cv_t<T>& Unqualified(T& object) noexcept {
  return const_cast<std::remove_cv_t<T>&>(object);
}

template <class Known, class T>
void Trace([[maybe_unused]] T& object, [[maybe_unused]] Tracer& tracer) {
  if constexpr ((kTraitsOf<T, Known> & kTraced) != 0) {
    Anatomy<std::remove_cv_t<T>, Known>::Trace(detail::Unqualified(object), tracer);
  }
}

/// Copies or moves `from` to raw memory. Nothing is repointed.
template <class Known, bool kMove, class T>
void Build(void* to, T& from) {
  using Plain = std::remove_cv_t<T>;
  if constexpr ((kTraitsOf<T, Known> & kNotBytes) == 0) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may rightly be a pointer.
    std::memcpy(to, detail::ErasedAddressOf(from), sizeof(T));
  } else if constexpr (kUsersVerdict<Plain> == 1 && !kMove) {
    ::new (to) Plain(from);
  } else {
    Anatomy<Plain, Known>::template Build<kMove>(to, detail::Unqualified(from));
  }
}

/// Whether `T` is one of the frame's kinds of storage, whose destructor leaves its content alone.
template <class T, class Known, class = void>
inline constexpr bool kIsRawStorage = false;
template <class T, class Known>
inline constexpr bool kIsRawStorage<T, Known, std::enable_if_t<Anatomy<T, Known>::kIsRaw>> = true;

/// Undoes Build.
template <class Known, class T>
void Demolish([[maybe_unused]] T& object) {
  using Plain = std::remove_cv_t<T>;
  if constexpr (kIsRawStorage<Plain, Known>) {
    Anatomy<Plain, Known>::ForEachPart(object, [](auto& part) { detail::Demolish<Known>(part); });
  } else if constexpr (!std::is_trivially_destructible_v<Plain>) {
    detail::DestroyObject(detail::Unqualified(object));
  }
}

template <class T>
inline constexpr bool kIsBytes =
    std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

/// The traits that come of using `T`'s own constructors. A copy constructor that is declared may still fail
/// to compile, as that of a vector of unique_ptr does, and a move may fall back on it. `copyable` says it
/// will not.
template <class T>
constexpr Traits ConstructorTraits(bool copyable) {
  if constexpr (kIsBytes<T>) {
    return copyable ? 0 : kUncopyable;
  } else {
    constexpr bool kClaimsCopy = std::is_copy_constructible_v<T>;
    constexpr bool kMovesSurely = std::is_nothrow_move_constructible_v<T>;
    const bool moves = kMovesSurely || (std::is_move_constructible_v<T> && (copyable || !kClaimsCopy));
    return kNotBytes | (copyable && kClaimsCopy ? 0 : kUncopyable) | (moves ? 0 : kImmovable) |
           (kMovesSurely ? 0 : kMoveMayThrow);
  }
}

inline constexpr Traits kConstructorBits = kUncopyable | kImmovable | kMoveMayThrow | kNotBytes | kPiecewise;

struct BuiltByConstructor {
  template <bool kMove, class T>
  static void Build(void* to, const T& from) {
    if constexpr (kMove) {
      ::new (to) T(std::move(const_cast<T&>(from)));
    } else {
      ::new (to) T(from);
    }
  }
};

/// For a type that holds no address and owns no memory that could be pointed into.
template <class T>
struct SelfContained : BuiltByConstructor {
  static constexpr Traits kTraits = ConstructorTraits<T>(true);
};

/// For a type that is made of `Parts`, which lie within it, and otherwise of plain bytes. Its Anatomy adds
/// `ForEachPart(object, visit)`. It is copied part by part, so it needs no constructor of its own.
template <class T, class Known, class... Parts>
struct Composite {
  static constexpr Traits kOfParts = (Traits{0} | ... | kTraitsOf<Parts, Known>);
  static constexpr Traits kTraits = (kOfParts & kNotBytes) != 0 ? kOfParts | kPiecewise : kOfParts;

  static void Trace(const T& object, Tracer& tracer) {
    Anatomy<T, Known>::ForEachPart(object, [&](auto& part) { detail::Trace<Known>(part, tracer); });
  }

  template <bool kMove>
  MN_DETAIL_NOINLINE static void Build(void* to, const T& from) {
    std::memcpy(to, detail::ErasedAddressOf(from), sizeof(T));
    Unfinished unfinished{static_cast<T*>(to), 0};
    Anatomy<T, Known>::ForEachPart(from, [&](auto& part) {
      if constexpr ((kTraitsOf<std::remove_reference_t<decltype(part)>, Known> & kNotBytes) != 0) {
        const auto offset = static_cast<char*>(detail::ErasedAddressOf(part)) -
                            static_cast<char*>(detail::ErasedAddressOf(from));
        detail::Build<Known, kMove>(static_cast<char*>(to) + offset, part);
      }
      ++unfinished.built;
    });
    unfinished.built = 0;
  }

 private:
  struct Unfinished {
    T* object;
    std::size_t built;

    ~Unfinished() {
      if (built == 0) return;
      std::size_t index = 0;
      Anatomy<T, Known>::ForEachPart(*object, [&](auto& part) {
        if (index++ < built) detail::Demolish<Known>(part);
      });
    }
  };
};

/// A Composite whose own constructors are used wherever they serve.
template <class T, class Known, class... Parts>
struct ForeignComposite : Composite<T, Known, Parts...> {
  using Base = Composite<T, Known, Parts...>;
  static constexpr Traits kOfParts = Base::kOfParts;
  static constexpr bool kByParts = (kOfParts & kPiecewise) != 0;
  static constexpr Traits kTraits =
      kByParts ? kOfParts
               : (kOfParts & ~kConstructorBits) | ConstructorTraits<T>((kOfParts & kUncopyable) == 0);

  template <bool kMove>
  static void Build(void* to, const T& from) {
    // A vector's copy constructor drops its spare room, which pointers into it may be counting on.
    if constexpr (kByParts || (!kMove && (kOfParts & kBuffers) != 0)) {
      Base::template Build<kMove>(to, from);
    } else {
      BuiltByConstructor::Build<kMove>(to, from);
    }
  }
};

/// The type that stands for a member among `Parts`: a reference is a pointer.
template <class Member>
using PartFor = std::conditional_t<std::is_reference_v<Member>, const void*, Member>;

/// Visits `member`, which is all there is of `holder` and may be a reference.
template <class Member, class Holder, class Visit>
void VisitOnlyMember([[maybe_unused]] const Holder& holder,
                     [[maybe_unused]] const std::remove_reference_t<Member>& member, Visit& visit) {
  if constexpr (std::is_reference_v<Member>) {
    visit(*static_cast<const void* const*>(detail::ErasedAddressOf(holder)));
  } else {
    visit(member);
  }
}

inline const char* LoadAddress(const void* word) noexcept {
  const char* address = nullptr;
  std::memcpy(static_cast<void*>(&address), word, sizeof address);
  return address;
}

inline void StoreAddress(const void* word, const char* address) noexcept {
  std::memcpy(const_cast<void*>(word), static_cast<const void*>(&address), sizeof address);
}

inline bool IsWithin(const void* address, const void* begin, std::size_t size) noexcept {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) < size;
}

inline void TraceReference(const void* word, Tracer& tracer) {
  const Tracer::Edge outer = std::exchange(tracer.at.edge, Tracer::Edge::Inside);
  tracer.Address(word);
  tracer.at.edge = outer;
}

}  // namespace mn::detail
