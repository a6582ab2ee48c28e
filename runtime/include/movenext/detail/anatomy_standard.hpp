// The anatomy of the standard library's containers, views, iterators and wrappers. They are known by name and
// used through their members, so that none of their headers need be included.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "anatomy.hpp"
#include "anatomy_class.hpp"

namespace mn::detail {

/// The reverse_iterator of libc++ keeps a spare copy of the one that it wraps.
template <class T, class = void>
inline constexpr bool kIsTwoPointers = false;
template <class T>
inline constexpr bool kIsTwoPointers<T, std::void_t<typename T::iterator_type>> =
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    sizeof(T) == 2 * sizeof(void*) && sizeof(typename T::iterator_type) == sizeof(void*);

/// An iterator of a vector, list, map or set is one pointer, and that of a vector<bool> begins with one.
template <class T>
struct IteratorAnatomy : BuiltByConstructor {
  static constexpr bool kIsPointer =
      sizeof(T) == sizeof(void*) ||
      (sizeof(T) == 2 * sizeof(void*) && std::is_same_v<typename T::value_type, bool>);
  static constexpr Traits kTraits =
      ConstructorTraits<T>(true) | kAddresses | (kIsPointer || kIsTwoPointers<T> ? 0 : kFragile);

  static void Trace(const T& iterator, Tracer& tracer) {
    if constexpr (kIsPointer) {
      tracer.Address(detail::AddressOf(iterator));
    } else if constexpr (kIsTwoPointers<T>) {
      TraceWords(detail::AddressOf(iterator), sizeof(T), "pp", false, tracer);
    } else {
      TraceWords(detail::AddressOf(iterator), sizeof(T), nullptr, false, tracer);
    }
  }
};

/// A string_view, span or initializer_list: a pointer and perhaps a length, in either order.
template <class T>
struct ViewAnatomy {
  static constexpr Traits kTraits = kAddresses;

  static void Trace(const T& view, Tracer& tracer) {
    const auto* word = static_cast<const char*>(detail::ErasedAddressOf(view));
    if constexpr (sizeof(T) > sizeof(void*)) {
      if (reinterpret_cast<std::uintptr_t>(LoadAddress(word)) == view.size()) word += sizeof(void*);
    }
    const Tracer::Scope scope(tracer);
    tracer.at.edge = view.size() != 0 ? Tracer::Edge::Inside : Tracer::Edge::Either;
    tracer.Address(word);
  }
};

template <class T>
struct StringAnatomy {
  static constexpr Traits kTraits = ConstructorTraits<T>(true) | kBuffers;

  static void Trace(const T& text, Tracer& tracer) {
    tracer.Buffer(text.data(), (text.size() + 1) * sizeof(typename T::value_type), Tracer::Memory::Text);
  }

  template <bool kMove>
  static void Build(void* to, const T& from) {
    BuiltByConstructor::Build<kMove>(to, from);
  }
};

template <class T, class = void>
inline constexpr bool kHasKeys = false;
template <class T>
inline constexpr bool kHasKeys<T, std::void_t<typename T::key_type>> = true;

/// The traits of what a map or set orders or hashes its keys with, which may be a closure.
template <class T, class Known, bool kIsUnordered>
constexpr Traits KeyFunctionTraits() {
  if constexpr (kIsUnordered) {
    return kTraitsOf<typename T::hasher, Known> | kTraitsOf<typename T::key_equal, Known>;
  } else if constexpr (kHasKeys<T>) {
    return kTraitsOf<typename T::key_compare, Known>;
  } else {
    return 0;
  }
}

template <class T, class Known>
struct ContainerAnatomy {
  using Element = typename T::value_type;
  static constexpr std::string_view kName = kIdentifierOf<T>;
  static constexpr bool kIsVector = kName == "vector";
  static constexpr bool kIsDeque = kName == "deque";
  static constexpr bool kIsUnordered = kName.substr(0, 9) == "unordered";
  static constexpr Traits kOfElement = kTraitsOf<Element, Known>;

  // Appending may move the elements so far, or copy them if a move could throw.
  static constexpr bool kCanAppend =
      (kIsVector || kIsDeque || kName == "list") && std::is_empty_v<typename T::allocator_type> &&
      std::is_move_constructible_v<Element> &&
      (std::is_nothrow_move_constructible_v<Element> || !std::is_copy_constructible_v<Element>);
  static constexpr bool kByElements = (kOfElement & kPiecewise) != 0;
  static constexpr bool kCopyable =
      ((kOfElement | KeyFunctionTraits<T, Known, kIsUnordered>()) & kUncopyable) == 0 &&
      (kCanAppend || !kByElements);

  // The iterators of a deque lead into more than its elements.
  static constexpr Traits kTraits =
      (kOfElement & ~(kUncopyable | kImmovable | kMoveMayThrow)) | kNotBytes | kBuffers |
      (kCopyable ? 0 : kUncopyable) | (std::is_nothrow_move_constructible_v<T> ? 0 : kMoveMayThrow) |
      (kHasKeys<T> && (kOfElement & kAddresses) != 0 ? kFragile : 0) | (kIsDeque ? kSealed : 0);

  static void Trace(const T& container, Tracer& tracer) {
    if constexpr (kIsVector && std::is_same_v<Element, bool>) {
      const auto first = container.begin();
      tracer.Buffer(LoadAddress(&first), (container.size() + 7) / 8, Tracer::Memory::Array);
    } else if constexpr (kIsVector) {
      // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may rightly be pointers.
      tracer.Buffer(container.data(), container.size() * sizeof(Element), Tracer::Memory::Array);
      if constexpr ((kOfElement & kTraced) != 0) {
        for (const Element& element : container) detail::Trace<Known>(element, tracer);
      }
    } else {
      if (kIsDeque) tracer.Sealed();
      const Tracer::Scope scope(tracer);
      tracer.at.unordered = tracer.at.unordered || kIsUnordered;
      if (kIsUnordered) tracer.Freeze();
      for (auto each = container.begin(); each != container.end(); ++each) TraceNode(each, tracer);
    }
  }

  template <bool kMove>
  static void Build(void* to, const T& from) {
    if constexpr (!kMove && kCanAppend && (kIsVector || kByElements)) {
      T copy;
      // Pointers into a vector may be counting on its spare room.
      if constexpr (kIsVector) copy.reserve(from.capacity());
      AppendAll(copy, from);
      ::new (to) T(std::move(copy));
    } else {
      BuiltByConstructor::Build<kMove>(to, from);
    }
  }

 private:
  template <class Iterator>
  static void TraceNode(const Iterator& position, Tracer& tracer) {
    const Element& element = *position;
    const auto* const value = static_cast<const char*>(detail::ErasedAddressOf(element));
    // An iterator points at the links in front of the value.
    const char* const node = sizeof(Iterator) == sizeof(void*) ? LoadAddress(&position) : value;
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    tracer.Buffer(node, static_cast<std::size_t>(value - node) + sizeof(Element), Tracer::Memory::Node);
    if constexpr (kHasKeys<T>) {
      constexpr bool kIsSet = std::is_same_v<typename T::key_type, Element>;
      if constexpr (!kIsSet) detail::Trace<Known>(element.second, tracer);
      const Tracer::Scope scope(tracer);
      tracer.Freeze();  // Changing a key would break the order.
      if constexpr (kIsSet) {
        detail::Trace<Known>(element, tracer);
      } else {
        detail::Trace<Known>(element.first, tracer);
      }
    } else {
      detail::Trace<Known>(element, tracer);
    }
  }

  static void AppendAll(T& copy, const T& from) {
    if constexpr (kByElements || (kOfElement & kBuffers) != 0) {
      for (const Element& element : from) {
        Slot<Element> built;
        detail::Build<Known, false>(built.Raw(), element);
        const int ending = kRunning;
        const Guard<Slot<Element>> guard(built, ending);
        copy.push_back(built.Forward());
      }
    } else if constexpr (std::is_trivially_copyable_v<Element> && std::is_copy_assignable_v<Element>) {
      copy.assign(from.begin(), from.end());
    } else {
      for (const Element& element : from) copy.emplace_back(element);
    }
  }
};

/// A queue, stack or priority_queue.
template <class T, class Known>
struct AdaptorAnatomy : ForeignComposite<T, Known, typename T::container_type> {
  // A comparison of its own may not be plain bytes.
  static constexpr bool kIsOnlyContainer = sizeof(T) == sizeof(typename T::container_type);
  using Base = ForeignComposite<T, Known, typename T::container_type>;
  static constexpr Traits kTraits = Base::kTraits | (Base::kByParts && !kIsOnlyContainer ? kUncopyable : 0);

  template <class Visit>
  static void ForEachPart(const T& adaptor, Visit visit) {
    struct Opened : T {
      static auto Container() { return &Opened::c; }
    };
    visit(adaptor.*Opened::Container());
  }

  template <bool kMove>
  static void Build(void* to, const T& from) {
    if constexpr (kIsOnlyContainer) {
      Base::template Build<kMove>(to, from);
    } else {
      BuiltByConstructor::Build<kMove>(to, from);
    }
  }
};

/// A built-in array or a std::array.
template <class T, class Known, class Element>
struct ArrayAnatomy : std::conditional_t<std::is_array_v<T>, Composite<T, Known, Element>,
                                         ForeignComposite<T, Known, Element>> {
  // What holds an array can copy it.
  static constexpr Traits kTraits = kTraitsOf<Element, Known>;

  template <class Visit>
  static void ForEachPart(const T& array, Visit visit) {
    for (const auto& element : array) visit(element);
  }
};

template <class T, class Known>
struct OptionalAnatomy : ForeignComposite<T, Known, typename T::value_type> {
  template <class Visit>
  static void ForEachPart(const T& optional, Visit visit) {
    if (optional.has_value()) visit(*optional);
  }
};

/// A pair, tuple or variant.
template <class T, class Known>
struct TupleAnatomy;

template <template <class...> class Tuple, class... Elements, class Known>
struct TupleAnatomy<Tuple<Elements...>, Known>
    : ForeignComposite<Tuple<Elements...>, Known, PartFor<Elements>...> {
  using T = Tuple<Elements...>;

  template <class Visit>
  static void ForEachPart(const T& tuple, Visit visit) {
    VisitAll(tuple, visit, std::index_sequence_for<Elements...>());
  }

 private:
  template <class Visit, std::size_t... kIndex>
  static void VisitAll([[maybe_unused]] const T& tuple, [[maybe_unused]] Visit& visit,
                       std::index_sequence<kIndex...> /*indices*/) {
    (VisitValue<kIndex, Elements>(tuple, visit), ...);
    if constexpr ((std::is_reference_v<Elements> || ...)) {
      // A reference has no address of its own, so it is found by its value among the other words.
      const auto* const words = static_cast<const void* const*>(detail::ErasedAddressOf(tuple));
      for (const void* const* word = words; word != words + (sizeof(T) / sizeof(void*)); ++word) {
        const bool isInValue = (IsInValue<kIndex, Elements>(tuple, word) || ...);
        if (!isInValue && (IsReference<kIndex, Elements>(tuple, word) || ...)) visit(*word);
      }
    }
  }

  template <std::size_t kIndex, class Element, class Visit>
  static void VisitValue([[maybe_unused]] const T& tuple, [[maybe_unused]] Visit& visit) {
    if constexpr (kIdentifierOf<T> == "variant") {
      if (tuple.index() == kIndex) visit(get<kIndex>(tuple));
    } else if constexpr (!std::is_reference_v<Element>) {
      visit(get<kIndex>(tuple));
    }
  }

  template <std::size_t kIndex, class Element>
  static bool IsInValue([[maybe_unused]] const T& tuple, [[maybe_unused]] const void* word) {
    if constexpr (std::is_reference_v<Element> || std::is_empty_v<Element>) {
      return false;
    } else {
      // NOLINTNEXTLINE(bugprone-sizeof-expression): it may rightly be a pointer.
      return IsWithin(word, detail::ErasedAddressOf(get<kIndex>(tuple)), sizeof(Element));
    }
  }

  template <std::size_t kIndex, class Element>
  static bool IsReference([[maybe_unused]] const T& tuple, [[maybe_unused]] const void* word) {
    return std::is_reference_v<Element> &&
           reinterpret_cast<std::uintptr_t>(LoadAddress(word)) ==
               reinterpret_cast<std::uintptr_t>(detail::AddressOf(get<kIndex>(tuple)));
  }
};

}  // namespace mn::detail
