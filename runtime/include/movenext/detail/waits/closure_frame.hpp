// A routine, as the tool would write it, that keeps a closure while the routine which that makes runs.
#pragma once

#include <cstddef>
#include <utility>

#include "../../routine.hpp"
#include "../generated/table.hpp"
#include "../generated/waiting.hpp"

namespace mn::detail {

inline constexpr std::size_t kMostCaptures = 64;

/// Whether `made` is a generator lambda's, and its table tells of all that is in `closure`.
bool TellsOfClosure(RoutineRef made, const void* closure, std::size_t size, bool isBytes) noexcept;
/// For one that does. Lists the captures that are not plain bytes, and returns how many there are.
std::size_t ListCaptures(RoutineRef made, const void* closure, Part* captures) noexcept;

/// No template can name the captures of a closure, and compilers may lay them out as they like. But the frame
/// of its generator has their types, and refers to each.
template <class R, class Closure>
struct KeptClosure {
  template <class Given>
  KeptClosure(std::in_place_t /*tag*/, Given&& given)
      : closure(std::forward<Given>(given)), routine(closure()) {
    const RoutineRef made = RoutineAccess::ToStart(routine);
    const void* const address = ErasedAddressOf(closure);
    if (!TellsOfClosure(made, address, sizeof(Closure), kIsBytes<Closure>)) return;
    static Part captures[sizeof(Closure) < kMostCaptures ? sizeof(Closure) : kMostCaptures];
    static const std::size_t kCount = ListCaptures(made, address, captures);
    parts = captures;
    partCount = kCount;
  }

  static constexpr Part kUntold{0, &kTypeOf<Closure, Known<>>};

  Closure closure;
  Routine<R> routine;  // Until it starts.
  const Part* parts = &kUntold;
  std::size_t partCount = 1;
};

template <class R, class Closure, class Facts>
struct Row<KeptClosure<R, Closure>, Facts> {
  using Kept = KeptClosure<R, Closure>;
  static void List(const void* object, Contents& contents) {
    const Kept& kept = *static_cast<const Kept*>(object);
    const auto* const closure = static_cast<const char*>(detail::ErasedAddressOf(kept.closure));
    for (const Part* part = kept.parts; part != kept.parts + kept.partCount; ++part)
      contents.Object(closure + part->offset, *part->type);
    contents.Objects(&kept.routine, 1, 0);
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<Routine<R>, Known<>>}};
  static constexpr Type kType = detail::HolderOf<Kept>(kParts, &List, kHasSignal);
};

template <class R, class Closure>
struct ClosureFrame {
  KeptClosure<R, Closure> kept;
  int state = 0;
  Waiting<R> current{};

  bool MoveNext() {
    if (std::exchange(state, kRunning) == kNotStarted) {
      current.AwaitChild(std::move(kept.routine));
      state = 1;
      return true;
    }
    if constexpr (std::is_void_v<R>) {
      current.Rethrow();
    } else {
      current.Return(current.template Result<R>());
    }
    state = kFinished;
    return false;
  }

  static constexpr auto FrameTable() {
    using Kept = table::Member<KeptClosure<R, Closure>>;
    return table::Frame<2, 2, 0>{"(closure)::operator()",
                                 "",
                                 {0, 0},
                                 {table::Parameter("(closure)", "", Kept{0}, kFromOutside | kLent),
                                  table::Result<table::Dependent>(table::Member<Waiting<R>>{0})}};
  }
};

}  // namespace mn::detail
