// Telling the profiler of resumes, and the error handler of failures.
#include <algorithm>
#include <cstdio>

#include "core.hpp"

namespace mn {
namespace detail {
namespace {

void Disown(ErrorHandler* handler) {
  if (handler != nullptr && --handler->owners == 0) handler->destroy(*handler);
}

}  // namespace

CodePlace Core::PlaceOf(Index function, int state) const {
  const Function& row = functions_[function];
  const Shape& shape = row.type->shape;
  if (shape.lines == nullptr) return {row.id.name, "", row.id.line};
  return {shape.function - shape.scopeSize, shape.file, shape.lines[std::max(state, 0)]};
}

// A trail goes on only if the routine lets the same exception out again.
Core::Action Core::ResumeWatched(Run& run, Index id) {
  const Index function = tasks_[id].function;
  const std::exception_ptr before = run.error;
  Profiler* const profiler = profiler_;
  if (profiler != nullptr) {
    const int state = StateOf(functions_[function].type->shape, tasks_[id].block);
    profiler->Begin({PlaceOf(function, state), owners_.NameOf(OwnerOf(run.root))});
  }
  const Step step = functions_[function].resume(run, &run.ownTurn, &run.ownTurn + 1);
  if (profiler != nullptr && profiler == profiler_) profiler->End();
  if (!before || run.error != before) trails_.Drop(run.trail);
  return AfterStep(step);
}

void Core::SetProfiler(Profiler* profiler) {
  if (profiler != nullptr) profiler->Detach();
  if (profiler_ != nullptr) profiler_->core_ = nullptr;
  profiler_ = profiler;
  if (profiler != nullptr) profiler->core_ = this;
  // The frame pass may be in a loop that does not look.
  LeaveFramePass();
}

void Core::ReportFailure(Index root, const std::exception_ptr& error, Index trail) {
  const Index function = tasks_[root].function;
  PooledVector<CodePlace> stack;
  const bool fits = Fits([&] {
    for (Index row = trail; row != kNone; row = trails_[row].inner)
      stack.push_back(PlaceOf(trails_[row].function, trails_[row].state));
    // The frame that keeps a closure is no function of the user's.
    if (stack.size() > 1 && stack.front().line == 0 && *stack.front().file == '\0')
      stack.erase(stack.begin());
    if (stack.empty()) stack.push_back(PlaceOf(function, kNotStarted));
  });
  std::reverse(stack.begin(), stack.end());
  trails_.Drop(trail);

  ErrorHandler* const handler = errorHandler_;
  if (handler == nullptr) return;
  // It may rename the owner, and replace itself.
  const Shared<PooledText> name = owners_.ExtrasOf(OwnerOf(root)).name;
  ++handler->owners;
  DeferError(handler->call(
      *handler,
      {error, functions_.Name(function), name ? name->Text() : "", {stack.data(), fits ? stack.size() : 0}}));
  Disown(handler);
}

void Core::SetErrorHandler(ErrorHandler* handler) { Disown(std::exchange(errorHandler_, handler)); }

void PrintFailure(const ErrorInfo& info, const char* what) noexcept {
  constexpr std::size_t kMostPlaces = 50;
  std::fprintf(stderr, "coroutine %.*s failed: %s\n", static_cast<int>(info.function.size()),
               info.function.data(), what);
  if (!info.owner.empty())
    std::fprintf(stderr, "  owner: %.*s\n", static_cast<int>(info.owner.size()), info.owner.data());
  for (std::size_t index = 0; index < std::min(info.stack.size(), kMostPlaces); ++index) {
    const CodePlace& place = info.stack[index];
    std::fprintf(stderr, "  in %s at %s%s%d\n", place.function, place.file,
                 *place.file != '\0' ? ":" : "line ", place.line);
  }
  if (info.stack.size() > kMostPlaces)
    std::fprintf(stderr, "  and %lu more\n", static_cast<unsigned long>(info.stack.size() - kMostPlaces));
}

}  // namespace detail

void Profiler::Detach() noexcept {
  if (core_ != nullptr) core_->SetProfiler(nullptr);
}

}  // namespace mn
