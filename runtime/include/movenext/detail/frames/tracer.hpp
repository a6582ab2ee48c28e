// What the walker reports to, and why a copy is refused.
#pragma once

#include <cstdint>
#include <cstring>

#include "../runtime_copy.hpp"
#include "shape.hpp"

namespace mn {
class Signal;
}

namespace mn::detail {

/// Not the texts themselves, whose addresses differ between shared libraries.
enum class Reason : std::uint8_t {
  None,
  IsRunning,
  IsNative,
  IsOfOtherRuntime,
  TypeIsUncopyable,
  TypeIsImmovable,
  CannotRepoint,
  PointsIntoSealed,
  MayBeEnd,
  OrderWouldChange,
};

constexpr const char* TextOf(Reason reason) {
  switch (reason) {
    case Reason::None: break;
    case Reason::IsRunning: return "is running";
    case Reason::IsNative: return "runs on the compiler's own coroutines";
    case Reason::IsOfOtherRuntime: return "holds a generator from another copy of the movenext runtime";
    case Reason::TypeIsUncopyable: return "has a type that cannot be copied";
    case Reason::TypeIsImmovable: return "has a type that cannot be moved";
    case Reason::CannotRepoint: return "holds the address of a local, in a way that cannot be repointed";
    case Reason::PointsIntoSealed: return "points into memory that a local owns and does not show";
    case Reason::MayBeEnd: return "holds an address that may be the end of a local vector, or another object";
    case Reason::OrderWouldChange: return "holds a hash table whose copy would be in another order";
  }
  return "";
}

/// Why a copy is refused. It is false if nothing is in the way.
struct Obstacle {
  const char* function = "";
  const char* local = "";
  Reason reason = Reason::None;

  explicit operator bool() const { return reason != Reason::None; }
};

inline const char* LoadAddress(const void* word) noexcept {
  const char* address = nullptr;
  std::memcpy(static_cast<void*>(&address), word, sizeof address);
  return address;
}

inline void StoreAddress(const void* word, const char* address) noexcept {
  std::memcpy(const_cast<void*>(word), static_cast<const void*>(&address), sizeof address);
}

inline bool IsWithin(const void* address, const void* begin, std::size_t size) noexcept {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) < size;
}

/// Is told of all the memory that an object owns and all the addresses that it holds. A copy of the object
/// tells of the same things in the same order.
class Tracer {
 public:
  enum class Rule : std::uint8_t {
    Repoint,
    MustStay,       ///< It cannot be changed, so its target must not move.
    MustBeOutside,  ///< It must not lead to any of what is being copied.
    MustBeOpen,     ///< It must not lead to anything sealed.
    MustBeInside,   ///< It must be null, or lead to what is being copied.
  };

  /// `word` is where an address is stored.
  virtual void Address(const void* /*word*/) {}
  virtual void Buffer(const void* /*begin*/, std::size_t /*size*/, Memory /*kind*/) {}
  /// The field at hand has kSealed or kHides in a part that is there now.
  virtual void Closed(Traits /*how*/) {}
  virtual void FoundSignal(const Signal& /*signal*/) {}
  /// Something that cannot be reached holds an address within `object`.
  virtual void Anchor(const void* /*object*/) {}

  void NoteClosed(Traits how) {
    closedParts += at.repeated ? 0 : 1;
    Closed(how);
  }
  void Refuse(Reason reason) {
    if (!obstacle) obstacle = {at.function, at.local, reason};
  }

  struct Position {
    const char* function = "";
    const char* local = "";
    const void* frame = nullptr;
    const void* field = nullptr;
    std::size_t fieldSize = 0;
    bool fieldDestructs = false;
    bool isParameter = false;
    Origin origin = kFromOutside;
    Edge edge = Edge::Either;
    Rule rule = Rule::Repoint;
    bool repeated = false;  ///< This has been traced before, and is now only being checked.
  } at;

  /// Puts `at` back at the end of its scope.
  class Scope {
   public:
    explicit Scope(Tracer& tracer) : tracer_(tracer), outer_(tracer.at) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { tracer_.at = outer_; }

   private:
    Tracer& tracer_;
    Position outer_;
  };

  std::size_t closedParts = 0;
  bool copies = true;  ///< False for a move, which needs no field to be copyable.
  Obstacle obstacle;   ///< The first.

  /// Whether a frame with this mark is of a copy of the runtime that cannot take part.
  virtual bool IsForeign(const RuntimeCopy* /*mark*/) const { return false; }

 protected:
  ~Tracer() = default;
};

}  // namespace mn::detail
