// The rows of the library's own classes, of waits, and of generated classes and their fields.
#pragma once

#include <climits>
#include <optional>

#include "../../movenext.hpp"
#include "standard_rows.hpp"

namespace mn::detail {

/// The friend of the classes that a save looks into.
struct SaveAccess {
  template <class Apply, class Ease>
  static void* Locate(Tween<Apply, Ease>& tween, std::size_t part) {
    void* const parts[] = {detail::ErasedAddressOf(tween.apply_), detail::ErasedAddressOf(tween.ease_),
                           &tween.seconds_, &tween.elapsed_};
    return parts[part];
  }
  template <class T>
  static constexpr Request::IsOver kStepOf = &T::Step;

  template <class T>
  static auto& BranchesOf(T& group) {
    return group.branches_;
  }
  template <class T>
  static auto& OutcomeOf(T& group) {
    return group.outcome_;
  }
  template <class T>
  static constexpr Request::BranchAt kBranchAt = &T::BranchAt;

  template <class T>
  static Block** BlockOf(const void* recipe) {
    const auto& original = static_cast<const T*>(recipe)->original_;
    return original ? &BlockAccess::Of(original->unstarted) : nullptr;
  }
  template <class T>
  static void BuildRecipe(void* at, save::CopyRecipe copy) {
    T recipe;
    if (copy != nullptr) recipe.original_ = decltype(recipe.original_)(typename T::Original{{}, copy});
    ::new (at) T(std::move(recipe));
  }

  template <class Frame>
  static Block HeaderOf() {
    using Whole = FrameBlock<Frame>;
    return {Whole::StepAsRoot(), &Whole::kOperations};
  }

  static std::tuple<std::string, double, bool> PartsOf(const Lock& lock) {
    return {std::string(lock.id_.Text()), lock.timeout_, lock.replaces_};
  }
  static OwnerId IdFrom(std::uint64_t value) {
    OwnerId id;
    id.row_ = static_cast<std::uint32_t>(value);
    id.serial_ = static_cast<std::uint32_t>(value >> 32U);
    return id;
  }

  static Core& CoreOf(const Scheduler& scheduler) { return *scheduler.core_; }
};

}  // namespace mn::detail

namespace mn::detail::save::rows {

/// A class whose one part, if it has any, is at its start.
template <class T>
constexpr TypeRow Wrapper(const char* name) {
  return rows::RowFor<T>(Layout::Record, name);
}

template <class T>
inline constexpr RecordCalls kTweenCalls{
    [](void* object, std::size_t part) { return SaveAccess::Locate(*static_cast<T*>(object), part); }};

template <class T>
constexpr TypeRow Tweening(const char* name) {
  return rows::RowFor<T>(Layout::Record, name, &kTweenCalls<T>);
}

template <class T, class Inner>
constexpr TypeRow Giving(Layout layout, const char* name, const void* calls = nullptr) {
  TypeRow row = rows::Destroyed<T>(rows::RowFor<T>(layout, name, calls));
  row.inner = kKeyOf<TypeTag<Inner>>;
  return row;
}

template <class T>
constexpr TypeRow Handle(const char* name) {
  using Typed = std::conditional_t<std::is_same_v<T, ScopedCoroutine>, Coroutine<>, T>;
  return rows::Giving<T, typename PartOf<0, Typed>::Type>(Layout::Handle, name);
}

template <class T>
constexpr TypeRow Pause(const char* name) {
  return rows::Giving<T, void>(Layout::Pause, name);
}

template <class T>
constexpr TypeRow OwnerById(const char* name) {
  return rows::RowFor<T>(Layout::OwnerRef, name);
}

template <class T>
constexpr TypeRow OwnerObject(const char* name) {
  return Outline(rows::RowFor<T>(Layout::Owner, name));
}

template <class T>
struct Firing {
  static AnyEvent* Build(void* at) { return ::new (at) Event<T>(); }
  static const void* ValueOf(const Message& message) {
    return detail::ErasedAddressOf(static_cast<const Fired<T>&>(message).value);
  }
  static CountedRef MakeMessage(void* value) {
    return CountedRef(detail::NewPooled<Fired<T>>(std::move(*static_cast<T*>(value))));
  }
};

template <class T>
inline constexpr EventCalls kEventCalls{&KeyOfEvent<T>, &Firing<T>::Build};
template <class T>
inline constexpr EventCalls kAwaitedEventCalls{&KeyOfEvent<T>, &Firing<T>::Build, &Firing<T>::ValueOf,
                                               &Firing<T>::MakeMessage};

/// A signal or an event.
template <class T>
constexpr TypeRow Channel(const char* name) {
  TypeRow row = rows::Destroyed<T>(rows::RowFor<T>(Layout::Signal, name));
  if constexpr (!std::is_same_v<T, Signal>) row.calls = &kEventCalls<typename PartOf<0, T>::Type>;
  return row;
}

/// Its part is the type of its values.
template <class T>
constexpr TypeRow AwaitedEvent(const char* name) {
  return rows::RowFor<T>(Layout::Signal, name, &kAwaitedEventCalls<typename PartOf<0, T>::Type>);
}

template <class T>
constexpr TypeRow ChildRoutine(const char* name) {
  return rows::Giving<T, typename PartOf<0, T>::Type>(Layout::Routine, name);
}

template <class T>
constexpr TypeRow ChildEnumerator(const char* name) {
  return rows::Giving<T, typename T::Element>(Layout::Enumerator, name);
}

template <class T>
inline constexpr RecipeCalls kRecipeCalls{&SaveAccess::BlockOf<T>, &SaveAccess::BuildRecipe<T>};

template <class T>
constexpr TypeRow ChildEnumerable(const char* name) {
  return rows::Giving<T, typename PartOf<0, T>::Type>(Layout::Enumerable, name, &kRecipeCalls<T>);
}

template <class Frame, class = void>
inline constexpr Table kSaveTableOf = nullptr;
template <class Frame>
inline constexpr Table kSaveTableOf<Frame, std::void_t<decltype(&Frame::SaveTable)>> = &Frame::SaveTable;

template <class Frame>
inline constexpr MachineCalls kMachineCalls{kSaveTableOf<Frame>, &kFrameShape<Frame>,
                                            MachineRules<Frame>::kIsTrivial ? 0 : sizeof(Frame)};

template <class T>
constexpr TypeRow ChildMachine(const char* name) {
  return rows::Giving<T, typename T::Element>(Layout::Machine, name, &kMachineCalls<Part<1, T>>);
}

// What generated code keeps.

using detail::MaybeSlot;

template <class T>
constexpr TypeRow Maybe(const char* name) {
  TypeRow row = rows::RowFor<T>(Layout::Flagged, name);
  row.count = OffsetsIn<T>::Filled();
  return row;
}

template <class T>
constexpr TypeRow IndexCursor(const char* name) {
  TypeRow row = rows::Number<T, decltype(T::index)>(name);
  row.count = std::extent_v<typename PartOf<0, T>::Type>;
  return row;
}

template <class T>
struct Cursors {
  using Target = TargetOf<decltype(T::position)>;

  static Elements Get(const void* object) {
    const T& cursor = *static_cast<const T*>(object);
    return {LoadAddress(&cursor.position), static_cast<std::size_t>(cursor.limit - cursor.position)};
  }
  static void Build(void* at, Elements elements) {
    const char* const first = static_cast<const char*>(elements.first);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may rightly be pointers.
    const char* const words[] = {first, first + (elements.count * sizeof(Target))};
    std::memcpy(at, static_cast<const void*>(words), sizeof words);
  }
  static void* Locate(void* object, std::size_t part) {
    T& cursor = *static_cast<T*>(object);
    return part == 0 ? detail::ErasedAddressOf(cursor.position) : detail::ErasedAddressOf(cursor.limit);
  }
};

template <class T>
inline constexpr ViewCalls kCursorAsView{&Cursors<T>::Get, &Cursors<T>::Build};
template <class T>
inline constexpr RecordCalls kCursorAsRecord{&Cursors<T>::Locate};

/// For elements that are side by side. It views those that the loop has still to finish.
template <class T>
constexpr TypeRow ViewCursor(const char* name) {
  static_assert(sizeof(T) == 2 * sizeof(void*),
                "a loop with checked iterators cannot be saved: use an index");
  TypeRow row = rows::RowFor<T>(Layout::View, name, &kCursorAsView<T>);
  row.changesTarget = !std::is_const_v<typename Cursors<T>::Target>;
  row.count = 1;
  return row;
}

template <class T>
constexpr TypeRow IteratorsCursor(const char* name) {
  return rows::RowFor<T>(Layout::Record, name, &kCursorAsRecord<T>);
}

template <class T>
inline constexpr RecordCalls kProgressCalls{[](void* object, std::size_t part) {
  T& progress = *static_cast<T*>(object);
  void* const parts[] = {&progress.range, &progress.cursor, &progress.started};
  return parts[part];
}};

template <class T>
constexpr TypeRow Progress(const char* name) {
  static_assert(!T::kKeepsValue, "an ElementsOf that converts its elements cannot be saved: write the loop");
  return rows::RowFor<T>(Layout::Record, name, &kProgressCalls<T>);
}

template <class T>
inline constexpr RecordCalls kDelegationCalls{nullptr, [](void* at) {
                                                mn::Enumerator<typename PartOf<0, T>::Type> none;
                                                (::new (at) T(ElementsOf(std::move(none))))->started = true;
                                              }};

template <class T>
constexpr TypeRow Delegating(const char* name) {
  return rows::RowFor<T>(Layout::Delegation, name, &kDelegationCalls<T>);
}

// Groups. Their parts are the branches, or the list of them, and then the results that they keep.

template <class T>
struct Grouping;

template <Request::Kind kKind, class Outcome, class Branches, class Kept>
struct Grouping<Group<kKind, Outcome, Branches, Kept>> {
  using Whole = Group<kKind, Outcome, Branches, Kept>;

  static Branches& BranchesOf(void* group) { return SaveAccess::BranchesOf(*static_cast<Whole*>(group)); }
  static auto& ResultsOf(void* group) { return SaveAccess::OutcomeOf(*static_cast<Whole*>(group)).values; }

  template <std::size_t... kIndex, class... W>
  static void* LocateIn(BranchPack<std::index_sequence<kIndex...>, W...>& pack, std::size_t part) {
    void* const parts[] = {static_cast<Branch<kIndex, W>*>(&pack)..., nullptr};
    return parts[part];
  }
  template <class List>
  static void* LocateIn(BranchList<List>& list, std::size_t part) {
    return part == 0 ? &list : nullptr;
  }
  static void* Locate(void* group, std::size_t part) {
    void* const branch = LocateIn(BranchesOf(group), part);
    if constexpr (!std::is_void_v<Kept>) {
      if (branch == nullptr) return &ResultsOf(group);
    }
    return branch;
  }

  static std::size_t Count(void* group) { return BranchesOf(group).Count(); }

  static void* BranchOf(void* group, std::size_t index) {
    void* found = nullptr;
    BranchesOf(group).With(index,
                           [&](auto& wait, std::size_t /*index*/) { found = detail::ErasedAddressOf(wait); });
    return found;
  }

  template <class... Values>
  static bool HasResult(AllValues<Values...>& outcome, std::size_t index, std::size_t /*count*/) {
    std::size_t each = 0;
    return std::apply([&](const auto&... values) { return ((each++ != index || values.has_value()) && ...); },
                      outcome.values);
  }
  template <class Results, class Pending>
  static bool HasResult(ListOfValues<Results, Pending>& outcome, std::size_t index, std::size_t count) {
    const std::optional<Pending>& pending = std::get<0>(outcome.values);
    if (index == count) return !pending || pending->size() == count;
    return pending && index < pending->size() && (*pending)[index].has_value();
  }
  /// For one past the last branch, whether there is room for them all.
  static bool HasOutcome([[maybe_unused]] void* group, [[maybe_unused]] std::size_t index) {
    if constexpr (std::is_void_v<Kept>) {
      return true;
    } else {
      return HasResult(SaveAccess::OutcomeOf(*static_cast<Whole*>(group)), index, Count(group));
    }
  }

  static constexpr RecordCalls kRecordCalls{&Locate};
  static constexpr GroupCalls kCalls{kKind,  Outcome::kGathers, SaveAccess::kBranchAt<Whole>,
                                     &Count, &BranchOf,         &HasOutcome};
};

template <std::size_t kIndex, class Branches>
struct BranchType : TypeTag<decltype(Branches::waits)> {};
template <std::size_t kIndex, class Indices, class... W>
struct BranchType<kIndex, BranchPack<Indices, W...>> : Nth<kIndex, W...> {};

template <std::size_t kIndex, class T>
using BranchIn =
    typename BranchType<kIndex, std::remove_reference_t<decltype(Grouping<T>::BranchesOf(nullptr))>>::Type;
/// With no reference, but with its `const`.
template <std::size_t kIndex, class T>
using WaitIn = std::remove_reference_t<BranchIn<kIndex, std::remove_cv_t<T>>>;
template <class T>
using WaitInList = ElementIn<WaitIn<0, T>>;
template <class T>
using ResultsIn = std::remove_reference_t<decltype(Grouping<T>::ResultsOf(nullptr))>;

template <class T>
constexpr TypeRow Grouped(const char* name) {
  return rows::RowFor<T>(Layout::Record, name, &Grouping<T>::kRecordCalls);
}

// Waits. `type` is the row of `W`.

constexpr WaitRow PlainWait() { return {}; }
constexpr WaitRow SignalWait(int type) { return {WaitRow::Kind::Signal, type}; }
constexpr WaitRow EventWait(int type) { return {WaitRow::Kind::Event, type}; }

template <class W>
constexpr WaitRow RoutineWait() {
  return {WaitRow::Kind::Routine, PartRow::kNoType, rows::ChildRoutine<W>("").inner};
}

template <class W>
constexpr WaitRow PolledWait(int type) {
  return {WaitRow::Kind::Condition, type, nullptr, &AskCondition<W>};
}

template <class W>
constexpr WaitRow TweenWait(int type) {
  return {WaitRow::Kind::Condition, type, nullptr, SaveAccess::kStepOf<W>};
}

template <class W>
constexpr WaitRow GroupWait(int type, int firstBranch, int branchRows) {
  return {WaitRow::Kind::Group, type, nullptr, nullptr, &Grouping<W>::kCalls, firstBranch, branchRows};
}

// Functions and their fields.

template <class Frame>
FunctionRow Routine(const char* name, const char* parameters, std::uint64_t fingerprint) {
  using Result = typename PartOf<0, decltype(Frame::current)>::Type;
  static_cast<void>(&Registered<Frame>::kEntry);
  const RoutineType& type = RoutineOperations<Result, Frame>::kType;
  return {name, parameters, fingerprint, &type.shape, kKeyOf<TypeTag<Result>>, type.alignment, &type};
}

template <class Frame, class Element>
FunctionRow Machine(const char* name, const char* parameters, std::uint64_t fingerprint) {
  static_cast<void>(&Registered<Frame>::kEntry);
  return {name, parameters, fingerprint, &kFrameShape<Frame>, kKeyOf<TypeTag<Element>>, alignof(Frame)};
}

template <class Frame, class Element>
FunctionRow Enumerator(const char* name, const char* parameters, std::uint64_t fingerprint) {
  FunctionRow row = rows::Machine<Frame, Element>(name, parameters, fingerprint);
  row.header = SaveAccess::HeaderOf<Frame>();
  row.shape = &row.header.operations->shape;
  row.alignment = row.header.operations->alignment;
  row.current = [](void* frame) {
    return detail::ErasedAddressOf(detail::ValueOf(static_cast<Frame*>(frame)->current));
  };
  return row;
}

template <class Frame, class Element>
FunctionRow Enumerable(const char* name, const char* parameters, std::uint64_t fingerprint) {
  FunctionRow row = rows::Enumerator<Frame, Element>(name, parameters, fingerprint);
  row.copy = &FrameBlock<Frame>::CopyUnstarted;
  return row;
}

inline FunctionRow WalkingPointers(FunctionRow row) {
  row.walksPointers = true;
  return row;
}

inline FunctionRow ComparingText(FunctionRow row) {
  row.comparesText = true;
  return row;
}

template <class Storage>
constexpr LocalRow Local(const char* name, int type, table::Member<Storage> member, int first, int lastSaved,
                         int last) {
  return {name, type, member.offset, first, lastSaved, last};
}

template <class Storage>
constexpr LocalRow Parameter(const char* name, int type, table::Member<Storage> member) {
  return rows::Local(name, type, member, INT_MIN, INT_MAX, INT_MAX);
}

template <class Storage>
constexpr LocalRow Current(int type, table::Member<Storage> member, int first, int last) {
  LocalRow row = rows::Local("(current)", type, member, first, last, last);
  if constexpr (!std::is_scalar_v<Storage>) {
    using Held = decltype(Storage::slot);
    if constexpr (Held::kHoldsDestructor) row.flag = OffsetsIn<Held>::Filled();
  }
  return row;
}

template <class R>
constexpr LocalRow Result(int type, table::Member<Waiting<R>> /*current*/) {
  constexpr int kEnded = LocalRow::kEnded;
  return {"(result)", type, 0, kEnded, kEnded, kEnded, false, OffsetsIn<MaybeSlot<R>>::Filled()};
}

constexpr LocalRow Guard(LocalRow row) {
  row.isGuard = true;
  return row;
}

}  // namespace mn::detail::save::rows
