#include "describing.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <sstream>

#if __has_include(<link.h>)
#include <link.h>
#endif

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

/// What is at `address`, if that is in the image of the program or of a loaded library, as a literal is. Any
/// other `const char*` may dangle or lack an end, and is not followed.
std::optional<std::string_view> StaticTextAt(const void* address) {
  struct Search {
    std::uintptr_t address;
    std::size_t readable;
  } search{reinterpret_cast<std::uintptr_t>(address), 0};
#if __has_include(<link.h>)
  const auto searchImage = [](dl_phdr_info* image, std::size_t /*size*/, void* data) {
    auto& [wanted, readable] = *static_cast<Search*>(data);
    for (std::size_t i = 0; i < image->dlpi_phnum; ++i) {
      const auto& segment = image->dlpi_phdr[i];
      const std::uintptr_t offset = wanted - image->dlpi_addr - segment.p_vaddr;
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_R) != 0 && offset < segment.p_filesz) {
        readable = segment.p_filesz - offset;
      }
    }
    return readable != 0 ? 1 : 0;
  };
  dl_iterate_phdr(searchImage, &search);
#endif
  if (search.readable == 0) return std::nullopt;
  const auto* const text = static_cast<const char*>(address);
  std::size_t length = 0;
  while (length <= kLongestText && length < search.readable && text[length] != '\0') ++length;
  return std::string_view(text, length);
}

class FrameReader final : public FieldVisitor, public Printer {
 public:
  FrameReader(int depth, GuardedPrint print) : print_(print) { row.depth = depth; }

  void Function(const char* name, const char* file, std::initializer_list<int> lines) override {
    row.function = name;
    row.file = file;
    row.state = state == kNativeState ? 1 : state;
    const auto index = static_cast<std::size_t>(std::max(state, 0));
    if (index < lines.size()) row.line = lines.begin()[index];
  }

  void Visit(const Field& field) override {
    if (field.role == Field::Role::Current || !field.IsLiveIn(state) || field.shape->print == nullptr) return;
    value_.clear();
    const bool isPrinted = print_(field, *this);
    Flush();
    if (!isPrinted) value_ = "(its operator<< threw)";
    if (field.name == nullptr) {
      // A hand-written enumerator, unless it has shown itself to be a Machine.
      if (held.empty()) row.function = field.shape->typeName;
    } else if (*field.name != '(' && *field.name != '\0') {
      auto& list = field.role == Field::Role::Parameter ? row.locals : innermostFirst_;
      list.push_back({field.name, std::string(field.shape->typeName), value_});
    }
  }

  void Word(std::string_view text) override {
    Flush();
    value_ += text;
  }
  void Text(std::string_view text) override { value_ += Quoted(text, '"'); }
  void Character(char letter) override { value_ += Quoted({&letter, 1}, '\''); }
  void Signed(long long number) override { value_ += std::to_string(number); }
  void Unsigned(unsigned long long number) override { value_ += std::to_string(number); }
  void Real(double number) override { value_ += Formatted("%g", number); }
  std::ostream* Stream() override { return &stream_.emplace(); }

  void Pointer(const void* address, bool toText) override {
    if (const auto text = toText ? StaticTextAt(address) : std::nullopt) return Text(*text);
    value_ += address != nullptr ? Formatted("%p", address) : "nullptr";
  }

  void Generator(const Block& root) override { held.push_back({nullptr, &root}); }
  void Generator(const Shape& shape, const void* frame) override { held.push_back({&shape, frame}); }

  void Finish() { row.locals.insert(row.locals.end(), innermostFirst_.rbegin(), innermostFirst_.rend()); }

  struct Held {
    const Shape* shape;  // Null for a block.
    const void* object;
  };

  FrameInfo row;
  std::vector<Held> held;  // Innermost first.

 private:
  void Flush() {
    if (stream_) value_ += stream_->str();
    stream_.reset();
  }

  GuardedPrint print_;
  std::vector<LocalInfo> innermostFirst_;
  std::string value_;
  std::optional<std::ostringstream> stream_;
};

void AppendBlocks(const Block& root, int depth, GuardedPrint print, std::vector<FrameInfo>& stack) {
  for (const Block* block = &root;; ++depth) {
    AppendFrame(block->operations->shape, block, depth, print, stack);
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

void AppendFrame(const Shape& shape, const void* frame, int depth, GuardedPrint print,
                 std::vector<FrameInfo>& stack) {
  FrameReader reader(depth, print);
  shape.list(frame, reader);
  reader.Finish();
  // An Enumerator that was made from a Machine is no function of its own.
  if (!reader.row.function.empty() || reader.held.empty()) {
    stack.push_back(std::move(reader.row));
    ++depth;
  }
  for (auto each = reader.held.rbegin(); each != reader.held.rend(); ++each) {
    if (each->shape != nullptr) {
      AppendFrame(*each->shape, each->object, depth, print, stack);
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
  if (frame != nullptr) AppendFrame(shape, frame, 0, print, stack);
  return stack;
}

std::string DescribeBlocks(const Block* root, GuardedPrint print) {
  return root != nullptr ? FormatStack(InspectBlocks(root, print), 0) : "an empty generator\n";
}

std::string DescribeFrame(const Shape& shape, const void* frame, GuardedPrint print) {
  return frame != nullptr ? FormatStack(InspectFrame(shape, frame, print), 0) : "an empty generator\n";
}

}  // namespace mn::detail
