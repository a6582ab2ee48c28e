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
    return BeginCondition(run, {const_cast<Handle*>(&handle), isOver, id});
  }
  listeners_.Add(id, handle.task_, false, time.clock.frameCount);
  return Action::Suspend;
}

void Core::ListenToSignal(Index id, const Signal& signal) {
  Index channel = kNone;
  if (!Fits([&] { channel = Subscribe(signal); })) return tasks_.Starve(id);
  listeners_.Add(id, channel, true, time.clock.frameCount);
}

Index Core::ChannelOf(const Signal& signal) const {
  for (const Subscription* each = signal.subscriptions_; each != nullptr; each = each->next) {
    if (each->core == this) return each->channel;
  }
  return kNone;
}

Index Core::Subscribe(const Signal& signal) {
  Subscription** link = &signal.subscriptions_;
  while (*link != nullptr && (*link)->core != this) {
    if ((*link)->core->closed_ && !(*link)->isHome) {
      Unsubscribe(*link, nullptr);
    } else {
      link = &(*link)->next;
    }
  }
  if (*link == nullptr) {
    deadChannels_.Reserve(channels_.ReserveOne() + 1);
    void* memory = AllocateBlock(sizeof(Subscription), alignof(Subscription));
    *link = ::new (memory) Subscription{this, channels_.Add({++serials_, &signal}), nullptr};
    Retain();
  }
  return (*link)->channel;
}

void Core::Unsubscribe(Subscription*& link, const Signal* destroyed) {
  const Subscription subscription = *link;
  FreeBlock(link, sizeof(Subscription), alignof(Subscription));
  link = subscription.next;
  subscription.core->RemoveChannel(subscription.channel, destroyed);
  subscription.core->Release();
}

void Core::RemoveChannel(Index channel, const Signal* destroyed) {
  if (frozen_) return deadChannels_.Insert(channel);
  channels_[channel].readings != kNone ? CloseEvent(channel, destroyed, Ground::Empty) : Fire(channel);
  channels_[channel].serial = 0;
  channels_.Remove(channel);
}

void Core::NotifyAll(Index& listeners) {
  while (listeners != kNone) {
    const Listener listener = listeners_[listeners];
    CancelWait(listener.task);
    MarkOverIfPlain(listener.task);
    Notify(listener.task, listener.frameBegun < time.clock.frameCount && phase_ <= Phase::Conditions);
  }
}

// Sends a task whose wait is over to a condition pass.
void Core::Notify(Index id, bool dueThisFrame) {
  if (!dueThisFrame || !IsInFrame()) {
    AddTurn(Wait::Condition, {nullptr, id});
    return;
  }
  if (!Fits([&] { notified_.push_back({tasks_.PlaceOf(id), id}); })) return tasks_.Starve(id);
  tasks_[id].wait = Wait::Notified;
  std::push_heap(notified_.begin(), notified_.end(), Later());
}

// The woken are a stack with the first started on top, so their own waiters come before their siblings.
void Core::WakeAll(Index& listeners) {
  const auto first = static_cast<std::ptrdiff_t>(woken_.size());
  while (listeners != kNone) {
    const Index id = listeners_[listeners].task;
    CancelWait(id);
    if (Fits([&] { woken_.push_back(id); })) {
      MarkOverIfPlain(id);
    } else {
      tasks_.Starve(id);
    }
  }
  // One may have lost a race to another that came after it.
  const auto hasLost = [this](Index id) { return tasks_[id].HasLost(); };
  woken_.erase(std::remove_if(woken_.begin() + first, woken_.end(), hasLost), woken_.end());
  std::sort(woken_.begin() + first, woken_.end(), [this](Index a, Index b) { return tasks_.Precedes(b, a); });
  for (auto position = static_cast<std::size_t>(first); position < woken_.size(); ++position) {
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
    const Index root = tasks_.RootOf(id);
    if (IsPaused(root) || (skip_ != nullptr && !skip_->roots.Contains(root))) {
      Notify(id, false);
    } else {
      Drive(run, id, Action::Over);
    }
  }
}

}  // namespace mn::detail
