#include "completions.hpp"

#include <algorithm>

#include "spin_lock.hpp"

namespace mn::detail {
namespace {

std::atomic<std::size_t> lastRank{0};

// The lock of its completion is held, which keeps its scheduler from letting go of it meanwhile.
void Post(Watch& watch) {
  Inbox& inbox = *watch.inbox;
  const SpinLock lock(inbox.isLocked);
  PushFront(inbox.first, watch);
  inbox.hasNews.store(true, std::memory_order_release);
}

}  // namespace

void CompletionState::Publish() noexcept {
  const SpinLock lock(isLocked);
  rank = lastRank.fetch_add(1, std::memory_order_relaxed);
  isDone.store(true, std::memory_order_release);
  while (watches != nullptr) Post(*std::exchange(watches, watches->next));
}

Index Completions::Add(const Awaited& awaited) {
  const Index end = awaited_.ReserveOne() + 1;
  watches_.Reserve(end);
  if (done_.capacity() < end) done_.reserve(std::size_t{2} * end);
  const Index row = awaited_.Add(awaited);
  Link(row);
  return row;
}

void Completions::Remove(Index row) {
  Unlink(row);
  awaited_.Remove(row);
  awaited_[row].state = {};
}

// The inbox's own order would be another after a restore.
const std::vector<Completions::Done>& Completions::ListDone(const TaskTree& tasks) {
  done_.clear();
  {
    const SpinLock lock(inbox_.isLocked);
    inbox_.hasNews.store(false, std::memory_order_relaxed);
    const std::size_t now = lastRank.load(std::memory_order_relaxed);
    for (const Watch* watch = inbox_.first; watch != nullptr; watch = watch->next) {
      const Awaited& awaited = awaited_[watch->row];
      done_.push_back({now - awaited.state.As<CompletionState>().rank, awaited.task});
    }
  }
  std::sort(done_.begin(), done_.end(), [&](const Done& a, const Done& b) {
    return a.age != b.age ? a.age > b.age : tasks.Precedes(a.task, b.task);
  });
  return done_;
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
  detail::Unlink(inbox_.first, watch);
}

void Completions::Restore(const Saved& saved) {
  awaited_.Used().ForEach([this](Index row) { Unlink(row); });
  awaited_.Restore(saved, [this](Index row, const Awaited& /*awaited*/) { Link(row); });
}

}  // namespace mn::detail
