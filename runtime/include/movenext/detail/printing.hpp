// How Describe() shows a field. It is compiled for every field of every generator, asked or not, so it uses
// only what is sure to compile.
#pragma once

#include <iosfwd>
#include <string_view>
#include <type_traits>
#include <utility>

#include "anatomy_choice.hpp"
#include "shape.hpp"
#include "storage.hpp"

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
    if constexpr (kIsComplete<T>) return kStandardKind<T> == StandardKind::String || Streams<T>::value;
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
void Stream(std::ostream& stream, const T& value) {
  operator<<(stream, value);
}

}  // namespace printing

template <class T>
void PrintValue(const T& value, Printer& printer);

template <class Part>
void PrintPart([[maybe_unused]] const std::remove_reference_t<Part>& part, Printer& printer) {
  using Plain = std::remove_cv_t<std::remove_reference_t<Part>>;
  if constexpr (std::is_scalar_v<Plain> || printing::ArgumentStreams<Plain>()) {
    detail::PrintValue(detail::Unqualified(part), printer);
  } else {
    printer.Word("...");
  }
}

template <class T>
void PrintClass([[maybe_unused]] const T& value, [[maybe_unused]] Printer& printer) {
  constexpr StandardKind kKind = kStandardKind<T>;
  if constexpr (kKind == StandardKind::String || kKind == StandardKind::View) {
    if constexpr (std::is_convertible_v<const T&, std::string_view>) printer.Text(value);
  } else if constexpr (kKind == StandardKind::Tuple && kIdentifierOf<T> == "pair") {
    // A structured binding over a map is kept as one of these.
    printer.Word("(");
    detail::PrintPart<typename T::first_type>(value.first, printer);
    printer.Word(", ");
    detail::PrintPart<typename T::second_type>(value.second, printer);
    printer.Word(")");
  } else if constexpr (kKind == StandardKind::None) {
    if constexpr (printing::Streams<T>::value) printing::Stream(*printer.Stream(), value);
  }
}

template <class T>
void PrintNumber(T value, Printer& printer) {
  if constexpr (std::is_floating_point_v<T>) {
    printer.Real(static_cast<double>(value));
  } else if constexpr (std::is_signed_v<T>) {
    printer.Signed(static_cast<long long>(value));
  } else {
    printer.Unsigned(static_cast<unsigned long long>(value));
  }
}

template <class T>
void PrintValue([[maybe_unused]] const T& value, [[maybe_unused]] Printer& printer) {
  if constexpr (std::is_same_v<T, bool>) {
    // A local that has not been given a value yet may hold any byte.
    printer.Word(*static_cast<const unsigned char*>(detail::ErasedAddressOf(value)) != 0 ? "true" : "false");
  } else if constexpr (std::is_same_v<T, char>) {
    printer.Character(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    detail::PrintNumber(value, printer);
  } else if constexpr (std::is_enum_v<T>) {
    if constexpr (printing::Streams<T>::value) {
      printing::Stream(*printer.Stream(), value);
    } else {
      std::underlying_type_t<T> number{};
      std::memcpy(&number, detail::ErasedAddressOf(value), sizeof number);
      detail::PrintNumber(number, printer);
    }
  } else if constexpr (std::is_pointer_v<T>) {
    printer.Pointer(LoadAddress(detail::ErasedAddressOf(value)), std::is_same_v<T, const char*>);
  } else if constexpr (std::is_class_v<T> || std::is_union_v<T>) {
    if constexpr (kIsComplete<T>) detail::PrintClass(value, printer);
  }
}

/// What a field holds or refers to. The library's generators, and what holds them, specialise this.
template <class T>
struct Printing {
  using Shown = T;
  static void Print(const T& value, Printer& printer) { detail::PrintValue(value, printer); }
};

template <class T>
void PrintOwned(T& object, Printer& printer) {
  Printing<std::remove_cv_t<T>>::Print(detail::Unqualified(object), printer);
}

template <class T>
struct ShownAs {
  using Shown = T;
};

template <class Storage, class T>
struct ContentPrinting {
  using Shown =
      typename std::conditional_t<std::is_object_v<T>, Printing<std::remove_cv_t<T>>, ShownAs<T>>::Shown;
  static void Print([[maybe_unused]] const Storage& storage, [[maybe_unused]] Printer& printer) {
    using Target = std::remove_reference_t<T>;
    if constexpr (std::is_object_v<T>) {
      detail::PrintOwned(*storage, printer);
    } else if constexpr (std::is_object_v<Target> && !std::is_array_v<Target>) {
      detail::PrintValue(detail::Unqualified(*storage), printer);
    }
  }
};

template <class T>
struct Printing<Slot<T>> : ContentPrinting<Slot<T>, T> {};
template <class T>
struct Printing<Parameter<T>> : ContentPrinting<Parameter<T>, T> {};
template <class T>
struct Printing<MaybeSlot<T>> {
  using Shown = T;
  static void Print(const MaybeSlot<T>& slot, Printer& printer) {
    if (slot.filled) Printing<Slot<T>>::Print(slot, printer);
  }
};

}  // namespace mn::detail
