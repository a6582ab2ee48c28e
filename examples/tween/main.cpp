// A fade and a chain of tweens, drawn as one line of text for each frame.
#include <algorithm>
#include <cstdio>
#include <movenext/movenext.hpp>

float EaseInOut(float t) { return t * t * (3 - 2 * t); }

MN_GENERATOR mn::Routine<> Tween(float& value, float target, double seconds) {
  const float from = value;
  for (double elapsed = 0; elapsed < seconds;) {
    co_yield nullptr;
    elapsed += mn::Time().deltaTime;
    value = from + (target - from) * EaseInOut(static_cast<float>(std::min(elapsed / seconds, 1.0)));
  }
}

struct Ghost {
  explicit Ghost(mn::Scheduler& scheduler) : owner(scheduler) {}

  // A new fade takes over from the one under way.
  mn::Coroutine<> FadeTo(float target, double seconds) {
    return owner.StartCoroutine(Tween(alpha, target, seconds), mn::Lock::Replace("fade"));
  }

  MN_GENERATOR mn::Routine<> Haunt() {
    co_yield FadeTo(1, 0.5);
    co_yield Tween(x, 40, 1);
    co_yield mn::WaitForSeconds(0.25);
    co_yield mn::WhenAll(Tween(x, 10, 1), FadeTo(0, 1));
  }

  void Draw() const {
    const char shade = " .:-=+*#%@"[static_cast<int>(alpha * 9)];
    const int column = static_cast<int>(x);
    std::printf("|%*c%*s|\n", column + 1, shade, 40 - column, "");
  }

  float x = 0;
  float alpha = 0;
  mn::Owner owner;  // Last, so that its coroutines stop before the members that they use are destroyed.
};

int main() {
  mn::Scheduler scheduler;
  Ghost ghost(scheduler);
  ghost.owner.StartCoroutine(ghost.Haunt());
  while (scheduler.Count() > 0) {
    scheduler.Tick(0.125);
    ghost.Draw();
  }
}
