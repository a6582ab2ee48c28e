#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include "detail/block.hpp"
#include "detail/frame_block.hpp"
#include "detail/frames/cloning.hpp"
#include "detail/frames/describing.hpp"
#include "detail/iterator.hpp"
#include "errors.hpp"

namespace mn {

namespace detail {
struct BlockAccess;
template <class Result, class T>
class NativeGenerator;
}  // namespace detail

/// C#'s `IEnumerator<T>`: the move-only owner of one generator, which lives in one pooled block.
///
/// `T` may be move-only, lack a default constructor, or be a reference. An enumerator may move to another
/// thread, but only one thread may use it at a time.
template <class T>
class [[nodiscard]] Enumerator {
 public:
  using Generator = Enumerator;
  using Element = T;
  using iterator = detail::GeneratorIterator<T, Enumerator*>;

  /// An empty enumerator, as a moved-from one also is.
  Enumerator() noexcept = default;

  /// For generated code.
  template <class Make>
  Enumerator(std::in_place_t /*tag*/, Make make)
      : block_(detail::NewPooled<detail::FrameBlock<detail::FrameFrom<Make>>>(std::in_place, make)) {}

  /// Takes a Machine, or a hand-written object with `MoveNext()` and `Current()`, whose `Reset()` and
  /// `Dispose()` are forwarded if it has them.
  template <
      class Source, class Object = std::decay_t<Source>,
      std::enable_if_t<!std::is_base_of_v<Enumerator, Object> && detail::kEnumerates<Object, T>, int> = 0>
  Enumerator(Source&& source)
      : block_(
            detail::NewPooled<detail::ObjectBlock<T, Object>>(std::in_place, std::forward<Source>(source))) {}

  Enumerator(Enumerator&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  Enumerator& operator=(Enumerator&& other) noexcept {
    // `other` may be a local of the generator that is being replaced, so it is taken first.
    Enumerator taken(std::move(other));
    std::swap(block_, taken.block_);
    return *this;
  }
  ~Enumerator() {
    if (block_ != nullptr) detail::Release(*std::exchange(block_, nullptr));
  }

  /// Runs to the next `co_yield`. False at the end, and ever after. An exception from the body leaves
  /// through it and ends the generator. From inside that body it throws InvalidOperation.
  MN_DETAIL_INLINE bool MoveNext() {
    // The body may move this object, as a growing vector does, but never the block.
    detail::Block* const block = block_;
    if (MN_DETAIL_UNLIKELY(block == nullptr)) return false;
    block->current = nullptr;
    void* value = block->step(*block);
    if (MN_DETAIL_UNLIKELY(value == nullptr)) {
      if (block->current == nullptr) return false;
      value = detail::StepUntilSettled(*block);
    }
    block->current = value;
    return value != nullptr;
  }

  /// The value last yielded, which may be moved from. Throws InvalidOperation unless the last
  /// `MoveNext()` returned true.
  MN_DETAIL_INLINE std::remove_reference_t<T>& Current() const {
    if (block_ == nullptr || block_->current == nullptr) detail::Throw<InvalidOperation>(detail::kNoCurrent);
    return *static_cast<std::remove_reference_t<T>*>(block_->current);
  }

  /// Destroys the live locals, innermost first, and then the parameters. Harmless twice. From inside the
  /// body it throws InvalidOperation.
  void Dispose() {
    if (block_ == nullptr) return;
    if (detail::IsRunning(*block_)) detail::Throw<InvalidOperation>(detail::kDisposedWhileRunning);
    detail::Release(*std::exchange(block_, nullptr));
  }

  /// Throws NotSupported, unless this holds a hand-written object that has `Reset()`.
  void Reset() {
    if (block_ == nullptr || block_->operations->reset == nullptr)
      detail::Throw<NotSupported>(detail::kNoReset);
    block_->operations->reset(*block_);
  }

  /// An independent generator at the same point, with copies of its live locals and of the generators that
  /// it holds. Pointers to those lead into the clone, and references to the outside stay as they are.
  /// Throws NotCopyable where that cannot be done, and InvalidOperation from inside the body.
  Enumerator Clone() const {
    Enumerator clone;
    detail::CaughtAttempts attempts;
    if (block_ != nullptr) clone.block_ = detail::CloneBlocks(*block_, attempts);
    attempts.ThrowIfFailed("clone");
    return clone;
  }

  /// Whether `Clone()` would work now. It copies nothing.
  bool CanClone() const { return block_ == nullptr || !detail::ObstacleToClone(*block_); }

  /// Each function on its stack, with its file, line and live locals. It is for people: its layout may
  /// change.
  std::string Describe() const { return detail::DescribeBlocks(block_, &detail::PrintGuarded); }

  /// A single-pass range of what is still to come. Leaving a loop over it does not dispose.
  iterator begin() { return iterator(this); }
  iterator end() noexcept { return {}; }

 private:
  friend struct detail::BlockAccess;

  detail::Block* block_ = nullptr;
};

namespace detail {

struct BlockAccess {
  template <class T>
  static Block*& Of(Enumerator<T>& enumerator) noexcept {
    return enumerator.block_;
  }

  template <class T>
  static const Block* Of(const Enumerator<T>& enumerator) noexcept {
    return enumerator.block_;
  }

  template <class T>
  static Enumerator<T> Adopt(Block* block) noexcept {
    Enumerator<T> enumerator;
    enumerator.block_ = block;
    return enumerator;
  }
};

template <class T>
struct RowOfEnumerator {
  static constexpr Type kType =
      detail::WithOwnMove<Enumerator<T>, false>({Type::Kind::Enumerator, kOfErasedFrame});
};

template <class T, class Facts>
struct Row<Enumerator<T>, Facts> : RowOfEnumerator<T> {};

}  // namespace detail
}  // namespace mn
