// Plays three days of a quest, saves and quits. The next run goes on from there, in whichever release it is.
//
//     quest_shipped my.save && quest_patched my.save
#include "quest.hpp"
#include "save_file.hpp"

int main(int count, char** words) try {
  if (count != 2) {
    std::fprintf(stderr, "usage: %s SAVE\n", words[0]);
    return 2;
  }
  Village village;
  mn::Names names;
  names.Add("village", village);
  mn::Scheduler scheduler;
  if (std::filesystem::exists(words[1])) {
    mn::Load(scheduler, ReadFile(words[1]), names);
  } else {
    scheduler.SetMaximumDeltaTime(1);
    scheduler.StartCoroutine(Quest(village, "Maud"));
  }

  for (int day = 0; day < 3; day++) {
    if (scheduler.Time().frameCount > 0) village.wolfKilled.Fire();
    scheduler.Tick(1);
  }
  ReplaceFile(words[1], mn::Save(scheduler, names));
  std::puts(scheduler.Count() != 0 ? "saved in mid-quest" : "the quest is over");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
