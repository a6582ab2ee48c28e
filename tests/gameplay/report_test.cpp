// Error reports, names and the profiler.
#include <movenext/inspect.hpp>
#include <vector>

#include "../scheduler/world.hpp"

namespace village {

struct Door {
  static constexpr int kLine = __LINE__;
  MN_GENERATOR static mn::Routine<> Jam(int frames) {
    co_await mn::WaitForFrames(frames);
    throw std::runtime_error("jammed");
  }
  MN_GENERATOR static mn::Routine<> Open(int frames) {
    try {
      co_await Fail("harmless", 0);
    } catch (const std::exception&) {
      Log("caught");
    }
    co_yield mn::WhenAll(Jam(frames), mn::WaitForSeconds(9));
  }
};

}  // namespace village

namespace {

std::string Qualified(const std::string& name) { return MN_DETAIL_NATIVE ? name : "village::Door::" + name; }

struct Zones : mn::Profiler {
  void Begin(const mn::ResumeInfo& resume) noexcept override {
    const std::string function = resume.function;
    text += "(" + function.substr(0, function.find('<')) + " " + std::string(resume.owner);
  }
  void End() noexcept override { text += ")"; }
  std::string text;
};

}  // namespace

TEST_CASE_FIXTURE(World, "an error report has the owner, and the stack as it was at the throw") {
  mn::Owner gate{scene};
  gate.SetName("north gate");
  std::vector<mn::CodePlace> stack;
  scene.OnError([&](const mn::ErrorInfo& info) {
    Log(std::string(info.owner) + "/" + std::string(info.function) + "/" + MessageOf(info.exception));
    stack.assign(info.stack.begin(), info.stack.end());
  });
  // With no frames to wait, the exception itself waits out the co_yield.
  for (const int frames : {0, 1}) {
    gate.StartCoroutine(village::Door::Open(frames));
    CHECK(Play(1).find("north gate/Open/jammed") != std::string::npos);
    REQUIRE(stack.size() == 2);
    CHECK(stack[0].function == Qualified("Jam"));
    CHECK(stack[1].function == Qualified("Open"));
    if (MN_DETAIL_NATIVE) continue;
    CHECK(stack[0].line == village::Door::kLine + 2);
    CHECK(stack[1].line == village::Door::kLine + 11);
    CHECK(std::string(stack[1].file) == __FILE__);
  }
}

TEST_CASE_FIXTURE(World, "Describe and Inspect show an owner's name, and the new waits") {
  mn::Owner orc{scene};
  orc.SetName("orc 12");
  orc.SetTimeScale(0.5);
  const auto waiting = orc.StartCoroutine(
      Await(mn::WhenAll(orc.GetEvent<int>(), mn::Completion<>(), mn::WaitForSeconds(1)), ""));
  Play(2);
  const mn::CoroutineInfo info = mn::Inspect(waiting);
  CHECK(info.owner == "orc 12");
  REQUIRE(info.stack.size() == 4);
  CHECK(info.stack[1].wait == mn::WaitingFor::Event);
  CHECK(info.stack[2].wait == mn::WaitingFor::Completion);
  CHECK(info.stack[3].remaining == 0.75);
  CHECK(scene.Describe().find("  orc 12:\n    Await") != std::string::npos);
}

TEST_CASE_FIXTURE(World, "a profiler hears of each resume, nested, and may go before its scheduler") {
  mn::Owner orc{scene};
  orc.SetName("orc");
  orc.StartCoroutine(Loop("step"));
  scene.StartCoroutine(After(nullptr, [] { mn::StartCoroutine(Say("hello")); }));
  {
    Zones zones;
    scene.SetProfiler(zones);
    CHECK(Play(2) == "1:step 1:hello 2:step");
    CHECK(zones.text == "(Loop orc)(After (Say ))(Loop orc)");
  }
  CHECK(Play(1) == "3:step");
}
