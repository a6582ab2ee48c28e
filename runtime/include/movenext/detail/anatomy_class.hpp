// The anatomy of a class that only the tool can look into, from what it wrote in a frame's Layout().
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "anatomy.hpp"
#include "type_name.hpp"

namespace mn::detail {

struct ClassFacts : LayoutReader {
  std::string_view name;
  std::size_t size;

  bool found = false;
  int members = 0;  ///< If it is open.
  ClassKind kind = ClassKind::Copyable;
  const char* words = "";

  constexpr void OpenClass(const char* other, int count, std::size_t otherSize = 0) {
    if (Matches(other, otherSize)) members = count;
  }
  constexpr void ClosedClass(const char* other, ClassKind otherKind, std::size_t otherSize = 0,
                             const char* otherWords = "") {
    if (!Matches(other, otherSize)) return;
    kind = otherKind;
    words = otherWords;
  }

 private:
  constexpr bool Matches(std::string_view other, std::size_t otherSize) {
    if (found || (otherSize != 0 && otherSize != size) || other != name) return false;
    return found = true;
  }
};

template <class T, class Known>
inline constexpr ClassFacts kClassFacts = ReadLayout<Known>(ClassFacts{{}, kIdentifierOf<T>, sizeof(T)});
template <class T>
inline constexpr ClassFacts kClassFacts<T, void> = {{}, {}, 0};

/// The tool knows this number too.
inline constexpr int kMostOpenMembers = 16;

/// Calls `use` with the members of `object` as a pack.
template <int kCount, class T, class Use>
auto WithMembers(const T& object, Use use) {
#define MN_DETAIL_BIND(count, ...)      \
  if constexpr (kCount == (count)) {    \
    const auto& [__VA_ARGS__] = object; \
    return use(__VA_ARGS__);            \
  }
  MN_DETAIL_BIND(1, a)
  MN_DETAIL_BIND(2, a, b)
  MN_DETAIL_BIND(3, a, b, c)
  MN_DETAIL_BIND(4, a, b, c, d)
  MN_DETAIL_BIND(5, a, b, c, d, e)
  MN_DETAIL_BIND(6, a, b, c, d, e, f)
  MN_DETAIL_BIND(7, a, b, c, d, e, f, g)
  MN_DETAIL_BIND(8, a, b, c, d, e, f, g, h)
  MN_DETAIL_BIND(9, a, b, c, d, e, f, g, h, i)
  MN_DETAIL_BIND(10, a, b, c, d, e, f, g, h, i, j)
  MN_DETAIL_BIND(11, a, b, c, d, e, f, g, h, i, j, k)
  MN_DETAIL_BIND(12, a, b, c, d, e, f, g, h, i, j, k, l)
  MN_DETAIL_BIND(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  MN_DETAIL_BIND(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  MN_DETAIL_BIND(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  MN_DETAIL_BIND(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef MN_DETAIL_BIND
}

template <class T, class Known>
struct CompositeOfMembers {
  template <class... Members>
  ForeignComposite<T, Known, Members...>* operator()(const Members&... /*members*/) const {
    return nullptr;
  }
};

template <class T, class Known, int kCount = kClassFacts<T, Known>.members>
struct OpenClassAnatomy : std::remove_pointer_t<decltype(detail::WithMembers<kCount>(
                              std::declval<const T&>(), CompositeOfMembers<T, Known>()))> {
  template <class Visit>
  static void ForEachPart(const T& object, Visit visit) {
    detail::WithMembers<kCount>(object, [&](const auto&... members) { (visit(members), ...); });
  }
};

/// Traces an object by the letters of LayoutReader::ClosedClass, or as all `?` if `words` is null.
inline void TraceWords(const void* object, std::size_t size, const char* words, bool copiesItself,
                       Tracer& tracer) {
  for (std::size_t index = 0; words != nullptr ? words[index] != '\0' : index < size / sizeof(void*);
       ++index) {
    const void* const word = static_cast<const char*>(object) + (index * sizeof(void*));
    const char letter = words != nullptr ? words[index] : '?';
    if (letter == 'p') {
      tracer.Address(word);
    } else if (letter == 'r') {
      TraceReference(word, tracer);
    } else if (letter == '?' && !(copiesItself && IsWithin(LoadAddress(word), object, size))) {
      const Tracer::Scope scope(tracer);
      tracer.Freeze();
      tracer.Address(word);
    }
  }
}

template <class T, class Known>
struct ClosedClassAnatomy : BuiltByConstructor {
  static constexpr std::string_view kWords = kClassFacts<T, Known>.words;
  static constexpr ClassKind kKind = kClassFacts<T, Known>.kind;
  static constexpr Traits kTraits = ConstructorTraits<T>(kKind != ClassKind::Uncopyable) |
                                    (kWords.empty() ? 0 : kAddresses) |
                                    (kWords.find('?') != std::string_view::npos ? kFragile : 0) |
                                    (kKind != ClassKind::Copyable && !kIsBytes<T> ? kBuffers | kSealed : 0);

  static void Trace(const T& object, Tracer& tracer) {
    if ((kTraits & kSealed) != 0) tracer.Sealed();
    if (!kWords.empty())
      TraceWords(detail::AddressOf(object), sizeof(T), kWords.data(), !kIsBytes<T>, tracer);
  }
};

/// A class that nobody has told of. It is copied only if that is sure to compile, or the user vouches for it.
template <class T>
struct UnknownClassAnatomy : BuiltByConstructor {
  static constexpr bool kHasRoomForAddress = alignof(T) >= alignof(void*);
  static constexpr Traits kTraits = ConstructorTraits<T>(kIsBytes<T> || kUsersVerdict<T> == 1) |
                                    (kHasRoomForAddress ? kAddresses | kFragile : 0) |
                                    (kHasRoomForAddress && !kIsBytes<T> ? kBuffers | kSealed : 0);

  static void Trace(const T& object, Tracer& tracer) {
    if ((kTraits & kSealed) != 0) tracer.Sealed();
    TraceWords(detail::AddressOf(object), sizeof(T), nullptr, !kIsBytes<T>, tracer);
  }
};

}  // namespace mn::detail
