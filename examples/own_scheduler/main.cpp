// A scheduler of one's own: a turn-based game, whose scripts yield how much energy each action costs.
#include <algorithm>
#include <cstdio>
#include <movenext/movenext.hpp>
#include <utility>
#include <vector>

struct Action {
  const char* description;
  int energy;
};

using Script = mn::Enumerator<Action>;

/// Always gives the turn to whoever has spent the least energy.
class TurnScheduler {
 public:
  void Add(const char* name, Script script) { actors_.push_back({name, std::move(script), 0}); }

  void Run() {
    while (!actors_.empty()) {
      const auto actor = std::min_element(actors_.begin(), actors_.end(),
                                          [](const Actor& a, const Actor& b) { return a.spent < b.spent; });
      if (!actor->script.MoveNext()) {
        actors_.erase(actor);
        continue;
      }
      const Action& action = actor->script.Current();
      std::printf("%3d  the %s %s\n", actor->spent, actor->name, action.description);
      actor->spent += action.energy;
    }
  }

 private:
  struct Actor {
    const char* name;
    Script script;
    int spent;
  };

  std::vector<Actor> actors_;
};

MN_GENERATOR Script Walk(int steps, int energy) {
  for (int step = 0; step < steps; ++step) co_yield Action{"takes a step", energy};
}

MN_GENERATOR Script Rat() {
  co_yield mn::ElementsOf(Walk(3, 4));
  co_yield Action{"bites", 6};
  co_yield Action{"flees", 4};
}

MN_GENERATOR Script Troll() {
  co_yield mn::ElementsOf(Walk(1, 10));
  co_yield Action{"raises its club", 10};
  co_yield Action{"hits the floor", 10};
}

int main() {
  TurnScheduler turns;
  turns.Add("rat", Rat());
  turns.Add("troll", Troll());
  turns.Run();
}
