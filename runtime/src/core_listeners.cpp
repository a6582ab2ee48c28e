// A task that waits on a signal or a coroutine is in no pass until that tells it to join one.
#include <algorithm>
#include <new>

#include "core.hpp"

namespace mn::detail {

Core::Action Core::ListenToCoroutine(Run& run, Index id, const Handle& handle) {
  if (handle.IsDone()) return Action::AlreadyOver;
  if (handle.core_ != this) {
    // Another scheduler must not resume this one's coroutines, so its handles are polled.
    const auto isOver = [](Run& /*run*/, void* other) noexcept {
      return static_cast<Handle*>(other)->IsDone();
    };
    return BeginCondition(run, id, {const_cast<Handle*>(&handle), isOver});
  }
  Listen(id, handle.task_, false);
  return Action::Suspend;
}

void Core::ListenToSignal(Index id, const Signal& signal) { Listen(id, Subscribe(signal), true); }

Index Core::ChannelOf(const Signal& signal) const {
  for (const Subscription* each = signal.subscriptions_; each != nullptr; each = each->next) {
    if (each->core == this) return each->channel;
  }
  return kNone;
}

Index Core::Subscribe(const Signal& signal) {
  Subscription** link = &signal.subscriptions_;
  while (*link != nullptr && (*link)->core != this) {
    if ((*link)->core->closed_) {
      Unsubscribe(*link);
    } else {
      link = &(*link)->next;
    }
  }
  if (*link == nullptr) {
    void* memory = AllocateBlock(sizeof(Subscription), alignof(Subscription));
    *link = ::new (memory) Subscription{this, channels_.Add({++serials_}), nullptr};
    Retain();
  }
  return (*link)->channel;
}

void Core::Unsubscribe(Subscription*& link) {
  const Subscription subscription = *link;
  FreeBlock(link, sizeof(Subscription), alignof(Subscription));
  link = subscription.next;
  subscription.core->RemoveChannel(subscription.channel);
  subscription.core->Release();
}

void Core::RemoveChannel(Index channel) {
  if (frozen_) return deadChannels_.push_back(channel);
  Fire(channel);
  channels_[channel].serial = 0;
  channels_.Remove(channel);
}

void Core::Listen(Index id, Index source, bool onSignal) {
  const Index listener = listeners_.Add({time.clock.frameCount, id, source, kNone, kNone, onSignal});
  AppendToRing(listeners_, RingOf(listeners_[listener]), listener);
  tasks_[id].wait = Wait::Listening;
  tasks_[id].position = listener;
}

Index& Core::RingOf(const Listener& listener) {
  return listener.onSignal ? channels_[listener.source].listeners : tasks_[listener.source].listeners;
}

void Core::NotifyAll(Index& listeners) {
  while (listeners != kNone) {
    const Listener listener = listeners_[listeners];
    CancelWait(listener.task);
    Notify(listener.task, listener.frameBegun < time.clock.frameCount && phase_ <= Phase::Conditions);
  }
}

// Sends a task whose wait is over to a condition pass.
void Core::Notify(Index id, bool dueThisFrame) {
  if (!dueThisFrame || !IsInFrame()) {
    AddTurn(Wait::Condition, {nullptr, id});
    return;
  }
  tasks_[id].wait = Wait::Notified;
  notified_.push_back({tasks_.PlaceOf(id), id});
  std::push_heap(notified_.begin(), notified_.end());
}

// The woken are a stack with the first started on top, so their own waiters come before their siblings.
void Core::WakeAll(Index& listeners) {
  const std::size_t first = woken_.size();
  while (listeners != kNone) {
    woken_.push_back(listeners_[listeners].task);
    CancelWait(woken_.back());
  }
  std::sort(woken_.begin() + static_cast<std::ptrdiff_t>(first), woken_.end(),
            [this](Index a, Index b) { return tasks_.PlaceOf(b) < tasks_.PlaceOf(a); });
  for (std::size_t position = first; position < woken_.size(); ++position) {
    tasks_[woken_[position]].wait = Wait::Woken;
    tasks_[woken_[position]].position = static_cast<Index>(position);
  }
}

void Core::ResumeWoken(Run& run) {
  while (!woken_.empty()) {
    const Index id = woken_.back();
    woken_.pop_back();
    if (id == kNone) continue;
    tasks_[id].wait = Wait::None;
    if (IsPaused(tasks_.RootOf(id))) {
      Notify(id, false);
    } else {
      Drive(run, id, Action::Over);
    }
  }
}

}  // namespace mn::detail
