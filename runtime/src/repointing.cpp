// The compiled part of cloning.
#include "movenext/detail/repointing.hpp"

#include "movenext/detail/block_copy.hpp"
#include "survey.hpp"

namespace mn::detail {

void TraceBlocks(const Block& root, Tracer& tracer) {
  const Tracer::Scope scope(tracer);
  const Block* block = &root;
  for (;;) {
    const Shape& shape = block->operations->shape;
    // Its Finally would not know that a restore is no real end.
    if (block->operations->runtime != &kThisRuntime) tracer.Refuse(Reason::IsOfOtherRuntime);
    tracer.Buffer(block, shape.size, Tracer::Memory::Frame);
    TraceFrame(shape, block, tracer);
    const Delegation* const delegation = DelegationOf(*block);
    if (delegation == nullptr) break;
    block = delegation->child;
  }
  if (IsRunning(root)) tracer.Refuse(Reason::IsRunning);
  if (!IsWithin(root.current, block, block->operations->shape.size)) {
    TraceReference(static_cast<const void*>(&root.current), tracer);
  }
}

struct Repointing::State {
  Survey survey;
  Fixups fixups;
};

Repointing::Repointing(TraceAll trace, const void* original) : trace_(trace), state_(NewPooled<State>()) {
  trace_(original, state_->survey);
  obstacle_ = state_->survey.Judge(state_->fixups);
}

Repointing::~Repointing() { DeletePooled(state_); }

// The survey has room for the copy already, since that is as large as the original.
void Repointing::ApplyTo(void* copy) noexcept {
  if (state_->fixups.empty()) return;
  state_->survey.Clear();
  trace_(copy, state_->survey);
  state_->survey.Apply(state_->fixups, false);
}

}  // namespace mn::detail
