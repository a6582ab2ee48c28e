// Turns an address into a path: from a named object or a frame, by member, element and key.
#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "named_objects.hpp"

namespace mn::detail::save {

struct PathStep {
  enum class Kind : std::uint8_t { Index, Name, Key, End };

  Kind kind = Kind::Index;
  std::size_t index = 0;
  std::string_view name{};
  std::string key{};

  auto Tied() const { return std::tie(kind, index, name, key); }
  bool operator<(const PathStep& other) const { return Tied() < other.Tied(); }
  bool operator==(const PathStep& other) const { return Tied() == other.Tied(); }
};

/// It begins with a name, or with the numbers of a coroutine and of one of its frames.
using Path = std::vector<PathStep>;

struct Wanted {
  const char* address;
  TypeId id;
  bool isEnd = false;          ///< It is just past the last element of something.
  const Type* type = nullptr;  ///< In place of `id`, which a holder may lack.
  bool isAnySignal = false;
};

struct RootFrame {
  std::size_t coroutine = 0;
  std::size_t number = 0;
  FrameAt frame;
};

class Locator {
 public:
  enum class Outcome { Found, Unnamed, InHashTable };

  /// `listFrames` is called only if an address is neither named nor in the frame at hand.
  Locator(const Catalog& catalog, const NamedObjects& names,
          std::function<std::vector<RootFrame>()> listFrames);

  /// The type of what it found, or null.
  const Type* Locate(const Wanted& wanted, Path& path);
  Outcome LocateIterator(const Type& type, const void* iterator, Path& path);
  bool HasTwoNames(const char* address, TypeId id) const;

  RootFrame atHand;

 private:
  /// Memory that `holder` owns, or with no holder a root.
  struct Region {
    const char* begin;
    std::size_t size;
    const Type* type = nullptr;
    const char* holder = nullptr;
    std::size_t index = 0;  ///< Of a node, a delegated frame, a root frame or a named object.
    const void* key = nullptr;
    const void* value = nullptr;
    FrameAt frame{};
    std::size_t order = 0;
    const char* reach = nullptr;  ///< The furthest end of this one and those before it.
  };

  struct Index {
    bool isBuilt = false;
    std::vector<Region> regions;
    std::vector<std::pair<const Type*, const char*>> nodeContainers;
    std::unordered_map<std::string, Region> iterators;
  };

  static void Sort(Index& index);
  void IndexNames();
  Index& FrameIndex();
  Index& NamedMemoryIndex();
  void AddFrame(Index& index, FrameAt frame, unsigned depth);
  void AddMemory(Index& index, const Type& type, const char* object, unsigned depth);
  void AddNodes(Index& index, const Type& type, const char* container, unsigned depth);

  const Type* Search(const Index& index, const Wanted& wanted, Path& path);
  const Type* FindInRegion(const Region& region, bool isNamed, const Wanted& wanted, Path& path);
  bool LocateNode(const Region& node, Path& path);
  const Type* FindInNode(const Region& node, const Wanted& wanted, Path& path);
  const Type* FindInRoot(const RootFrame& root, const Wanted& wanted, Path& path);
  const Type* FindInFrame(FrameAt frame, const Wanted& wanted, Path& path);
  const Type* FindInElements(const Type& type, const char* object, const Wanted& wanted, Path& path);
  const Type* FindAfter(PathStep step, const Type& type, const void* object, const Wanted& wanted,
                        Path& path);
  const Type* Find(const Type& type, const char* object, const Wanted& wanted, Path& path);

  const Catalog& catalog_;
  const NamedObjects& names_;
  std::function<std::vector<RootFrame>()> listFrames_;
  std::vector<RootFrame> roots_;
  Index named_;
  Index frames_;
  Index namedMemory_;
};

}  // namespace mn::detail::save
