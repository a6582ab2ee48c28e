#include "timetable.hpp"

namespace mn::detail {

// One list for both directions, so that neither can forget a part.
template <class Saved, class OfValue, class OfPart>
void Timetable::ForEachPart(Saved& saved, OfValue ofValue, OfPart ofPart) {
  ofValue(time, saved.time);
  ofValue(resumeOrder, saved.resumeOrder);
  ofValue(functions_, saved.functions);
  ofValue(started_, saved.started);
  ofValue(count_, saved.count);
  ofPart(failures_, saved.failures);
  ofPart(locks_, saved.locks);
  ofPart(frameQueue_, saved.frameQueue);
  ofPart(fixedQueue_, saved.fixedQueue);
  ofPart(endQueue_, saved.endQueue);
  ofPart(conditionQueue_, saved.conditionQueue);
  ofPart(conditions_, saved.conditions);
  ofPart(frameTimers_, saved.frameTimers);
  ofPart(scaledTimers_, saved.scaledTimers);
  ofPart(realtimeTimers_, saved.realtimeTimers);
  ofPart(heldTimers_, saved.heldTimers);
  ofPart(dueTimers_, saved.dueTimers);
  ofPart(listeners_, saved.listeners);
  ofPart(events_, saved.events);
  ofPart(completions_, saved.completions);
  ofPart(trails_, saved.trails);
}

void Timetable::SaveTimetable(SavedTimetable& saved) {
  ForEachPart(
      saved, [](const auto& value, auto& copy) { copy = value; },
      [](auto& part, auto& copy) { part.Save(copy); });
}

void Timetable::RestoreTimetable(const SavedTimetable& saved) {
  ForEachPart(
      saved, [](auto& value, const auto& copy) { value = copy; },
      [](auto& part, const auto& copy) { part.Restore(copy); });
}

}  // namespace mn::detail
