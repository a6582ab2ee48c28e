// Owners that stop their coroutines after a member which those use as they end.
#include <movenext/movenext.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

using Script = mn::Routine<>;

struct Door {
  explicit Door(mn::Scheduler& scheduler) : owner(scheduler) { owner.StartCoroutine(Open()); }
  MN_GENERATOR Script Open() { mn::Finally guard{[&] { state = "shut"; }}; co_yield nullptr; }
  mn::Owner owner;  // error: 'owner' is an mn::Owner.*'state'.*last member
  std::string state;
};

struct Boxed {
  void Note() { log.push_back(1); }
  MN_GENERATOR Script Run() { mn::Finally guard{[this] { Note(); }}; co_yield nullptr; }
  std::unique_ptr<mn::Owner> owner;  // error: 'log'
  std::vector<int> log;
};

void Log(const char* text);
struct Logs {
  ~Logs() { Log("this stops nothing"); }
  MN_GENERATOR Script Run() { mn::Finally<std::function<void()>> guard{[&] { text.clear(); }}; co_yield nullptr; }
  mn::Owner owner;  // error: 'text'
  std::string text;
};

struct Clearer { std::string& text; ~Clearer() { text.clear(); } };
struct Optional {
  MN_GENERATOR Script Run() { Clearer clearer{text}; co_yield nullptr; }
  std::optional<mn::Owner> owner;  // error: 'text'
  std::string text;
};

MN_GENERATOR Script Blink(std::string& text) { mn::Finally guard{[&] { text.clear(); }}; co_yield nullptr; }
struct Lender {
  MN_GENERATOR Script Run() { co_await Blink(text); }
  void Begin() { owner.StartCoroutine(Run()); }
  mn::Owner owner;  // error: 'text'
  std::string text;
};

struct IsOwner : mn::Owner {  // error: base class.*SetActive\(false\)
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { text.clear(); }}; co_yield nullptr; }
  std::string text;
};

struct Entity { mn::Owner owner; };
struct Derived : Entity {  // error: base class.*'text'
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { text.clear(); }}; co_yield nullptr; }
  std::string text;
};

struct Game {
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { log.clear(); }}; co_yield nullptr; }
  void Begin() { player.owner.StartCoroutine(Run()); }
  Entity player;  // error: 'player' holds an mn::Owner
  std::string log;
};

template <class T> struct Template {
  MN_GENERATOR Script Run() { mn::Finally guard{[&] { value = T(); }}; co_yield nullptr; }
  mn::Owner owner;  // error: 'value'
  T value;
};
template struct Template<std::string>;
