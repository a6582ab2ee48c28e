// How a load deals with a build that has changed since the save.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "detail/save/library_rows.hpp"

namespace mn {

/// Bytes that cannot be loaded. Whatever was to be loaded into is as it was.
class MN_DETAIL_VISIBLE LoadError : public Error {
 public:
  using Error::Error;
};

namespace detail::save {

class Migration;

/// A value that `migrate` supplies.
struct Supplied {
  std::shared_ptr<void> object;
  TypeRow row;
  KeyOf target;  ///< If it is a pointer.
  void (*moveTo)(void* to, void* from);
};

template <class T>
inline constexpr bool kIsVector = false;
template <class T>
inline constexpr bool kIsVector<std::vector<T>> = true;

template <class T>
constexpr TypeRow RowOfSimple() {
  if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, long double>) {
    return rows::Number<T>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    return rows::String<T>("");
  } else {
    return rows::Sealed<T>("");
  }
}

}  // namespace detail::save

/// One frame of a save, before it is matched with this build. Locals go by the names that `movenext dump`
/// shows. It is good only during the call that it is handed to.
class SavedFrame {
 public:
  SavedFrame(const SavedFrame&) = delete;
  SavedFrame& operator=(const SavedFrame&) = delete;

  /// The qualified name that it was saved under.
  std::string_view Function() const noexcept;
  /// As in "(Village&, int)".
  std::string_view Parameters() const noexcept;
  /// The name of its MN_POINT, or with none the text of its suspension. "(start)" if it has not begun, and
  /// "(end)" if it is over.
  std::string_view Point() const noexcept;

  /// Whether the save has this local. "item.count" is a field of one.
  bool Has(std::string_view name) const;

  /// What the save has for it. `T` is a number, a `std::string`, a `std::vector` of either, or a type that a
  /// saveable generator of this build keeps. Throws LoadError if there is no such value.
  template <class T>
  T Get(std::string_view name) const {
    using namespace detail::save;
    detail::Slot<T> value;
    std::string error;
    if constexpr (kIsVector<T>) {
      error =
          Fetch(name, rows::Container<T>("std::vector"), RowOfSimple<typename T::value_type>(), value.Raw());
    } else {
      error = Fetch(name, RowOfSimple<T>(), {}, value.Raw());
    }
    if (!error.empty()) detail::Throw<LoadError>(error.c_str());
    const detail::Taken<T> taken{&value};
    return value.Forward();
  }

  /// Gives a local this value, whatever the save has. It must be of the local's type, but any number that
  /// fits will do for a number, text for a string, and a pointer for a reference.
  template <class T>
  void Set(std::string_view name, T value) {
    using namespace detail::save;
    KeyOf target = nullptr;
    if constexpr (std::is_pointer_v<T>) target = kKeyOf<std::remove_pointer_t<T>>;
    TypeRow row = RowOfSimple<T>();
    row.changesTarget = !std::is_const_v<std::remove_pointer_t<T>>;
    Supply(name, {std::make_shared<T>(std::move(value)), row, target, &detail::MoveByConstructor<T>});
  }
  void Set(std::string_view name, const char* text) { Set(name, std::string(text)); }

  /// Resumes it at the MN_POINT of this name, which must wait on the same kind of thing.
  void SetPoint(std::string_view name);

  /// Lets a saved local go that this build lacks, though its destructor will then never run.
  void Drop(std::string_view name);

 private:
  friend class detail::save::Migration;

  explicit SavedFrame(detail::save::Migration& migration) : migration_(migration) {}

  /// Returns why not, if it built nothing.
  std::string Fetch(std::string_view name, const detail::save::TypeRow& type,
                    const detail::save::TypeRow& element, void* at) const;
  void Supply(std::string_view name, detail::save::Supplied value);

  detail::save::Migration& migration_;
};

struct LoadOptions {
  /// Called for each frame. It cannot change the scheduler, and what it throws leaves Load.
  std::function<void(SavedFrame&)> migrate;
  /// Leaves out a coroutine that this build cannot resume, as if it had been stopped, and loads the rest.
  /// None of its destructors run. One that points into its frames is left out too.
  bool dropIncompatible = false;
};

struct DroppedCoroutine {
  std::string function;  ///< The one that was started.
  /// The name of its Owner object, or else what SetName gave. Empty if there is neither.
  std::string owner;
  OwnerId ownerId;  ///< If its owner has one.
  std::string reason;
};

struct LoadReport {
  std::size_t loaded = 0;  ///< The coroutines that are now running.
  std::vector<DroppedCoroutine> dropped;
};

}  // namespace mn
