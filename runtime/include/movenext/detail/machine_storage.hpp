// How a Machine holds its frame, and what copying and moving it come to.
#pragma once

#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "frame_copy.hpp"
#include "frame_shape.hpp"
#include "repointing.hpp"
#include "yielded.hpp"

namespace mn::detail {

template <class Frame>
struct MachineRules {
  static constexpr Traits kAll = kFrameTraits<Frame>.all;
  static constexpr Traits kOfLocals = kFrameTraits<Frame>.ofLocals;
  /// What a change of address must look after.
  static constexpr Traits kInward =
      kOutline<Frame>.pointsInside ? kFrameTraits<Frame>.inward & (kAddresses | kFragile | kMayRefuse) : 0;

  static constexpr bool kIsTrivial =
      (kAll & (kNotBytes | kUncopyable)) == 0 && kInward == 0 && kIsBytes<Frame>;
  /// Where a move may put a buffer elsewhere, only a copy can find what pointed into it.
  static constexpr bool kMovesByCopy = kInward != 0 && kFrameTraits<Frame>.movesMayReallocate;
  static constexpr bool kMoveMayRefuse =
      (kInward & (kFragile | kMayRefuse)) != 0 ||
      (kAll & (kMoveMayThrow | kMayRefuse)) == (kMoveMayThrow | kMayRefuse);
  static constexpr bool kMovesSurely = std::is_nothrow_move_constructible_v<Frame> && !kMovesByCopy &&
                                       !kMoveMayRefuse && (kOfLocals & (kImmovable | kMoveMayThrow)) == 0;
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

/// Moves the live locals to a frame that has their bytes already. If that throws, it leaves none there.
template <class Frame>
struct LocalMover : LayoutReader {
  using Known = KnownTo<Frame>;

  Frame& to;
  Frame& from;
  int& built;
  bool undoing;

  template <class T, class Owner>
  void Local(const char* /*name*/, [[maybe_unused]] T Owner::* field, [[maybe_unused]] int first,
             [[maybe_unused]] int last) {
    if constexpr (!std::is_scalar_v<T>) {
      if constexpr ((kTraitsOf<T, Known> & (kNotBytes | kImmovable)) == kNotBytes) {
        if (from.state < first || from.state > last) return;
        if (!undoing) {
          detail::Build<Known, true>(&(to.*field), from.*field);
          ++built;
        } else if (built-- > 0) {
          detail::Demolish<Known>(to.*field);
        }
      }
    }
  }

  void MoveAll() {
    Frame::Layout()(*this);
    Local("", &Frame::current, 1, INT_MAX);
  }
};

class ImmovableFinder final : public FieldVisitor {
 public:
  void Function(const char* name, const char* /*file*/, std::initializer_list<int> /*lines*/) override {
    obstacle.function = name;
  }
  void Visit(const Field& field) override {
    if (obstacle || field.role == Field::Role::Parameter || !field.IsLiveIn(state)) return;
    if ((field.shape->traits & kImmovable) != 0)
      obstacle = {obstacle.function, field.name, Reason::TypeIsImmovable};
  }

  Obstacle obstacle;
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
    if constexpr (kNeedsRepointing) {
      return Repointing(&TraceAll, this).GetObstacle();
    } else {
      return Shift(*this, nullptr, true);
    }
  }

  /// For whatever holds this machine and is being copied, which does the checking and repointing itself.
  static void CopyAsPart(void* to, const GeneralStorage& from) {
    auto* const copy = ::new (to) GeneralStorage();
    copy->LeaveEmpty();
    if (from.hasFrame_) CopyFrame(kFrameShape<Frame>, &copy->frame_, &from.frame_);
    copy->hasFrame_ = from.hasFrame_;
  }

 private:
  static constexpr bool kNeedsRepointing = (Rules::kAll & kBuffers) != 0 && (Rules::kAll & kAddresses) != 0;

  // NOLINTNEXTLINE(modernize-use-equals-default): the union would delete it.
  GeneralStorage() {}

  /// GCC loses track of `hasFrame_`, and would warn that the bytes of a missing frame may be read.
  MN_DETAIL_INLINE void LeaveEmpty() noexcept { std::memset(static_cast<void*>(&frame_), 0, sizeof frame_); }

  bool HasWorkLeft() const { return hasFrame_ && frame_.state != kFinished; }

  static void TraceAll(const void* storage, Tracer& tracer) {
    tracer.Buffer(storage, sizeof(GeneralStorage), Tracer::Memory::Frame);
    TraceFrame(kFrameShape<Frame>, &static_cast<const GeneralStorage*>(storage)->frame_, tracer);
  }

  /// Makes what pointed into `from` point into `to`, or with no `to` only finds whether it could.
  static Obstacle Shift(const GeneralStorage& from, GeneralStorage* to, bool isCopy) {
    Shifter shifter(&from, sizeof from, to, isCopy);
    TraceFrame(kFrameShape<Frame>, to != nullptr ? &to->frame_ : &from.frame_, shifter);
    return shifter.obstacle;
  }

  void CopyFrom(const GeneralStorage& other, const char* verb) {
    if (!other.HasWorkLeft()) return LeaveEmpty();
    if constexpr (kNeedsRepointing) {
      Repointing repointing(&TraceAll, &other);
      ThrowIfObstructed(repointing.GetObstacle(), verb);
      CopyFrame(kFrameShape<Frame>, &frame_, &other.frame_);
      repointing.ApplyTo(this);
    } else {
      ThrowIfObstructed(Shift(other, nullptr, true), verb);
      CopyFrame(kFrameShape<Frame>, &frame_, &other.frame_);
      if constexpr ((Rules::kAll & kAddresses) != 0) Shift(other, this, true);
    }
    hasFrame_ = true;
  }

  void CheckMove() const {
    if (!hasFrame_ || frame_.state == kNotStarted) return;
    if (frame_.state == kRunning) ThrowIfObstructed({kOutline<Frame>.name, "", Reason::IsRunning}, "move");
    if constexpr (Rules::kMovesByCopy) {
      ThrowIfObstructed(ObstacleToCopy(), "move");
    } else if constexpr (!Rules::kMovesSurely) {
      ImmovableFinder finder;
      detail::ListFields(frame_, finder);
      ThrowIfObstructed(finder.obstacle, "move");
      if (Rules::kMoveMayRefuse) ThrowIfObstructed(Shift(*this, nullptr, false), "move");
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
      MoveFields(other);
      if constexpr (Rules::kInward != 0) Shift(other, this, false);
    }
    other.Discard();
  }

  void MoveFields(GeneralStorage& other) {
    struct Unfinished {
      GeneralStorage& to;
      GeneralStorage& from;
      int built;
      // The original has lost some of its locals, so it can only end.
      ~Unfinished() {
        if (to.hasFrame_) return;
        {
          const Quiet quiet;
          LocalMover<Frame>{{}, to.frame_, from.frame_, built, true}.MoveAll();
          to.frame_.~Frame();
        }
        from.Dispose();
      }
    };
    ::new (&frame_) Frame(static_cast<Frame&&>(other.frame_));
    Unfinished unfinished{*this, other, 0};
    LocalMover<Frame>{{}, frame_, other.frame_, unfinished.built, false}.MoveAll();
    hasFrame_ = true;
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
