#pragma once

#include <type_traits>
#include <utility>

#include "detail/iterator.hpp"
#include "detail/shared.hpp"
#include "enumerator.hpp"

namespace mn {

/// C#'s `IEnumerable<T>`: a copyable recipe. Every pass starts afresh from its own copy of the arguments,
/// and may outlive the recipe. In native mode a second pass throws NotSupported.
template <class T>
class [[nodiscard]] Enumerable {
 public:
  using Recipe = Enumerable;
  using iterator = detail::GeneratorIterator<T, detail::Shared<Enumerator<T>>>;

  /// A recipe for nothing, as a moved-from one also is.
  Enumerable() noexcept = default;

  /// For generated code.
  template <class Make>
  Enumerable(std::in_place_t tag, Make make)
      : original_(Original{{tag, make}, &detail::FrameBlock<detail::FrameFrom<Make>>::CopyUnstarted}) {}

  /// Starts a new pass.
  Enumerator<T> GetEnumerator() const {
    if (!original_) return {};
    detail::Block*& unstarted = detail::BlockAccess::Of(original_->unstarted);
    if (original_->copy != nullptr) return detail::BlockAccess::Adopt<T>(original_->copy(*unstarted));
    if (unstarted == nullptr) {
      detail::Throw<NotSupported>("a native coroutine can be enumerated only once; lower it with movenext");
    }
    return std::move(original_->unstarted);
  }

  /// Each `begin()` starts a new pass, which lasts as long as an iterator of it does.
  iterator begin() const { return iterator(detail::Shared<Enumerator<T>>(GetEnumerator())); }
  iterator end() const noexcept { return {}; }

 private:
  template <class Result, class Element>
  friend class detail::NativeGenerator;
  template <class Type, class Known>
  friend struct detail::Anatomy;

  struct Original {
    Enumerator<T> unstarted;
    detail::Block* (*copy)(const detail::Block& block);  ///< Null for a native coroutine.
  };

  explicit Enumerable(Enumerator<T> native) : original_(Original{std::move(native), nullptr}) {}

  detail::Shared<Original> original_;
};

namespace detail {

/// Recipes share their arguments, which may point at locals, so a frame's copy gets a recipe of its own.
template <class T, class Known>
struct Anatomy<Enumerable<T>, Known> {
  static constexpr Traits kTraits = kOfErasedFrame;

  static void Trace(const Enumerable<T>& recipe, Tracer& tracer) {
    if (recipe.original_) detail::Trace<void>(recipe.original_->unstarted, tracer);
  }

  template <bool kMove>
  static void Build(void* to, const Enumerable<T>& from) {
    using Original = typename Enumerable<T>::Original;
    if (kMove || !from.original_) return BuiltByConstructor::Build<kMove>(to, from);
    const Block* const block = BlockAccess::Of(from.original_->unstarted);
    Shared<Original> original(Original{BlockAccess::Adopt<T>(block != nullptr ? CopyBlocks(*block) : nullptr),
                                       from.original_->copy});
    (::new (to) Enumerable<T>())->original_ = std::move(original);
  }
};

}  // namespace detail
}  // namespace mn
