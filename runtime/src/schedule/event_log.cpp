#include "event_log.hpp"

#include <utility>

#include "graves.hpp"

namespace mn::detail {

void EventLog::ReserveFor(Index task) {
  readingOf_.Reserve(task + 1);
  readings_.ReserveOne();
  entries_.ReserveOne();
}

// Coroutines run one inside another, so the running one's idle readings are on top.
void EventLog::Begin(Index task, Index root, Index channel) {
  Channel& state = channels_[channel];
  Index row = state.idle;
  if (row != kNone && readings_[row].root == root) {
    state.idle = readings_[row].outerIdle;
    readings_[row].task = task;
  } else {
    if (state.blank == kNone) state.blank = entries_.Add({{}, kFirstNumber});
    ++entries_[state.blank].users;
    row = readings_.Add({task, root, channel, state.blank});
    AppendToRing(readings_, state.readings, row);
  }
  readingOf_[task] = row;
}

void EventLog::Hand(Index task, Index root, const CountedRef& message) {
  readingOf_[task] = readings_.Add({task, root, kNone, entries_.Add({message, 0, kNone, 1})});
}

template <class Visit>
void EventLog::ForEachIdle(Index root, Visit visit) {
  for (Index row = listed_; row != kNone && readings_[row].root == root; row = readings_[row].nextListed) {
    if (readings_[row].task == kNone) visit(row, readings_[row]);
  }
}

bool EventLog::TakeOverBuried(Index task, Index root, const void* address) {
  Index furthest = kNone;
  ForEachIdle(root, [&](Index row, const Reading& reading) {
    if (AddressOfGrave(reading.grave) != address) return;
    if (furthest == kNone || entries_[reading.entry].number > entries_[readings_[furthest].entry].number)
      furthest = row;
  });
  if (furthest == kNone) return false;
  readings_[furthest].task = task;
  readingOf_[task] = furthest;
  return true;
}

void EventLog::Unbury(Index root, const void* address) {
  ForEachIdle(root, [&](Index /*row*/, Reading& reading) {
    if (AddressOfGrave(reading.grave) == address) reading.grave = {};
  });
}

bool EventLog::KeepIdle(Index task, Index root) {
  Index first = kNone;
  ForEachIdle(root, [&](Index row, Reading& reading) {
    if (reading.channel == kNone && !reading.grave) return;
    if (reading.channel != kNone) channels_[reading.channel].idle = reading.outerIdle;
    reading.task = task;
    if (first == kNone) first = reading.nextKept = row;
    reading.nextKept = std::exchange(readings_[first].nextKept, row);
  });
  readingOf_[task] = first;
  return first != kNone;
}

CountedRef EventLog::Take(Index task) {
  const Index row = readingOf_[task];
  Reading& reading = readings_[row];
  if (reading.nextKept != kNone) {
    End(task);
    return {};
  }
  CountedRef value = entries_[reading.entry].value;
  const Index next = entries_[reading.entry].next;
  if (next == kNone) {
    Remove(row);
    return value;
  }
  ++entries_[next].users;
  Release(std::exchange(reading.entry, next));
  MakeIdle(row);
  return value;
}

void EventLog::End(Index task) {
  const Index first = readingOf_[task];
  for (Index row = first; row != kNone;) {
    const Index next = std::exchange(readings_[row].nextKept, kNone);
    MakeIdle(row);
    row = next != first ? next : kNone;
  }
}

void EventLog::MakeIdle(Index row) {
  Reading& reading = readings_[row];
  reading.task = kNone;
  if (!std::exchange(reading.isListed, true)) reading.nextListed = std::exchange(listed_, row);
  if (reading.channel == kNone) return;

  Index& idle = channels_[reading.channel].idle;
  if (idle != kNone && readings_[idle].root == reading.root) {
    // Two of its branches waited on this event. It has seen what either has.
    if (entries_[readings_[idle].entry].number >= entries_[reading.entry].number) return Detach(row);
    Detach(std::exchange(idle, readings_[idle].outerIdle));
  }
  reading.outerIdle = std::exchange(idle, row);
}

void EventLog::DropIdle(Index root) {
  while (listed_ != kNone && readings_[listed_].root == root) {
    const Index row = std::exchange(listed_, readings_[listed_].nextListed);
    Reading& reading = readings_[row];
    reading.isListed = false;
    if (reading.task != kNone) continue;
    if (reading.channel != kNone) {
      channels_[reading.channel].idle = reading.outerIdle;
      Detach(row);
    }
    Remove(row);
  }
}

void EventLog::Remove(Index row) {
  readings_[row].grave = {};
  readings_.Remove(row);
  Release(readings_[row].entry);
}

void EventLog::Post(Index channel, const CountedRef& value) {
  Index& blank = channels_[channel].blank;
  Entry& entry = entries_[blank];
  entry.value = value;
  blank = entry.next = entries_.Add({{}, entry.number + 1, kNone, 1});
}

void EventLog::Close(Channel& channel, const CountedRef& grave) {
  ForEachInRing(readings_, std::exchange(channel.readings, kNone), [&](Index row) {
    readings_[row].channel = kNone;
    readings_[row].grave = grave;
  });
  channel.blank = channel.idle = kNone;
}

void EventLog::Rehome(Index channel) {
  ForEachInRing(readings_, channels_[channel].readings, [&](Index row) { readings_[row].channel = channel; });
}

void EventLog::Detach(Index row) {
  Channel& channel = channels_[std::exchange(readings_[row].channel, kNone)];
  RemoveFromRing(readings_, channel.readings, row);
  if (channel.readings == kNone) channel.blank = kNone;
}

// A value's destructor may use this log, so each runs when the tables are whole.
void EventLog::Release(Index entry) {
  while (entry != kNone && --entries_[entry].users == 0) {
    const CountedRef value = std::move(entries_[entry].value);
    entries_.Remove(entry);
    entry = entries_[entry].next;
  }
}

void EventLog::Load(Index task, Index root, Index channel, Backlog& backlog, std::size_t pending, bool keeps,
                    bool isFirst) {
  ReserveFor(task);
  backlog.entries.reserve(backlog.values.size() + 1);
  if (backlog.entries.size() <= pending) entries_.ReserveMore(pending + 1);

  const Index earlier = readingOf_[task];
  channel != kNone ? Begin(task, root, channel) : Hand(task, root, {});
  const Index row = readingOf_[task];
  if (channel == kNone) entries_[readings_[row].entry].number = kFirstNumber;
  readings_[row].grave = backlog.grave;
  if (keeps) readings_[row].nextKept = isFirst ? row : std::exchange(readings_[earlier].nextKept, row);
  if (backlog.entries.empty()) backlog.entries.push_back(readings_[row].entry);
  for (std::size_t left = backlog.entries.size(); left <= pending; ++left) {
    const Index next = backlog.entries.back();
    ++entries_[next].users;
    backlog.entries.push_back(
        entries_.Add({backlog.values[backlog.values.size() - left], entries_[next].number - 1, next, 0}));
  }
  ++entries_[backlog.entries[pending]].users;
  Release(std::exchange(readings_[row].entry, backlog.entries[pending]));
}

void EventLog::Save(Saved& saved) const {
  entries_.Save(saved.entries);
  readings_.Save(saved.readings);
}

void EventLog::Restore(const Saved& saved) {
  entries_.Restore(saved.entries);
  readings_.Restore(saved.readings,
                    [this](Index row, const Reading& reading) { readingOf_[reading.task] = row; });
}

}  // namespace mn::detail
