// The facts that the tool gives of a class, and the row that each becomes.
#pragma once

#include "types.hpp"

namespace mn::detail {
namespace table {

/// The members that are not plain bytes, with those of its bases and of the classes inside it. Each goes by
/// its type, or by one of the three below.
template <std::size_t kOffset, class Member>
struct At;
using Pointer = void*;
struct Reference {
  void* word;
};
struct Pinned {
  void* word;
};

/// Copied member by member. Besides Traits, `kSaid` may have these.
inline constexpr Traits kWritten = 1U << 30U;  ///< Moving or destroying it runs the user's code.
inline constexpr Traits kClosed =
    1U << 31U;  ///< It is copied by its constructor, and lists only its addresses.
using detail::kAnchored;
using detail::kHides;
using detail::kSealed;
using detail::kUncopyable;

template <class T, std::size_t kSize, Traits kSaid, class... Members>
struct Class {
  using Object = T;
};

/// A class with nothing to list.
template <class T, Traits kSaid = 0>
using Plain = Class<T, sizeof(T), kSaid>;

/// The same as a closed Class, but lowering, or another compiler, may have given it another size.
template <class T, std::size_t kSize, Traits kSaid, class... Members>
struct Closure {
  using Object = T;
};

/// A closure that holds only addresses, in whatever order.
template <class T, class Word>
struct Captures {
  using Object = T;
};

/// A class that cannot be named where the facts stand. Its pointers are listed, and its other words watched.
template <class T, bool kCopyCompiles, class... Members>
struct Unnamed {
  using Object = T;
};

}  // namespace table

template <class Facts>
struct Row<table::Reference, Facts> {
  static constexpr const Type& kType = kReference;
};
template <class Facts>
struct Row<table::Pinned, Facts> {
  static constexpr const Type& kType = kPinned;
};

template <class Facts, class... Members>
struct PartsOf;
template <class Facts, std::size_t... kOffset, class... Member>
struct PartsOf<Facts, table::At<kOffset, Member>...> {
  static constexpr Part kParts[] = {{kOffset, &kTypeOf<Member, Facts>}...};
};
template <class Facts>
struct PartsOf<Facts> {
  static constexpr const Part* kParts = nullptr;
};

template <class T, Traits kSaid>
constexpr Type ClassType(const Part* parts, std::size_t count) {
  constexpr Traits kTraits =
      (kSaid & ~(table::kWritten | table::kClosed)) | ((kSaid & kSealed) != 0 ? kBuffers : 0);
  [[maybe_unused]] constexpr bool kCopyCompiles = (kSaid & kUncopyable) == 0;
  Type type = MadeOf(Type::Kind::Record, sizeof(T), parts, count, kTraits);
  if constexpr ((kSaid & table::kClosed) != 0 || kUsersVerdict<T> == 1) {
    return detail::ByConstructors<T, kCopyCompiles>(type);
  } else {
    if constexpr ((kSaid & table::kWritten) != 0) {
      const Type written = detail::WithOwnMove<T, kCopyCompiles>(type);
      type.traits |= kNotBytes;
      type.destroy = written.destroy;
      if ((type.traits & kPiecewise) == 0) type = written;
    }
    if (kUsersVerdict<T> == 0) type.traits |= kUncopyable;
    return type;
  }
}

template <class T, std::size_t kSize, Traits kSaid, class... Members, class Facts>
struct RowFrom<table::Class<T, kSize, kSaid, Members...>, Facts> {
  static_assert(sizeof(T) == kSize,
                "this class is not laid out as movenext saw it; lower and compile with the same flags");
  static constexpr Type kType =
      detail::ClassType<T, kSaid>(PartsOf<Facts, Members...>::kParts,
                                  sizeof(T) < sizeof(void*) && std::is_empty_v<T> ? 0 : sizeof...(Members));
};

template <class T, std::size_t kSize, Traits kSaid, class... Members, class Facts>
struct RowFrom<table::Closure<T, kSize, kSaid, Members...>, Facts> {
  static constexpr Traits kTraits = kSaid | table::kClosed;
  static constexpr bool kCopyCompiles = (kSaid & kUncopyable) == 0;
  static constexpr Type kType =
      sizeof(T) == kSize
          ? detail::ClassType<T, kTraits>(PartsOf<Facts, Members...>::kParts, sizeof...(Members))
          : detail::Unknown<T, kCopyCompiles>();
};

// All closures of one size share a row.
template <class T, class Word, class Facts>
struct RowFrom<table::Captures<T, Word>, Facts>
    : RowOfContent<Word[sizeof(T) < sizeof(Word) ? 1 : sizeof(T) / sizeof(Word)], Known<>> {};

template <class T, bool kCopyCompiles, class... Members, class Facts>
struct RowFrom<table::Unnamed<T, kCopyCompiles, Members...>, Facts> {
  static constexpr Type kType =
      detail::Unknown<T, kCopyCompiles>(PartsOf<Facts, Members...>::kParts, sizeof...(Members));
};

}  // namespace mn::detail
