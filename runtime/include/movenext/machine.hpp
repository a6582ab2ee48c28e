#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "detail/iterator.hpp"
#include "detail/machine_storage.hpp"
#include "detail/yielded.hpp"
#include "enumerator.hpp"
#include "errors.hpp"

namespace mn {

/// As a return type, stands for the generated class itself, by value: no allocation, a known `sizeof` and
/// an inlined `MoveNext()`. The tool turns it into `auto`, so the definition must come before any use,
/// and callers hold the result in `auto`, a template parameter or `decltype`. It converts to Enumerator<T>.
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

  MN_DETAIL_INLINE explicit MachineOf(Frame&& frame) : storage_(static_cast<Frame&&>(frame)) {}

  MN_DETAIL_INLINE bool MoveNext() { return storage_.HasFrame() && detail::Advance(storage_.Get()); }

  MN_DETAIL_INLINE std::remove_reference_t<T>& Current() const {
    if (!storage_.HasFrame() || storage_.Get().state <= kNotStarted) Throw<InvalidOperation>(kNoCurrent);
    return detail::ValueOf(storage_.Get().current);
  }

  void Dispose() {
    if (!storage_.HasFrame()) return;
    if (storage_.Get().state == kRunning) Throw<InvalidOperation>(kDisposedWhileRunning);
    storage_.Dispose();
  }

  void Reset() { Throw<NotSupported>(kNoReset); }

  MN_DETAIL_INLINE iterator begin() { return iterator(this); }
  MN_DETAIL_INLINE iterator end() noexcept { return {}; }

 private:
  // Like an Enumerator's, the Current() of a const machine may be moved from.
  mutable MachineStorage<Frame> storage_;
};

template <class T, class Frame>
MN_DETAIL_INLINE MachineOf<T, Frame> MakeMachine(Frame&& frame) {
  return MachineOf<T, Frame>(static_cast<Frame&&>(frame));
}

}  // namespace detail
}  // namespace mn
