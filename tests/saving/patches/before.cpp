// The build that has shipped. Each script is saved a quarter of a second into its first wait.
#include "session.hpp"

namespace code_around {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  log.Add("early");
  co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace code_around

namespace named_point {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  MN_POINT("rest") co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace named_point

namespace lost_point {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  MN_POINT("rest") co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace lost_point

namespace retuned {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("first");
  co_yield mn::WaitForSeconds(1);
  log.Add("second");
}
}  // namespace retuned

namespace twins_before {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("first");
  co_yield mn::WaitForSeconds(1);
}
}  // namespace twins_before

namespace twins_now {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("only");
}
}  // namespace twins_now

namespace other_wait {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  MN_POINT("rest") co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace other_wait

namespace out_of_guard {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const mn::Finally leave{[&] { log.Add("left"); }};
  co_yield mn::WaitForSeconds(1);
}
}  // namespace out_of_guard

namespace into_guard {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  const mn::Finally leave{[&] { log.Add("left"); }};
}
}  // namespace into_guard

namespace reordered {
struct Item {
  int count = 0;
  std::string name;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int coins = 3;
  const std::string name = "ann";
  const Item item{4, "axe"};
  co_yield mn::WaitForSeconds(1);
  log.Add(name + item.name);
  log.Add(coins++ + item.count);
}
}  // namespace reordered

namespace widened {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  short coins = -300;
  float half = 0.5F;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
  log.Add(std::to_string(half *= 2));
}
}  // namespace widened

namespace narrowed_and_fits {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int coins = 200;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
}
}  // namespace narrowed_and_fits

namespace narrowed_too_far {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int coins = 300;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
}
}  // namespace narrowed_too_far

namespace renumbered {
enum class Mood : std::uint8_t { Calm, Angry };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Mood mood = Mood::Calm;
  if (log.text.empty()) mood = Mood::Angry;
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(mood));
}
}  // namespace renumbered

namespace lost_enumerator {
enum class Mood : std::uint8_t { Calm, Angry };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Mood mood = Mood::Calm;
  if (log.text.empty()) mood = Mood::Angry;
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(mood));
}
}  // namespace lost_enumerator

namespace dropped {
struct Item {
  int count = 0;
  std::string name;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const std::vector<std::string> rumours{"a", "b"};
  const Item item{4, "axe"};
  co_yield mn::WaitForSeconds(1);
  log.Add(rumours[1] + item.name);
}
}  // namespace dropped

namespace new_field {
struct Item {
  int count = 0;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const std::vector<Item> items{{4}, {5}};
  co_yield mn::WaitForSeconds(1);
  log.Add(items[1].count);
}
}  // namespace new_field

namespace new_field_without_default {
struct Item {
  int count;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Item item{4};
  co_yield mn::WaitForSeconds(1);
  log.Add(++item.count);
}
}  // namespace new_field_without_default

namespace new_local {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace new_local

namespace new_dead_local {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace new_dead_local

namespace other_type {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int reward = 5;
  co_yield mn::WaitForSeconds(1);
  log.Add(++reward);
}
}  // namespace other_type

namespace migrated {
struct Item {
  int count;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int reward = 5;
  const Item item{4};
  const mn::Finally leave{[&] { log.Add("left"); }};
  MN_POINT("old") co_yield mn::WaitForSeconds(1);
  log.Add(++reward + item.count);
}
}  // namespace migrated

namespace renamed {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int coins = 8;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
}
}  // namespace renamed

namespace renamed_silently {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace renamed_silently

namespace other_parameters {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("old");
}
}  // namespace other_parameters

MN_GENERATOR MN_SAVEABLE mn::Routine<> Await(Log& log, mn::Coroutine<> other) {
  co_yield other;
  log.Add(other.Status() == mn::Status::Stopped ? "stopped" : "done");
}

int main() {
  const std::pair<const char*, mn::Routine<> (*)(Log&)> scripts[] = {
      {"code_around", code_around::Script},
      {"named_point", named_point::Script},
      {"lost_point", lost_point::Script},
      {"retuned", retuned::Script},
      {"twins_before", twins_before::Script},
      {"twins_now", twins_now::Script},
      {"other_wait", other_wait::Script},
      {"out_of_guard", out_of_guard::Script},
      {"into_guard", into_guard::Script},
      {"reordered", reordered::Script},
      {"widened", widened::Script},
      {"narrowed_and_fits", narrowed_and_fits::Script},
      {"narrowed_too_far", narrowed_too_far::Script},
      {"renumbered", renumbered::Script},
      {"lost_enumerator", lost_enumerator::Script},
      {"dropped", dropped::Script},
      {"new_field", new_field::Script},
      {"new_field_without_default", new_field_without_default::Script},
      {"new_local", new_local::Script},
      {"new_dead_local", new_dead_local::Script},
      {"other_type", other_type::Script},
      {"migrated", migrated::Script},
      {"renamed", renamed::Script},
      {"renamed_silently", renamed_silently::Script},
      {"other_parameters", other_parameters::Script},
  };
  for (const auto& [name, script] : scripts) {
    Session session;
    session.scheduler.StartCoroutine(script(session.log));
    session.Tick();
    session.Save(name);
    std::puts(name);
  }

  Session mixed;
  mn::OwnerRef giver = mixed.scheduler[mixed.scheduler.CreateOwner()];
  giver.SetName("giver");
  mixed.scheduler.StartCoroutine(Await(mixed.log, giver.StartCoroutine(new_local::Script(mixed.log))));
  mixed.scheduler.StartCoroutine(renamed::Script(mixed.log));
  for (const char* name : {"mixed", "mixed_and_dropped"}) {
    mixed.Save(name);
    std::puts(name);
  }
}
