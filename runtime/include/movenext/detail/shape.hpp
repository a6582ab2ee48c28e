// A frame as data: its fields, and what can be done with each without knowing its type. Copying, snapshots
// and Describe() are all written against these, so each frame costs the compiler only one small function.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <string_view>

#include "config.hpp"
#include "layout.hpp"

namespace mn {
class Signal;
}

namespace mn::detail {

/// What copying an object involves. With no bit set it is plain bytes.
using Traits = unsigned;
inline constexpr Traits kUncopyable = 1U << 0U;
inline constexpr Traits kImmovable = 1U << 1U;
inline constexpr Traits kMoveMayThrow = 1U << 2U;
inline constexpr Traits kNotBytes = 1U << 3U;   ///< Copying or destroying it runs code.
inline constexpr Traits kPiecewise = 1U << 4U;  ///< Its own constructors are of no use.
inline constexpr Traits kAddresses = 1U << 5U;  ///< It may hold addresses.
inline constexpr Traits kFragile = 1U << 6U;    ///< Some of those could not be repointed.
inline constexpr Traits kBuffers = 1U << 7U;    ///< It owns memory, which a copy has elsewhere.
inline constexpr Traits kSealed = 1U << 8U;     ///< Some of that memory cannot be found.
inline constexpr Traits kMayRefuse = 1U << 9U;  ///< Only tracing it tells whether it can be copied.
inline constexpr Traits kHasSignal = 1U << 10U;
inline constexpr Traits kTraced = kAddresses | kBuffers | kMayRefuse | kHasSignal;
/// What holds a frame whose type it does not know may hold anything.
inline constexpr Traits kOfErasedFrame =
    kNotBytes | kPiecewise | kAddresses | kFragile | kBuffers | kMayRefuse;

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

/// Is told of all the memory that an object owns and all the addresses that it holds. A copy of the object
/// tells of the same things in the same order.
class Tracer {
 public:
  enum class Edge : std::uint8_t {
    Inside,  ///< It is the address of an object.
    Either,  ///< It may also be one past the end of a buffer.
    First,   ///< The same, but if it is also the start of another, it is that.
    Limit,   ///< It ends the range that the address before it began.
  };
  /// Each refuses all that the one before it does.
  enum class Rule : std::uint8_t {
    Repoint,
    MustStay,       ///< It cannot be changed, so its target must not move.
    MustBeOutside,  ///< It must not lead to any of what is being copied.
    MustBeOpen,     ///< Apart from the others: it must not lead to anything sealed.
  };
  enum class Memory : std::uint8_t {
    Array,
    Text,  ///< It may lie within other memory.
    Node,
    Frame,  ///< An address just past it is another object's.
  };

  /// `word` is where an address is stored.
  virtual void Address(const void* /*word*/) {}
  virtual void Buffer(const void* /*begin*/, std::size_t /*size*/, Memory /*kind*/) {}
  /// The field at hand owns memory that it will not tell of.
  virtual void Sealed() {}
  virtual void FoundSignal(const Signal& /*signal*/) {}
  /// Something that cannot be reached holds an address within `frame`.
  virtual void Anchor(const void* /*frame*/) {}

  void Refuse(Reason reason) {
    if (!obstacle) obstacle = {at.function, at.local, reason};
  }

  struct Position {
    const char* function = "";
    const char* local = "";
    const void* field = nullptr;
    std::size_t fieldSize = 0;
    bool fieldDestructs = false;
    Edge edge = Edge::Either;
    Rule rule = Rule::Repoint;
    bool unordered = false;  ///< A copy may list these buffers in another order.
    bool repeated = false;   ///< This has been traced before, and is now only being checked.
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

  void Freeze() {
    if (at.rule == Rule::Repoint) at.rule = Rule::MustStay;
  }

  bool copies = true;  ///< False for a move, which needs no field to be copyable.
  Obstacle obstacle;   ///< The first.

 protected:
  ~Tracer() = default;
};

struct Block;
struct Shape;

/// Is given the value of a field. One that it is given nothing for is shown by its type.
class Printer {
 public:
  virtual void Word(std::string_view /*text*/) {}
  virtual void Text(std::string_view /*text*/) {}
  virtual void Character(char /*letter*/) {}
  virtual void Signed(long long /*number*/) {}
  virtual void Unsigned(unsigned long long /*number*/) {}
  virtual void Real(double /*number*/) {}
  virtual void Pointer(const void* /*address*/, bool /*toText*/) {}
  virtual std::ostream* Stream() { return nullptr; }
  // A generator that the field owns.
  virtual void Generator(const Block& /*root*/) {}
  virtual void Generator(const Shape& /*shape*/, const void* /*frame*/) {}

 protected:
  ~Printer() = default;
};

struct FieldShape {
  Traits traits;
  std::size_t size;
  std::string_view typeName;
  // Each is null where there is nothing to do.
  void (*copy)(void* to, const void* from);  ///< Over bytes that have been copied already.
  void (*destroy)(void* object);
  void (*trace)(const void* object, Tracer& tracer);
  void (*print)(const void* object, Printer& printer);
};

struct Field {
  enum class Role : std::uint8_t { Parameter, Local, Current };

  const char* name;  ///< In brackets if the user gave it none, and empty under MN_NO_LOCAL_NAMES.
  const void* address;
  const FieldShape* shape;
  Role role;
  int firstState;
  int lastState;

  bool IsLiveIn(int state) const { return firstState <= state && state <= lastState; }
};

/// The state that a native coroutine reports, having no fields to list.
inline constexpr int kNativeState = -3;

/// Is told of a frame's function, and then of all its fields, innermost first.
class FieldVisitor {
 public:
  /// `lines` has the line of each state, from 0.
  virtual void Function(const char* /*name*/, const char* /*file*/, std::initializer_list<int> /*lines*/) {}
  virtual void Visit(const Field& /*field*/) {}
  /// A Loan of the present state. `source` is the parameter that it depends on, if any.
  virtual void Borrow(const char* /*holder*/, Loan /*loan*/, const Field* /*source*/) {}

  /// Spares each frame the code that builds a Field.
  MN_DETAIL_NOINLINE void Local(const char* name, const void* address, const FieldShape& shape, int first,
                                int last) {
    Visit({name, address, &shape, Field::Role::Local, first, last});
  }
  MN_DETAIL_NOINLINE void Parameter(const char* name, const void* address, const FieldShape& shape) {
    Visit({name, address, &shape, Field::Role::Parameter, INT_MIN, INT_MAX});
  }

  int state = kNotStarted;  ///< Set before any of the calls.

 protected:
  ~FieldVisitor() = default;
};

/// A frame, or a block that holds one.
struct Shape {
  Traits traits;
  std::size_t size;
  void (*list)(const void* object, FieldVisitor& visitor);
};

}  // namespace mn::detail
