// Each local is never named again, but something has kept its address.
#include <movenext/movenext.hpp>
#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include "trace.hpp"

const int* last = nullptr;
int Register(const int* value) { return *(last = value); }
void Note(int& value) { last = &value; }

struct Listed {
  int value;
  Listed(int initial = 2) : value(initial) { last = &value; }
};
struct Defaulted {
  int value;
  int id = Register(&value);
};

struct Watcher {
  explicit Watcher(const int& value) { last = &value; }
};
struct Key {
  int value;
  bool operator<(const Key& other) const { return Register(&value) < other.value; }
};

MN_GENERATOR mn::Enumerator<int> Published(bool flag) {
  {
    [[maybe_unused]] Listed filled[2]{};
    co_yield 0;
    co_yield *last;
  }
  {
    [[maybe_unused]] Listed chosen = flag ? Listed(5) : Listed(6);
    co_yield 0;
    co_yield *last;
  }
  {
    [[maybe_unused]] Defaulted defaulted{7};
    co_yield 0;
    co_yield *last;
  }
  {
    std::optional<Listed> later;
    later.emplace(8);
    co_yield 0;
    co_yield *last;
  }
  {
    [[maybe_unused]] std::array<Listed, 2> wrapped{};
    co_yield 0;
    co_yield *last;
  }
  {
    int cells[2] = {9, 10};
    std::for_each(cells, cells + 2, Note);
    co_yield 0;
    co_yield *last;
  }
  {
    int value = 12;
    [[maybe_unused]] const auto watcher = std::make_shared<Watcher>(value);
    co_yield 0;
    co_yield *last;
  }
  {
    int value = 13;
    [[maybe_unused]] const std::optional<Watcher> watcher(value);
    co_yield 0;
    co_yield *last;
  }
  {
    std::array<Key, 1> keys{{{14}}};
    co_yield keys < keys;
    co_yield *last;
  }
  {
    int value = 11;
    const int* address = __extension__({ &value; });
    co_yield 0;
    co_yield *address;
  }
}

int main() { Drain(Published(true)); }
