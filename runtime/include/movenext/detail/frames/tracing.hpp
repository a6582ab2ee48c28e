// Walks a frame by its shape, and tells a Tracer of the addresses and the memory in it.
#pragma once

#include "../block.hpp"
#include "../waits/run.hpp"
#include "fields.hpp"
#include "tracer.hpp"

namespace mn::detail {

inline void Trace(const Type& type, const void* object, Tracer& tracer);
inline void TraceFrame(const Shape& shape, const void* block, int state, Tracer& tracer);
inline void TraceLoansToChildren(const Shape& shape, const void* block, int state, bool areClosed,
                                 Tracer& tracer);

inline void TraceWord(const void* word, Edge edge, bool isPinned, Tracer& tracer) {
  const Edge outerEdge = std::exchange(tracer.at.edge, edge);
  const Tracer::Rule outerRule = tracer.at.rule;
  if (isPinned && outerRule == Tracer::Rule::Repoint) tracer.at.rule = Tracer::Rule::MustStay;
  tracer.Address(word);
  tracer.at.edge = outerEdge;
  tracer.at.rule = outerRule;
}

/// An object's own constructors look after what points into the object itself.
inline void TraceParts(const Type& type, const char* object, Tracer& tracer) {
  const auto isOwnAffair = [&](const void* word) {
    return type.copy != nullptr && IsWithin(LoadAddress(word), object, type.size);
  };
  const Edge outer = tracer.at.edge;
  for (const Part* part = type.parts; part != type.parts + type.count; ++part) {
    if (part->type->kind == Type::Kind::Pinned && isOwnAffair(object + part->offset)) continue;
    tracer.at.edge = part->edge != Edge::Either ? part->edge : outer;
    Trace(*part->type, object + part->offset, tracer);
  }
  tracer.at.edge = outer;
  if (type.kind != Type::Kind::Watched) return;
  const Part* listed = type.parts;
  for (std::size_t offset = 0; offset + sizeof(void*) <= type.size; offset += sizeof(void*)) {
    if (listed != type.parts + type.count && listed->offset == offset) {
      ++listed;
    } else if (!isOwnAffair(object + offset)) {
      TraceWord(object + offset, Edge::Inside, true, tracer);
    }
  }
}

class ContentTracer final : public Contents {
 public:
  ContentTracer(const Type& holder, Tracer& tracer) : holder_(holder), tracer_(tracer) {}

  void Objects(const void* first, std::size_t count, std::size_t part) override {
    const Type& type = *holder_.parts[part].type;
    if (tracer_.copies && (type.traits & kUncopyable) != 0) tracer_.Refuse(Reason::TypeIsUncopyable);
    if ((type.traits & kTraced) == 0) return;
    for (std::size_t index = 0; index < count; ++index)
      Trace(type, Offset(first, index * type.size), tracer_);
  }
  void Object(const void* object, const Type& type) override {
    if (tracer_.copies && (type.traits & kUncopyable) != 0) tracer_.Refuse(Reason::TypeIsUncopyable);
    const Tracer::Scope scope(tracer_);
    tracer_.at.field = object;
    tracer_.at.fieldSize = type.size;
    Trace(type, object, tracer_);
  }
  void Key(const void* key, std::size_t part) override {
    const Tracer::Rule outer = tracer_.at.rule;
    if (outer == Tracer::Rule::Repoint) tracer_.at.rule = Tracer::Rule::MustStay;
    Objects(key, 1, part);
    tracer_.at.rule = outer;
  }
  void Buffer(const void* begin, std::size_t size, Memory kind) override {
    tracer_.Buffer(begin, size, kind);
  }
  void Unknown() override { tracer_.NoteClosed(kHides); }

 private:
  const Type& holder_;
  Tracer& tracer_;
};

/// An Enumerator's block, with the children that it has delegated to.
inline void TraceBlocks(const Block& root, Tracer& tracer) {
  const Tracer::Scope scope(tracer);
  const Block* block = &root;
  const Block* lastClosed = &root;
  for (;;) {
    const BlockOperations& operations = *block->operations;
    // Its Finally would not know that a restore is no real end.
    if (tracer.IsForeign(operations.runtime)) tracer.Refuse(Reason::IsOfOtherRuntime);
    tracer.Buffer(block, operations.shape.size, Memory::Frame);
    const std::size_t closedBefore = tracer.closedParts;
    TraceFrame(operations.shape, block, operations.state(*block), tracer);
    if (tracer.closedParts != closedBefore) lastClosed = block;
    const Delegation* const delegation = DelegationOf(*block);
    if (delegation == nullptr) break;
    block = delegation->child;
  }
  for (const Block* outer = &root; outer != block; outer = DelegationOf(*outer)->child) {
    if (outer == lastClosed) lastClosed = nullptr;
    const BlockOperations& operations = *outer->operations;
    TraceLoansToChildren(operations.shape, outer, operations.state(*outer), lastClosed != nullptr, tracer);
  }
  if (IsRunning(root)) tracer.Refuse(Reason::IsRunning);
  const Shape& last = block->operations->shape;
  if (IsWithin(root.current, block, last.size)) return;
  TraceWord(static_cast<const void*>(&root.current), Edge::Inside, false, tracer);
  // A hand-written object has no table to say where its Current() leads.
  const bool isWritten =
      last.fieldCount != 0 && last.fields->name == nullptr && last.fields->type->kind != Type::Kind::Machine;
  if (isWritten && (last.traits & kSealed) != 0 && root.current != nullptr && tracer.copies) {
    tracer.at.local = "(current)";
    tracer.Refuse(Reason::PointsIntoSealed);
  }
}

inline void TraceUnstarted(RoutineRef routine, Tracer& tracer) {
  if (routine.block == nullptr) return;
  const Shape& shape = routine.type->shape;
  if (tracer.IsForeign(routine.type->runtime)) tracer.Refuse(Reason::IsOfOtherRuntime);
  tracer.Buffer(routine.block, shape.size, Memory::Frame);
  TraceFrame(shape, routine.block, StateOf(shape, routine.block), tracer);
}

inline void Trace(const Type& type, const void* object, Tracer& tracer) {
  using Kind = Type::Kind;
  if ((type.traits & kTraced) == 0) return;
  if ((type.own & (kSealed | kHides)) != 0) tracer.NoteClosed(type.own);
  if ((type.own & kAnchored) != 0) tracer.Anchor(object);
  switch (type.kind) {
    case Kind::Record:
    case Kind::Watched: return TraceParts(type, static_cast<const char*>(object), tracer);
    case Kind::Array: return ContentTracer(type, tracer).Objects(object, type.count, 0);
    case Kind::Flagged: return IsFilled(type, object) ? Trace(*type.parts->type, object, tracer) : void();
    case Kind::Holder: {
      ContentTracer contents(type, tracer);
      return type.contents(object, contents);
    }
    case Kind::Pointer: return tracer.Address(object);
    case Kind::Reference:
    case Kind::Capture: return TraceWord(object, Edge::Inside, false, tracer);
    case Kind::Pinned: return TraceWord(object, Edge::Either, true, tracer);
    case Kind::Machine:
      return IsFilled(type, object) ? TraceFrame(*type.shape, object, StateOf(*type.shape, object), tracer)
                                    : void();
    case Kind::Enumerator: {
      const auto* const root = reinterpret_cast<const Block*>(LoadAddress(object));
      return root != nullptr ? TraceBlocks(*root, tracer) : void();
    }
    case Kind::Routine: return TraceUnstarted(*static_cast<const RoutineRef*>(object), tracer);
    case Kind::Signal: return tracer.FoundSignal(*static_cast<const Signal*>(object));
    case Kind::Delegation: return;
  }
}

inline void TraceField(const Field& field, const void* address, Tracer& tracer) {
  const Traits traits = field.type->traits;
  if ((traits & (kTraced | kUncopyable | kImmovable)) == 0) return;
  Tracer::Position& at = tracer.at;
  // A hand-written enumerator's parts go by the name of the local that holds it.
  if (field.name != nullptr && !at.repeated) at.local = field.name;
  at.field = address;
  at.fieldSize = field.size;
  at.fieldDestructs = (traits & kNotBytes) != 0;
  at.isParameter = field.role == Field::Role::Parameter;
  at.origin = field.origin;
  at.edge = Edge::Either;
  if (tracer.copies && (traits & kUncopyable) != 0) tracer.Refuse(Reason::TypeIsUncopyable);
  Trace(*field.type, address, tracer);
}

/// Calls `visit` on the live fields that `loan` may be held by.
template <class Visit>
void ForEachHolder(const Shape& shape, int state, const Loan& loan, Visit visit) {
  ForEachLiveField(shape, state, [&](const Field& field) {
    const bool isUnnamed = *field.name == '(' || *field.name == '\0';
    if (loan.holder == Loan::kUnnamed ? isUnnamed : &field - shape.fields == loan.holder) visit(field);
  });
}

/// Whether an address could be out of sight in the holder, as that is now.
inline bool HolderIsClosed(const Shape& shape, const void* block, int state, const Loan& loan) {
  struct Probe final : Tracer {
    void Closed(Traits /*how*/) override { found = true; }
    bool found = false;
  } probe;
  probe.at.repeated = true;
  ForEachHolder(shape, state, loan,
                [&](const Field& field) { Trace(*field.type, AddressOfField(shape, block, field), probe); });
  return loan.holder == Loan::kAny || probe.found;
}

inline void TraceLoan(const Shape& shape, const void* block, int state, const Loan& loan, Tracer& tracer) {
  using Kind = Loan::Kind;
  using Rule = Tracer::Rule;
  const Tracer::Scope scope(tracer);
  tracer.at.local = loan.name;
  const auto recheck = [&](const Field& field, Rule rule) {
    tracer.at.repeated = true;
    tracer.at.rule = rule;
    TraceField(field, AddressOfField(shape, block, field), tracer);
  };
  const Traits ofLender = loan.lender >= 0 ? shape.fields[loan.lender].type->traits : shape.traits;

  if (loan.kind == Kind::Number) {
    const Field& field = shape.fields[loan.holder];
    for (std::size_t at = 0; field.CanBeNumber() && at + sizeof(void*) <= field.size; at += sizeof(void*))
      TraceWord(Offset(AddressOfField(shape, block, field), at), Edge::Inside, true, tracer);
  } else if (loan.kind == Kind::Sealed) {
    if (loan.isOfTarget) return recheck(shape.fields[loan.lender], Rule::MustBeOpen);
    if ((ofLender & kSealed) == 0 || !tracer.copies) return;
    if (loan.holder == Loan::kAny) tracer.Refuse(Reason::PointsIntoSealed);
    ForEachHolder(shape, state, loan, [&](const Field& field) { recheck(field, Rule::MustBeInside); });
  } else if (HolderIsClosed(shape, block, state, loan)) {
    if (loan.isOfTarget)
      return recheck(shape.fields[loan.lender],
                     loan.kind == Kind::Address ? Rule::MustStay : Rule::MustBeOutside);
    if (loan.kind == Kind::Address) return tracer.Anchor(block);
    if ((ofLender & kBuffers) != 0) tracer.Refuse(Reason::CannotRepoint);
  }
}

/// What a frame has handed to the children that it waits on has left the fields that held it. `areClosed`
/// says whether any of them has a closed part.
inline void TraceLoansToChildren(const Shape& shape, const void* block, int state, bool areClosed,
                                 Tracer& tracer) {
  for (std::size_t index = 0; index < shape.loanCount; ++index) {
    Loan loan = shape.loans[index];
    const bool mayHold = loan.kind == Loan::Kind::Sealed ? !loan.isOfTarget : areClosed;
    if (loan.holder != Loan::kUnnamed || !loan.StandsIn(state) || !mayHold) continue;
    const Tracer::Scope scope(tracer);
    tracer.at.function = shape.function;
    tracer.at.frame = block;
    loan.holder = Loan::kAny;
    TraceLoan(shape, block, state, loan, tracer);
  }
}

inline void TraceFrame(const Shape& shape, const void* block, int state, Tracer& tracer) {
  const Tracer::Scope scope(tracer);
  const bool isWritten = shape.fieldCount != 0 && shape.fields->name == nullptr;
  if (!isWritten && !tracer.at.repeated && (state != kNativeState || *tracer.at.function == '\0')) {
    tracer.at.function = shape.function;
    tracer.at.local = "";
  }
  tracer.at.frame = block;
  if (state == kRunning) tracer.Refuse(Reason::IsRunning);
  if (state == kNativeState) tracer.Refuse(Reason::IsNative);
  ForEachLiveField(shape, state, [&](const Field& field) {
    TraceField(field, AddressOfField(shape, block, field), tracer);
  });
  if (tracer.at.repeated) return;
  for (const Loan* loan = shape.loans; loan != shape.loans + shape.loanCount; ++loan) {
    if (loan->StandsIn(state)) TraceLoan(shape, block, state, *loan, tracer);
  }
}

}  // namespace mn::detail
