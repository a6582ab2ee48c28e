// Owners that are not last, and entities that delete themselves, where no harm comes of it.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <memory>
#include <string>

using Script = mn::Routine<>;
mn::Scene scene;

MN_GENERATOR Script Idle() { for (;;) co_yield nullptr; }

struct Trivial {
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { std::printf("%s %d\n", name.c_str(), number); }}; co_await Idle(); }
  std::string name = "trivial";
  mn::Owner owner{scene};
  mn::Owner other{scene};
  int number = 1;
};

struct OnlyInBody {
  MN_GENERATOR Script Run() {
    { mn::Finally over{[&] { std::puts(name.c_str()); }}; }
    const std::string copy = name;
    const std::shared_ptr<int> share = shared;
    mn::Finally guard{[&] { std::puts(copy.c_str()); }};
    for (;; name += ".") co_yield nullptr;
  }
  mn::Owner owner{scene};
  std::string name = "body";
  std::shared_ptr<int> shared;
};

struct TwoOwners {
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { std::puts(name.c_str()); }}; co_await Idle(); }
  mn::Owner early{scene};
  std::string name = "two";
  mn::Owner owner{scene};
};

struct StopsFirst {
  ~StopsFirst() { owner.StopAllCoroutines(); }
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { std::puts(name.c_str()); }}; co_await Idle(); }
  mn::Owner owner{scene};
  std::string name = "stops";
};

struct Lamp : mn::Behaviour {
  Lamp() { StartCoroutine(Run()); }
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { std::puts(name.c_str()); }}; co_await Idle(); }
  std::string name = "behaviour";
};

template <class Entity> void LiveOneFrame() {
  Entity entity;
  entity.owner.StartCoroutine(entity.Run());
  scene.Tick(0.1);
}

struct Spark {
  bool Cool() { if (--heat > 0) return false; delete this; return true; }
  MN_GENERATOR Script Last() { co_yield nullptr; delete this; co_return; }
  MN_GENERATOR Script Copies() {
    const int copy = heat;
    mn::Finally guard{[copy] { std::printf("copy %d\n", copy); }};
    co_yield nullptr;
    delete this;
  }
  MN_GENERATOR Script Asks() { while (heat > 0) { co_yield nullptr; if (Cool()) co_return; } }
  MN_GENERATOR Script IsStopped() { for (;;) { co_yield nullptr; if (--heat == 0) delete this; } }
  MN_GENERATOR Script ByGuard() { mn::Finally guard{[this] { delete this; }}; co_yield nullptr; heat = 0; }
  int heat = 2;
  mn::Owner owner{scene};
};

int main() {
  LiveOneFrame<Trivial>();
  LiveOneFrame<OnlyInBody>();
  LiveOneFrame<TwoOwners>();
  LiveOneFrame<StopsFirst>();
  scene.Destroy(scene.Add<Lamp>());
  for (const auto script : {&Spark::Last, &Spark::Copies, &Spark::Asks, &Spark::IsStopped, &Spark::ByGuard}) {
    auto* spark = new Spark;
    spark->owner.StartCoroutine((spark->*script)());
  }
  for (int frame = 0; frame < 4; frame++) scene.Tick(0.1);
  std::printf("%zu left\n", scene.Count());
}
