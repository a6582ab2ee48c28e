// What the compiler at hand can do.
#pragma once

// clang-cl has them too, but does not claim to be GCC.
#if defined(__GNUC__) || defined(__clang__)
#define MN_DETAIL_GNU_EXTENSIONS 1
#else
#define MN_DETAIL_GNU_EXTENSIONS 0
#endif

// In its permissive mode Microsoft's compiler reads casts and lambdas otherwise than the tool has.
#if defined(_MSC_VER) && !defined(__clang__)
namespace mn::detail {
constexpr bool LooksIntoBases() { return false; }
template <class T>
struct ModeBase {
  static constexpr bool LooksIntoBases() { return true; }
};
template <class T>
struct Mode : ModeBase<T> {
  static constexpr bool IsPermissive() { return LooksIntoBases(); }
};
static_assert(_MSC_VER >= 1928 && !Mode<int>::IsPermissive(),
              "movenext needs Visual Studio 2019 16.8 or later, and /permissive-");
}  // namespace mn::detail
#endif

// Code that throws or catches goes in an inline namespace named for the mode, so that the linker never
// hands one mode's copy to the other.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define MN_DETAIL_EXCEPTIONS 1
#define MN_DETAIL_EXCEPTION_MODE with_exceptions
#else
#define MN_DETAIL_EXCEPTIONS 0
#define MN_DETAIL_EXCEPTION_MODE without_exceptions
#endif

// MN_PARSE_ONLY is set by the tool, and for editors: generators are checked but never compiled.
// Microsoft's compiler leaves __cplusplus at 199711L unless it is told otherwise.
#if !defined(MN_PARSE_ONLY) && defined(__cpp_impl_coroutine) && __has_include(<coroutine>) && \
    (__cplusplus > 201703L || (defined(_MSVC_LANG) && _MSVC_LANG > 201703L))
#define MN_DETAIL_NATIVE 1
#else
#define MN_DETAIL_NATIVE 0
#endif

// After a #line, GCC takes a lowered source for a header, and would warn of each field of a local type.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

// For plain data. Where it is `extern`, `thread_local` would make every use look for an initialiser. A
// bare-metal target has no threads, and often nothing to link either word with.
#if !defined(__STDCPP_THREADS__) && !defined(__unix__) && !defined(__APPLE__) && !defined(_WIN32)
#define MN_DETAIL_THREAD_LOCAL
#elif MN_DETAIL_GNU_EXTENSIONS
#define MN_DETAIL_THREAD_LOCAL __thread
#elif defined(_MSC_VER)
#define MN_DETAIL_THREAD_LOCAL __declspec(thread)
#else
#define MN_DETAIL_THREAD_LOCAL thread_local
#endif

// For what all the shared libraries of a program must agree on, even if they hide their symbols.
#if defined(__GNUC__) && !defined(_WIN32)
#define MN_DETAIL_VISIBLE __attribute__((visibility("default")))
#else
#define MN_DETAIL_VISIBLE
#endif

// The runtime is a DLL, and this is either its own code or a user's.
#if defined(_WIN32) && (defined(MN_SHARED_RUNTIME) || defined(MN_DETAIL_BUILDING_DLL))
#define MN_DETAIL_DLL 1
#else
#define MN_DETAIL_DLL 0
#endif

// For a function whose address is compared, and so must not be that of the linker's stub.
#if defined(_WIN32) && defined(MN_SHARED_RUNTIME)
#define MN_DETAIL_IMPORTED __declspec(dllimport)
#else
#define MN_DETAIL_IMPORTED
#endif

// `Name()` gives a reference to a variable of the thread, which the library defines. A DLL cannot export one.
// NOLINTBEGIN(bugprone-macro-parentheses)
#if MN_DETAIL_DLL
#define MN_DETAIL_DECLARE_PER_THREAD(Type, Name) Type& Name() noexcept
#define MN_DETAIL_DEFINE_PER_THREAD(Type, Name)      \
  static MN_DETAIL_THREAD_LOCAL Type own##Name = {}; \
  Type& Name() noexcept { return own##Name; }        \
  static_assert(true)
#else
#define MN_DETAIL_DECLARE_PER_THREAD(Type, Name)                  \
  MN_DETAIL_VISIBLE extern MN_DETAIL_THREAD_LOCAL Type own##Name; \
  MN_DETAIL_INLINE Type& Name() noexcept { return own##Name; }    \
  static_assert(true)
#define MN_DETAIL_DEFINE_PER_THREAD(Type, Name) MN_DETAIL_THREAD_LOCAL Type own##Name = {}
#endif
// NOLINTEND(bugprone-macro-parentheses)

// For a class, or its constructor, that is a mistake to make and drop. Compilers take the reason in C++17
// too.
#if defined(__clang__)
#define MN_DETAIL_NODISCARD(reason)                                                           \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc++20-extensions\"") \
      [[nodiscard(reason)]] _Pragma("clang diagnostic pop")
#elif __has_cpp_attribute(nodiscard) >= 201907L
#define MN_DETAIL_NODISCARD(reason) [[nodiscard(reason)]]
#else
#define MN_DETAIL_NODISCARD(reason) [[nodiscard]]
#endif
#define MN_DETAIL_WAIT \
  MN_DETAIL_NODISCARD("a wait does nothing by itself: write co_await or co_yield in front of it")

// Round `offsetof`, which works in any class that has no virtual base.
#if MN_DETAIL_GNU_EXTENSIONS
#define MN_DETAIL_BEGIN_OFFSETS \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"")
#define MN_DETAIL_END_OFFSETS _Pragma("GCC diagnostic pop")
#else
#define MN_DETAIL_BEGIN_OFFSETS
#define MN_DETAIL_END_OFFSETS
#endif

#if MN_DETAIL_GNU_EXTENSIONS
#define MN_DETAIL_COLD __attribute__((cold, noinline))
// For shared work that would otherwise be compiled again into each of its many callers.
#define MN_DETAIL_NOINLINE __attribute__((noinline))
// For one-line forwarders, which would otherwise each cost a call and a debugger stop at -O0.
#define MN_DETAIL_INLINE __attribute__((always_inline, artificial)) inline
#define MN_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#else
#define MN_DETAIL_COLD __declspec(noinline)
#define MN_DETAIL_NOINLINE __declspec(noinline)
#define MN_DETAIL_INLINE __forceinline
#define MN_DETAIL_PREFETCH(address) static_cast<void>(address)
#endif

// Unoptimised, a hint would only be more code to run.
#if MN_DETAIL_GNU_EXTENSIONS && defined(__OPTIMIZE__)
#define MN_DETAIL_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define MN_DETAIL_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#else
#define MN_DETAIL_LIKELY(condition) (condition)
#define MN_DETAIL_UNLIKELY(condition) (condition)
#endif

// A sanitizer checks it.
#if MN_DETAIL_GNU_EXTENSIONS && (defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__))
#define MN_DETAIL_ASSUME(condition) ((condition) ? void() : __builtin_unreachable())
#else
#define MN_DETAIL_ASSUME(condition) void()
#endif

// Microsoft's names hold the return type anyway.
#if defined(__GNUC__) && !defined(_MSC_VER)
#define MN_DETAIL_ABI_TAG(name) [[gnu::abi_tag(name)]]
#else
#define MN_DETAIL_ABI_TAG(name)
#endif
