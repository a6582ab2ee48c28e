// The patched build, which loads the saves that are named.
#include <queue>
#include <set>
#include <variant>

#include "session.hpp"

namespace code_around {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield nullptr;
  for (log.Add("new"); log.text.size() < 3;) co_yield mn::WaitForFrames(2);
  co_yield mn::WaitForSeconds(1);
  log.Add(mn::Time().frameCount);
}
}  // namespace code_around

namespace named_point {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("twin");
  MN_POINT("rest") co_yield mn::WaitForSeconds(2 * 30);
  log.Add(mn::Time().frameCount);
}
}  // namespace named_point

namespace lost_point {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("new");
}
}  // namespace lost_point

namespace retuned {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(5);
  log.Add("one");
  co_yield mn::WaitForSeconds(0.5);
  log.Add("two");
}
}  // namespace retuned

namespace twins_before {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("only");
}
}  // namespace twins_before

namespace twins_now {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("first");
  co_yield mn::WaitForSeconds(1);
}
}  // namespace twins_now

namespace other_wait {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  MN_POINT("rest") co_yield mn::WaitForFrames(1);
  log.Add("new");
}
}  // namespace other_wait

namespace out_of_guard {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  {
    const mn::Finally leave{[&] { log.Add("left"); }};
  }
  co_yield mn::WaitForSeconds(1);
}
}  // namespace out_of_guard

namespace into_guard {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const mn::Finally leave{[&] { log.Add("left"); }};
  co_yield mn::WaitForSeconds(1);
}
}  // namespace into_guard

namespace reordered {
struct Item {
  std::string name;
  int count = 0;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const Item item;
  const std::string name;
  int coins = 0;
  co_yield mn::WaitForSeconds(1);
  log.Add(name + item.name);
  log.Add(coins++ + item.count);
}
}  // namespace reordered

namespace widened {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  long long coins = 0;
  double half = 0;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
  log.Add(std::to_string(half *= 2));
}
}  // namespace widened

namespace narrowed_and_fits {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  unsigned char coins = 0;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
}
}  // namespace narrowed_and_fits

namespace narrowed_too_far {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  unsigned char coins = 0;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
}
}  // namespace narrowed_too_far

namespace renumbered {
enum class Mood : std::uint8_t { Angry = 7, Wary, Calm };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Mood mood = Mood::Calm;
  if (log.text.empty()) mood = Mood::Angry;
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(mood));
}
}  // namespace renumbered

namespace lost_enumerator {
enum class Mood : std::uint8_t { Calm, Wary };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Mood mood = Mood::Calm;
  if (log.text.empty()) mood = Mood::Wary;
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(mood));
}
}  // namespace lost_enumerator

namespace dropped {
struct Item {
  std::string name;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const Item item;
  co_yield mn::WaitForSeconds(1);
  log.Add(item.name);
}
}  // namespace dropped

namespace new_field {
constexpr int kUsualQuality = 50;
struct Item {
  int quality = kUsualQuality;
  int count = 0;
  std::string maker = "nobody";
  std::vector<int> marks{100, 200};
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const std::vector<Item> items;
  co_yield mn::WaitForSeconds(1);
  log.Add(items[1].maker);
  log.Add(items[1].count + items[1].quality + items[0].marks[1]);
}
}  // namespace new_field

namespace new_field_without_default {
struct Item {
  int count;
  int quality;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Item item{};
  co_yield mn::WaitForSeconds(1);
  log.Add(++item.count);
}
}  // namespace new_field_without_default

namespace new_local {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int bonus = 5;
  co_yield mn::WaitForSeconds(1);
  log.Add(++bonus);
}
}  // namespace new_local

namespace new_dead_local {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int bonus = 5;
  log.Add(++bonus);
  co_yield mn::WaitForSeconds(1);
  log.Add("new");
}
}  // namespace new_dead_local

namespace other_type {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::string reward;
  co_yield mn::WaitForSeconds(1);
  log.Add(reward += "!");
}
}  // namespace other_type

namespace migrated {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::string reward;
  int count = 0;
  MN_POINT("new") co_yield mn::WaitForSeconds(1);
  log.Add(reward += "!");
  log.Add(++count);
}
}  // namespace migrated

namespace renamed {

MN_GENERATOR MN_SAVEABLE_AS("renamed::Script") mn::Routine<> Better(Log& log) {
  int coins = 0;
  co_yield mn::WaitForSeconds(1);
  log.Add(++coins);
}
}  // namespace renamed

namespace renamed_silently {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Better(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("new");
}
}  // namespace renamed_silently

namespace other_parameters {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log, int level) {
  co_yield mn::WaitForSeconds(1);
  log.Add(level);
}
}  // namespace other_parameters

namespace took_its_literals {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  co_yield mn::WaitForSeconds(1);
  log.Add("paid");
  co_yield mn::WaitForSeconds(3);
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
  MN_POINT("race") log.Add(co_await mn::WhenAny(Fame(log), Gold(log)));
}
}  // namespace swapped_branches

namespace shadowed {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  int count = 100;
  co_yield mn::WaitForSeconds(1);
  log.Add(++count);
}
}  // namespace shadowed

namespace namesake {
struct Unit {
  int level = 1;
};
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
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Purse purse{5};
  co_yield mn::WaitForSeconds(1);
  log.Add(++purse.coins);
}
}  // namespace lost_saved_as

namespace split_enumerator {
enum class Mood : std::uint8_t { First = 0, Calm = 1 };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Mood mood = Mood::Calm;
  if (log.text.empty()) mood = Mood::Calm;
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(mood));
}
}  // namespace split_enumerator

namespace swapped_alternatives {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::variant<float, int> amount = 5;
  co_yield mn::WaitForSeconds(1);
  amount = 1;
}
}  // namespace swapped_alternatives

namespace shorter_tuple {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::tuple<int> both{2};
  co_yield mn::WaitForSeconds(1);
  log.Add(++std::get<0>(both));
}
}  // namespace shorter_tuple

namespace reordered_keys {
enum class Mood : std::uint8_t { Angry, Calm };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const std::set<Mood> moods{Mood::Calm, Mood::Angry};
  for (const Mood mood : moods) {
    co_yield mn::WaitForSeconds(1);
    log.Add(static_cast<int>(mood));
  }
}
}  // namespace reordered_keys

namespace reordered_heap {
enum class Mood : std::uint8_t { Angry, Calm };
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  std::priority_queue<Mood> moods;
  moods.push(Mood::Calm);
  co_yield mn::WaitForSeconds(1);
  moods.pop();
}
}  // namespace reordered_heap

namespace reordered_bindings {
struct Prize {
  int fame;
  int gold;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  const auto [fame, gold] = Prize{static_cast<int>(log.text.size()), 2};
  co_yield mn::WaitForSeconds(1);
  log.Add(gold - fame);
}
}  // namespace reordered_bindings

namespace lost_target {
struct Item {
  int amount = 0;
};
MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  Item item;
  int* chosen = &item.amount;
  co_yield mn::WaitForSeconds(1);
  log.Add(++*chosen);
}
}  // namespace lost_target

namespace widened_capture {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Script(Log& log) {
  double speed = 0.5;
  const auto faster = [&] { return speed *= 4; };
  co_yield mn::WaitForSeconds(1);
  log.Add(static_cast<int>(faster()));
}
}  // namespace widened_capture

MN_GENERATOR MN_SAVEABLE mn::Routine<> Await(Log& log, mn::Coroutine<> other) {
  co_yield other;
  log.Add(other.Status() == mn::Status::Stopped ? "stopped" : "done");
}

int main(int count, char** words) {
  mn::LoadOptions options;
  options.migrate = [](mn::SavedFrame& frame) {
    if (frame.Function() != "migrated::Script" || frame.Point() != "old" || frame.Has("count")) return;
    frame.Set("reward", std::to_string(frame.Get<int>("reward")) + " gold");
    frame.Set("count", frame.Get<long>("item.count"));
    frame.Drop("leave");
    frame.SetPoint("new");
  };
  for (const std::string& name : std::vector<std::string>(words + 1, words + count)) {
    options.dropIncompatible = name == "mixed_and_dropped";
    Session().Resume(name, options);
  }
}
