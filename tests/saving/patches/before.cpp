// The build that has shipped. Each script is saved a quarter of a second into its first wait.
#include <queue>
#include <set>
#include <variant>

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

namespace took_its_literals {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(0.1);
  log.Add("paid");
  co_yield mn::WaitForSeconds(1);
}
}  // namespace took_its_literals

namespace swapped_branches {
MN_GENERATOR MN_SAVEABLE mn::Routine<> Gold(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("gold");
}
MN_GENERATOR MN_SAVEABLE mn::Routine<> Fame(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("fame");
}
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  MN_POINT("race") log.Add(co_await mn::WhenAny(Gold(log), Fame(log)));
}
}  // namespace swapped_branches

namespace shadowed {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int count = 100;
  log.Add(++count);
  {
    int count = 3;
    co_yield mn::WaitForSeconds(1);
    log.Add(++count);
  }
}
}  // namespace shadowed

namespace namesake {
struct Unit {};
struct Hero : Unit {
  int level = 1;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Hero hero;
  hero.level = 42;
  co_yield mn::WaitForSeconds(1);
  log.Add(hero.level);
}
}  // namespace namesake

namespace lost_saved_as {
struct Purse {
  int coins = 1;
};
}  // namespace lost_saved_as
template <>
struct mn::SavedAs<lost_saved_as::Purse> {
  static int Save(const lost_saved_as::Purse& purse) { return purse.coins; }
  static lost_saved_as::Purse Load(int coins) { return {coins}; }
};
namespace lost_saved_as {
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Purse purse{5};
  co_yield mn::WaitForSeconds(1);
  log.Add(++purse.coins);
}
}  // namespace lost_saved_as

namespace split_enumerator {
enum class Mood : std::uint8_t { First = 0, Calm = 0 };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Mood mood = Mood::Calm;
  if (log.text.empty()) mood = Mood::Calm;
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(mood));
}
}  // namespace split_enumerator

namespace swapped_alternatives {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::variant<int, float> amount = 5;
  co_yield mn::WaitForSeconds(1);
  amount = 1;
}
}  // namespace swapped_alternatives

namespace shorter_tuple {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::tuple<int, int> both{1, 2};
  co_yield mn::WaitForSeconds(1);
  log.Add(++std::get<1>(both));
}
}  // namespace shorter_tuple

namespace reordered_keys {
enum class Mood : std::uint8_t { Calm, Angry };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const std::set<Mood> moods{Mood::Calm, Mood::Angry};
  for (const Mood mood : moods) {
    co_yield mn::WaitForSeconds(1);
    log.Add(static_cast<int>(mood));
  }
}
}  // namespace reordered_keys

namespace reordered_heap {
enum class Mood : std::uint8_t { Calm, Angry };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::priority_queue<Mood> moods;
  moods.push(Mood::Calm);
  co_yield mn::WaitForSeconds(1);
  moods.pop();
}
}  // namespace reordered_heap

namespace reordered_bindings {
struct Prize {
  int gold;
  int fame;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const auto [gold, fame] = Prize{static_cast<int>(log.text.size()), 2};
  co_yield mn::WaitForSeconds(1);
  log.Add(gold - fame);
}
}  // namespace reordered_bindings

namespace lost_target {
struct Item {
  int count = 0;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Item item;
  int* chosen = &item.count;
  co_yield mn::WaitForSeconds(1);
  log.Add(++*chosen);
}
}  // namespace lost_target

namespace widened_capture {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  float speed = 0.5;
  const auto faster = [&] { return speed *= 4; };
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(faster()));
}
}  // namespace widened_capture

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
      {"took_its_literals", took_its_literals::Script},
      {"swapped_branches", swapped_branches::Script},
      {"shadowed", shadowed::Script},
      {"namesake", namesake::Script},
      {"lost_saved_as", lost_saved_as::Script},
      {"split_enumerator", split_enumerator::Script},
      {"swapped_alternatives", swapped_alternatives::Script},
      {"shorter_tuple", shorter_tuple::Script},
      {"reordered_keys", reordered_keys::Script},
      {"reordered_heap", reordered_heap::Script},
      {"reordered_bindings", reordered_bindings::Script},
      {"lost_target", lost_target::Script},
      {"widened_capture", widened_capture::Script},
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
