// The rows of numbers, enumerations, arrays, classes, closures and pointers.
#pragma once

#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "../frames/types.hpp"
#include "rows.hpp"

namespace mn {
template <class T>
struct SavedAs;
}

namespace mn::detail::save::rows {

/// Has a member `Type` for each part of a class template's specialisation.
template <std::size_t kIndex, class T>
struct PartOf;
template <std::size_t kIndex, class T>
using Part = std::remove_cv_t<typename PartOf<kIndex, T>::Type>;

template <std::size_t kIndex, class First, class... Rest>
struct Nth : Nth<kIndex - 1, Rest...> {};
template <class First, class... Rest>
struct Nth<0, First, Rest...> : TypeTag<First> {};

template <std::size_t kIndex, template <class...> class Template, class... Arguments>
struct PartOf<kIndex, Template<Arguments...>> : Nth<kIndex, Arguments...> {};
template <class T, std::size_t kCount>
struct PartOf<0, T[kCount]> : TypeTag<T> {};
template <template <class, std::size_t> class Template, class T, std::size_t kCount>
struct PartOf<0, Template<T, kCount>> : TypeTag<T> {};
template <class T>
struct PartOf<0, T*> : TypeTag<T> {};
template <class T>
struct PartOf<0, T&> : TypeTag<T> {};
template <class T>
struct PartOf<0, T&&> : TypeTag<T> {};

using save::Unnamed;
/// Lets a default member initialiser be written as it is in its class.
template <class T>
using Whole = detail::Array<T>;

template <class T>
using Plain = std::remove_cv_t<T>;
/// What a pointer, an iterator or a range leads to.
template <class T>
using TargetOf = std::remove_reference_t<decltype(*std::declval<T&>())>;
template <class T>
using ElementIn = std::remove_reference_t<decltype(*std::declval<T&>().begin())>;

template <class T>
constexpr TypeRow RowFor(Layout layout, const char* name, const void* calls = nullptr) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may rightly be a pointer.
  return {layout, name, kKeyOf<T>, sizeof(T), alignof(T), calls};
}

template <class T>
constexpr TypeRow Destroyed(TypeRow row) {
  row.destroy = &DestroyByDestructor<T>;
  return row;
}

constexpr TypeRow Outline(TypeRow row) {
  row.isOutline = true;
  return row;
}

/// It need not be complete.
template <class T>
constexpr TypeRow Opaque(const char* name) {
  return Outline({Layout::Opaque, name, kKeyOf<T>});
}

template <class T>
constexpr TypeRow Sealed(const char* name) {
  return Outline(rows::RowFor<T>(Layout::Opaque, name));
}

/// Whether `char` has a sign differs between platforms, and a save must not.
template <class T, class Held = T>
constexpr TypeRow Number(const char* name = "") {
  static_assert(sizeof(Held) <= sizeof(std::uint64_t));
  constexpr bool kIsText = std::is_same_v<Held, char> || std::is_same_v<Held, wchar_t>;
  return rows::RowFor<T>(std::is_same_v<Held, bool>           ? Layout::Bool
                         : std::is_floating_point_v<Held>     ? Layout::Real
                         : std::is_signed_v<Held> && !kIsText ? Layout::Signed
                                                              : Layout::Unsigned,
                         name);
}

template <class T, class Underlying>
constexpr TypeRow Enum(const char* name) {
  static_assert(sizeof(T) == sizeof(Underlying));
  TypeRow row = rows::Number<T, Underlying>(name);
  row.isEnum = true;
  return row;
}

template <class T, std::size_t kCount>
constexpr TypeRow Array(const char* name) {
  TypeRow row = rows::RowFor<T>(Layout::Array, name);
  row.count = kCount;
  return row;
}

template <class T, std::size_t kSize>
constexpr TypeRow Class(const char* name) {
  static_assert(sizeof(T) == kSize,
                "this class is not laid out as movenext saw it; lower and compile with the same flags");
  return rows::RowFor<T>(Layout::Record, name);
}

template <class T>
using Stored = std::conditional_t<std::is_reference_v<T>, void*, T>;

/// The tool writes out a closure's captures, and compilers lay those out in order.
template <class... Captures>
struct CaptureLayout {
  /// Of the end, for one past the last.
  static constexpr std::size_t Widest() {
    std::size_t widest = 1;
    ((widest = alignof(Stored<Captures>) > widest ? alignof(Stored<Captures>) : widest), ...);
    return widest;
  }

  static constexpr std::size_t OffsetOf(std::size_t index) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    constexpr std::size_t kSizes[] = {sizeof(Stored<Captures>)..., 0};
    constexpr std::size_t kAlignments[] = {alignof(Stored<Captures>)..., Widest()};
    std::size_t offset = 0;
    for (std::size_t each = 0;; offset += kSizes[each++]) {
      offset = (offset + kAlignments[each] - 1) / kAlignments[each] * kAlignments[each];
      if (each == index) return offset;
    }
  }

  static void* Locate(void* object, std::size_t part) { return static_cast<char*>(object) + OffsetOf(part); }
  static constexpr RecordCalls kCalls{&Locate};
};

template <class T, class... Captures>
constexpr TypeRow Closure(const char* name) {
  using Order = CaptureLayout<Captures...>;
  static_assert(sizeof(T) == (sizeof...(Captures) == 0 ? 1 : Order::OffsetOf(sizeof...(Captures))),
                "this compiler lays out closures in a way that movenext cannot save");
  return rows::RowFor<T>(Layout::Record, name, &Order::kCalls);
}

/// `T` is a pointer, a reference, or a class that is no more than one.
template <class T, class Target = TargetOf<T>>
constexpr TypeRow Pointer(const char* name, Layout layout = Layout::Pointer) {
  static_assert(sizeof(Stored<T>) == sizeof(void*) && std::is_trivially_copyable_v<Stored<T>>,
                "checked iterators cannot be saved: keep an index");
  TypeRow row = rows::RowFor<Stored<T>>(layout, name);
  if (std::is_reference_v<T>) row.key = nullptr;
  row.changesTarget = !std::is_const_v<Target>;
  return row;
}

template <class T>
constexpr TypeRow Reference(const char* name) {
  return rows::Pointer<T, std::remove_reference_t<T>>(name, Layout::Reference);
}

template <class T>
constexpr TypeRow ReferenceWrapper(const char* name) {
  return rows::Pointer<T, typename T::type>(name, Layout::Reference);
}

/// One that is `noexcept` has the type of one that is not.
template <class Result, class... Parameters>
auto MayThrow(Result (*function)(Parameters...)) -> decltype(function);

template <class T>
constexpr TypeRow Function(const char* name) {
  return rows::RowFor<decltype(rows::MayThrow(T()))>(Layout::Function, name);
}

template <class T>
using StoredFor = std::decay_t<decltype(SavedAs<T>::Save(std::declval<const T&>()))>;

template <class T>
struct UsersConversion {
  static void Store(const void* object, void* stored) {
    ::new (stored) StoredFor<T>(SavedAs<T>::Save(*static_cast<const T*>(object)));
  }
  static bool Build(void* at, void* stored) {
    ::new (at) T(SavedAs<T>::Load(std::move(*static_cast<StoredFor<T>*>(stored))));
    return true;
  }
  static constexpr ConvertedCalls kCalls{&Store, &Build, &DestroyByDestructor<StoredFor<T>>};
};

template <class T>
constexpr TypeRow Converted(const char* name) {
  return rows::Destroyed<T>(rows::RowFor<T>(Layout::Converted, name, &UsersConversion<T>::kCalls));
}

}  // namespace mn::detail::save::rows
