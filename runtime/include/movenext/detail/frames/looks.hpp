// How Describe() shows a field. It is compiled for every field of every generator, asked or not, so it uses
// only what is sure to compile.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "../generated/storage.hpp"
#include "shape.hpp"

namespace mn::detail {

template <class T, class = void>
inline constexpr bool kIsComplete = false;
template <class T>
inline constexpr bool kIsComplete<T, std::void_t<decltype(sizeof(T))>> = true;

namespace printing {

struct Unprintable;
void operator<<(Unprintable&, Unprintable&);  // Hides the operators of outer namespaces.

/// Stands for a `T` that no template can deduce and no conversion can turn into something else.
template <class T>
struct Exactly {
  const T& value;
  operator const T&() const { return value; }
};

template <class T, class = void>
inline constexpr bool kHasExactOperator = false;
template <class T>
inline constexpr bool kHasExactOperator<
    T, std::void_t<decltype(operator<<({std::declval<std::ostream&>()}, std::declval<Exactly<T>>())),
                   decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()))>> = true;

template <class T, class = void>
inline constexpr bool kHasAnyOperator = false;
template <class T>
inline constexpr bool kHasAnyOperator<
    T, std::void_t<decltype(operator<<(std::declval<std::ostream&>(), std::declval<const T&>()))>> =
    kIsComplete<std::conditional_t<true, std::ostream, T>>;

/// An operator for a class template is often declared for all arguments and compiles only for some, so it is
/// trusted only where the arguments can be streamed too.
template <class T>
struct Streams : std::bool_constant<kHasExactOperator<T>> {};

template <class T>
constexpr bool ArgumentStreams() {
  if constexpr (std::is_class_v<T> || std::is_enum_v<T>) {
    if constexpr (kIsComplete<T>) return std::is_same_v<T, std::string> || Streams<T>::value;
  }
  return std::is_arithmetic_v<T>;
}

template <template <class...> class Template, class... Arguments>
struct Streams<Template<Arguments...>>
    : std::bool_constant<(ArgumentStreams<Arguments>() && ...) && kHasAnyOperator<Template<Arguments...>>> {};

template <template <class, auto, auto...> class Template, class Argument, auto kFirst, auto... kRest>
struct Streams<Template<Argument, kFirst, kRest...>>
    : std::bool_constant<ArgumentStreams<Argument>() &&
                         kHasAnyOperator<Template<Argument, kFirst, kRest...>>> {};

template <class T>
void Stream(const void* object, Printer& printer) {
  operator<<(printer.Stream(), *static_cast<const T*>(object));
}

}  // namespace printing

template <class T>
constexpr Look FindLook();

template <class T>
inline constexpr Look kLookOf = detail::FindLook<std::remove_cv_t<std::remove_reference_t<T>>>();

template <class T>
inline constexpr bool kIsPair = false;
template <class First, class Second>
inline constexpr bool kIsPair<std::pair<First, Second>> = true;

/// A structured binding over a map is kept as one of these.
template <class Pair>
void PrintPair(const void* object, Printer& printer) {
  const Pair& pair = *static_cast<const Pair*>(object);
  printer.Word("(");
  printer.Show(kLookOf<typename Pair::first_type>, detail::ErasedAddressOf(pair.first));
  printer.Word(", ");
  printer.Show(kLookOf<typename Pair::second_type>, detail::ErasedAddressOf(pair.second));
  printer.Word(")");
}

template <class T>
constexpr Look FindLookOfUserType() {
  if constexpr (kIsComplete<T>) {
    if constexpr (printing::Streams<T>::value) {
      return {Look::Kind::Printed, 0, &printing::Stream<T>};
    } else if constexpr (std::is_enum_v<T>) {
      return {std::is_signed_v<std::underlying_type_t<T>> ? Look::Kind::Signed : Look::Kind::Unsigned,
              sizeof(T)};
    }
  }
  return {};
}

template <class T>
constexpr Look FindLook() {
  using Kind = Look::Kind;
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, char>) {
    return {std::is_same_v<T, bool> ? Kind::Bool : Kind::Character};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return {std::is_floating_point_v<T> ? Kind::Real
            : std::is_signed_v<T>       ? Kind::Signed
                                        : Kind::Unsigned,
            sizeof(T)};
  } else if constexpr (std::is_pointer_v<T>) {
    return {std::is_same_v<T, const char*> ? Kind::Text : Kind::Pointer};
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
    return {std::is_same_v<T, std::string> ? Kind::String : Kind::View};
  } else if constexpr (kIsPair<T>) {
    if constexpr (std::is_function_v<std::remove_reference_t<typename T::first_type>> ||
                  std::is_function_v<std::remove_reference_t<typename T::second_type>>) {
      return {};
    } else {
      return {Kind::Printed, 0, &PrintPair<T>};
    }
  } else if constexpr (std::is_class_v<T> || std::is_union_v<T> || std::is_enum_v<T>) {
    return FindLookOfUserType<T>();
  } else {
    return {};
  }
}

}  // namespace mn::detail
