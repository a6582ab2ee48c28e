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
  template <class Type, class Facts>
  friend struct detail::Row;
  friend struct detail::SaveAccess;

  struct Original {
    Enumerator<T> unstarted;
    detail::Block* (*copy)(const detail::Block& block);  ///< Null for a native coroutine.
  };

  explicit Enumerable(Enumerator<T> native) : original_(Original{std::move(native), nullptr}) {}

  detail::Shared<Original> original_;
};

namespace detail {

/// Recipes share their arguments, which may point at locals, so a frame's copy gets a recipe of its own.
template <class T, class Facts>
struct Row<Enumerable<T>, Facts> {
  static void List(const void* object, Contents& contents) {
    const auto& original = static_cast<const Enumerable<T>*>(object)->original_;
    if (original) contents.Objects(&original->unstarted, 1, 0);
  }

  static void Copy(void* to, const void* from, Copier& copier) {
    using Original = typename Enumerable<T>::Original;
    const auto& original = static_cast<const Enumerable<T>*>(from)->original_;
    Enumerable<T> copy;
    if (original) {
      Slot<Enumerator<T>> built;
      if (!copier.CopyElement(built.Raw(), &original->unstarted)) return;
      const Taken<Enumerator<T>> taken{&built};
      copy.original_ = Shared<Original>(Original{built.Forward(), original->copy});
    }
    ::new (to) Enumerable<T>(std::move(copy));
  }

  static constexpr Part kParts[] = {{0, &RowOfEnumerator<T>::kType}};
  static constexpr Type kType = [] {
    Type type = detail::HolderOf<Enumerable<T>>(kParts, &List);
    type.copy = &Copy;
    return detail::WithOwnMove<Enumerable<T>, true>(type);
  }();
};

}  // namespace detail
}  // namespace mn
