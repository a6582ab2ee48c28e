#pragma once

#include "channels.hpp"
#include "movenext/detail/pooled_text.hpp"
#include "movenext/detail/waits/event_key.hpp"
#include "movenext/event.hpp"
#include "owners.hpp"

namespace mn::detail {

/// For two keys of one name.
bool IsSameType(const EventKey& kept, const EventKey& asked);

/// The events that GetEvent gives. Each stays where it is for as long as the scheduler's core, and serves
/// every owner that comes to have its row, since a restore may bring back frames that refer to it.
class OwnedEvents {
 public:
  /// It begins with the subscription, so that that leads to the owner.
  struct Home {
    Subscription subscription;
    Index owner;
    PooledText name;
    const void* address;
    const void* module;
    Home* next;
    AnyEvent* event = nullptr;
    Slot<AnyEvent> room{};
  };

  OwnedEvents() = default;
  OwnedEvents(const OwnedEvents&) = delete;
  OwnedEvents& operator=(const OwnedEvents&) = delete;
  ~OwnedEvents();

  static Index OwnerOf(const Subscription& home) { return reinterpret_cast<const Home&>(home).owner; }

  Home* FirstOf(Index owner) const { return first_.HasRoomFor(owner) ? first_[owner] : nullptr; }
  template <class Visit>
  void ForEach(Visit visit) const {
    owners_.ForEach([&](Index owner) {
      for (const Home* home = first_[owner]; home != nullptr; home = home->next) visit(*home);
    });
  }
  AnyEvent* Find(Index owner, EventKey key) const;
  /// The caller gives it its channel.
  Home& Add(Index owner, EventKey key, AnyEvent* (*build)(void* memory));

 private:
  PerOwner<Home*> first_;
  IndexSet owners_;
};

}  // namespace mn::detail
