// The tables of all the modules that are loaded, with their numbers turned into pointers.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "movenext/detail/save/rows.hpp"
#include "schema.hpp"

namespace mn::detail::save {

/// The same for one type in every module. Null for one that has no key.
using TypeId = const void*;
TypeId IdOf(KeyOf key);
TypeId IdOf(EventKey key);
/// What a routine or a handle of `void` gives.
TypeId IdOfNoResult();

/// What an object may hold, at any depth but not inside the frames that it owns.
using Holds = unsigned;
inline constexpr Holds kHoldsAddresses = 1U << 0U;
inline constexpr Holds kHoldsHandles = 1U << 1U;  ///< Or pauses.
inline constexpr Holds kHoldsFrames = 1U << 2U;
inline constexpr Holds kHoldsMemory = 1U << 3U;
inline constexpr Holds kHoldsOwners = 1U << 4U;
inline constexpr Holds kHoldsDestructors = 1U << 5U;

struct Type;

struct Member {
  std::string_view name;
  const Type* type = nullptr;
  std::size_t offset = 0;
  void (*initialise)(void* at) = nullptr;
  unsigned bits = 0;
  unsigned firstBit = 0;
};

/// Its `members` are in the order of its form's parts.
struct Type : Form {
  TypeRow row;
  TypeId id = nullptr;
  TypeId inner = nullptr;
  std::vector<Member> members;
  std::vector<Member> bases;
  const Type* target = nullptr;  ///< What it points at, or the values of an event.
  Holds holds = 0;
  std::uint64_t most = 0;      ///< For a whole number that is not an enum, the largest that it holds.
  std::uint64_t identity = 0;  ///< A hash of its form.
  /// Set for a named range, in place of a container's calls.
  Elements (*elements)(const void* range) = nullptr;

  Layout Is() const { return row.layout; }
  template <class Calls>
  const Calls& CallsAs() const {
    return *static_cast<const Calls*>(row.calls);
  }
};

/// With no parts yet.
Type TypeFrom(const TypeRow& row);
void AddMember(Type& whole, const Member& member);
/// Finds `holds` and `identity`.
void CompleteTypes(std::deque<Type>& types);

struct Awaited {
  WaitRow row;
  const Type* type = nullptr;
  TypeId result = nullptr;
  const Awaited* branches = nullptr;

  WaitRow::Kind Is() const { return row.kind; }
  const Awaited& Branch(std::size_t index) const { return branches[row.branchRows == 1 ? 0 : index]; }
};

struct Function;

struct Field {
  const Type* type;
  std::size_t offset;  ///< In the block.
  std::size_t flag;
};

/// Its `fields` are in the order of its variables.
struct Stop : Point {
  const Function* owner = nullptr;
  int state = 0;
  std::vector<Field> fields;
  std::vector<std::size_t> deadReferences;
  const Awaited* awaited = nullptr;
  bool awaits = false;  ///< `co_await`, and not `co_yield`.
  const Field* delegation = nullptr;
  Holds holds = 0;
  std::size_t number = 0;  ///< Among all the stops of the catalog.
};

struct Function {
  FunctionRow row;
  Table table = nullptr;
  TypeId gives = nullptr;
  std::string signature;
  std::deque<Stop> stops;
  Points points;
  Function* namesake = nullptr;  ///< The last before it with the same signature.
  bool isAmbiguous = false;      ///< A function of another file has the same signature.

  const Shape& Frame() const { return *row.shape; }
  /// Null for one that is running.
  const Stop* StopAt(int state) const {
    if (state == kFinished) return &stops.back();
    return state >= 0 ? &stops[static_cast<std::size_t>(state)] : nullptr;
  }
};

/// An object that a path may start from.
struct Root {
  std::string_view name;
  const char* address;
  const Type* type;
  bool isConst;
};

class Catalog {
 public:
  /// As the program is now. It must not be used once a module has been unloaded.
  static std::shared_ptr<const Catalog> Get();

  // These give null if there is none. Of two modules that have one, the later counts.

  /// By its RoutineType, its BlockOperations or its Table.
  const Function* FunctionOf(const void* identity) const { return Find(byIdentity_, identity); }
  const Function* FunctionNamed(std::string_view signature) const { return Find(bySignature_, signature); }
  /// One that can be saved and built.
  const Type* SavedType(TypeId id) const { return Find(saved_, id); }
  const Type* OutlineOf(TypeId id) const { return Find(outlines_, id); }
  const Type* AwaitedEvent(TypeId ownersKey) const { return Find(eventsByKey_, ownersKey); }
  const Type* AwaitedEvent(std::string_view name) const { return Find(eventsByName_, name); }

  /// The constants and static locals of the functions. Their types are opaque.
  const std::map<std::string_view, Root>& Statics() const { return statics_; }

  std::size_t StopCount() const { return stopCount_; }
  bool IsEmpty() const { return functions_.empty(); }

 private:
  friend class CatalogLinker;

  template <class Map, class Key>
  static typename Map::mapped_type Find(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : nullptr;
  }

  std::deque<std::deque<Type>> types_;
  std::deque<std::vector<Awaited>> waits_;
  std::deque<Function> functions_;
  std::deque<std::string> texts_;
  std::size_t stopCount_ = 0;
  std::map<std::string_view, Root> statics_;

  std::unordered_map<const void*, const Function*> byIdentity_;
  std::unordered_map<std::string_view, const Function*> bySignature_;
  std::unordered_map<TypeId, const Type*> saved_;
  std::unordered_map<TypeId, const Type*> outlines_;
  std::unordered_map<TypeId, const Type*> eventsByKey_;
  std::unordered_map<std::string_view, const Type*> eventsByName_;
};

}  // namespace mn::detail::save
