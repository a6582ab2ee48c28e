// The rows of the standard library's classes. They are used through their public members, so that few of
// their headers need be included.
#pragma once

#include <cstring>
#include <initializer_list>
#include <string>
#include <tuple>
#include <utility>
#include <variant>

#include "../frames/standard_facts.hpp"
#include "../waits/wait_traits.hpp"
#include "language_rows.hpp"

namespace mn::detail::save::rows {

template <class T>
constexpr TypeRow String(const char* name) {
  static_assert(std::is_same_v<T, std::string>);
  return rows::Destroyed<T>(rows::RowFor<T>(Layout::String, name));
}

template <class T>
using DataCall = decltype(std::declval<const T&>().data());
template <class T>
using SizeCall = decltype(std::declval<const T&>().size());
template <class T>
using ReserveCall = decltype(std::declval<T&>().reserve(0));
template <class T>
using PushBackCall = decltype(std::declval<T&>().push_back(std::declval<typename T::value_type>()));
template <class T>
using HasherOf = typename T::hasher;
template <class T>
using UniqueInsert = typename T::insert_return_type;

template <class T>
struct Containing {
  using Iterator = typename T::const_iterator;
  static constexpr bool kHasAddresses = std::is_reference_v<decltype(*std::declval<Iterator&>())>;
  /// More distinct keys than this in one bucket can only be meant to make a load slow.
  static constexpr std::size_t kMostInBucket = 1024;

  static const T& Of(const void* container) { return *static_cast<const T*>(container); }

  static std::size_t Size(const void* container) {
    if constexpr (kHas<SizeCall, T>) {
      return Of(container).size();
    } else {
      std::size_t size = 0;
      for (auto each = Of(container).begin(); each != Of(container).end(); ++each) ++size;
      return size;
    }
  }

  static void Each(const void* container, ElementVisitor& visitor) {
    Iterator each = Of(container).begin();
    for (; each != Of(container).end(); ++each) {
      const typename T::value_type& element = *each;
      if constexpr (kIsMap<T>) {
        visitor.Element(detail::ErasedAddressOf(element.first), detail::ErasedAddressOf(element.second),
                        &each);
      } else if constexpr (kHasKeys<T>) {
        visitor.Element(detail::ErasedAddressOf(element), nullptr, &each);
      } else {
        visitor.Element(nullptr, detail::ErasedAddressOf(element), &each);
      }
    }
    visitor.Element(nullptr, nullptr, &each);
  }

  static constexpr ContainerCalls Looking() {
    ContainerCalls calls{&Size,
                         nullptr,
                         &Each,
                         kHasAddresses ? sizeof(Iterator) : 0,
                         kHasKeys<T>,
                         kHas<UniqueInsert, T>,
                         kHas<HasherOf, T>};
    if constexpr (kHasAddresses && kHas<DataCall, T>)
      calls.data = [](const void* container) -> const void* { return Of(container).data(); };
    return calls;
  }

  static void Build(void* at, [[maybe_unused]] std::size_t capacity) {
    T built;
    if constexpr (kHas<ReserveCall, T>) built.reserve(capacity);
    ::new (at) T(std::move(built));
  }

  template <class Key, class... Mapped>
  static bool Insert(T& container, Key& key, Mapped&... mapped) {
    if constexpr (kHas<UniqueInsert, T>) {
      if (container.find(key) != container.end()) return false;
      if constexpr (kHas<HasherOf, T>) {
        if (container.bucket_size(container.bucket(key)) > kMostInBucket) return false;
      }
    }
    container.emplace_hint(container.end(), std::move(key), std::move(mapped)...);
    return true;
  }

  static bool Append(void* object, [[maybe_unused]] void* key, [[maybe_unused]] void* value) {
    T& container = *static_cast<T*>(object);
    if constexpr (kIsMap<T>) {
      return Insert(container, *static_cast<typename T::key_type*>(key),
                    *static_cast<typename T::mapped_type*>(value));
    } else if constexpr (kHasKeys<T>) {
      return Insert(container, *static_cast<typename T::key_type*>(key));
    } else if constexpr (kHas<PushBackCall, T>) {
      container.push_back(std::move(*static_cast<typename T::value_type*>(value)));
    } else {
      container.push_front(std::move(*static_cast<typename T::value_type*>(value)));
    }
    return true;
  }

  template <bool kKeepsCapacity>
  static constexpr ContainerCalls Building() {
    ContainerCalls calls = Looking();
    calls.build = &Build;
    calls.append = &Append;
    if constexpr (!kHasKeys<T> && !kHas<PushBackCall, T>)
      calls.finish = [](void* container) { static_cast<T*>(container)->reverse(); };
    if constexpr (kHasAddresses && kHas<DataCall, T> && std::is_arithmetic_v<typename T::value_type>) {
      calls.resize = [](void* container, std::size_t size) -> void* {
        static_cast<T*>(container)->resize(size);
        return static_cast<T*>(container)->data();
      };
    }
    if constexpr (kKeepsCapacity) calls.capacity = [](const void* vector) { return Of(vector).capacity(); };
    return calls;
  }
};

template <class T>
inline constexpr ContainerCalls kLookingCalls = Containing<T>::Looking();
template <class T, bool kKeepsCapacity>
inline constexpr ContainerCalls kBuildingCalls = Containing<T>::template Building<kKeepsCapacity>();

template <class T>
constexpr TypeRow ContainerWith(const char* name, const ContainerCalls& calls) {
  TypeRow row = rows::RowFor<T>(Layout::Container, name, &calls);
  row.inner = kKeyOf<typename T::value_type>;
  return row;
}

template <class T, bool kKeepsCapacity = false>
constexpr TypeRow Container(const char* name) {
  return rows::Destroyed<T>(rows::ContainerWith<T>(name, kBuildingCalls<T, kKeepsCapacity>));
}

template <class T>
constexpr TypeRow ContainerOutline(const char* name) {
  return Outline(rows::ContainerWith<T>(name, kLookingCalls<T>));
}

/// `name` is that of the kind of container. An iterator is put back as the bytes of a `const_iterator`.
template <class T>
constexpr TypeRow Iterator(const char* name) {
  static_assert(std::is_trivially_destructible_v<T>, "checked iterators cannot be saved: keep an index");
  TypeRow row = rows::RowFor<T>(Layout::Iterator, name);
  row.inner = kKeyOf<TargetOf<T>>;
  row.changesTarget = !std::is_const_v<TargetOf<T>>;
  return row;
}

/// libc++ has kept a second copy of the base, which it never reads, in front of the one that it does.
template <class T>
inline constexpr RecordCalls kReversedCalls{[](void* object, std::size_t /*part*/) -> void* {
  struct Open : T {
    static auto Base() { return &Open::current; }
  };
  return detail::ErasedAddressOf(static_cast<T*>(object)->*Open::Base());
}};

template <class T>
constexpr TypeRow Reversed(const char* name) {
  return rows::RowFor<T>(Layout::Record, name, &kReversedCalls<T>);
}

template <class T>
struct TupleParts {
  template <std::size_t... kIndex>
  static void* LocateAmong(T& tuple, std::size_t part, std::index_sequence<kIndex...> /*indices*/) {
    void* const parts[] = {detail::ErasedAddressOf(std::get<kIndex>(tuple))...,
                           detail::ErasedAddressOf(tuple)};
    return parts[part];
  }
  static void* Locate(void* object, std::size_t part) {
    return LocateAmong(*static_cast<T*>(object), part, std::make_index_sequence<std::tuple_size_v<T>>());
  }
  static constexpr RecordCalls kCalls{&Locate};
};

template <class T>
constexpr TypeRow Tuple(const char* name) {
  return rows::RowFor<T>(Layout::Record, name, &TupleParts<T>::kCalls);
}

/// An optional or a unique_ptr.
template <class T>
struct Nullable {
  static const void* Content(const void* object, std::size_t& part) {
    const T& holder = *static_cast<const T*>(object);
    part = 0;
    return holder ? detail::ErasedAddressOf(*holder) : nullptr;
  }
  static bool Emplace(void* at, std::size_t /*part*/, void* content) {
    if (content == nullptr) return ::new (at) T() != nullptr;
    return ::new (at) T(std::in_place, std::move(*static_cast<Part<0, T>*>(content))) != nullptr;
  }
  static bool Adopt(void* at, std::size_t /*part*/, void* content) {
    return ::new (at) T(static_cast<Part<0, T>*>(content)) != nullptr;
  }
};

template <class T>
struct Choosing {
  template <std::size_t kIndex = 0>
  static const void* Content(const void* object, std::size_t& part) {
    if constexpr (kIndex < std::variant_size_v<T>) {
      part = kIndex;
      const void* const content = std::get_if<kIndex>(static_cast<const T*>(object));
      return content != nullptr ? content : Content<kIndex + 1>(object, part);
    } else {
      return nullptr;
    }
  }
  template <std::size_t kIndex = 0>
  static bool Emplace(void* at, std::size_t part, void* content) {
    if constexpr (kIndex < std::variant_size_v<T>) {
      if (part != kIndex) return Emplace<kIndex + 1>(at, part, content);
      return ::new (at) T(std::in_place_index<kIndex>, std::move(*static_cast<Part<kIndex, T>*>(content))) !=
             nullptr;
    } else {
      return false;
    }
  }
};

template <auto kContent, auto kBuild>
inline constexpr ChoiceCalls kChoiceCalls{kContent, kBuild};

template <class T>
constexpr TypeRow Optional(const char* name) {
  return rows::RowFor<T>(Layout::Choice, name, &kChoiceCalls<&Nullable<T>::Content, &Nullable<T>::Emplace>);
}

template <class T>
constexpr TypeRow Box(const char* name) {
  return rows::RowFor<T>(Layout::Boxed, name, &kChoiceCalls<&Nullable<T>::Content, &Nullable<T>::Adopt>);
}

template <class T>
constexpr TypeRow Variant(const char* name) {
  return rows::RowFor<T>(Layout::Choice, name,
                         &kChoiceCalls<&Choosing<T>::template Content<0>, &Choosing<T>::template Emplace<0>>);
}

template <class T>
constexpr TypeRow OptionalOutline(const char* name) {
  return Outline(rows::RowFor<T>(Layout::Choice, name, &kChoiceCalls<&Nullable<T>::Content, nullptr>));
}

template <class T>
constexpr TypeRow BoxOutline(const char* name) {
  return Outline(rows::RowFor<T>(Layout::Boxed, name, &kChoiceCalls<&Nullable<T>::Content, nullptr>));
}

template <class T>
constexpr TypeRow VariantOutline(const char* name) {
  return Outline(
      rows::RowFor<T>(Layout::Choice, name, &kChoiceCalls<&Choosing<T>::template Content<0>, nullptr>));
}

/// A string view or a span.
template <class T>
struct Viewing {
  static Elements Get(const void* view) {
    return {static_cast<const T*>(view)->data(), static_cast<const T*>(view)->size()};
  }
  static void Build(void* at, Elements elements) {
    ::new (at) T(static_cast<ElementIn<T>*>(const_cast<void*>(elements.first)), elements.count);
  }
  static constexpr ViewCalls kCalls{&Get, &Build};
};

template <class T>
struct Viewing<std::initializer_list<T>> {
  static Elements Get(const void* view) {
    const auto& list = *static_cast<const std::initializer_list<T>*>(view);
    return {list.begin(), list.size()};
  }
  static void Build(void* at, Elements elements) {
    ::new (at) detail::Array<std::initializer_list<T>>{
        detail::ListOver(static_cast<const T*>(elements.first), elements.count)};
  }
  static constexpr ViewCalls kCalls{&Get, &Build};
};

template <class T>
constexpr TypeRow View(const char* name) {
  TypeRow row = rows::RowFor<T>(Layout::View, name, &Viewing<T>::kCalls);
  row.changesTarget = !std::is_const_v<ElementIn<T>>;
  return row;
}

}  // namespace mn::detail::save::rows
