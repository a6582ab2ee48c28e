// Tells apart the events of one owner. An address would differ between shared libraries, and after a reload,
// so the key is the compiler's name for the type. The address counts only where that name need not be unique.
#pragma once

#if defined(__cpp_rtti)
#include <typeinfo>
#endif

namespace mn::detail {

struct EventKey {
  const char* name;
  const void* address;
};

template <class T>
EventKey KeyOfEvent() {
  static char mark = 0;
#if defined(__cpp_rtti)
  return {typeid(T).name(), &mark};
#elif defined(_MSC_VER)
  return {__FUNCSIG__, &mark};
#else
  return {__PRETTY_FUNCTION__, &mark};
#endif
}

}  // namespace mn::detail
