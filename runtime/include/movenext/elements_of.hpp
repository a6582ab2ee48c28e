#pragma once

#include <exception>
#include <type_traits>
#include <utility>

#include "detail/generated/cursor.hpp"
#include "enumerable.hpp"
#include "enumerator.hpp"

namespace mn {

/// `co_yield mn::ElementsOf(source);` yields all that is left of a generator, or all of a range. The
/// source's exception is thrown at that yield.
///
/// Where an Enumerator or Enumerable yields a temporary or moved Enumerator, or any Enumerable, of its own
/// element type, an element costs the same at any depth and depth uses no native stack. A named
/// Enumerator stays its owner's and is stepped in place; `std::move` it to hand it over.
template <class Source>
struct ElementsOf {
  explicit ElementsOf(Source elements) noexcept : source(static_cast<Source>(elements)) {}

  detail::Slot<Source> source;
};

template <class Source>
ElementsOf(Source&&) -> ElementsOf<Source&&>;

namespace detail {

/// The progress of one `co_yield ElementsOf(...)`, taken an element at a time:
///
///     while (elements.Next(current)) { suspend; }
template <class T, class Operand>
struct Elements;

template <class T, class Source>
struct Elements<T, ElementsOf<Source>> {
  using Range = std::remove_reference_t<Source>;
  using Item = decltype(std::declval<Cursor<Range>&>().Get(std::declval<Range&>()));
  using Target = std::remove_reference_t<T>;

  // A reference cannot be handed out to a value that was made on the way, unless it is kept here.
  static constexpr bool kKeepsValue =
      std::is_reference_v<T> &&
      !(std::is_reference_v<Item> && std::is_convertible_v<std::remove_reference_t<Item>*, Target*>);
  static constexpr bool kMoves = std::is_rvalue_reference_v<T> || !std::is_convertible_v<Item, T>;
  static_assert(std::is_convertible_v<std::remove_reference_t<Item>&&, T> || std::is_convertible_v<Item, T>,
                "the elements of this ElementsOf do not convert to the generator's element type");

  explicit Elements(ElementsOf<Source> operand) : range(*operand.source), cursor(*range) {}
  Elements(const Elements&) = delete;
  Elements& operator=(const Elements&) = delete;
  ~Elements() { detail::ClearCurrent(kept); }

  template <class Current>
  bool Next(Current& current) {
    detail::ClearCurrent(kept);
    if (std::exchange(started, true)) cursor.Next();
    if (!cursor.More(*range)) return false;
    if constexpr (kKeepsValue) {
      kept.Set(cursor.Get(*range));
      current.Set(static_cast<T>(kept.Get()));
    } else if constexpr (kMoves) {
      detail::SetCurrent(current, std::move(cursor.Get(*range)));
    } else {
      detail::SetCurrent(current, cursor.Get(*range));
    }
    return true;
  }

  Slot<Range&> range;
  Cursor<Range> cursor;
  std::conditional_t<kKeepsValue, Yielded<Target>, char> kept{};
  bool started = false;
};

/// The same, handed to the root's loop as a child: one suspension covers all of its elements.
template <class T>
struct DelegatedElements {
  explicit DelegatedElements(ElementsOf<Enumerator<T>&&> operand) { Adopt(operand.source.Forward()); }
  template <class Source>
  explicit DelegatedElements(ElementsOf<Source> operand) {
    Adopt((*operand.source).GetEnumerator());
  }
  DelegatedElements(const DelegatedElements&) = delete;
  DelegatedElements& operator=(const DelegatedElements&) = delete;
  ~DelegatedElements() {
    if (delegation.child != nullptr) Release(*delegation.child);
  }

  template <class Current>
  bool Next(Current& /*current*/) {
    if (!std::exchange(started, true)) return delegation.child != nullptr;
    if (delegation.error) std::rethrow_exception(std::exchange(delegation.error, nullptr));
    return false;
  }

  Delegation delegation;
  bool started = false;

 private:
  void Adopt(Enumerator<T>&& child) { delegation.child = std::exchange(BlockAccess::Of(child), nullptr); }
};

/// A copy starts with no child: whoever copies the root block gives it one.
template <class T, class Facts>
struct Row<DelegatedElements<T>, Facts> {
  static void Copy(void* to, const void* /*from*/, Copier& /*copier*/) {
    Enumerator<T> none;
    (::new (to) DelegatedElements<T>(ElementsOf(std::move(none))))->started = true;
  }
  static constexpr Type kType{Type::Kind::Delegation,
                              kOfErasedFrame | kDelegates,
                              0,
                              sizeof(DelegatedElements<T>),
                              nullptr,
                              0,
                              &Copy,
                              nullptr,
                              &DestroyByDestructor<DelegatedElements<T>>};
};

template <class Source, class Facts>
struct Row<ElementsOf<Source>, Facts> : RowOfContent<Source, Facts> {};

template <class T, class Operand, class Facts>
struct Row<Elements<T, Operand>, Facts> {
  using Progress = Elements<T, Operand>;
  static constexpr Part kParts[] = {
      {OffsetsIn<Progress>::Range(), &kReference},
      {OffsetsIn<Progress>::Cursor(), &kTypeOf<decltype(Progress::cursor), Facts>},
      {OffsetsIn<Progress>::Kept(), &kTypeOf<decltype(Progress::kept), Facts>}};
  static constexpr Type kType = detail::RecordOf<Progress>(kParts);
};

template <class T, class Operand>
inline constexpr bool kCanDelegate = false;
template <class T, class Source>
inline constexpr bool kCanDelegate<T, ElementsOf<Source>> =
    std::is_same_v<Source, Enumerator<T>&&> || std::is_same_v<std::decay_t<Source>, Enumerable<T>>;

/// What a Machine, which has no loop to hand a child to, keeps for an operand of this type.
template <class T, class Operand>
using InlineElements = Elements<T, std::decay_t<Operand>>;

/// What an Enumerator or an Enumerable keeps.
template <class T, class Operand>
using NestedElements = std::conditional_t<kCanDelegate<T, std::decay_t<Operand>>, DelegatedElements<T>,
                                          InlineElements<T, Operand>>;

}  // namespace detail
}  // namespace mn
