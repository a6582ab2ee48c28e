// Saving and loading a crowd of scripts, against cereal on the state machines that a game would write by
// hand.
#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <sstream>

#include "harness.hpp"

namespace bench {
namespace {

struct Town {
  std::uint64_t visits = 0;
};

struct Place {
  float x;
  float y;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(x, y);
  }
};

MN_GENERATOR MN_SAVEABLE mn::Routine<> Patrol(Town& town, int id, std::string name, std::vector<int> route) {
  Place place{1, 2};
  for (int step = 0;; step++) {
    co_yield mn::WaitForSeconds(1 + (0.01 * (id % 200)));
    place.x += static_cast<float>(route[step % route.size()]);
    town.visits += name.size() + static_cast<std::uint64_t>(place.x + place.y);
  }
}

struct PatrolState {
  int state;
  double deadline;
  std::uint32_t town;  // Its number, in place of a pointer.
  int id;
  std::string name;
  std::vector<int> route;
  Place place;
  int step;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(state, deadline, town, id, name, route, place, step);
  }
};

void MeasureCrowd(int count, const std::string& spelled, Target target) {
  Town town;
  mn::Names names;
  names.Add("town", town);
  mn::Scheduler scheduler;
  std::vector<PatrolState> states;
  for (int id = 0; id < count; id++) {
    const PatrolState& state = states.emplace_back(PatrolState{
        1, 1 + (0.01 * (id % 200)), 0, id, "guard " + std::to_string(id), {id % 7, 20, 300}, {1, 2}, 0});
    scheduler.StartCoroutine(Patrol(town, id, state.name, state.route));
  }

  std::vector<std::byte> bytes;
  std::string text;
  const auto save = [&] {
    bytes = mn::Save(scheduler, names);
    return scheduler.Count();
  };
  const auto archive = [&] {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(states);
    text = std::move(stream).str();
    return states.size();
  };
  const auto unarchive = [&] {
    std::istringstream stream(std::move(text));
    std::vector<PatrolState> loaded;
    cereal::BinaryInputArchive{stream}(loaded);
    states = std::move(loaded);
    text = std::move(stream).str();
    return states.size();
  };
  const std::string suffix = "_" + std::to_string(count);
  Time({"save" + suffix, "Save " + spelled + " coroutines", "ns", target}, count,
       {{"movenext", save}, {"cereal", archive}});
  const std::uint64_t sum = mn::Checksum(scheduler, names);
  const auto load = [&] { return mn::Load(scheduler, bytes, names).loaded; };
  Time({"load" + suffix, "Load " + spelled + " coroutines", "ns", target}, count,
       {{"movenext", load, [&] { scheduler.StopAllCoroutines(); }},
        {"cereal", unarchive, [&] { states = std::vector<PatrolState>(); }}});
  if (target.gcc == 0) return;

  Time({"reload", "Load them in the place of as many", "ns"}, count,
       {{"movenext", load}, {"cereal", unarchive}});
  Report({"save_size", "A save, for each coroutine", "bytes"},
         {{"movenext", static_cast<double>(bytes.size()) / count},
          {"cereal", static_cast<double>(text.size()) / count}});
  mn::Snapshot snapshot;
  const auto takeSnapshot = [&] {
    scheduler.TakeSnapshot(snapshot);
    return sum;
  };
  Time({"checksum", "Checksum of " + spelled + " coroutines", "ns"}, count,
       {{"movenext", [&] { return mn::Checksum(scheduler, names); }}, {"a snapshot", takeSnapshot}});
}

}  // namespace

void MeasureRows() {
  MeasureCrowd(100'000, "100,000", {0.5});
  MeasureCrowd(1'000'000, "1,000,000", {});
}

}  // namespace bench
