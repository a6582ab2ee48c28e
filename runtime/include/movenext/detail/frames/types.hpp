// Gives each type its row. The library's own classes specialise Row beside their definitions. Of any other
// class nothing is known but the facts that the tool hands over, and one with none gets the safe verdict.
#pragma once

#include <cstddef>
#include <new>
#include <string>
#include <type_traits>

#include "../../copyable.hpp"
#include "../generated/storage.hpp"
#include "offsets.hpp"
#include "shape.hpp"

namespace mn::detail {

struct SaveAccess;
namespace save {
struct Internals;
}

/// Each fact has a member type `Object`, which it is about.
template <class... Facts>
struct Known {};

/// Has a `static constexpr Type kType`.
template <class T, class Facts>
struct Row;
template <class Fact, class Facts>
struct RowFrom;

inline constexpr Type kBytes{};
inline constexpr Type kUncopyableBytes{Type::Kind::Record, kUncopyable};
inline constexpr Type kPointer{Type::Kind::Pointer, kAddresses, 0, sizeof(void*)};
inline constexpr Type kReference{Type::Kind::Reference, kAddresses, 0, sizeof(void*)};
inline constexpr Type kPinned{Type::Kind::Pinned, kAddresses | kFragile, 0, sizeof(void*)};

/// What a specialisation of IsCopyable says: 1, 0, or -1 if there is none.
template <class T, class = void>
inline constexpr int kUsersVerdict = -1;
template <class T>
inline constexpr int kUsersVerdict<T, std::void_t<decltype(IsCopyable<T>::value)>> = IsCopyable<T>::value;

// Unoptimised, GCC emits every variable template that a local class is given to, so this uses none.
template <class T, class Facts>
constexpr const Type& FindType() {
  if constexpr (std::is_function<std::remove_pointer_t<std::remove_reference_t<T>>>::value ||
                std::is_void<T>::value) {
    return kBytes;
  } else if constexpr (std::is_reference<T>::value) {
    return kReference;
  } else if constexpr (std::is_pointer<T>::value) {
    return kPointer;
  } else if constexpr (std::is_class<T>::value || std::is_union<T>::value || std::is_array<T>::value) {
    return Row<T, Facts>::kType;
  } else {
    return kUsersVerdict<T> == 0 ? kUncopyableBytes : kBytes;
  }
}

template <class T, class Facts>
inline constexpr const Type& kTypeOf = detail::FindType<std::remove_cv_t<T>, Facts>();

template <class T>
inline constexpr bool kIsBytes =
    std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

template <class T>
void CopyByConstructor(void* to, const void* from, Copier& /*copier*/) {
  ::new (to) T(*static_cast<const T*>(from));
}
template <class T>
void MoveByConstructor(void* to, void* from) {
  ::new (to) T(static_cast<T&&>(*static_cast<T*>(from)));
}
template <class T>
void DestroyByDestructor(void* object) {
  static_cast<T*>(object)->~T();
}

/// `type`, moved and destroyed by `T`'s own members. A copy constructor that is declared may fail to compile,
/// and a move may fall back on it. `kCopies` says that it will not.
template <class T, bool kCopies>
constexpr Type WithOwnMove(Type type) {
  constexpr bool kMovesSurely = std::is_nothrow_move_constructible_v<T>;
  type.size = sizeof(T);
  type.traits = (type.traits | kNotBytes) & ~(kImmovable | kMoveMayThrow | kMayReallocate);
  if constexpr (std::is_destructible_v<T>) type.destroy = &DestroyByDestructor<T>;
  if constexpr (kMovesSurely ||
                (std::is_move_constructible_v<T> && (kCopies || !std::is_copy_constructible_v<T>))) {
    type.move = &MoveByConstructor<T>;
  } else {
    type.traits |= kImmovable;
  }
  if (!kMovesSurely) type.traits |= kMoveMayThrow | ((type.traits & kBuffers) != 0 ? kMayReallocate : 0);
  return type;
}

/// The same, and copied by its constructor too, unless the user says otherwise.
template <class T, bool kCopyCompiles = true>
constexpr Type ByConstructors(Type type = {}) {
  constexpr bool kCopies =
      std::is_copy_constructible_v<T> && (kUsersVerdict<T> == -1 ? kCopyCompiles : kUsersVerdict<T> == 1);
  type.size = sizeof(T);
  type.traits = kCopies ? type.traits & ~(kUncopyable | kPiecewise) : type.traits | kUncopyable;
  if constexpr (kIsBytes<T>) {
    type.traits &= ~(kBuffers | kSealed);
    type.own &= ~kSealed;
    return type;
  } else {
    if constexpr (kCopies) type.copy = &CopyByConstructor<T>;
    return detail::WithOwnMove<T, kCopies>(type);
  }
}

/// A class that is copied, moved and destroyed part by part.
constexpr Type MadeOf(Type::Kind kind, std::size_t size, const Part* parts, std::size_t count,
                      Traits more = 0) {
  Type type{kind, more, more & (kSealed | kHides | kAnchored), size, parts, count};
  for (std::size_t index = 0; index < count; ++index) type.traits |= parts[index].type->traits;
  return type;
}

template <class T, std::size_t kCount>
constexpr Type RecordOf(const Part (&parts)[kCount], Traits more = 0) {
  return MadeOf(Type::Kind::Record, sizeof(T), parts, kCount, more);
}

template <class T, std::size_t kCount>
constexpr Type HolderOf(const Part (&parts)[kCount], decltype(Type::contents) contents, Traits more = 0) {
  Type type = MadeOf(Type::Kind::Holder, sizeof(T), parts, kCount, more);
  type.contents = contents;
  return type;
}

constexpr Type OfOnePart(Type::Kind kind, std::size_t size, const Part& part, std::size_t count) {
  return {kind, part.type->traits, 0, size, &part, count};
}

/// For a class that is no more than a `T`.
template <class T, class Facts>
struct RowOfContent {
  static constexpr const Type& kType = kTypeOf<T, Facts>;
};

/// For a class that is its first member, and otherwise plain bytes.
template <class T, class Member, class Facts, Traits kMore = 0>
struct RowOfWrapper {
  static constexpr Part kParts[] = {{0, &kTypeOf<Member, Facts>}};
  static constexpr Type kType = detail::RecordOf<T>(kParts, kMore);
};

/// For a class that holds no address, and owns no memory that could be pointed into.
template <class T>
struct RowOfValue {
  static constexpr Type kType = detail::ByConstructors<T>();
};

/// Any word of a class that nobody has told of may be an address, and its copy may not even compile.
template <class T, bool kCopyCompiles = kIsBytes<T>>
constexpr Type Unknown(const Part* pointers = nullptr, std::size_t count = 0) {
  constexpr Traits kUnseen = kIsBytes<T> ? 0 : kBuffers | kSealed | kHides;
  if (alignof(T) < alignof(void*))
    return detail::ByConstructors<T, kCopyCompiles>({Type::Kind::Record, kGuessed});
  return detail::ByConstructors<T, kCopyCompiles>(
      MadeOf(Type::Kind::Watched, sizeof(T), pointers, count, kAddresses | kFragile | kGuessed | kUnseen));
}

template <class T, class Facts>
struct RowFrom<TypeTag<T>, Facts> {
  static constexpr Type kType = detail::Unknown<T>();
};

/// Gives the fact about `T` in `Facts`, or else a TypeTag.
template <class T, class Facts, class = void>
struct FactAbout : TypeTag<TypeTag<T>> {};
template <class T, class First, class... Rest>
struct FactAbout<T, Known<First, Rest...>, std::void_t<typename First::Object>>
    : std::conditional_t<std::is_same<T, typename First::Object>::value, TypeTag<First>,
                         FactAbout<T, Known<Rest...>>> {};

template <class T, class Facts>
struct Row : RowFrom<typename FactAbout<T, Facts>::Type, Facts> {};

template <class T, std::size_t kCount, class Facts>
struct Row<T[kCount], Facts> {
  static constexpr Part kElement{0, &kTypeOf<T, Facts>};
  static constexpr Type kType = OfOnePart(Type::Kind::Array, sizeof(T[kCount]), kElement, kCount);
};

template <class T>
void ListText(const void* object, Contents& contents) {
  const T& text = *static_cast<const T*>(object);
  contents.Buffer(text.data(), (text.size() + 1) * sizeof(typename T::value_type), Memory::Text);
}

template <class T>
struct RowOfString {
  static constexpr Type kType = [] {
    Type type{Type::Kind::Holder, kBuffers};
    type.contents = &ListText<T>;
    type.name = std::is_same_v<T, std::string> ? "std::string" : nullptr;
    return detail::ByConstructors<T>(type);
  }();
};

template <class Facts>
struct Row<std::string, Facts> : RowOfString<std::string> {};

}  // namespace mn::detail
