// Follows a path to its object. It gives only what the types of this build say is there.
#pragma once

#include <map>
#include <unordered_map>

#include "file.hpp"
#include "named_objects.hpp"

namespace mn::detail::save {

/// Where a path has led so far.
struct Spot {
  const Type* type = nullptr;
  char* address = nullptr;
  bool isConst = false;
  /// The elements from here on. It is 0 at an end, where there is no object.
  std::size_t left = 1;
  FrameAt frame{};  ///< In place of an object.

  // In a container of nodes.
  const Type* container = nullptr;
  const std::string* iterator = nullptr;
  char* mapped = nullptr;  ///< Then `address` is that of a map's pair, which has no `type`.
};

class Resolver {
 public:
  Resolver(const Catalog& catalog, const NamedObjects& names, const File& file);

  /// Nothing if the name, whose number `in` is at, is not known.
  std::optional<Spot> Named(Decoder& in);
  /// Takes the `count` steps that `in` is at.
  std::optional<Spot> Follow(Spot spot, Decoder& in, std::size_t count);
  /// Of the object at `spot`, or of its base, that is a `target`. Null if there is none.
  char* AddressAs(const Spot& spot, TypeId target, bool changesIt);

  /// Why the last call gave nothing, unless `in` has failed.
  std::string Problem(const char* path) const;

 private:
  struct Node {
    char* key;
    char* value;
    std::string iterator;
  };
  struct Nodes {
    std::vector<Node> all;  // With the end.
    std::unordered_map<std::string, std::size_t> byKey;
  };

  std::optional<Spot> ToMember(const Spot& spot, std::string_view name);
  std::optional<Spot> ToElement(const Spot& spot, std::uint64_t index);
  std::optional<Spot> ToNode(const Spot& spot, Decoder& in);
  const Nodes& NodesOf(const Spot& spot);

  const Catalog& catalog_;
  const NamedObjects& names_;
  const File& file_;
  std::vector<const NamedObjects::Entry*> entries_;  // By the file's numbers, as far as they are known.
  std::map<std::pair<const void*, const Type*>, Nodes> nodes_;
  std::unordered_map<const void*, std::vector<FrameAt>> chains_;
  const char* reason_ = "";
};

}  // namespace mn::detail::save
