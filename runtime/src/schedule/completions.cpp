#include "completions.hpp"

#include "spin_lock.hpp"

namespace mn::detail {
namespace {

// The lock of its completion is held, which keeps its scheduler from letting go of it meanwhile.
void Post(Watch& watch) {
  Inbox& inbox = *watch.inbox;
  const SpinLock lock(inbox.isLocked);
  PushFront(inbox.first, watch);
  if (inbox.last == nullptr) inbox.last = &watch;
  inbox.hasNews.store(true, std::memory_order_release);
}

}  // namespace

void CompletionState::Publish() noexcept {
  const SpinLock lock(isLocked);
  isDone.store(true, std::memory_order_release);
  while (watches != nullptr) Post(*std::exchange(watches, watches->next));
}

Index Completions::Add(const Awaited& awaited) {
  watches_.Reserve(awaited_.ReserveOne() + 1);
  const Index row = awaited_.Add(awaited);
  Link(row);
  return row;
}

void Completions::Remove(Index row) {
  Unlink(row);
  awaited_.Remove(row);
  awaited_[row].state = {};
}

Index Completions::FirstInInbox() {
  const SpinLock lock(inbox_.isLocked);
  if (inbox_.last != nullptr) return inbox_.last->row;
  inbox_.hasNews.store(false, std::memory_order_relaxed);
  return kNone;
}

void Completions::Link(Index row) {
  auto& state = awaited_[row].state.As<CompletionState>();
  Watch& watch = watches_[row] = {&inbox_, nullptr, nullptr, row};
  const SpinLock lock(state.isLocked);
  state.isDone.load(std::memory_order_relaxed) ? Post(watch) : PushFront(state.watches, watch);
}

void Completions::Unlink(Index row) {
  auto& state = awaited_[row].state.As<CompletionState>();
  Watch& watch = watches_[row];
  const SpinLock lock(state.isLocked);
  if (!state.isDone.load(std::memory_order_relaxed)) return detail::Unlink(state.watches, watch);
  const SpinLock inboxLock(inbox_.isLocked);
  if (inbox_.last == &watch) inbox_.last = watch.previous;
  detail::Unlink(inbox_.first, watch);
}

void Completions::Restore(const Saved& saved) {
  awaited_.Used().ForEach([this](Index row) { Unlink(row); });
  awaited_.Restore(saved, [this](Index row, const Awaited& /*awaited*/) { Link(row); });
}

}  // namespace mn::detail
