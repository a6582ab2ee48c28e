// The facts that the tool gives of the standard containers and wrappers. They are used through their public
// members, so that none of their headers need be included.
#pragma once

#include "copier.hpp"
#include "types.hpp"

namespace mn::detail {
namespace table {

enum Family {
  kVector,
  kDeque,
  kList,
  kForwardList,
  kTree,
  kHashTable,
  kString,
  kOptional,
  kVariant,
  kStream
};

/// `kSaid` is about its comparison, hash and allocator.
template <Family kFamily, class T, Traits kSaid = 0>
struct Standard {
  using Object = T;
};

/// A std::function that may hold one of these closures.
template <class T, class... Closures>
struct Function {
  using Object = T;
};

}  // namespace table

template <class T, class = void>
inline constexpr bool kIsMap = false;
template <class T>
inline constexpr bool kIsMap<T, std::void_t<typename T::mapped_type>> = true;

template <class T, class = void>
inline constexpr bool kHasKeys = false;
template <class T>
inline constexpr bool kHasKeys<T, std::void_t<typename T::key_type>> = true;

template <class T>
void ListVector(const void* object, Contents& contents) {
  const T& vector = *static_cast<const T*>(object);
  if constexpr (std::is_same_v<typename T::value_type, bool>) {
#if defined(_MSVC_STL_VERSION)
    const auto first = vector.begin()._Myptr;  // A checked iterator begins with other words.
#else
    const auto first = vector.begin();
#endif
    contents.Buffer(LoadAddress(&first), (vector.size() + 7) / 8, Memory::RoomyArray);
  } else {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may rightly be pointers.
    contents.Buffer(vector.data(), vector.size() * sizeof(typename T::value_type),
                    vector.size() < vector.capacity() ? Memory::RoomyArray : Memory::Array);
    contents.Objects(vector.data(), vector.size(), 0);
  }
}

/// An iterator that is one word points at the links in front of its element.
template <class T>
inline constexpr bool kShowsNodes = sizeof(typename T::const_iterator) == sizeof(void*);

template <class T>
void ListNodes(const void* object, Contents& contents) {
  const T& container = *static_cast<const T*>(object);
  const auto end = container.end();
  for (auto each = container.begin(); each != end; ++each) {
    const auto* const value = static_cast<const char*>(detail::ErasedAddressOf(*each));
    const char* const node = kShowsNodes<T> ? LoadAddress(&each) : value;
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    contents.Buffer(node, static_cast<std::size_t>(value - node) + sizeof(typename T::value_type),
                    Memory::Node);
    if constexpr (kIsMap<T>) {
      contents.Key(detail::ErasedAddressOf(each->first), 0);
      contents.Objects(detail::ErasedAddressOf(each->second), 1, 1);
    } else {
      kHasKeys<T> ? contents.Key(value, 0) : contents.Objects(value, 1, 0);
    }
  }
  // Some libraries keep the node for end() on the heap.
  const char* const last = kShowsNodes<T> ? LoadAddress(&end) : nullptr;
  if (last != nullptr && !IsWithin(last, object, sizeof(T))) contents.Buffer(last, 1, Memory::Frame);
}

template <class T, bool kIsVector, bool kAreBytes>
void CopySequence(void* to, const void* object, [[maybe_unused]] Copier& copier) {
  using Element = typename T::value_type;
  const T& from = *static_cast<const T*>(object);
  T copy;
  // Pointers into a vector may be counting on its spare room.
  if constexpr (kIsVector) copy.reserve(from.capacity());
  if constexpr (kAreBytes) {
    copy = from;
  } else {
    for (const Element& element : from) {
      Slot<Element> built;
      if (!copier.CopyElement(built.Raw(), detail::ErasedAddressOf(element))) return;
      const Taken<Element> taken{&built};
      copy.push_back(built.Forward());
    }
  }
  ::new (to) T(static_cast<T&&>(copy));
}

template <class T>
const typename T::key_type& KeyOf(const typename T::value_type& element) {
  if constexpr (kIsMap<T>) {
    return element.first;
  } else {
    return element;
  }
}

template <class T>
bool IsInSameOrder(const T& first, const T& second) {
  auto other = second.begin();
  for (const auto& element : first) {
    if (!first.key_eq()(detail::KeyOf<T>(element), detail::KeyOf<T>(*other++))) return false;
  }
  return first.bucket_count() == second.bucket_count();
}

/// A loop over the copy must meet what remains in the same order, which no library promises. Those that do
/// not keep it put each new key first, so the keys are then added backwards.
template <class T>
void CopyHashTable(void* to, const void* object, Copier& copier) {
  using Iterator = typename T::const_iterator;
  const T& from = *static_cast<const T*>(object);
  T copy(from);
#if defined(_MSVC_STL_VERSION)
  // Its copies reverse each bucket.
  if (!detail::IsInSameOrder(from, copy)) T(copy).swap(copy);
#endif
  if (!detail::IsInSameOrder(from, copy)) {
    struct Starts {
      Iterator* all;
      ~Starts() { delete[] all; }
    } const starts{new Iterator[from.size() + 1]};
    std::size_t count = 0;
    for (Iterator each = from.begin(); each != from.end();
         each = from.equal_range(detail::KeyOf<T>(*each)).second)
      starts.all[count++] = each;
    starts.all[count] = from.end();
    copy.clear();
    copy.rehash(from.bucket_count());
    for (; count > 0; --count) copy.insert(starts.all[count - 1], starts.all[count]);
    if (!detail::IsInSameOrder(from, copy)) return copier.Refuse(Reason::OrderWouldChange);
  }
  ::new (to) T(static_cast<T&&>(copy));
}

template <class T, class Facts, class = void>
struct ElementsOfContainer {
  static constexpr Part kParts[] = {{0, &kTypeOf<typename T::value_type, Facts>}};
};
template <class T, class Facts>
struct ElementsOfContainer<T, Facts, std::enable_if_t<kIsMap<T>>> {
  static constexpr Part kParts[] = {{0, &kTypeOf<typename T::key_type, Facts>},
                                    {0, &kTypeOf<typename T::mapped_type, Facts>}};
};

template <table::Family kFamily, class T, Traits kSaid, class Facts>
constexpr Type ContainerType() {
  using Element = typename T::value_type;
  constexpr auto& kParts = ElementsOfContainer<T, Facts>::kParts;
  constexpr Traits kOfElements = detail::RecordOf<T>(kParts, kSaid).traits;
  constexpr bool kIsVector = kFamily == table::kVector;
  // Appending may move the elements so far, or copy them if a move could throw.
  constexpr bool kCanAppend = kFamily <= table::kList && std::is_empty_v<typename T::allocator_type> &&
                              std::is_move_constructible_v<Element> &&
                              (std::is_nothrow_move_constructible_v<Element> ||
                               !std::is_copy_constructible_v<Element> || (kOfElements & kPiecewise) == 0);
  constexpr bool kCopies = (kOfElements & kUncopyable) == 0 && kUsersVerdict<T> != 0 &&
                           (kCanAppend || (kOfElements & kPiecewise) == 0);

  Traits more = kSaid | kBuffers | (kIsVector || kShowsNodes<T> ? 0 : kSealed);
  if (kHasKeys<T> && (kParts[0].type->traits & kAddresses) != 0) more |= kFragile;
  if (!kCopies) more |= kUncopyable;
  Type type = detail::HolderOf<T>(kParts, nullptr, more);
  if constexpr (kIsVector) {
    type.contents = &ListVector<T>;
  } else {
    type.contents = &ListNodes<T>;
  }
  if constexpr (kCopies && kFamily == table::kHashTable) {
    type.copy = &CopyHashTable<T>;
  } else if constexpr (kCopies && kCanAppend && (kIsVector || (kOfElements & (kPiecewise | kBuffers)) != 0)) {
    constexpr bool kAreBytes = (kOfElements & kNotBytes) == 0 && std::is_copy_assignable_v<Element>;
    type.copy = &CopySequence<T, kIsVector, kAreBytes>;
  } else if constexpr (kCopies) {
    type.copy = &CopyByConstructor<T>;
  }
  return detail::WithOwnMove<T, true>(type);
}

template <table::Family kFamily, class T, Traits kSaid, class Facts>
struct RowFrom<table::Standard<kFamily, T, kSaid>, Facts> {
  static constexpr Type kType = detail::ContainerType<kFamily, T, kSaid, Facts>();
};

template <class T, class Facts>
struct RowFrom<table::Standard<table::kString, T, 0>, Facts> : RowOfString<T> {};

template <class T, class Facts>
struct RowFrom<table::Standard<table::kOptional, T, 0>, Facts> {
  static void List(const void* object, Contents& contents) {
    const T& optional = *static_cast<const T*>(object);
    if (optional.has_value()) contents.Objects(detail::ErasedAddressOf(*optional), 1, 0);
  }
  static constexpr Type kType = detail::HolderOf<T>(ElementsOfContainer<T, Facts>::kParts, &List,
                                                    kUsersVerdict<T> == 0 ? kUncopyable : 0);
};

template <template <class...> class Variant, class... Choices, class Facts>
struct RowFrom<table::Standard<table::kVariant, Variant<Choices...>, 0>, Facts> {
  using T = Variant<Choices...>;

  template <std::size_t... kIndex>
  static void ListChosen(const T& variant, Contents& contents, std::index_sequence<kIndex...> /*indices*/) {
    ((variant.index() == kIndex ? contents.Objects(detail::ErasedAddressOf(get<kIndex>(variant)), 1, kIndex)
                                : void()),
     ...);
  }
  static void List(const void* object, Contents& contents) {
    ListChosen(*static_cast<const T*>(object), contents, std::index_sequence_for<Choices...>());
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<Choices, Facts>}...};
  static constexpr Type kType = detail::HolderOf<T>(kParts, &List, kUsersVerdict<T> == 0 ? kUncopyable : 0);
};

template <class T, class = void>
inline constexpr bool kReads = false;
template <class T>
inline constexpr bool kReads<T, std::void_t<decltype(std::declval<T&>().gcount())>> = true;

/// A string stream has no copy constructor, but shows all its state.
template <class T>
void CopyStream(void* to, const void* object, Copier& /*copier*/) {
  const T& from = *static_cast<const T*>(object);
  T copy(from.str());
  if constexpr (kReads<T>) copy.ignore(from.gcount());
  for (const auto side : {T::in, T::out}) {
    const auto position = from.rdbuf()->pubseekoff(0, T::cur, side);
    if (position != typename T::pos_type(-1)) copy.rdbuf()->pubseekpos(position, side);
  }
  copy.clear(from.rdstate());
  copy.copyfmt(from);
  ::new (to) T(static_cast<T&&>(copy));
}

template <class T, class Facts>
struct RowFrom<table::Standard<table::kStream, T, 0>, Facts> {
  static constexpr Type kType = detail::WithOwnMove<T, true>(
      {Type::Kind::Record, kPiecewise | kBuffers | kSealed, kSealed, sizeof(T), nullptr, 0, &CopyStream<T>});
};

template <class T, class... Closures, class Facts>
struct RowFrom<table::Function<T, Closures...>, Facts> {
  template <class Closure>
  static bool ListIfHeld(const T& function, std::size_t part, Contents& contents) {
    const Closure* const closure = function.template target<Closure>();
    if (closure == nullptr) return false;
    if (!IsWithin(closure, &function, sizeof function))
      contents.Buffer(closure, sizeof(Closure), Memory::Frame);
    contents.Objects(closure, 1, part);
    return true;
  }
  static void List(const void* object, Contents& contents) {
    const T& function = *static_cast<const T*>(object);
    [[maybe_unused]] std::size_t part = 0;
    if (function && !(ListIfHeld<Closures>(function, part++, contents) || ...)) contents.Unknown();
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<Closures, Facts>}..., {0, &kBytes}};
  static constexpr Type kType = [] {
    Type type = detail::HolderOf<T>(kParts, &List, sizeof...(Closures) != 0 ? kBuffers : 0);
    type.traits |= kHides;
    return detail::ByConstructors<T>(type);
  }();
};

}  // namespace mn::detail
