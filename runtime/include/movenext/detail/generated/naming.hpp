// How generated code names a type that cannot be spelled: a "probe" function repeats the declaration and
// returns a tag of its type. Probes are never called.
#pragma once

#include <cstddef>
#include <type_traits>

#include "storage.hpp"

// Round types that are taken from the user's expressions, whose side effects are rightly lost there.
#if defined(__clang__)
#define MN_DETAIL_BEGIN_TYPES \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wunevaluated-expression\"")
#define MN_DETAIL_END_TYPES _Pragma("clang diagnostic pop")
#else
#define MN_DETAIL_BEGIN_TYPES
#define MN_DETAIL_END_TYPES
#endif

// Round code that names a SIMD vector as a template's argument, which costs it only `may_alias`.
#if defined(__GNUC__) && !defined(__clang__)
#define MN_DETAIL_BEGIN_VECTORS \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wignored-attributes\"")
#define MN_DETAIL_END_VECTORS _Pragma("GCC diagnostic pop")
#else
#define MN_DETAIL_BEGIN_VECTORS
#define MN_DETAIL_END_VECTORS
#endif

namespace mn::detail {

/// The type of whatever stands in a discarded branch of `if constexpr`.
struct Discarded {
  /// For a field of this type, whose states are never reached.
  static void Destroy() {}
};
inline constexpr Discarded kDiscarded;

template <class Result, class Factory, class... Parameters>
TypeTag<Result> ResultTag(Result (Factory::*function)(Parameters...) const);

/// The closure type that a `Factory` returns. Its call operator has no name that could hide a user's.
template <class Factory>
using Made = typename decltype(detail::ResultTag(&Factory::operator()))::Type;

/// The type whose tag a `Probe` returns.
template <class Probe>
using Probed = typename Made<Probe>::Type;

template <class Generator>
struct GeneratorElement;
template <template <class> class Generator, class T>
struct GeneratorElement<Generator<T>> : TypeTag<T> {};

/// The `T` of a return type that is written through an alias.
template <class Generator>
using ElementOf = typename GeneratorElement<Generator>::Type;

/// How an operator's operand is kept while a later operand suspends: a scalar is read at once.
template <class Expression>
using Operand = std::conditional_t<std::is_scalar_v<std::remove_reference_t<Expression>>,
                                   std::decay_t<Expression>, Expression>;

template <class Target, class Source, class Object = std::remove_cv_t<std::remove_reference_t<Source>>>
inline constexpr bool kIsOrDerivesFrom =
    std::disjunction_v<std::is_same<std::remove_cv_t<Target>, Object>,
                       std::is_convertible<std::add_pointer_t<Object>, const volatile Target*>>;

/// What must be kept for a `Reference` that is bound to an expression of type `Source`: that expression's own
/// result, an object that a conversion leads to, or the temporary that a conversion makes. A reference to
/// volatile binds no temporary, which tells the last two apart.
template <class Reference, class Source, class Target = std::remove_reference_t<Reference>>
using BoundBy = std::conditional_t<kIsOrDerivesFrom<Target, Source>, Source,
                                   std::conditional_t<std::is_convertible_v<Source, const volatile Target&>,
                                                      Reference, std::remove_cv_t<Target>>>;

/// The array behind a braced list in a template.
template <class T, std::size_t kSize>
TypeTag<T[kSize]> ArrayTag(T (&&elements)[kSize]);
template <class T>
TypeTag<NoElements<T>> ArrayTag(NoElements<T> elements);

/// `self` as the value that `this` is. `Mentioned` lets the expression name a pack.
template <class... Mentioned, class Object>
MN_DETAIL_INLINE constexpr Object* Rvalue(Object* self) noexcept {
  return self;
}

MN_DETAIL_INLINE void Nothing() noexcept {}
/// `function` is `__func__`, which makes the expression round the call wait for an instantiation.
void Nothing(const char* function) noexcept;

/// The pointer that `object->` leads to.
template <class Object>
MN_DETAIL_INLINE constexpr auto* Arrow(Object&& object) {
  if constexpr (std::is_pointer_v<std::decay_t<Object>>) {
    return object;
  } else {
    return detail::Arrow(static_cast<Object&&>(object).operator->());
  }
}

/// Holds a T that is never built.
template <class T, bool = std::is_trivially_destructible_v<T>>
union Unbuilt {
  constexpr Unbuilt() : none() {}
  char none;
  T object;
};
template <class T>
union Unbuilt<T, false> {
  constexpr Unbuilt() : none() {}
  ~Unbuilt() {}  // NOLINT(modernize-use-equals-default): the default is deleted.
  char none;
  T object;
};
template <class T>
inline Unbuilt<std::remove_cv_t<T>> unbuilt;

/// Stands for a local in a constant expression, which may use its type but cannot read it.
template <class T>
constexpr T& Unread() noexcept {
  return unbuilt<std::remove_reference_t<T>>.object;
}

}  // namespace mn::detail
