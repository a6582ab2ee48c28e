#include "owned_events.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace mn::detail {
namespace {

/// Whether another translation unit may have another type of this name, mangled or not.
bool IsPrivate(std::string_view name) {
  constexpr std::array<std::string_view, 7> kMarks = {"_GLOBAL__N", "anonymous", "unnamed", "ZL",
                                                      "`",          "<lambda",   "@?A0x"};
  return std::any_of(kMarks.begin(), kMarks.end(),
                     [&](std::string_view mark) { return name.find(mark) != std::string_view::npos; });
}

}  // namespace

bool IsSameType(const EventKey& kept, const EventKey& asked) {
  return kept.address == asked.address ||
         ((asked.module == nullptr || asked.module != kept.module) && !IsPrivate(asked.name));
}

OwnedEvents::~OwnedEvents() {
  owners_.ForEach([this](Index owner) {
    for (Home* home = first_[owner]; home != nullptr;) {
      home->event->signal_.subscriptions_ = home->subscription.next;
      home->event->~AnyEvent();
      DeletePooled(std::exchange(home, home->next));
    }
  });
}

AnyEvent* OwnedEvents::Find(Index owner, EventKey key) const {
  const std::string_view name = key.name;
  for (const Home* home = FirstOf(owner); home != nullptr; home = home->next) {
    if (home->name.Text() == name && IsSameType({key.name, home->address, home->module}, key))
      return home->event;
  }
  return nullptr;
}

OwnedEvents::Home& OwnedEvents::Add(Index owner, EventKey key, AnyEvent* (*build)(void* memory)) {
  first_.ReserveFor(owner);
  owners_.Reserve(owner + 1);
  Home& home = *NewPooled<Home>(Home{
      {nullptr, kNone, nullptr, true}, owner, PooledText(key.name), key.address, key.module, first_[owner]});
  home.event = build(home.room.Raw());
  home.event->signal_.subscriptions_ = &home.subscription;
  first_[owner] = &home;
  owners_.Insert(owner);
  return home;
}

}  // namespace mn::detail
