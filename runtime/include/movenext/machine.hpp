#pragma once

#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "detail/generated/yielded.hpp"
#include "detail/iterator.hpp"
#include "detail/machine_storage.hpp"
#include "enumerator.hpp"
#include "errors.hpp"

namespace mn {

/// As a return type, stands for the generated class itself, by value: no allocation, a known `sizeof` and
/// an inlined `MoveNext()`. The tool turns it into `auto`, so the definition must come before any use,
/// and callers hold the result in `auto`, a template parameter or `decltype`. It converts to Enumerator<T>.
///
/// Copying one is a `Clone()`, and throws NotCopyable as that does. An unstarted one always moves, and a
/// started one is held to a clone's rule. One whose fields are plain is trivially copyable.
template <class T>
class MN_DETAIL_ABI_TAG("unlowered") Machine;

namespace detail {

/// What a Machine<T> function really returns. Its calls are those of Enumerator<T>.
template <class T, class Frame>
class [[nodiscard]] MachineOf {
 public:
  using Generator = MachineOf;
  using Element = T;
  using iterator = GeneratorIterator<T, MachineOf*>;

  template <class Make>
  MN_DETAIL_INLINE MachineOf(std::in_place_t tag, Make& make) : storage_(tag, make) {}

  // At -O0 even an inlined call copies its arguments, so these two make few.
  MN_DETAIL_INLINE bool MoveNext() {
    if constexpr (!MachineRules<Frame>::kIsTrivial) {
      if (!storage_.HasFrame()) return false;
    }
    return detail::Advance(storage_.Get());
  }

  MN_DETAIL_INLINE std::remove_reference_t<T>& Current() const {
    if constexpr (!MachineRules<Frame>::kIsTrivial) {
      if (!storage_.HasFrame()) Throw<InvalidOperation>(kNoCurrent);
    }
    Frame& frame = storage_.Get();
    if (frame.state <= kNotStarted) Throw<InvalidOperation>(kNoCurrent);
    if constexpr (std::is_scalar_v<decltype(frame.current)>) {
      return frame.current;
    } else {
      return frame.current.Get();
    }
  }

  void Dispose() {
    if (!storage_.HasFrame()) return;
    if (storage_.Get().state == kRunning) Throw<InvalidOperation>(kDisposedWhileRunning);
    storage_.Dispose();
  }

  void Reset() { Throw<NotSupported>(kNoReset); }

  MachineOf Clone() const { return *this; }

  bool CanClone() const {
    if constexpr (MachineRules<Frame>::kIsTrivial) {
      return storage_.Get().state != kRunning;
    } else {
      return !storage_.ObstacleToCopy();
    }
  }

  std::string Describe() const { return DescribeFrame(kFrameShape<Frame>, FrameIfAny(), &PrintGuarded); }

  MN_DETAIL_INLINE iterator begin() { return iterator(this); }
  MN_DETAIL_INLINE iterator end() noexcept { return {}; }

 private:
  friend struct MachineAccess;

  const Frame* FrameIfAny() const { return storage_.HasFrame() ? &storage_.Get() : nullptr; }

  // Like an Enumerator's, the Current() of a const machine may be moved from.
  mutable MachineStorage<Frame> storage_;
};

template <class T, class Make>
MN_DETAIL_INLINE MachineOf<T, FrameFrom<Make>> MakeMachine(Make make) {
  return {std::in_place, make};
}

struct MachineAccess {
  template <class T, class Frame>
  static const Frame* FrameOf(const MachineOf<T, Frame>& machine) {
    return machine.FrameIfAny();
  }
};

template <class T, class Frame>
struct RowOfMachine {
  using Rules = MachineRules<Frame>;
  // A local that cannot be copied matters only while it is live.
  static constexpr Traits kTraits = (Rules::kAll & ~(kUncopyable | kGuessed)) |
                                    (Rules::kIsTrivial ? 0 : kNotBytes | kPiecewise) |
                                    ((Rules::kAll & kUncopyable) != 0 ? kMayRefuse : 0);
  static constexpr Type kType = [] {
    Type type{Type::Kind::Machine,         kTraits, 0,
              sizeof(MachineOf<T, Frame>), nullptr, Rules::kIsTrivial ? 0 : sizeof(Frame)};
    type.shape = &kFrameShape<Frame>;
    if constexpr (!Rules::kIsTrivial) type = detail::WithOwnMove<MachineOf<T, Frame>, true>(type);
    return type;
  }();
};

template <class T, class Frame, class Facts>
struct Row<MachineOf<T, Frame>, Facts> : RowOfMachine<T, Frame> {};

}  // namespace detail
}  // namespace mn
