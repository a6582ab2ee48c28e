#pragma once

#include <movenext/movenext.hpp>

template <class T>
MN_GENERATOR mn::Machine<T> Twice(T value) {
  co_yield value;
  co_yield value;
}
