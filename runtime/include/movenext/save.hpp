// Saves running coroutines as bytes, and loads them into another process or a changed build. A load resumes
// exactly what was saved, or refuses and changes nothing. In native mode each call throws NotSupported.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "detail/save/calls.hpp"
#include "detail/save/engine_rows.hpp"
#include "load_options.hpp"
#include "names.hpp"

// The tool defines it, and so learns where each of these stands.
#if !defined(MN_DETAIL_NOTE)
#define MN_DETAIL_NOTE(words)
#endif

/// Beside MN_GENERATOR, marks a generator that can be saved. A live local or a wait that cannot is then an
/// error at build time.
#define MN_SAVEABLE MN_SAVEABLE_AS("")
/// The same, stored under a qualified name other than its own, such as the one that it had before a rename.
/// The name may go on with the parameters that `movenext schema` gave it.
#define MN_SAVEABLE_AS(name) MN_DETAIL_NOTE(movenext_saveable name)
/// In front of a statement with one suspension, names that suspension, so that it is found however it
/// changes.
#define MN_POINT(name) MN_DETAIL_NOTE(movenext_point name)

namespace mn {

/// A state that cannot be saved. The message names the function and the local.
class MN_DETAIL_VISIBLE NotSaveable : public Error {
 public:
  using Error::Error;
};

/// Specialise it, before the generators that keep a `T`, to save a `T` as a `Stored` that can be saved:
///
///     static Stored Save(const T& object);
///     static T Load(Stored stored);
///
/// A `Stored` may point at named objects, but not into frames, and cannot hold handles or generators. Neither
/// call can change the scheduler. What they throw leaves Save or Load, which has then changed nothing.
template <class T>
struct SavedAs;

template <>
struct SavedAs<OwnerId> {
  static std::uint64_t Save(OwnerId id) { return id.Value(); }
  static OwnerId Load(std::uint64_t value) { return detail::SaveAccess::IdFrom(value); }
};

template <>
struct SavedAs<Lock> {
  static std::tuple<std::string, double, bool> Save(const Lock& lock) {
    return detail::SaveAccess::PartsOf(lock);
  }
  static Lock Load(const std::tuple<std::string, double, bool>& parts) {
    const auto& [id, timeout, replaces] = parts;
    if (!(timeout >= 0)) detail::Throw<LoadError>("the save is damaged: a lock's timeout is no time");
    return replaces ? Lock::Replace(id) : Lock(id, timeout);
  }
};

/// As a sum, since its size differs between platforms.
template <>
struct SavedAs<long double> {
  static std::array<double, 3> Save(long double value) {
    std::array<double, 3> terms = {static_cast<double>(value)};
    if (value - value != 0) return terms;
    long double rest = value;
    for (double& term : terms) rest -= term = static_cast<double>(rest);
    if (rest != 0) detail::Throw<NotSaveable>("cannot save a long double that is beyond a double's range");
    return terms;
  }
  static long double Load(std::array<double, 3> terms) {
    return terms[1] == 0 ? terms[0] : static_cast<long double>(terms[0]) + terms[1] + terms[2];
  }
};

/// All that a snapshot has, but for the coroutines of owners that are not saved. Equal states give equal
/// bytes in any process, and under any compiler.
///
/// Throws NotSaveable for a coroutine that is not MN_SAVEABLE and for an address that has no name, and
/// InvalidOperation inside a frame or a coroutine. It never changes the scheduler.
[[nodiscard]] inline std::vector<std::byte> Save(const Scheduler& scheduler, const Names& names) {
  using namespace detail::save;
  RequireLowering();
  std::vector<std::byte> bytes;
  ThrowUnlessDone<NotSaveable>(
      SaveScheduler(detail::SaveAccess::CoreOf(scheduler), names, {&DescribeFailure, &MakeFailure}, bytes));
  return bytes;
}

/// Replaces the coroutines, the clocks, the OwnerIds and the state of the named Owners, and points the named
/// handles at their coroutines. Other handles of the replaced coroutines are `Stopped`. The present locals
/// are destroyed, but no Finally or ScopedCoroutine fires. `bytes` is any contiguous range of bytes.
///
/// Throws LoadError, and changes nothing, if the bytes are damaged or this build cannot resume them; inside a
/// frame or a coroutine, InvalidOperation. If memory runs out at the very end, the saved coroutines are
/// stopped.
template <class Range>
LoadReport Load(Scheduler& scheduler, const Range& bytes, const Names& names,
                const LoadOptions& options = {}) {
  using namespace detail::save;
  RequireLowering();
  LoadReport report;
  ThrowUnlessDone<LoadError>(LoadScheduler(detail::SaveAccess::CoreOf(scheduler), BytesOf(bytes), names,
                                           options, {&DescribeFailure, &MakeFailure}, report));
  return report;
}

/// The same for one Enumerator or Machine.
template <class Generator, std::enable_if_t<detail::kIsGenerator<Generator>, int> = 0>
[[nodiscard]] std::vector<std::byte> Save(const Generator& generator, const Names& names) {
  using namespace detail::save;
  RequireLowering();
  std::vector<std::byte> bytes;
  ThrowUnlessDone<NotSaveable>(SaveGenerator(RowOfGenerator(generator), &generator, names, bytes));
  return bytes;
}

/// An Enumerator takes any generator of its element type, and a Machine only its own function's. There is
/// nothing for `dropIncompatible` to leave out.
template <class Generator, class Range, std::enable_if_t<detail::kIsGenerator<Generator>, int> = 0>
void Load(Generator& generator, const Range& bytes, const Names& names, const LoadOptions& options = {}) {
  using namespace detail::save;
  RequireLowering();
  detail::Slot<Generator> loaded;
  ThrowUnlessDone<LoadError>(
      LoadGenerator(RowOfGenerator(generator), loaded.Raw(), BytesOf(bytes), names, options));
  const detail::Quiet quiet;
  const detail::Taken<Generator> taken{&loaded};
  generator.Dispose();
  generator = loaded.Forward();
}

/// A hash of what Save would give, for finding where two runs part. It throws as Save does.
template <class Saved>
[[nodiscard]] std::uint64_t Checksum(const Saved& saved, const Names& names) {
  return detail::save::HashOf(detail::save::BytesOf(mn::Save(saved, names)));
}

}  // namespace mn
