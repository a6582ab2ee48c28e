// Each remedy that an error about lifetimes offers, applied in a helper that returns before the next frame.
#include <movenext/movenext.hpp>
#include <cstdio>
#include <string>

using Script = mn::Routine<>;
mn::Scheduler scheduler;

std::string Long(const char* text) { return std::string(text) + ", too long for a string to hold inside"; }

// "pass a copy that the generator owns"
MN_GENERATOR Script Show(std::string text) { co_yield nullptr; std::puts(text.c_str()); }
template <class Action> MN_GENERATOR Script Call(Action action) { co_yield nullptr; action(); }
Script Returned() { const std::string text = Long("returned"); return Show(text); }
void PassCopies() {
  const std::string text = Long("local");
  scheduler.StartCoroutine(Show(Long("temporary")));
  scheduler.StartCoroutine(Show(text));
  scheduler.StartCoroutine(Call([text] { std::puts(text.c_str()); }));
  scheduler.StartCoroutine(Returned());
}

// "capture nothing, and pass the values as parameters by value"
void CaptureNothing() {
  const std::string text = Long("closure");
  scheduler.StartCoroutine([](std::string copy) MN_GENERATOR -> Script { co_yield Show(copy); }(text));
  const auto named = [](std::string copy) MN_GENERATOR -> Script { co_yield nullptr; std::puts(copy.c_str()); };
  scheduler.StartCoroutine(named(text));
}

// "make the generator a static function that takes the object by value"
struct Sign {
  MN_GENERATOR static Script Read(Sign sign) { co_yield nullptr; std::puts(sign.text.c_str()); }
  std::string text = Long("object");
};
void PassObject() { scheduler.StartCoroutine(Sign::Read(Sign())); }

// "keeping its handle in a local mn::ScopedCoroutine"
MN_GENERATOR Script Borrow(const std::string& text) {
  const mn::Finally guard{[&] { std::puts(text.c_str()); }};
  for (;;) co_yield nullptr;
}
void StopInTime() {
  const std::string text = Long("scoped");
  const mn::ScopedCoroutine scoped{scheduler.StartCoroutine(Borrow(text))};
}

// "declare it as the last member"
struct Last {
  std::string text = Long("last");
  mn::Owner owner{scheduler};
};

// "a destructor that calls SetActive(false) on that Owner"
struct Derived : mn::Owner {
  Derived() : Owner(scheduler) { StartCoroutine(Borrow(text)); }
  ~Derived() override { SetActive(false); }
  std::string text = Long("derived");
};

// "end the scope first", and "make the deletion its last step"
struct Spark {
  MN_GENERATOR Script Burn() {
    {
      const mn::Finally guard{[this] { std::puts(text.c_str()); }};
      co_yield nullptr;
    }
    delete this;
    co_return;
  }
  std::string text = Long("spark");
  mn::Owner owner{scheduler};
};

int main() {
  PassCopies();
  CaptureNothing();
  PassObject();
  StopInTime();
  {
    Last last;
    last.owner.StartCoroutine(Borrow(last.text));
    const Derived derived;
  }
  auto* spark = new Spark;
  spark->owner.StartCoroutine(spark->Burn());
  scheduler.Tick(0.1);
  scheduler.Tick(0.1);
}
