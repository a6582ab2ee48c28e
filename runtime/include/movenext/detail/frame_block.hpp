// The two kinds of block that plain C++17 makes: round a generated frame, and round a hand-written object.
#pragma once

#include <type_traits>
#include <utility>

#include "block.hpp"
#include "generated/storage.hpp"
#include "generated/table.hpp"
#include "generated/yielded.hpp"

namespace mn::detail {

/// For each state, 1 more than the offset of the Delegation that is in progress there, or 0 for none.
template <class Frame>
inline constexpr auto kDelegationsOf = [] {
  constexpr auto& kTable = kTableOf<Frame>;
  struct {
    std::uint32_t inState[std::extent_v<decltype(kTable.lines)>];
  } offsets{};
  for (const Field& field : kTable.fields) {
    if ((field.traits & kDelegates) != 0)
      offsets.inState[field.firstState] = static_cast<std::uint32_t>(field.offset) + 1;
  }
  return offsets;
}();

template <class Frame>
class FrameBlock : public Block {
 public:
  template <class Make>
  FrameBlock(std::in_place_t /*tag*/, Make& make) : Block{StepAsRoot(), &kOperations}, frame_(make()) {}
  FrameBlock(const FrameBlock&) = delete;
  FrameBlock& operator=(const FrameBlock&) = delete;
  ~FrameBlock() { Dispose(*this); }

  /// A fresh block with its own copy of this unstarted one's arguments.
  static Block* CopyUnstarted(const Block& block) {
    const auto original = [&]() -> const Frame& { return static_cast<const FrameBlock&>(block).frame_; };
    return NewPooled<FrameBlock>(std::in_place, original);
  }

 private:
  friend OffsetsIn<FrameBlock>;
  friend struct SaveAccess;

  static constexpr bool kMayDelegate = (detail::ShapeOf<Frame>(0, 0).traits & kDelegates) != 0;

  static Frame& FrameOf(Block& block) { return static_cast<FrameBlock&>(block).frame_; }

  static void* Step(Block& block) {
    Frame& frame = static_cast<FrameBlock&>(block).frame_;
    if (MN_DETAIL_UNLIKELY(!detail::Advance(frame))) return NoMore();
    return detail::ErasedAddressOf(detail::ValueOf(frame.current));
  }

  static constexpr auto StepAsRoot() {
    if constexpr (kMayDelegate) {
      return &StepNested<&Resume, &State>;
    } else {
      return &Step;
    }
  }

  MN_DETAIL_INLINE static Resumed Resume(Block& block) {
    if constexpr (kMayDelegate) {
      Frame& frame = FrameOf(block);
      if (MN_DETAIL_UNLIKELY(!detail::Advance(frame))) return {};
      if (Delegation* found = FindDelegation(block)) return {nullptr, found};
      return {detail::ErasedAddressOf(detail::ValueOf(frame.current)), nullptr};
    } else {
      return {Step(block), nullptr};
    }
  }

  static Delegation* FindDelegation(Block& block) {
    Frame& frame = FrameOf(block);
    const std::size_t place = frame.state > kNotStarted ? kDelegationsOf<Frame>.inState[frame.state] : 0;
    return place != 0 ? reinterpret_cast<Delegation*>(reinterpret_cast<char*>(&frame) + (place - 1))
                      : nullptr;
  }

  static int State(const Block& block) { return static_cast<const FrameBlock&>(block).frame_.state; }

  static void Dispose(Block& block) {
    if (block.step == nullptr) return;
    detail::Abandon(FrameOf(block));
    block.step = nullptr;
    FrameOf(block).~Frame();
  }

  static void Release(Block& block) { detail::DeletePooled(&static_cast<FrameBlock&>(block)); }

  static constexpr BlockOperations MakeOperations() {
    BlockOperations operations{
        StepAsRoot(),
        &StepNested<&Resume, &State>,
        &State,
        &Dispose,
        &Release,
        nullptr,
        nullptr,
        detail::ShapeOf<Frame>(sizeof(FrameBlock), OffsetsIn<FrameBlock>::PrivateFrame()),
        alignof(FrameBlock)};
    if constexpr (kMayDelegate) operations.delegation = &FindDelegation;
    return operations;
  }

  static const BlockOperations kOperations;

  union {
    Frame frame_;  ///< Alive while `step` is set.
    /// A pointer past the frame's last array must not be taken for one to the next block.
    char room_[sizeof(Frame) + (kTableOf<Frame>.pointsInside ? 1 : 0)];
  };
};

template <class Frame>
constexpr BlockOperations FrameBlock<Frame>::kOperations = MakeOperations();

template <class Object, class T, class = void>
inline constexpr bool kEnumerates = false;
template <class Object, class T>
inline constexpr bool kEnumerates<Object, T,
                                  std::void_t<decltype(bool(std::declval<Object&>().MoveNext())),
                                              decltype(std::declval<Object&>().Current())>> =
    std::is_convertible_v<decltype(std::declval<Object&>().Current()), T> ||
    std::is_same_v<decltype(std::declval<Object&>().Current()), std::remove_reference_t<T>&>;

template <class Object, class = void>
inline constexpr bool kHasReset = false;
template <class Object>
inline constexpr bool kHasReset<Object, std::void_t<decltype(std::declval<Object&>().Reset())>> = true;

template <class Object, class = void>
inline constexpr bool kHasDispose = false;
template <class Object>
inline constexpr bool kHasDispose<Object, std::void_t<decltype(std::declval<Object&>().Dispose())>> = true;

/// Whether `Source` is an Enumerator or a Machine.
template <class Source, class = void>
inline constexpr bool kIsGenerator = false;
template <class Source>
inline constexpr bool
    kIsGenerator<Source, std::enable_if_t<std::is_same_v<typename Source::Generator, Source>>> = true;

/// Holds any object with MoveNext() and Current().
template <class T, class Object>
class ObjectBlock : public Block {
 public:
  template <class Source>
  ObjectBlock(std::in_place_t /*tag*/, Source&& source)
      : Block{&Step, &kOperations}, object_(std::forward<Source>(source)) {}
  ObjectBlock(const ObjectBlock&) = delete;
  ObjectBlock& operator=(const ObjectBlock&) = delete;
  ~ObjectBlock() { Dispose(*this); }

 private:
  friend OffsetsIn<ObjectBlock>;
  using Target = std::remove_reference_t<T>;
  using Result = decltype(std::declval<Object&>().Current());
  // A caller may move from Current(), which must not empty a hand-written object's own data.
  static constexpr bool kInPlace =
      std::is_lvalue_reference_v<Result> &&
      std::is_convertible_v<std::remove_reference_t<Result>*, Target*> &&
      (std::is_reference_v<T> || kIsGenerator<Object> || !std::is_copy_constructible_v<Target>);

  using Copy = std::conditional_t<kInPlace, char, Yielded<Target>>;

  static ObjectBlock& Self(Block& block) { return static_cast<ObjectBlock&>(block); }

  static void* Step(Block& block) {
    ObjectBlock& self = Self(block);
    if (self.running_) Throw<InvalidOperation>(kReentered);
    if (self.ended_) return nullptr;
    const Running running(self.running_);
    self.ended_ = true;  // It stays so if the object throws.
    detail::ClearCurrent(self.copy_);
    if (!self.object_.MoveNext()) return nullptr;
    void* const value = self.FetchCurrent();
    self.ended_ = false;
    return value;
  }

  void* FetchCurrent() {
    if constexpr (kInPlace) {
      return detail::ErasedAddressOf<Target>(object_.Current());
    } else {
      copy_.Set(object_.Current());
      return detail::ErasedAddressOf(copy_.Get());
    }
  }

  static Resumed Resume(Block& block) { return {Step(block), nullptr}; }

  static int State(const Block& block) {
    const auto& self = static_cast<const ObjectBlock&>(block);
    if (self.running_) return kRunning;
    if (self.ended_ && (kIsGenerator<Object> || !kHasReset<Object>)) return kFinished;
    return self.ended_ || self.current == nullptr ? kNotStarted : 1;
  }

  static void Dispose(Block& block) {
    if (std::exchange(block.step, nullptr) == nullptr) return;
    ObjectBlock& self = Self(block);
    detail::ClearCurrent(self.copy_);
    if constexpr (kHasDispose<Object>) self.object_.Dispose();
    self.object_.~Object();
  }

  static void Release(Block& block) { detail::DeletePooled(&Self(block)); }

  static void Reset([[maybe_unused]] Block& block) {
    if constexpr (kHasReset<Object>) {
      Self(block).object_.Reset();
      Self(block).ended_ = false;
      block.current = nullptr;
    }
  }

  struct Table;
  static const BlockOperations kOperations;

  union {
    Object object_;  ///< Alive while `step` is set.
  };
  Copy copy_{};
  bool running_ = false;
  bool ended_ = false;
};

// As a child in a delegation it has no `current`, but a copy that has a destructor knows if it is there.
template <class T, class Object>
struct ObjectBlock<T, Object>::Table {
  static constexpr Field kFields[2] = {
      table::Parameter(nullptr, "a hand-written enumerator",
                       table::Member<Object>{OffsetsIn<ObjectBlock>::Object()}),
      table::Local(nullptr, "", table::Member<Copy>{OffsetsIn<ObjectBlock>::Copy()},
                   kTypeOf<Copy, Known<>>.kind == Type::Kind::Flagged ? kNotStarted : 1, 1)};
};

template <class T, class Object>
constexpr BlockOperations ObjectBlock<T, Object>::kOperations = {
    &Step,
    &StepNested<&Resume, &State>,
    &State,
    &Dispose,
    &Release,
    kHasReset<Object> ? &Reset : nullptr,
    nullptr,
    Completed(
        {kInPlace ? kAddresses : 0, sizeof(ObjectBlock), 0, 0, "", "", nullptr, Table::kFields, nullptr, 2}),
    alignof(ObjectBlock)};

}  // namespace mn::detail
