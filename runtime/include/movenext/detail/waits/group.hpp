// A wait that is made of other waits. Its `Outcome` says what `co_await` gives, and has:
//
//     kGathers                     whether that depends on what the branches gave
//     Begin(branches)              called as the wait begins
//     Gather(branches, index, run) called, if it gathers and is awaited, as each branch that counts ends
//     Take(branches, run)          the result
//     Kept                         the class of what it keeps in the frame besides plain bytes, which is its
//     base
//
// Where one branch ends the group, its result is still in the Run when Take is called, and is not kept.
#pragma once

#include "branches.hpp"

namespace mn::detail {

struct NoOutcome {
  using Kept = void;
  static constexpr bool kGathers = false;

  template <class Branches>
  static void Begin(Branches& /*branches*/) {}
  template <class Branches>
  static void Take(Branches& /*branches*/, Run& /*run*/) {}
};

/// For branches that give nothing, but may throw.
struct Failures : NoOutcome {
  static constexpr bool kGathers = true;

  template <class Branches>
  static void Gather(Branches& branches, std::size_t index, Run& run) {
    branches.With(index, [&](auto& wait, std::size_t /*index*/) { detail::TakeValue(wait, run); });
  }
};

/// It keeps the winner itself, since a group round it overwrites the Run's.
struct OfWinner : NoOutcome {
  static constexpr bool kGathers = true;

  template <class Branches>
  void Gather(Branches& /*branches*/, std::size_t index, Run& /*run*/) {
    winner = index;
  }

  std::size_t winner = 0;
};

struct WinnersIndex : OfWinner {
  template <class Branches>
  std::size_t Take(Branches& /*branches*/, Run& run) const {
    if (run.child.block != nullptr) FreeRoutine(std::exchange(run.child, {}));
    return winner;
  }
};

template <class... Values>
struct WinnersValue : OfWinner {
  template <class Branches, std::size_t kIndex = 0>
  std::variant<Values...> Take(Branches& branches, Run& run) const {
    if constexpr (kIndex + 1 < sizeof...(Values)) {
      if (winner != kIndex) return Take<Branches, kIndex + 1>(branches, run);
    }
    return std::variant<Values...>(std::in_place_index<kIndex>,
                                   detail::TakeValue(detail::WaitAt<kIndex>(branches), run));
  }
};

template <std::size_t kWanted, class Result>
struct IfWon : OfWinner {
  template <class Branches>
  auto Take(Branches& branches, Run& run) const {
    if constexpr (std::is_void_v<Result>) {
      if (winner == kWanted) detail::TakeValue(detail::WaitAt<kWanted>(branches), run);
      return winner == kWanted;
    } else {
      if (winner != kWanted) return std::optional<Result>();
      return std::optional<Result>(std::in_place, detail::TakeValue(detail::WaitAt<kWanted>(branches), run));
    }
  }
};

template <class... Values>
struct AllValues : Gathered<Values...> {
  using Kept = Gathered<Values...>;
  static constexpr bool kGathers = true;

  template <class Branches>
  void Begin(Branches& /*branches*/) {
    std::apply([](auto&... each) { (each.reset(), ...); }, this->values);
  }

  template <class Branches>
  void Gather(Branches& branches, std::size_t index, Run& run) {
    branches.With(index, [&](auto& wait, auto at) {
      std::get<decltype(at)::value>(this->values).emplace(detail::TakeValue(wait, run));
    });
  }

  template <class Branches>
  std::tuple<Values...> Take(Branches& /*branches*/, Run& /*run*/) {
    return std::apply([](auto&... each) { return std::tuple<Values...>(Unwrap<Values>(*each)...); },
                      this->values);
  }

 private:
  template <class Value>
  static Value&& Unwrap(Placed<Value>& kept) {
    if constexpr (std::is_reference_v<Value>) {
      return kept.Forward();
    } else {
      return std::move(kept);
    }
  }
};

/// Both are the user's own kind of list, so that its header need not be included here.
template <class Results, class Pending>
struct ListOfValues : Gathered<Pending> {
  static_assert(sizeof(typename Pending::value_type) != 0, "the tool must see this class");
  using Kept = Gathered<Pending>;
  static constexpr bool kGathers = true;

  template <class Branches>
  void Begin(Branches& /*branches*/) {
    std::get<0>(this->values).reset();
  }

  template <class Branches>
  void Gather(Branches& branches, std::size_t index, Run& run) {
    // First, so that it is not left in the Run if there is no memory for the list.
    auto value = detail::TakeValue(branches.waits[index], run);
    std::optional<Pending>& pending = std::get<0>(this->values);
    if (!pending) pending.emplace(branches.Count());
    (*pending)[index].emplace(std::move(value));
  }

  template <class Branches>
  Results Take(Branches& branches, Run& /*run*/) {
    Results results;
    if (!std::get<0>(this->values)) return results;
    for (auto& each : *std::get<0>(this->values)) results.push_back(std::move(*each));
    Begin(branches);
    return results;
  }
};

template <class... W>
using OutcomeWithoutValues = std::conditional_t<(CountsInGroups<W>() || ...), Failures, NoOutcome>;

template <class Branches, class = void>
struct OutcomeOfAll : TypeTag<NoOutcome> {};

template <class Indices, class... W>
struct OutcomeOfAll<BranchPack<Indices, W...>>
    : std::conditional_t<(std::is_void_v<ResultIn<W>> && ...), TypeTag<OutcomeWithoutValues<W...>>,
                         TypeTag<AllValues<ValueIn<W>...>>> {};

template <class Plain, class W, class Result = ResultIn<W>, class = void>
struct OutcomeOfList : TypeTag<OutcomeWithoutValues<W>> {};
template <template <class...> class List, class Element, class Allocator, class W, class Result>
struct OutcomeOfList<List<Element, Allocator>, W, Result, std::enable_if_t<std::is_object_v<Result>>>
    : TypeTag<ListOfValues<List<Result>, List<std::optional<Result>>>> {};

template <class List>
struct OutcomeOfAll<BranchList<List>>
    : OutcomeOfList<std::decay_t<List>, std::remove_reference_t<decltype(std::declval<List&>()[0])>> {};

/// `Kept` is there for the tool, which tells of the classes in a group's last arguments.
template <Request::Kind kKind, class Outcome, class Branches, class Kept = typename Outcome::Kept>
class MN_DETAIL_WAIT Group {
 public:
  explicit Group(Branches branches) : branches_(std::move(branches)) {}

 private:
  friend struct SaveAccess;
  friend struct WaitAccess;
  template <class T, class Facts>
  friend struct Row;

  using InGroups = std::bool_constant<!std::is_same_v<Outcome, NoOutcome>>;

  Request ToRequest() {
    if (kKind == Request::Kind::Any && branches_.Count() == 0) {
      Throw<InvalidOperation>("WhenAny needs at least one wait");
    }
    outcome_.Begin(branches_);
    Request request = Request::On(kKind, this);
    request.count = static_cast<Index>(branches_.Count());
    request.gathers = Outcome::kGathers;
    request.branchAt = &BranchAt;
    return request;
  }

  static Request BranchAt(Run& run, void* object, std::size_t index, Request::BranchCall call) noexcept {
    Group& group = *static_cast<Group*>(object);
    Request request = Request::For(Request::Kind::Over, 0);
    run.error = Guarded([&] {
      if (call == Request::BranchCall::Begin) {
        group.branches_.With(index,
                             [&](auto& wait, std::size_t /*index*/) { request = detail::RequestFor(wait); });
      } else if constexpr (Outcome::kGathers) {
        group.outcome_.Gather(group.branches_, index, run);
      }
    });
    return request;
  }

  auto TakeResult(Run& run) { return outcome_.Take(branches_, run); }

  Branches branches_;
  Outcome outcome_;
};

template <Request::Kind kKind, class Outcome, class Branches, class Kept, class Facts>
struct Row<Group<kKind, Outcome, Branches, Kept>, Facts> {
  using Whole = Group<kKind, Outcome, Branches, Kept>;
  static void List(const void* object, Contents& contents) {
    const Whole& group = *static_cast<const Whole*>(object);
    contents.Objects(&group.branches_, 1, 0);
    contents.Objects(static_cast<const Kept*>(&group.outcome_), 1, 1);
  }
  static constexpr Part kParts[] = {{0, &kTypeOf<Branches, Facts>}, {0, &kTypeOf<Kept, Facts>}};
  static constexpr Type kType = detail::HolderOf<Whole>(kParts, &List);
};

template <Request::Kind kKind, class Outcome, class Branches, class Facts>
struct Row<Group<kKind, Outcome, Branches, void>, Facts> : RowOfContent<Branches, Facts> {};

template <class... W>
using BranchesFor = decltype(detail::MakeBranches(std::declval<W>()...));

template <Request::Kind kKind, class Outcome, class... W>
auto MakeGroup(W&&... waits) {
  return Group<kKind, Outcome, BranchesFor<W...>>(detail::MakeBranches(std::forward<W>(waits)...));
}

}  // namespace mn::detail
