// Tells apart the events of one owner. An address would differ between shared libraries, and after a reload,
// so the key is the compiler's name for the type. The address counts only where that name need not be unique.
#pragma once

// Microsoft's compiler names a type even under /GR-.
#if defined(__cpp_rtti) || defined(_MSC_VER)
#define MN_DETAIL_TYPE_NAMES
#include <typeinfo>
#endif

namespace mn::detail {

struct EventKey {
  const char* name;
  const void* address;
  /// Set where the name may be that of any local class: within one module, only the address counts then.
  const void* module;
};

#if defined(MN_DETAIL_TYPE_NAMES) || defined(MN_SHARED_RUNTIME)
inline constexpr const void* kKeyedModule = nullptr;
#else
#if !defined(_WIN32)
__attribute__((visibility("hidden")))
#endif
inline char moduleMark = 0;
static constexpr const void* kKeyedModule = &moduleMark;
#endif

template <class T>
EventKey KeyOfEvent() {
  static char mark = 0;
#if defined(MN_DETAIL_TYPE_NAMES)
  return {typeid(T).name(), &mark, kKeyedModule};
#else
  return {__PRETTY_FUNCTION__, &mark, kKeyedModule};
#endif
}

}  // namespace mn::detail
