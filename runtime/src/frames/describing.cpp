#include "describing.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <sstream>

#include "literals.hpp"
#include "movenext/detail/frames/tracing.hpp"

namespace mn::detail {
namespace {

constexpr std::size_t kLongestText = 200;

template <class Value>
std::string Formatted(const char* format, Value value) {
  char text[32];
  std::snprintf(text, sizeof text, format, value);
  return text;
}

std::string Quoted(std::string_view text, char quote) {
  std::string quoted(1, quote);
  for (const char letter : text.substr(0, kLongestText)) {
    if (letter == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ') {
      quoted += Formatted("\\x%02x", static_cast<unsigned>(letter));
    } else {
      if (letter == quote || letter == '\\') quoted += '\\';
      quoted += letter;
    }
  }
  return quoted + quote + (text.size() > kLongestText ? "..." : "");
}

/// What is at `address`, if that is static, as a literal is. Any other `const char*` may dangle or lack an
/// end, and is not followed.
std::optional<std::string_view> StaticTextAt(const void* address) {
  const std::string_view text =
      StaticMemory().From(static_cast<const char*>(address), true).substr(0, kLongestText + 1);
  return text.empty() ? std::nullopt : std::optional(text.substr(0, text.find('\0')));
}

template <class Number>
Number Read(const void* object) {
  Number number{};
  std::memcpy(&number, object, sizeof number);
  return number;
}

template <class Small, class Medium, class Large, class Widest>
std::string IntegerText(const void* object, std::size_t size) {
  if (size == sizeof(Small)) return std::to_string(Read<Small>(object));
  if (size == sizeof(Medium)) return std::to_string(Read<Medium>(object));
  if (size == sizeof(Large)) return std::to_string(Read<Large>(object));
  return size == sizeof(Widest) ? std::to_string(Read<Widest>(object)) : "";
}

std::string PlainText(Look look, const void* object) {
  using Kind = Look::Kind;
  switch (look.kind) {
    // A local that has not been given a value yet may hold any byte.
    case Kind::Bool: return Read<unsigned char>(object) != 0 ? "true" : "false";
    case Kind::Character: return Quoted({static_cast<const char*>(object), 1}, '\'');
    case Kind::Signed:
      return IntegerText<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(object, look.size);
    case Kind::Unsigned:
      return IntegerText<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(object, look.size);
    case Kind::Real:
      if (look.size == sizeof(float)) return Formatted("%g", static_cast<double>(Read<float>(object)));
      if (look.size == sizeof(double)) return Formatted("%g", Read<double>(object));
      return look.size == sizeof(long double) ? Formatted("%Lg", Read<long double>(object)) : "";
    case Kind::Text:
      if (const auto text = StaticTextAt(LoadAddress(object))) return Quoted(*text, '"');
      [[fallthrough]];
    case Kind::Pointer:
      return LoadAddress(object) != nullptr ? Formatted("%p", static_cast<const void*>(LoadAddress(object)))
                                            : "nullptr";
    case Kind::String: return Quoted(*static_cast<const std::string*>(object), '"');
    case Kind::View: return Quoted(*static_cast<const std::string_view*>(object), '"');
    case Kind::None:
    case Kind::Printed: break;
  }
  return "";
}

class ValuePrinter final : public Printer {
 public:
  static std::string TextOf(Look look, const void* object, GuardedPrint print) {
    if (look.kind != Look::Kind::Printed) return PlainText(look, object);
    ValuePrinter printer;
    return print(look, object, printer) ? printer.stream_.str() : "(its operator<< threw)";
  }

  void Show(Look look, const void* object) override {
    if (look.kind == Look::Kind::Printed) return look.print(object, *this);
    stream_ << (look.kind != Look::Kind::None ? PlainText(look, object) : "...");
  }
  std::ostream& Stream() override { return stream_; }
  void Word(const char* text) override { stream_ << text; }

 private:
  std::ostringstream stream_;
};

/// A generator that a field owns.
struct HeldFrame {
  const Shape* shape;  // Null for a block.
  const void* object;
};

void FindHeld(const Type& type, const void* object, std::vector<HeldFrame>& held) {
  if (type.kind == Type::Kind::Enumerator && LoadAddress(object) != nullptr)
    held.push_back({nullptr, LoadAddress(object)});
  if (type.kind == Type::Kind::Machine && IsFilled(type, object)) held.push_back({type.shape, object});
  if (type.kind == Type::Kind::Flagged && IsFilled(type, object)) FindHeld(*type.parts->type, object, held);
  if (type.kind != Type::Kind::Record) return;
  for (const Part* part = type.parts; part != type.parts + type.count; ++part)
    FindHeld(*part->type, Offset(object, part->offset), held);
}

std::string TypeNameOf(const Field& field) {
  const Type& type = *field.type;
  if (field.isDependent && type.kind == Type::Kind::Machine)
    return std::string("mn::Machine<") + type.shape->fields[type.shape->fieldCount - 1].typeName + ">";
  return field.isDependent && type.name != nullptr ? type.name : field.typeName;
}

LocalInfo InfoOf(const Field& field, const void* address, GuardedPrint print) {
  LocalInfo info{field.name, TypeNameOf(field), ""};
  if (field.type->kind == Type::Kind::Flagged && !IsFilled(*field.type, address)) return info;
  info.value = ValuePrinter::TextOf(field.look, field.isReference ? LoadAddress(address) : address, print);
  return info;
}

void AppendBlocks(const Block& root, int depth, GuardedPrint print, std::vector<FrameInfo>& stack) {
  for (const Block* block = &root;; ++depth) {
    AppendFrame(block->operations->shape, block, block->operations->state(*block), depth, print, stack);
    const Delegation* const delegation = DelegationOf(*block);
    if (delegation == nullptr || delegation->child == nullptr) return;
    block = delegation->child;
  }
}

std::string Amount(double amount, const char* unit) {
  return Formatted("%g", amount) + " " + unit + (amount == 1 ? "" : "s");
}

std::string WaitText(const FrameInfo& row) {
  switch (row.wait) {
    case WaitingFor::Nothing:
    case WaitingFor::Child: break;
    case WaitingFor::Frames: return "waiting " + Amount(row.remaining, "frame");
    case WaitingFor::Seconds: return "waiting " + Amount(row.remaining, "second");
    case WaitingFor::RealtimeSeconds: return "waiting " + Amount(row.remaining, "realtime second");
    case WaitingFor::FixedUpdate: return "waiting for a fixed update";
    case WaitingFor::EndOfFrame: return "waiting for the end of the frame";
    case WaitingFor::Condition: return "waiting for a condition";
    case WaitingFor::Signal: return "waiting for a signal";
    case WaitingFor::Event: return "waiting for an event";
    case WaitingFor::Completion: return "waiting for a completion";
    case WaitingFor::Coroutine: return "waiting for the coroutine " + row.waitingOn;
    case WaitingFor::Lock:
      return "waiting for the lock \"" + row.waitingOn + "\", at most " + Amount(row.remaining, "second");
    case WaitingFor::All: return "waiting for all of";
    case WaitingFor::Any: return "waiting for any of";
    case WaitingFor::ItsTurn: return "about to resume";
  }
  if (row.state == kRunning) return "running";
  if (row.state == kFinished) return "finished";
  return row.state == kNotStarted && row.line != 0 ? "not started" : "";
}

}  // namespace

void AppendFrame(const Shape& shape, const void* frame, int state, int depth, GuardedPrint print,
                 std::vector<FrameInfo>& stack) {
  FrameInfo row;
  row.depth = depth;
  row.function = shape.function;
  row.file = shape.file;
  row.state = state == kNativeState ? 1 : state;
  if (shape.lines != nullptr) row.line = shape.lines[std::max(state, 0)];

  std::vector<HeldFrame> held;
  std::vector<LocalInfo> innermostFirst;
  ForEachLiveField(shape, state, [&](const Field& field) {
    if (field.role == Field::Role::Current) return;
    const void* const address = AddressOfField(shape, frame, field);
    FindHeld(*field.type, address, held);
    // A hand-written enumerator, unless it has shown itself to be a Machine.
    if (field.name == nullptr && held.empty() && row.function.empty()) row.function = field.typeName;
    if (field.name != nullptr && *field.name != '(' && *field.name != '\0')
      (field.role == Field::Role::Local ? innermostFirst : row.locals)
          .push_back(InfoOf(field, address, print));
  });
  row.locals.insert(row.locals.end(), innermostFirst.rbegin(), innermostFirst.rend());

  // An Enumerator that was made from a Machine is no function of its own.
  if (!row.function.empty() || held.empty()) {
    stack.push_back(std::move(row));
    ++depth;
  }
  for (auto each = held.rbegin(); each != held.rend(); ++each) {
    if (each->shape != nullptr) {
      AppendFrame(*each->shape, each->object, StateOf(*each->shape, each->object), depth, print, stack);
    } else {
      AppendBlocks(*static_cast<const Block*>(each->object), depth, print, stack);
    }
  }
}

std::string FormatStack(const std::vector<FrameInfo>& stack, int indent) {
  // Or the text of a deep recursion would grow with the square of its depth.
  constexpr int kDeepestIndent = 32;
  std::string text;
  for (const FrameInfo& row : stack) {
    const std::string margin(2 * static_cast<std::size_t>(indent + std::min(row.depth, kDeepestIndent)), ' ');
    std::string head = row.function;
    if (row.line != 0) head += " at " + row.file + ":" + std::to_string(row.line);
    const std::string wait = WaitText(row);
    if (!head.empty() && !wait.empty()) head += ", ";
    head += wait;
    text += margin + (head.empty() ? "a generator" : head) + "\n";
    for (const LocalInfo& local : row.locals) {
      text +=
          margin + "  | " + local.name + " = " + (local.value.empty() ? "<" + local.type + ">" : local.value);
      text += '\n';
    }
  }
  return text;
}

std::vector<FrameInfo> InspectBlocks(const Block* root, GuardedPrint print) {
  std::vector<FrameInfo> stack;
  if (root != nullptr) AppendBlocks(*root, 0, print, stack);
  return stack;
}

std::vector<FrameInfo> InspectFrame(const Shape& shape, const void* frame, GuardedPrint print) {
  std::vector<FrameInfo> stack;
  if (frame != nullptr) AppendFrame(shape, frame, StateOf(shape, frame), 0, print, stack);
  return stack;
}

std::string DescribeBlocks(const Block* root, GuardedPrint print) {
  return root != nullptr ? FormatStack(InspectBlocks(root, print), 0) : "an empty generator\n";
}

std::string DescribeFrame(const Shape& shape, const void* frame, GuardedPrint print) {
  return frame != nullptr ? FormatStack(InspectFrame(shape, frame, print), 0) : "an empty generator\n";
}

}  // namespace mn::detail
