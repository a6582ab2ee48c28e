// The part of ValueReader that builds frames.
#include <algorithm>

#include "migration.hpp"
#include "scratch.hpp"

namespace mn::detail::save {
namespace {

/// What a reference that nothing will use again is bound to.
alignas(kPoolAlignment) const char kNothing[kPoolAlignment] = {};

Delegation& DelegationIn(FrameAt frame) {
  return *reinterpret_cast<Delegation*>(frame.block + frame.stop->delegation->offset);
}

}  // namespace

const Function* ValueReader::FunctionFor(const Point& saved) {
  return catalog.FunctionNamed(Text(saved.function, saved.parameters));
}

bool ValueReader::Fits(const Type* holder, const Function& function) {
  const FunctionRow& row = function.row;
  if (holder == nullptr) return row.routine != nullptr;
  if (holder->Is() == Layout::Machine) return function.table == holder->CallsAs<MachineCalls>().table;
  if (holder->inner != function.gives) return false;
  if (holder->Is() == Layout::Routine) return row.routine != nullptr;
  return holder->Is() == Layout::Enumerable ? row.copy != nullptr : row.header.operations != nullptr;
}

bool ValueReader::ReadFrame(const Type* holder, void* at, FrameAt& frame) {
  const std::size_t items = in_.Array();
  const std::size_t number = in_.Below(file.points.size());
  if (in_.HasFailed() || !in_.Require(items == file.points[number].variables.size() + 1)) return false;
  const Point& saved = file.points[number];
  const auto match = [&](const Overrides& overrides) {
    const Function* const function = FunctionFor(saved);
    Resumption resumption =
        matcher_.Match(saved, function != nullptr ? &function->points : nullptr, overrides);
    if (function != nullptr && function->isAmbiguous)
      resumption.problem = "functions in two files have that name; tell them apart with MN_SAVEABLE_AS";
    return resumption;
  };
  if (options_.migrate) {
    Migration migration(*this, saved);
    migration.Run(options_);
    const Overrides& said = migration.overrides;
    if (said.label || !said.supplied.empty() || !said.dropped.empty())
      return BuildFrame(saved, match(said), &migration, holder, at, frame);
  }
  if (!resumptions_[number]) resumptions_[number] = match({});
  return BuildFrame(saved, *resumptions_[number], nullptr, holder, at, frame);
}

bool ValueReader::BuildFrame(const Point& saved, const Resumption& resumption, Migration* migration,
                             const Type* holder, void* at, FrameAt& frame) {
  Blame(&saved, "");
  if (!resumption.problem.empty()) return Refuse(resumption.problem);
  const auto& stop = static_cast<const Stop&>(*resumption.point);
  const Function& function = *stop.owner;
  if (!Fits(holder, function)) return Refuse("it is now another kind of generator, or gives another type");
  const Shape& shape = function.Frame();
  char* const block = At(at != nullptr ? at : AllocateBlock(shape.size, function.row.alignment), 0);
  Unless undo([&] {
    if (at == nullptr) FreeBlock(block, shape.size, function.row.alignment);
  });
  std::memset(block, 0, shape.size);
  if (at == nullptr && function.row.header.operations != nullptr) ::new (block) Block(function.row.header);
  StoreAs(block + shape.frameOffset + shape.stateOffset, stop.state);
  for (const std::size_t offset : stop.deadReferences) StoreAddress(block + offset, kNothing);
  frame = {&stop, block};
  return ReadFields(saved, resumption, migration, frame) && undo.Keep();
}

bool ValueReader::ReadFields(const Point& saved, const Resumption& resumption, Migration* migration,
                             FrameAt frame) {
  const Stop& stop = *frame.stop;
  std::size_t read = 0;
  std::vector<std::size_t> supplied;
  Unless undo([&] {
    const auto discard = [&](std::size_t index) {
      if (index != kNowhere)
        Discard(catalog, *stop.fields[index].type, frame.block + stop.fields[index].offset);
    };
    std::for_each(supplied.begin(), supplied.end(), discard);
    while (read != 0) discard(resumption.steps[--read].target);
  });
  for (const auto& [target, conversion] : resumption.steps) {
    const std::size_t postponed = postponed_;
    if (target == kNowhere) {
      in_.Skip();
    } else {
      const Field& field = stop.fields[target];
      Blame(&saved, stop.variables[target].name);
      if (!Read(*conversion, frame.block + field.offset)) return false;
      if (field.flag != 0) StoreAs(frame.block + field.offset + field.flag, true);
    }
    ++read;
    if (postponed_ != postponed) unfinished.push_back({&stop, target, frame.block});
  }
  for (std::size_t index = 0; migration != nullptr && index < stop.fields.size(); ++index) {
    const std::vector<std::string>& names = migration->overrides.supplied;
    const Field& field = stop.fields[index];
    Blame(&saved, stop.variables[index].name);
    if (std::find(names.begin(), names.end(), local_) == names.end()) continue;
    supplied.reserve(stop.fields.size());
    if (!migration->Supply(local_, *field.type, frame.block + field.offset)) return false;
    if (field.flag != 0) StoreAs(frame.block + field.offset + field.flag, true);
    supplied.push_back(index);
  }
  return !in_.HasFailed() && undo.Keep();
}

// An enumerator's frames are its own, and then that of each ElementsOf in progress.
bool ValueReader::ReadFrames(const Type& type, std::size_t count, void* at, std::vector<FrameAt>* frames) {
  const bool isMachine = type.Is() == Layout::Machine;
  const auto blamed = std::make_pair(point_, local_);
  std::vector<FrameAt> chain;
  Unless undo([&] {
    for (const FrameAt& frame : chain)
      isMachine ? DiscardFields(catalog, frame) : DiscardFrame(catalog, frame);
  });
  if (!in_.Require(count <= 1 || type.Is() == Layout::Enumerator)) return false;
  while (chain.size() < count) {
    if (chain.size() == chain.capacity()) chain.reserve((2 * chain.size()) + 1);
    FrameAt frame;
    if (!ReadFrame(&type, isMachine ? at : nullptr, frame)) return false;
    chain.push_back(frame);
    const int state = frame.stop->state;
    const bool mayHaveBegun = isMachine || type.Is() == Layout::Enumerator;
    if (!in_.Require((mayHaveBegun || state == kNotStarted) && (chain.size() == 1 || state > kNotStarted)))
      return false;
    if ((frame.stop->delegation != nullptr) != (chain.size() < count))
      return Refuse("its ElementsOf has changed");
  }
  std::tie(point_, local_) = blamed;
  if (frames != nullptr) *frames = chain;

  const Function* const function = count != 0 ? chain.front().stop->owner : nullptr;
  auto* const first = count != 0 ? reinterpret_cast<Block*>(chain.front().block) : nullptr;
  if (isMachine) {
    const std::size_t flag = type.CallsAs<MachineCalls>().flag;
    if (count == 0 && flag == 0) return Refuse("was disposed of, and now cannot be");
    if (flag != 0) StoreAs(At(at, flag), count != 0);
  } else if (type.Is() == Layout::Routine) {
    ::new (at) RoutineRef{count != 0 ? function->row.routine : nullptr, first};
  } else if (type.Is() == Layout::Enumerable) {
    type.CallsAs<RecipeCalls>().build(at, count != 0 ? function->row.copy : nullptr);
    if (count != 0) *type.CallsAs<RecipeCalls>().block(at) = first;
  } else {
    StoreAs(at, first);
    for (std::size_t index = 0; index + 1 < count; ++index) {
      Delegation& delegation = DelegationIn(chain[index]);
      delegation.child = reinterpret_cast<Block*>(chain[index + 1].block);
      delegation.outer = std::exchange(first->innermost, &delegation);
      ChooseStep(*first);
    }
    if (count != 0 && chain.back().stop->state > kNotStarted) {
      const Function& last = *chain.back().stop->owner;
      first->current = last.row.current(chain.back().block + last.Frame().frameOffset);
    }
  }
  return undo.Keep();
}

}  // namespace mn::detail::save
