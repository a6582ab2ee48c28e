// How a Machine holds its frame, and what copying and moving it come to.
#pragma once

#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "frames/cloning.hpp"
#include "generated/table.hpp"
#include "generated/yielded.hpp"

namespace mn::detail {

template <class Frame>
inline constexpr Shape kFrameShape = detail::ShapeOf<Frame>(sizeof(Frame), 0);

/// What a change of address must look after. A reference parameter and `this` are fixed before the frame
/// exists, so they cannot lead into it.
constexpr Traits InwardTraits(const Shape& shape, bool pointsInside) {
  Traits traits = 0;
  for (std::size_t index = 0; index < shape.fieldCount; ++index) {
    const Field& field = shape.fields[index];
    const bool isFixed =
        field.role == Field::Role::Self || (field.role == Field::Role::Parameter && field.isReference);
    if (!isFixed) traits |= field.traits;
  }
  for (std::size_t index = 0; index < shape.loanCount; ++index) {
    const Loan& loan = shape.loans[index];
    if (!loan.isOfTarget && loan.kind != Loan::Kind::Sealed && MayStand(loan, shape.fields))
      traits |= kMayRefuse;
  }
  if ((traits & kAnchored) != 0) return (traits & (kAddresses | kFragile)) | kMayRefuse;
  return pointsInside ? traits & (kAddresses | kFragile | kMayRefuse) : 0;
}

template <class Frame>
struct MachineRules {
  static constexpr Traits kAll = kFrameShape<Frame>.traits;
  static constexpr Traits kInward = InwardTraits(kFrameShape<Frame>, kTableOf<Frame>.pointsInside);

  static constexpr bool kIsTrivial =
      (kAll & (kNotBytes | kUncopyable)) == 0 && kInward == 0 && kIsBytes<Frame>;
  /// Where a move may put a buffer elsewhere, only a copy can find what pointed into it.
  static constexpr bool kMovesByCopy = kInward != 0 && (kAll & kMayReallocate) != 0;
  static constexpr bool kMoveMayRefuse =
      (kInward & (kFragile | kMayRefuse)) != 0 ||
      (kAll & (kMoveMayThrow | kMayRefuse)) == (kMoveMayThrow | kMayRefuse);
  static constexpr bool kMovesSurely = std::is_nothrow_move_constructible_v<Frame> && !kMovesByCopy &&
                                       !kMoveMayRefuse && (kAll & (kImmovable | kMoveMayThrow)) == 0;
  /// Only the library can repoint what leads into a buffer, or copy a frame that is held.
  static constexpr bool kNeedsLibrary = (kAll & (kBuffers | kAddresses)) == (kBuffers | kAddresses);
};

/// Follows a frame that is moved or copied whole, and whose buffers, if it has any, stay where they are.
class Shifter final : public Tracer {
 public:
  /// Makes what pointed into `from` point into `to`, or with no `to` only finds whether it could.
  MN_DETAIL_NOINLINE static Obstacle Shift(const Shape& shape, const void* from, void* to, bool isCopy) {
    // One more, so that a pointer past the frame's last array is still inside.
    Shifter shifter(from, shape.size + 1, to);
    shifter.copies = isCopy;
    const void* const frame = to != nullptr ? to : from;
    TraceFrame(shape, frame, StateOf(shape, frame), shifter);
    if (isCopy) return shifter.obstacle;
    ForEachLiveField(shape, StateOf(shape, frame), [&](const Field& field) {
      shifter.at = {shape.function, field.name};
      if ((field.type->traits & kImmovable) != 0) shifter.Refuse(Reason::TypeIsImmovable);
    });
    return shifter.obstacle;
  }

  void Address(const void* word) override {
    const char* const address = LoadAddress(word);
    if (!IsWithin(address, from_, size_) || at.rule >= Rule::MustBeOpen) return;
    if (at.rule != Rule::Repoint) {
      Refuse(Reason::CannotRepoint);
    } else if (to_ != nullptr) {
      StoreAddress(word, to_ + (address - from_));
    }
  }

  void Anchor(const void* object) override {
    if (copies || IsWithin(object, from_, size_)) Refuse(Reason::CannotRepoint);
  }

 private:
  Shifter(const void* from, std::size_t size, void* to)
      : from_(static_cast<const char*>(from)), size_(size), to_(static_cast<char*>(to)) {}

  const char* from_;
  std::size_t size_;
  char* to_;
};

/// For a frame of plain fields that never point at each other. It adds nothing to the frame.
template <class Frame>
class TrivialStorage {
 public:
  template <class Make>
  MN_DETAIL_INLINE TrivialStorage(std::in_place_t /*tag*/, Make& make) : frame_(make()) {}

  MN_DETAIL_INLINE static constexpr bool HasFrame() noexcept { return true; }
  MN_DETAIL_INLINE Frame& Get() noexcept { return frame_; }
  void Dispose() noexcept { frame_.state = kFinished; }

 private:
  Frame frame_;
};

/// The same for a frame that cannot be assigned, because a parameter is const or a closure.
template <class Frame>
class TrivialRawStorage {
 public:
  template <class Make>
  MN_DETAIL_INLINE TrivialRawStorage(std::in_place_t /*tag*/, Make& make) {
    ::new (frame_.Raw()) Frame(make());
  }

  MN_DETAIL_INLINE static constexpr bool HasFrame() noexcept { return true; }
  MN_DETAIL_INLINE Frame& Get() noexcept { return *frame_; }
  void Dispose() noexcept { frame_->state = kFinished; }

 private:
  Slot<Frame> frame_;
};

template <class Frame>
class GeneralStorage {
  using Rules = MachineRules<Frame>;

 public:
  template <class Make>
  MN_DETAIL_INLINE GeneralStorage(std::in_place_t /*tag*/, Make& make) : frame_(make()), hasFrame_(true) {}
  GeneralStorage(const GeneralStorage& other) { CopyFrom(other, "copy"); }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor)
  GeneralStorage(GeneralStorage&& other) noexcept(Rules::kMovesSurely) { MoveFrom(other); }

  GeneralStorage& operator=(const GeneralStorage& other) {
    if (this == &other) return *this;
    GeneralStorage copy(other);
    if constexpr (Rules::kMovesSurely) {
      Dispose();
      MoveFrom(copy);
    } else {
      // What can be copied cannot always be moved.
      Dispose();
      CopyFrom(copy, "copy");
      copy.Discard();
    }
    return *this;
  }

  // NOLINTNEXTLINE(performance-noexcept-move-constructor)
  GeneralStorage& operator=(GeneralStorage&& other) noexcept(Rules::kMovesSurely) {
    if (this == &other) return *this;
    other.CheckMove();
    Dispose();
    MoveFrom(other);
    return *this;
  }

  MN_DETAIL_INLINE ~GeneralStorage() { Dispose(); }

  MN_DETAIL_INLINE bool HasFrame() const noexcept { return hasFrame_; }
  MN_DETAIL_INLINE Frame& Get() noexcept { return frame_; }

  MN_DETAIL_INLINE void Dispose() {
    if (!hasFrame_) return;
    detail::Abandon(frame_);
    hasFrame_ = false;
    frame_.~Frame();
    LeaveEmpty();
  }

  Obstacle ObstacleToCopy() const {
    if (!HasWorkLeft()) return {};
    if constexpr (Rules::kNeedsLibrary) {
      CaughtAttempts attempts;
      CloneMachine(kShape, nullptr, this, attempts);
      return attempts.obstacle;
    } else {
      return Shifter::Shift(kShape, this, nullptr, true);
    }
  }

 private:
  static constexpr const Shape& kShape = kFrameShape<Frame>;

  /// GCC loses track of `hasFrame_`, and would warn that the bytes of a missing frame may be read.
  MN_DETAIL_INLINE void LeaveEmpty() noexcept { std::memset(static_cast<void*>(&frame_), 0, sizeof frame_); }

  bool HasWorkLeft() const { return hasFrame_ && frame_.state != kFinished; }

  void CopyFrom(const GeneralStorage& other, const char* verb) {
    if (!other.HasWorkLeft()) return LeaveEmpty();
    CaughtAttempts attempts;
    if constexpr (Rules::kNeedsLibrary) {
      hasFrame_ = CloneMachine(kShape, this, &other, attempts);
    } else {
      ThrowIfObstructed(other.ObstacleToCopy(), verb);
      hasFrame_ = Copier(attempts, nullptr).CopyFrame(kShape, this, &other, other.frame_.state);
      if (hasFrame_ && (Rules::kAll & kAddresses) != 0) Shifter::Shift(kShape, &other, this, true);
    }
    attempts.ThrowIfFailed(verb);
  }

  void CheckMove() const {
    if (!hasFrame_ || frame_.state == kNotStarted) return;
    if (frame_.state == kRunning) ThrowIfObstructed({kShape.function, "", Reason::IsRunning}, "move");
    if constexpr (Rules::kMovesByCopy) {
      ThrowIfObstructed(ObstacleToCopy(), "move");
    } else if constexpr (!Rules::kMovesSurely) {
      ThrowIfObstructed(Shifter::Shift(kShape, this, nullptr, false), "move");
    }
  }

  MN_DETAIL_INLINE void MoveFrom(GeneralStorage& other) {
    if (!other.hasFrame_) return LeaveEmpty();
    if (other.frame_.state != kNotStarted) return MoveStarted(other);
    ::new (&frame_) Frame(static_cast<Frame&&>(other.frame_));
    hasFrame_ = true;
    other.Dispose();
  }

  void MoveStarted(GeneralStorage& other) {
    other.CheckMove();
    if constexpr (Rules::kMovesByCopy) {
      CopyFrom(other, "move");
    } else {
      CaughtAttempts attempts;
      hasFrame_ =
          Copier(attempts, nullptr, Copier::Mode::Move).CopyFrame(kShape, this, &other, other.frame_.state);
      // The original has lost some of its locals, so it can only end.
      if (!hasFrame_) other.Dispose();
      attempts.ThrowIfFailed("move");
      if constexpr (Rules::kInward != 0) Shifter::Shift(kShape, &other, this, false);
    }
    other.Discard();
  }

  /// Ends a frame whose work goes on elsewhere.
  void Discard() {
    const Quiet quiet;
    Dispose();
  }

  union {
    Frame frame_;
  };
  // It comes last, so that a pointer past the frame's last array is still inside this object.
  bool hasFrame_ = false;
};

template <class Frame>
using MachineStorage =
    std::conditional_t<!MachineRules<Frame>::kIsTrivial, GeneralStorage<Frame>,
                       std::conditional_t<std::is_trivially_copy_assignable_v<Frame>, TrivialStorage<Frame>,
                                          TrivialRawStorage<Frame>>>;

}  // namespace mn::detail
