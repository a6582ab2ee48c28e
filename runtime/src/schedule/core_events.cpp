// Waiting on events and completions.
#include "core.hpp"

namespace mn::detail {

Core::Action Core::ListenToEvent(Index id, const AnyEvent& event) {
  // An event is its signal, and may be gone.
  const void* const address = &event;
  if (const Ground ground = GroundAt(address); ground != Ground::Unmarked) {
    if (!Fits([&] { events_.ReserveFor(id); })) {
      tasks_.Starve(id);
      return Action::Suspend;
    }
    tasks_[id].reads = events_.TakeOverBuried(id, tasks_.RootOf(id), address);
    if (tasks_[id].reads && events_.HasCome(id)) return ReadWhatHasCome(id);
    if (tasks_[id].reads || ground == Ground::Empty) return Doom(id);
  }
  const Subscription* const first = event.signal_.subscriptions_;
  if (first != nullptr && first->isHome && !first->core->owners_.Exists(OwnedEvents::OwnerOf(*first)))
    return Doom(id);
  Index channel = kNone;
  const bool fits = Fits([&] {
    channel = Subscribe(event.signal_);
    events_.ReserveFor(id);
  });
  if (!fits) {
    tasks_.Starve(id);
    return Action::Suspend;
  }

  tasks_[id].reads = true;
  events_.Begin(id, tasks_.RootOf(id), channel);
  if (events_.HasCome(id)) return ReadWhatHasCome(id);
  listeners_.Add(id, channel, true, time.clock.frameCount);
  return Action::Suspend;
}

Core::Action Core::Doom(Index id) {
  tasks_.Doom(id);
  return Action::Suspend;
}

Core::Action Core::ReadWhatHasCome(Index id) {
  if (tasks_[id].awaits || !tasks_[id].isRoutine) return Action::AlreadyOver;
  // co_yield must suspend, and can do so until the next condition pass.
  Notify(id, false);
  return Action::Suspend;
}

void Core::Receive(Run& run, Index id, CountedRef message) {
  if (!message || !tasks_[id].awaits) return;
  if (!run.error) run.error = message.As<Message>().error;
  run.received = std::move(message);
}

// For a coroutine that has suspended or ended.
void Core::SettleIdleReadings(Run& run, Index root) {
  const Index keeper = std::exchange(run.keeper, kNone);
  if (keeper != kNone && tasks_[keeper].keeps && tasks_.RootOf(keeper) == root) {
    if (Fits([&] { events_.ReserveFor(keeper); })) {
      tasks_[keeper].reads = events_.KeepIdle(keeper, root);
    } else {
      CancelWait(keeper);
      tasks_.Starve(keeper);
    }
  }
  events_.DropIdle(root);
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
void Core::CloseEvent(Index channel, const Signal* destroyed, Ground ground) {
  if (frozen_ || channels_[channel].readings == kNone) return;
  NoteChange();
  CountedRef grave;
  if (destroyed != nullptr) static_cast<void>(Fits([&] { grave = DigGrave(destroyed, ground); }));
  events_.Close(channels_[channel], grave);
  listeners_.ForEachTaskOn(channel, [this](Index id) { tasks_.Doom(id); });
  StopDoomed(channel);
  while (const Index first = channels_[channel].listeners) CancelWait(listeners_[first].task);
}

void Core::CloseEventsOf(Index owner, bool isForGood) {
  for (const OwnedEvents::Home* home = ownedEvents_.FirstOf(owner); home != nullptr; home = home->next) {
    for (const Subscription* each = &home->subscription; each != nullptr; each = each->next) {
      if (!each->core->closed_) each->core->CloseEvent(each->channel, &home->event->signal_, Ground::OfHome);
      if (isForGood) each->core->channels_[each->channel].serial = ++each->core->serials_;
    }
  }
}

AnyEvent* Core::EventOf(Index owner, EventKey key, AnyEvent* (*build)(void* memory)) {
  if (AnyEvent* known = ownedEvents_.Find(owner, key)) {
    // A coroutine that asks for it means this owner's, and not that of one which had the row before.
    Run* const run = runtime_.innermostRun();
    if (run != nullptr && GroundAt(known) == Ground::OfHome)
      run->core.events_.Unbury(run->core.RootOf(*run), known);
    return known;
  }
  channels_.ReserveOne();
  OwnedEvents::Home& home = ownedEvents_.Add(owner, key, build);
  home.subscription.core = this;
  home.subscription.channel = channels_.Add({++serials_, &home.event->signal_});
  return home.event;
}

// Its reading keeps the outcome, since the Completion may be gone when the task goes on.
Core::Action Core::ListenToCompletion(Run& run, Index id, const CountedRef& state) {
  if (state.As<CompletionState>().isDone.load(std::memory_order_acquire)) {
    Receive(run, id, state);
    return Action::AlreadyOver;
  }
  const bool fits = Fits([&] {
    events_.ReserveFor(id);
    tasks_[id].position = completions_.Add({state, time.clock.frameCount, id});
  });
  if (fits) {
    events_.Hand(id, tasks_.RootOf(id), state);
    tasks_[id].reads = true;
    tasks_[id].wait = Wait::Completing;
  } else {
    tasks_.Starve(id);
  }
  return Action::Suspend;
}

void Core::DeliverCompletions() {
  if (!completions_.HaveNews()) return;
  for (const Completions::Done& done : completions_.ListDone(tasks_)) {
    const Index id = done.task;
    // It may have lost a race to one before it.
    if (tasks_[id].wait != Wait::Completing) continue;
    const bool isDueThisFrame = completions_[tasks_[id].position].frameBegun < time.clock.frameCount;
    CancelWait(id);
    MarkOverIfPlain(id);
    Notify(id, isDueThisFrame);
  }
}

}  // namespace mn::detail
