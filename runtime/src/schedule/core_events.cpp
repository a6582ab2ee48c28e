// Waiting on events and completions.
#include "core.hpp"

namespace mn::detail {

Core::Action Core::ListenToEvent(Index id, const AnyEvent& event) {
  const Subscription* const first = event.signal_.subscriptions_;
  if (first != nullptr && first->isHome && !first->core->owners_.Exists(OwnedEvents::OwnerOf(*first))) {
    tasks_.Doom(id);
    return Action::Suspend;
  }
  Index channel = kNone;
  const bool fits = Fits([&] {
    channel = Subscribe(event.signal_);
    events_.ReserveFor(id);
  });
  if (!fits) {
    tasks_.Starve(id);
    return Action::Suspend;
  }

  Task& task = tasks_[id];
  task.reads = true;
  if (!events_.Begin(id, tasks_.RootOf(id), channel)) {
    Listen(id, channel, true);
  } else if (task.awaits || !task.isRoutine) {
    return Action::AlreadyOver;
  } else {
    // co_yield must suspend, and a wait for the next frame would lose the values after this one.
    Notify(id, false);
  }
  return Action::Suspend;
}

void Core::EndReading(Index id) {
  tasks_[id].reads = false;
  events_.End(id);
}

bool Core::HasReaders(const Subscription* subscriptions) {
  for (const Subscription* each = subscriptions; each != nullptr; each = each->next) {
    if (!each->core->frozen_ && each->core->channels_[each->channel].readings != kNone) return true;
  }
  return false;
}

void Core::Post(const Subscription* subscriptions, const CountedRef& value) {
  for (const Subscription* each = subscriptions; each != nullptr; each = each->next)
    each->core->events_.ReservePost();
  for (const Subscription* each = subscriptions; each != nullptr; each = each->next) {
    Core& core = *each->core;
    if (core.frozen_ || core.channels_[each->channel].readings == kNone) continue;
    core.NoteChange();
    core.events_.Post(each->channel, value);
    core.NotifyAll(core.channels_[each->channel].listeners);
  }
}

// Those that have a value coming are no longer among its listeners.
void Core::CloseEvent(Index channel) {
  if (frozen_ || channels_[channel].readings == kNone) return;
  NoteChange();
  events_.Close(channels_[channel]);
  const Index& ring = channels_[channel].listeners;
  for (Index each = ring; each != kNone; each = NextInRing(listeners_, ring, each))
    tasks_.Doom(listeners_[each].task);
  StopDoomed(channel);
  while (ring != kNone) CancelWait(listeners_[ring].task);
}

void Core::CloseEventsOf(Index owner, bool isForGood) {
  for (const OwnedEvents::Home* home = ownedEvents_.FirstOf(owner); home != nullptr; home = home->next) {
    for (const Subscription* each = &home->subscription; each != nullptr; each = each->next) {
      if (!each->core->closed_) each->core->CloseEvent(each->channel);
      if (isForGood) each->core->channels_[each->channel].serial = ++each->core->serials_;
    }
  }
}

AnyEvent* Core::EventOf(Index owner, EventKey key, AnyEvent* (*build)(void* memory)) {
  if (AnyEvent* known = ownedEvents_.Find(owner, key)) return known;
  channels_.ReserveOne();
  OwnedEvents::Home& home = ownedEvents_.Add(owner, key, build);
  home.subscription.core = this;
  home.subscription.channel = channels_.Add({++serials_});
  return home.event;
}

Core::Action Core::ListenToCompletion(Index id, const CountedRef& state) {
  if (state.As<CompletionState>().isDone.load(std::memory_order_acquire)) return Action::AlreadyOver;
  if (Fits([&] { tasks_[id].position = completions_.Add({state, time.clock.frameCount, id}); })) {
    tasks_[id].wait = Wait::Completing;
  } else {
    tasks_.Starve(id);
  }
  return Action::Suspend;
}

void Core::DeliverCompletions() {
  while (const Index row = completions_.FirstDone()) {
    const Index id = completions_[row].task;
    const bool isDueThisFrame = completions_[row].frameBegun < time.clock.frameCount;
    CancelWait(id);
    MarkOverIfPlain(id);
    Notify(id, isDueThisFrame);
  }
}

}  // namespace mn::detail
