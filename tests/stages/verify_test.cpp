// Breaks a right plan in each way that the verifier checks, and sees it refused.
#include "verify/verify.hpp"

#include <doctest/doctest.h>

#include "lower.hpp"
#include "plan/planner.hpp"

namespace mn::tool::test {
namespace {

/// A plan, with ways to find its parts.
struct Victim {
  EntityId IdOf(llvm::StringRef name) const {
    const auto found =
        llvm::find_if(plan.entities, [&](const Entity& entity) { return entity.name == name; });
    REQUIRE(found != plan.entities.end());
    return found - plan.entities.begin();
  }
  Entity& operator[](llvm::StringRef name) { return plan.entities[IdOf(name)]; }

  void DropField(llvm::StringRef name) {
    for (std::vector<EntityId>& group : plan.fieldGroups) llvm::erase(group, IdOf(name));
  }

  Gate& GateOf(llvm::StringRef name) {
    return *llvm::find_if(plan.gates,
                          [&](const Gate& gate) { return llvm::is_contained(gate.guards, IdOf(name)); });
  }

  struct Place {
    Steps* list = nullptr;
    Steps::iterator step;
  };
  static Place FindIn(Steps& list, Step::Kind kind, unsigned id) {
    for (auto step = list.begin(); step != list.end(); ++step) {
      const Place place =
          step->kind == kind && step->id == id ? Place{&list, step} : FindIn(step->body, kind, id);
      if (place.list != nullptr) return place;
    }
    return {};
  }
  Place Find(Step::Kind kind, unsigned id) {
    Place place;
    for (Steps& list : plan.stepLists) place = place.list != nullptr ? place : FindIn(list, kind, id);
    REQUIRE(place.list != nullptr);
    return place;
  }
  Place Building(llvm::StringRef name) { return Find(Step::Kind::Construct, IdOf(name)); }
  Place Suspending(unsigned state) { return Find(Step::Kind::Suspend, state); }

  static void Erase(Place place) { place.list->erase(place.step); }
  static void Swap(Place a, Place b) { std::iter_swap(a.step, b.step); }

  Plan plan;
};

struct Sabotage {
  const char* flaw;
  void (*apply)(Victim& victim);
};

constexpr Sabotage kSabotages[] = {
    {"its states are not its suspensions", [](Victim& v) { Victim::Erase(v.Suspending(2)); }},
    {"its states are not its suspensions", [](Victim& v) { Victim::Swap(v.Suspending(1), v.Suspending(2)); }},
    {"this suspension is left as it was written", [](Victim& v) { v.plan.rewritesByStart.clear(); }},
    {"a resume does not pass the guards", [](Victim& v) { v.plan.gates[0].hops = v.GateOf("noisy").hops; }},
    {"a resume does not pass the guards", [](Victim& v) { v.plan.gates[0].hops.back().last--; }},
    {"'count' is alive at a suspension", [](Victim& v) { v.DropField("count"); }},
    {"'lent' is alive at a suspension", [](Victim& v) { v.DropField("lent"); }},
    {"'noisy' is alive at a suspension", [](Victim& v) { v["noisy"].lastState--; }},
    {"'value' is used after a suspension", [](Victim& v) { v.DropField("value"); }},
    {"'value' is used before it is built", [](Victim& v) { Victim::Erase(v.Building("value")); }},
    {"'noisy' is not built exactly once",
     [](Victim& v) {
       const Victim::Place place = v.Building("noisy");
       place.list->insert(place.step, Step(*place.step));
     }},
    {"'noisy' is not destroyed exactly once",
     [](Victim& v) { v.GateOf("noisy").guards.push_back(v.IdOf("noisy")); }},
    {"'temp' is not destroyed exactly once",
     [](Victim& v) {
       v["temp"].destructs = false;
       v.GateOf("temp").isBarrier = true;
       v.GateOf("temp").guards.clear();
     }},
    {"'noisy' is not guarded from the moment",
     [](Victim& v) {
       const Victim::Place place = v.Building("noisy");
       std::iter_swap(place.step, place.step + 1);
     }},
    {"'temp' is built after its guard has gone",
     [](Victim& v) { Victim::Swap(v.Building("temp"), v.Building("last")); }},
    {"'temp' would be disposed of in other states", [](Victim& v) { v["temp"].lastState++; }},
    {"shares its storage",
     [](Victim& v) { v.plan.fieldGroups.push_back({v.IdOf("noisy"), v.IdOf("temp")}); }},
    {"this has been moved behind a suspension",
     [](Victim& v) { Victim::Swap(v.Building("value"), v.Suspending(1)); }},
    {"this has been moved ahead of a suspension",
     [](Victim& v) {
       const Victim::Place place = v.Suspending(1);
       std::iter_swap(place.step, place.step + 1);
     }},
    {"'wait' has no guard, but outlives",
     [](Victim& v) { Victim::Swap(v.Building("wait"), v.Building("early")); }},
    {"this has been left out", [](Victim& v) { v.Building("value").step->code = Code(); }},
};

TEST_CASE("the verifier passes a right plan, and refuses each way of breaking it") {
  std::size_t tried = 0;
  Examine(R"(
    mn::Routine<int> Ask();
    int Scale(int);
    void Keep(int*);
    struct Noisy { ~Noisy(); int Get() const; };
    MN_GENERATOR mn::Routine<> Sum(int& total) {
      int count = 0, lent = 0;
      Keep(&lent);
      Noisy noisy;
      total = Scale(2) + co_await Ask();
      co_yield mn::WaitForFrames(Noisy().Get());
      Noisy last;
      int early = 0;
      co_yield nullptr;
      co_yield mn::WhenAll(Ask());
      total += count + early;
    })",
          [&](const Parsed& parsed) {
            const Generator& generator = parsed.generators.at(0);
            const BodyIndex index = IndexBody(parsed.tokens, *generator.function);
            EscapeAnalysis escapes;
            const Plan right =
                PlanGenerator(generator, index, parsed.tokens, escapes, parsed.sema, parsed.diagnostics, {});
            const auto flawsOf = [&](const Plan& plan) {
              std::string text;
              for (const Flaw& flaw :
                   VerifyPlan(plan, index, escapes.OfGenerator(*generator.function), parsed.tokens))
                text += flaw.text + "\n";
              return doctest::String(text.c_str());
            };
            CHECK(flawsOf(right) == "");
            for (const Sabotage& sabotage : kSabotages) {
              Victim victim{right};
              sabotage.apply(victim);
              CHECK(flawsOf(victim.plan) == doctest::Contains(sabotage.flaw));
              tried++;
            }
          });
  CHECK(tried == std::size(kSabotages));
}

}  // namespace
}  // namespace mn::tool::test
