#pragma once

#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>

#include "detail/save/library_rows.hpp"

namespace mn {
namespace detail::save {

/// All that is known of a type without the tool.
struct NamedType {
  TypeRow row;
  std::size_t ownerOffset = 0;  ///< Of its base, if `isOwner`.
  bool isOwner = false;
};

struct NamedObject {
  const void* address = nullptr;
  NamedType type;
  bool isConst = false;
  /// For a range, whose elements are of `element`.
  Elements (*elements)(const void* range) = nullptr;
  NamedType element{};
};

template <class T>
inline constexpr bool kIsEvent = false;
template <class T>
inline constexpr bool kIsEvent<Event<T>> = true;

template <class T>
inline constexpr bool kIsHandle = false;
template <class R>
inline constexpr bool kIsHandle<Coroutine<R>> = true;

/// `example` is null, or one of the objects.
template <class T>
NamedType TypeOfNamed([[maybe_unused]] const T* example) {
  if constexpr (std::is_same_v<T, Signal> || kIsEvent<T>) {
    return {rows::Channel<T>("")};
  } else if constexpr (std::is_same_v<T, ScopedCoroutine> || kIsHandle<T>) {
    return {rows::Handle<T>("")};
  } else if constexpr (std::is_convertible_v<const T*, const Owner*>) {
    const Slot<T> room{};
    const T* const whole = example != nullptr ? example : &*room;
    const auto* const base = reinterpret_cast<const char*>(static_cast<const Owner*>(whole));
    return {rows::Sealed<T>(""), static_cast<std::size_t>(base - reinterpret_cast<const char*>(whole)), true};
  } else {
    return {rows::Sealed<T>("")};
  }
}

struct NamesAccess;

}  // namespace detail::save

/// The objects outside their frames that saved coroutines may lead to. A save holds these names in place of
/// addresses, and the program that loads it gives the same names to its own objects.
///
/// It keeps only addresses, so the objects must be alive whenever it is used. A name has at most 1,024 bytes.
/// A longer one, or one that is given twice, throws InvalidOperation.
class Names {
 public:
  /// Also names what is inside `object`, by member, element and key: Owners, Signals, Events and handles too.
  /// Load changes the handles, and the state of the Owners.
  template <class T, std::enable_if_t<!std::is_function_v<T>, int> = 0>
  void Add(std::string_view name, T& object) {
    static_assert(!std::is_pointer_v<T>, "name the object, and not a pointer to it: write *pointer");
    const auto* const address = detail::AddressOf(object);
    Insert(name, {address, detail::save::TypeOfNamed<std::remove_cv_t<T>>(address), std::is_const_v<T>});
  }

  /// For pointers to it, such as a Tween's own easing curve. Those of `mn::ease` need no name.
  template <class Result, class... Parameters>
  void Add(std::string_view name, Result (&function)(Parameters...)) {
    Insert(name, {reinterpret_cast<const void*>(&function),
                  {detail::save::rows::Function<Result (*)(Parameters...)>("")}});
  }

  /// Names a container or an array whose elements are side by side, and each element by its index. It may
  /// grow and shrink afterwards.
  template <class Range>
  void AddRange(std::string_view name, Range& range) {
    using Element = std::remove_pointer_t<decltype(std::data(range))>;
    const auto elements = [](const void* object) -> detail::save::Elements {
      Range& whole = *static_cast<Range*>(const_cast<void*>(object));
      return {std::data(whole), std::size(whole)};
    };
    Insert(name, {detail::AddressOf(range),
                  {detail::save::rows::Sealed<std::remove_cv_t<Range>>("")},
                  std::is_const_v<Element>,
                  elements,
                  detail::save::TypeOfNamed<std::remove_cv_t<Element>>(
                      std::empty(range) ? nullptr : std::data(range))});
  }

 private:
  friend struct detail::save::NamesAccess;

  void Insert(std::string_view name, const detail::save::NamedObject& object) {
    constexpr std::size_t kLongest = 1024;
    if (name.size() > kLongest) detail::Throw<InvalidOperation>("a name can have at most 1,024 bytes");
    const auto [entry, isNew] = objects_.emplace(name, object);
    if (!isNew) detail::Throw<InvalidOperation>("the name \"", entry->first.c_str(), "\" is given twice");
  }

  std::map<std::string, detail::save::NamedObject, std::less<>> objects_;
};

}  // namespace mn
