// std: c++20
// What the compiler fills in, ahead of a suspension, where nothing could tell that it happens after it.
#include <string>
#include <vector>
#include "routines.hpp"

struct Point {
  Point() : x(1) { y = 2; }
  int x;
  int y;
};
struct Transform {
  Point position;
  Point scale;
};
struct Unit {
  Transform transform;
  int id;
};
struct Settings {
  std::string name = "unnamed";
  std::vector<Point> path = {};
  int health = 0;
};
struct Format {
  consteval Format(const char* written) : text(written) {}
  const char* text;
};
void Log(Format format, int value) { std::printf("%s %d\n", format.text, value); }

MN_GENERATOR mn::Routine<> Fill(int id) {
  const Unit unit{{}, co_await After(1)};
  const Settings settings{.health = co_await After(2)};
  const Format format("direct");
  Log(format, co_await After(unit.transform.scale.x + unit.id));
  Log("converted", co_await After(settings.health + id));
  std::puts(settings.name.c_str());
}

void* Place(void* storage) {
  std::puts("place");
  return storage;
}

MN_GENERATOR mn::Routine<> Placed() {
  alignas(int) unsigned char storage[sizeof(int)];
  Say(*new (Place(storage)) int(co_await After(3)));
}

int main() {
  Run(Fill(4));
  Run(Placed());
}
