#include "movenext/detail/frames/cloning.hpp"

#include "pool_blocks.hpp"
#include "survey.hpp"

namespace mn::detail {
namespace {

/// Judges the original, has `copy` make the copy if there is one to make, and repoints that.
template <class TraceAll, class Copy>
void* CopyAndRepoint(const void* original, TraceAll trace, Copy copy, Attempts& attempts) {
  Survey survey;
  Fixups fixups;
  const bool isJudged = attempts.Run([&] {
    trace(original, survey);
    attempts.obstacle = survey.Judge(fixups);
  });
  void* const made = isJudged && !attempts.obstacle ? copy() : nullptr;
  if (made == nullptr || fixups.empty()) return made;
  // The survey has room for the copy already, since that is as large as the original.
  survey.Clear();
  trace(made, survey);
  survey.Apply(fixups, false);
  return made;
}

void TraceRoot(const void* root, Tracer& tracer) { TraceBlocks(*static_cast<const Block*>(root), tracer); }

bool HasEnded(const Block& root) { return root.operations->state(root) == kFinished; }

/// Whether `root` is sure to copy, with nothing to repoint.
bool IsSelfContained(const Block& root) {
  return (root.operations->shape.traits & (kUncopyable | kAddresses | kMayRefuse | kAnchored | kGuessed)) ==
             0 &&
         !IsRunning(root);
}

}  // namespace

Obstacle ObstacleToClone(const Block& root) {
  if (HasEnded(root) || IsSelfContained(root)) return {};
  Survey survey;
  Fixups fixups;
  TraceBlocks(root, survey);
  return survey.Judge(fixups);
}

Block* CloneBlocks(const Block& root, Attempts& attempts) {
  if (HasEnded(root)) return nullptr;
  const auto copy = [&] { return Copier(attempts, &kPoolBlocks).CopyBlocks(root); };
  return IsSelfContained(root) ? copy()
                               : static_cast<Block*>(CopyAndRepoint(&root, &TraceRoot, copy, attempts));
}

bool CloneMachine(const Shape& shape, void* to, const void* from, Attempts& attempts) {
  const int state = StateOf(shape, from);
  const auto trace = [&](const void* frame, Tracer& tracer) {
    // One more, so that a pointer past the frame's last array is still inside.
    tracer.Buffer(frame, shape.size + 1, Memory::Frame);
    TraceFrame(shape, frame, state, tracer);
  };
  const auto copy = [&] {
    return to != nullptr && Copier(attempts, &kPoolBlocks).CopyFrame(shape, to, from, state) ? to : nullptr;
  };
  return CopyAndRepoint(from, trace, copy, attempts) != nullptr;
}

}  // namespace mn::detail
