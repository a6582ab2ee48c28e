// Edit this while hot_reload runs, and build again.
#include <movenext/save.hpp>

#include "stage.hpp"

namespace {

MN_GENERATOR MN_SAVEABLE mn::Routine<> Patrol(Stage& stage) {
  for (int lap = 1;; lap++) {
    stage.caption = "lap " + std::to_string(lap) + ": the guard walks east";
    MN_POINT("east") co_yield mn::WaitForSeconds(0.5);
    stage.caption = "lap " + std::to_string(lap) + ": the guard walks west";
    MN_POINT("west") co_yield mn::WaitForSeconds(0.5);
  }
}

}  // namespace

void StartScripts(mn::Scheduler& scheduler, Stage& stage) { scheduler.StartCoroutine(Patrol(stage)); }
