// A frame as constant data: its fields, and the types in them. The tool's FrameTable() is turned into these
// at compile time, and one walker reads them: tracing.hpp and copier.hpp. The walker is in headers, and uses
// no heap, because a program that has only Machines needs no library. All else calls the library's copy of
// it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>

#include "../generated/state.hpp"

namespace mn::detail {

/// What copying an object, with all that it owns, involves. With no bit set it is plain bytes.
using Traits = unsigned;
inline constexpr Traits kUncopyable = 1U << 0U;
inline constexpr Traits kImmovable = 1U << 1U;
inline constexpr Traits kMoveMayThrow = 1U << 2U;
inline constexpr Traits kNotBytes = 1U << 3U;   ///< Copying or destroying it runs code.
inline constexpr Traits kPiecewise = 1U << 4U;  ///< Its own copy constructor is of no use.
inline constexpr Traits kAddresses = 1U << 5U;  ///< It may hold addresses in known places.
inline constexpr Traits kFragile = 1U << 6U;    ///< Some of those could not be repointed.
inline constexpr Traits kBuffers = 1U << 7U;    ///< It owns memory, which a copy has elsewhere.
inline constexpr Traits kSealed = 1U << 8U;     ///< Some of that memory cannot be found.
inline constexpr Traits kMayRefuse = 1U << 9U;  ///< Only tracing it tells whether it can be copied.
inline constexpr Traits kHasSignal = 1U << 10U;
inline constexpr Traits kHides = 1U << 11U;          ///< It may hold addresses where they cannot be found.
inline constexpr Traits kAnchored = 1U << 12U;       ///< One of those may be its own.
inline constexpr Traits kMayReallocate = 1U << 13U;  ///< A move may put its memory elsewhere.
inline constexpr Traits kGuessed = 1U << 14U;        ///< The tool has not told of all of it.
inline constexpr Traits kDelegates = 1U << 15U;
inline constexpr Traits kTraced = kAddresses | kBuffers | kMayRefuse | kHasSignal | kHides | kAnchored;
/// What holds a frame whose type it does not know may hold anything.
inline constexpr Traits kOfErasedFrame =
    kNotBytes | kPiecewise | kAddresses | kFragile | kBuffers | kMayRefuse | kHides;

/// What is known of an address that is both the end of one buffer and the start of another.
enum class Edge : std::uint8_t {
  Either,
  Inside,  ///< It is the address of an object.
  First,   ///< It begins a range.
  Limit,   ///< It ends the range that the address before it began.
};

enum class Memory : std::uint8_t {
  Array,       ///< An address just past it may be another object's.
  RoomyArray,  ///< It cannot be, since there is spare room.
  Text,        ///< It may lie within other memory.
  Node,
  Frame,  ///< An address just past it is another object's.
};

struct Type;
struct Shape;

struct Part {
  std::size_t offset;
  const Type* type;
  Edge edge = Edge::Either;
};

/// Is told what an object holds just now. A copy of the object tells of the same things in the same order.
class Contents {
 public:
  /// `count` objects of the type of part number `part`, side by side.
  virtual void Objects(const void* first, std::size_t count, std::size_t part) = 0;
  /// One object, whose type is known only at run time. It counts as a field of its own.
  virtual void Object(const void* object, const Type& type) = 0;
  /// The same as Objects, for one that must not be changed.
  virtual void Key(const void* /*key*/, std::size_t /*part*/) {}
  virtual void Buffer(const void* /*begin*/, std::size_t /*size*/, Memory /*kind*/) {}
  /// It holds something that it cannot tell of.
  virtual void Unknown() {}

 protected:
  ~Contents() = default;
};

class Copier;

struct Type {
  enum class Kind : std::uint8_t {
    Record,   ///< Its `parts`, and otherwise plain bytes.
    Watched,  ///< The same, but any other word may be an address.
    Array,    ///< `count` of its one part.
    Flagged,  ///< Its one part, if the `bool` at offset `count` is set.
    Holder,   ///< What `contents` tells of. Its `parts` give only types.
    Pointer,
    Reference,
    Capture,  ///< A reference of a lambda's. If it has a part, that is in the closure, whose size is `count`.
    Pinned,   ///< A pointer that must not be changed.
    Machine,  ///< A frame of this `shape`, flagged as above unless `count` is 0.
    Enumerator,
    Routine,
    Delegation,  ///< Whoever walks a root block follows this, so that depth uses no native stack.
    Signal,
  };

  Kind kind = Kind::Record;
  Traits traits = 0;
  Traits own = 0;  ///< Which of kSealed, kHides and kAnchored are not just a part's.
  std::size_t size = 0;
  const Part* parts = nullptr;
  std::size_t count = 0;

  // Where one of these is null, it is done part by part.
  /// It builds nothing if `copier` fails.
  void (*copy)(void* to, const void* from, Copier& copier) = nullptr;
  void (*move)(void* to, void* from) = nullptr;
  void (*destroy)(void* object) = nullptr;

  void (*contents)(const void* object, Contents& contents) = nullptr;
  const Shape* shape = nullptr;
  const char* name = nullptr;  ///< For the fields of a template, whose text has none.
};

class Printer;

/// How Describe() shows a value.
struct Look {
  enum class Kind : std::uint8_t {
    None,
    Bool,
    Character,
    Signed,
    Unsigned,
    Real,
    Pointer,
    Text,
    String,
    View,
    Printed
  };

  Kind kind = Kind::None;
  std::uint8_t size = 0;
  void (*print)(const void* object, Printer& printer) = nullptr;
};

class Printer {
 public:
  virtual void Show(Look look, const void* object) = 0;
  virtual std::ostream& Stream() = 0;
  virtual void Word(const char* text) = 0;

 protected:
  ~Printer() = default;
};

/// Where the addresses in a field may come from, and where its own may go.
using Origin = unsigned char;
inline constexpr Origin kFromLocal = 1;
inline constexpr Origin kFromParameter = 2;
inline constexpr Origin kFromOutside = 4;
inline constexpr Origin kLent = 8;  ///< Another frame may point into the memory that it owns.

struct Field {
  enum class Role : std::uint8_t { Parameter, Self, Local, Current, Result };

  /// In brackets if the user gave it none, empty under MN_NO_LOCAL_NAMES, and null for a hand-written object.
  const char* name;
  const char* typeName;
  const Type* type;
  Look look;
  std::size_t offset;  ///< In the frame.
  std::size_t size;
  int firstState;
  int lastState;
  Traits traits;  ///< All that can be known of `type` at compile time.
  Role role;
  Origin origin;
  bool isDependent = false;  ///< Then `type` has a better name than the text of the template gives.
  bool isReference = false;  ///< Then `look` is that of what it refers to.

  constexpr bool IsLiveIn(int state) const { return firstState <= state && state <= lastState; }
  /// Whether it has room for an address, and its type does not say that it holds any.
  constexpr bool CanBeNumber() const { return size >= sizeof(void*) && (traits & kTraced) == 0; }
};

/// In some states, a field may hold an address that a copy could not repoint.
struct Loan {
  enum class Kind : std::uint8_t {
    Address,  ///< Of the lender, hidden in something like a std::function.
    Buffer,   ///< The same, of memory that the lender owns.
    Sealed,   ///< In plain sight, but into memory that the lender owns and does not show.
    Number,   ///< The holder is a number or bytes, and code out of sight may have put an address there.
  };
  /// For a holder, that the loan stands whatever is there. For a lender, that it could be any.
  static constexpr int kAny = -1;
  /// The holder is among the fields that have no name.
  static constexpr int kUnnamed = -2;

  Kind kind;
  const char* name;  ///< The holder's.
  int holder;
  int lender;
  int firstState;
  int lastState;
  bool isOfTarget = false;  ///< The lender is not that parameter, but whatever it leads to.

  constexpr bool StandsIn(int state) const { return firstState <= state && state <= lastState; }
};

/// A frame, or a block that holds one.
struct Shape {
  Traits traits = 0;
  std::size_t size = 0;
  std::size_t frameOffset = 0;
  std::size_t stateOffset = 0;  ///< In the frame.
  const char* function = "";    ///< Unqualified.
  const char* file = "";
  const int* lines = nullptr;     ///< Of each state from 0, and null if there is no table.
  const Field* fields = nullptr;  ///< Locals come innermost first.
  const Loan* loans = nullptr;
  std::uint32_t fieldCount = 0;
  std::uint16_t loanCount = 0;
  std::uint16_t scopeSize = 0;  ///< The qualified name begins this far before `function`.
};

inline constexpr Traits kOfNativeFrame = kNotBytes | kMayRefuse;

}  // namespace mn::detail
