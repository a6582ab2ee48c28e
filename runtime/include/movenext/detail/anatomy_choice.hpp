// Picks the anatomy of each type that has none of its own. The tool's analysis/class_facts.cpp tells of
// exactly those classes that are not recognised here.
#pragma once

#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include "anatomy.hpp"
#include "anatomy_class.hpp"
#include "anatomy_standard.hpp"
#include "naming.hpp"
#include "type_name.hpp"

namespace mn::detail {

struct BytesAnatomy {
  static constexpr Traits kTraits = 0;
};

struct PointerAnatomy {
  static constexpr Traits kTraits = kAddresses;

  template <class T>
  static void Trace(const T& pointer, Tracer& tracer) {
    tracer.Address(detail::ErasedAddressOf(pointer));
  }
};

enum class StandardKind { None, String, Container, Adaptor, Array, Optional, Tuple, View };

constexpr StandardKind StandardKindOf(std::string_view name) {
  struct Row {
    StandardKind kind;
    std::string_view names;
  };
  // Clang prints some classes of libc++ by their usual aliases.
  constexpr Row kRows[] = {
      {StandardKind::Container,
       " vector deque list forward_list map multimap set multiset unordered_map unordered_multimap"
       " unordered_set unordered_multiset "},
      {StandardKind::String, " basic_string string wstring u8string u16string u32string "},
      {StandardKind::View,
       " basic_string_view string_view wstring_view u8string_view u16string_view u32string_view span"
       " initializer_list "},
      {StandardKind::Tuple, " pair tuple variant "},
      {StandardKind::Array, " array "},
      {StandardKind::Optional, " optional "},
      {StandardKind::Adaptor, " queue stack priority_queue "},
  };
  for (const Row& row : kRows) {
    for (std::size_t begin = 1; begin < row.names.size();) {
      const std::size_t end = row.names.find(' ', begin);
      if (row.names.substr(begin, end - begin) == name) return row.kind;
      begin = end + 1;
    }
  }
  return StandardKind::None;
}

template <class T>
inline constexpr StandardKind kStandardKind =
    kIsStandard<T> ? StandardKindOf(kIdentifierOf<T>) : StandardKind::None;

template <class T, class = void>
inline constexpr bool kIsStandardIterator = false;
template <class T>
inline constexpr bool
    kIsStandardIterator<T, std::void_t<typename T::iterator_category, typename T::value_type>> =
        kIsStandard<T> && std::is_trivially_destructible_v<T> && std::is_copy_constructible_v<T>;

/// Whether `T` is one of the library's waits that are only a number, and not a class derived from one.
template <class T, class = void>
inline constexpr bool kIsPlainWait = false;
template <class T>
inline constexpr bool kIsPlainWait<T, typename T::CopiedWait> = sizeof(T) == sizeof(double) && kIsBytes<T>;

template <class T, class = void>
inline constexpr bool kIsTupleLike = false;
template <class T>
inline constexpr bool kIsTupleLike<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

template <class T, class Known>
constexpr bool HasFacts() {
  constexpr const ClassFacts& kFacts = kClassFacts<T, Known>;
  // The tool leaves out a small plain class, so what has its name and size is about another.
  if (kIsBytes<T> && alignof(T) < alignof(void*)) return kFacts.kind == ClassKind::Uncopyable;
  // A structured binding would not give the members of a class that is like a tuple.
  return kFacts.found && !(kFacts.members > 0 && kIsTupleLike<T>);
}

template <class T, class Known>
constexpr auto ChooseClassAnatomy() {
  constexpr StandardKind kKind = kStandardKind<T>;
  if constexpr (kIsPlainWait<T>) {
    return TypeTag<BytesAnatomy>();
  } else if constexpr (kKind == StandardKind::String) {
    return TypeTag<StringAnatomy<T>>();
  } else if constexpr (kKind == StandardKind::Container) {
    return TypeTag<ContainerAnatomy<T, Known>>();
  } else if constexpr (kKind == StandardKind::Adaptor) {
    return TypeTag<AdaptorAnatomy<T, Known>>();
  } else if constexpr (kKind == StandardKind::Array) {
    return TypeTag<ArrayAnatomy<T, Known, typename T::value_type>>();
  } else if constexpr (kKind == StandardKind::Optional) {
    return TypeTag<OptionalAnatomy<T, Known>>();
  } else if constexpr (kKind == StandardKind::Tuple) {
    return TypeTag<TupleAnatomy<T, Known>>();
  } else if constexpr (kKind == StandardKind::View) {
    return TypeTag<ViewAnatomy<T>>();
  } else if constexpr (kIsStandardIterator<T>) {
    return TypeTag<IteratorAnatomy<T>>();
  } else if constexpr (!HasFacts<T, Known>()) {
    return TypeTag<UnknownClassAnatomy<T>>();
  } else if constexpr (kClassFacts<T, Known>.members > 0) {
    return TypeTag<OpenClassAnatomy<T, Known>>();
  } else {
    return TypeTag<ClosedClassAnatomy<T, Known>>();
  }
}

template <class T, class Known>
constexpr auto ChooseAnatomy() {
  if constexpr (std::is_array_v<T>) {
    return TypeTag<ArrayAnatomy<T, Known, std::remove_extent_t<T>>>();
  } else if constexpr (std::is_class_v<T> || std::is_union_v<T>) {
    return ChooseClassAnatomy<T, Known>();
  } else if constexpr (std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>) {
    return TypeTag<PointerAnatomy>();
  } else {
    return TypeTag<BytesAnatomy>();
  }
}

template <class T, class Known>
struct Anatomy : decltype(detail::ChooseAnatomy<T, Known>())::Type {};

}  // namespace mn::detail
