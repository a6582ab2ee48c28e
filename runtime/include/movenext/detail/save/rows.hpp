// What the SaveTable() of a generated class is written in, and what tells of the objects that have names:
//
//     static void SaveTable(mn::detail::save::Linker& linker) {
//       namespace save = mn::detail::save::rows;
//       using T0 = int;
//       linker.Link(save::Routine<Quest_Machine>("Quest", "(int)", 0x1f...),
//                   {save::Number<T0>()},                          // types, which the rest name by number
//                   {},                                            // their parts
//                   {save::PlainWait()},                           // waits
//                   {{"", "co_yield nullptr", "co_yield nullptr", 0}},
//                   {save::Local("wolves", 0, MN_DETAIL_FIELD(Quest_Machine, wolves), 1, 1, 1)});
//     }
//
// The rows are plain data, and the library interprets them. It copies them the first time that anything is
// saved or loaded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "../block.hpp"
#include "../waits/event_key.hpp"
#include "../waits/run.hpp"

namespace mn::detail {
class AnyEvent;
}

namespace mn::detail::save {

/// How an object lies in memory, and so which of a row's `calls` it has.
enum class Layout : std::uint8_t {
  Opaque,  ///< Only pointed at.
  Bool,
  Signed,
  Unsigned,
  Real,
  String,
  Array,
  Container,  // ContainerCalls
  Record,     // RecordCalls, unless its parts give their offsets
  Choice,     // ChoiceCalls
  Boxed,      // The same, with the content on the heap
  Flagged,    ///< Its one part, if the `bool` at offset `count` is set.
  Converted,  // ConvertedCalls
  Pointer,
  Reference,
  Function,  ///< A pointer to one.
  Iterator,  ///< Of a container whose elements are not side by side.
  View,      // ViewCalls
  Handle,
  Pause,
  OwnerRef,
  Owner,
  Signal,      // EventCalls, if it is an event
  Delegation,  // RecordCalls
  Enumerator,
  Enumerable,  // RecipeCalls
  Routine,
  Machine,  // MachineCalls
};

using KeyOf = EventKey (*)();

/// Stands for a type that generated code cannot name.
template <std::size_t kSize, std::size_t kAlignment>
struct Unnamed {
  alignas(kAlignment) unsigned char bytes[kSize];
};

template <class T>
inline constexpr KeyOf kKeyOf = &KeyOfEvent<std::remove_cv_t<T>*>;
template <std::size_t kSize, std::size_t kAlignment>
inline constexpr KeyOf kKeyOf<Unnamed<kSize, kAlignment>> = nullptr;

struct TypeRow {
  Layout layout = Layout::Opaque;
  const char* name = "";
  KeyOf key = nullptr;
  std::size_t size = 0;
  std::size_t alignment = 1;
  const void* calls = nullptr;
  /// An array's elements, the offset of a flag, or the number that an index is less than.
  std::size_t count = 0;
  /// Of a handle's or a routine's result, a generator's element, or what an Iterator goes through.
  KeyOf inner = nullptr;
  void (*destroy)(void* object) = nullptr;
  bool isEnum = false;
  bool changesTarget = false;  ///< It leads to what is not const.
  bool isOutline = false;      ///< It is never saved or built, but addresses may lead into it.
};

/// A member, a base, an element, a choice, what is pointed at, or with no type an enumerator.
struct PartRow {
  static constexpr int kNoType = -1;

  int whole;
  const char* name;  ///< Null for a base.
  int type;
  std::int64_t offset = 0;  ///< In bits for a bit-field. For an enumerator, its value.
  void (*initialise)(void* at) = nullptr;
  unsigned bits = 0;
};

class ElementVisitor {
 public:
  /// A set has only keys, and a sequence only values. Last comes the end, which has neither.
  virtual void Element(const void* key, const void* value, const void* iterator) = 0;

 protected:
  ~ElementVisitor() = default;
};

// Calls that build or change an object are null in an outline.

struct ContainerCalls {
  std::size_t (*size)(const void* container) = nullptr;
  const void* (*data)(const void* container) = nullptr;  ///< Null unless the elements are side by side.
  void (*each)(const void* container, ElementVisitor& visitor) = nullptr;
  std::size_t iteratorSize = 0;  ///< 0 if no address can lead to an element.
  bool hasKeys = false;
  bool isUnique = false;
  bool isHashed = false;
  std::size_t (*capacity)(const void* container) = nullptr;  ///< Null unless it is saved.
  void (*build)(void* at, std::size_t capacity) = nullptr;
  /// Moves from them, unless it refuses a key.
  bool (*append)(void* container, void* key, void* value) = nullptr;
  void (*finish)(void* container) = nullptr;
  /// Null unless it has numbers side by side. It gives the first.
  void* (*resize)(void* container, std::size_t size) = nullptr;
};

struct RecordCalls {
  /// It only computes an address, so `object` need not have been built.
  void* (*locate)(void* object, std::size_t part) = nullptr;
  void (*build)(void* at) = nullptr;
};

struct ChoiceCalls {
  static constexpr std::size_t kEmpty = ~std::size_t{0};

  /// Null if it is empty.
  const void* (*content)(const void* object, std::size_t& part) = nullptr;
  /// Moves from `content`, or takes it over if it is Boxed. False if it cannot be empty.
  bool (*build)(void* at, std::size_t part, void* content) = nullptr;
};

struct ConvertedCalls {
  void (*store)(const void* object, void* stored);
  /// False if no object is stored so.
  bool (*build)(void* at, void* stored);
  void (*destroyStored)(void* stored);
};

struct Elements {
  const void* first;
  std::size_t count;
};

struct ViewCalls {
  Elements (*elements)(const void* view);
  void (*build)(void* at, Elements elements);
};

struct EventCalls {
  KeyOf ownersKey;
  AnyEvent* (*build)(void* at);
  // Only where the values are saved.
  const void* (*valueOf)(const Message& message) = nullptr;
  CountedRef (*makeMessage)(void* value) = nullptr;
};

using CopyRecipe = Block* (*)(const Block& block);

struct RecipeCalls {
  Block** (*block)(const void* recipe);  ///< Null if it is empty.
  void (*build)(void* at, CopyRecipe copy);
};

class Linker;
using Table = void (*)(Linker& linker);

struct MachineCalls {
  Table table;  ///< Null if its function is not MN_SAVEABLE.
  const Shape* shape;
  std::size_t flag;  ///< The offset of the `bool` that says whether it has a frame, or 0.
};

struct GroupCalls {
  Request::Kind kind;
  bool gathers;
  Request::BranchAt branchAt;
  std::size_t (*count)(void* group);
  void* (*branch)(void* group, std::size_t index);
  /// Whether it has kept what it must of a branch that has ended.
  bool (*hasOutcome)(void* group, std::size_t index);
};

/// What a suspension or a branch waits on.
struct WaitRow {
  enum class Kind : std::uint8_t { Plain, Condition, Signal, Event, Routine, Group };

  Kind kind = Kind::Plain;
  int type = PartRow::kNoType;
  KeyOf result = nullptr;  ///< A routine's.
  Request::IsOver isOver = nullptr;
  const GroupCalls* group = nullptr;
  /// Where the rows of its branches begin. A list has one for all.
  int firstBranch = 0;
  int branchRows = 0;
};

struct PointRow {
  const char* label;  ///< From MN_POINT.
  const char* tokens;
  const char* waitsOn;
  int wait = -1;  ///< None in an enumerator.
};

struct LocalRow {
  static constexpr int kEnded = kFinished;

  const char* name;
  int type;
  std::size_t offset;  ///< In the frame, or for a result in the block.
  int firstState;
  int lastSaved;
  int lastState;
  bool isGuard = false;  ///< A program can tell whether its destructor runs.
  std::size_t flag = 0;  ///< The offset in it of a `bool` that is set once it is built, or 0.
};

struct FunctionRow {
  const char* name;
  const char* parameters;
  std::uint64_t fingerprint;  ///< Of its tokens, but for the values of literals.
  const Shape* shape;
  KeyOf gives;  ///< Its result or its element.
  std::size_t alignment;

  const RoutineType* routine = nullptr;
  Block header{};  ///< Of an enumerator's block.
  CopyRecipe copy = nullptr;
  void* (*current)(void* frame) = nullptr;
  /// It computes with pointers, so one may be the end of a range.
  bool walksPointers = false;
  /// It compares pointers to characters, so two into one literal cannot be saved each by its text.
  bool comparesText = false;
};

class Linker {
 public:
  template <class Row>
  using Rows = std::initializer_list<Row>;

  virtual void Link(const FunctionRow& function, Rows<TypeRow> types, Rows<PartRow> parts,
                    Rows<WaitRow> waits, Rows<PointRow> points, Rows<LocalRow> locals) = 0;
  /// For the types of a translation unit's named objects.
  virtual void LinkOutlines(Rows<TypeRow> types, Rows<PartRow> parts) = 0;
  /// For a constant or a static local of the function that was linked last.
  template <class T>
  void LinkStatic(const char* name, int type, T& object) {
    LinkObject(name, type, detail::ErasedAddressOf(object), std::is_const_v<T>);
  }

 protected:
  virtual void LinkObject(const char* name, int type, const void* address, bool isConst) = 0;
  ~Linker() = default;
};

/// Makes a table known for as long as its module is loaded.
class Registration {
 public:
  explicit Registration(Table given) noexcept;
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration();

  const Table table;
  Registration* previous = nullptr;
  Registration* next = nullptr;
};

template <class Frame>
struct Registered {
  static const Registration kEntry;
};
template <class Frame>
const Registration Registered<Frame>::kEntry{&Frame::SaveTable};

}  // namespace mn::detail::save
