#pragma once

#include <type_traits>

#include "../frames/types.hpp"

namespace mn::detail {

/// Whether a result can be copied. A container claims that it can, whatever its elements.
template <class T, class = void>
struct Copies
    : std::bool_constant<std::is_copy_constructible_v<T> && kUsersVerdict<std::remove_cv_t<T>> != 0> {};

template <class T>
struct Copies<T, std::enable_if_t<!std::is_same_v<typename T::value_type, std::remove_cv_t<T>>,
                                  std::void_t<typename T::allocator_type>>>
    : std::conjunction<std::is_copy_constructible<T>, Copies<typename T::value_type>> {};

template <class First, class Second>
struct Copies<std::pair<First, Second>> : std::conjunction<Copies<First>, Copies<Second>> {};

}  // namespace mn::detail
