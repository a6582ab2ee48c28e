#include "saves/dump.hpp"

#include "llvm/ADT/ArrayRef.h"
#include "saves/value_dumper.hpp"

namespace mn::tool {
namespace {

using stored::Major;
using stored::WaitCode;

class SaveDumper : ValueDumper {
 public:
  using ValueDumper::ValueDumper;

  bool Run() {
    out.object([this] {
      out.attribute("format", stored::kFormat);
      if (!file.IsOfGenerator()) return Scheduler();
      Under("generator", [this] { Repeat(file.Enter("generator"), [this] { Frame(); }); });
    });
    return in.Require(in.Left() == 0);
  }

 private:
  using Keys = llvm::ArrayRef<const char*>;

  void Scalars(Keys keys) {
    for (const char* key : keys) Scalar(key);
  }

  /// An array that is empty or has them all.
  void Optional(const char* name, Keys keys) {
    const std::size_t count = in.Array();
    if (count != 0 && in.Require(count == keys.size())) out.attributeObject(name, [&] { Scalars(keys); });
  }

  /// `row` is given the number of each item, and how many items that has in turn.
  void Section(const char* key, llvm::function_ref<void(std::size_t number, std::size_t count)> row) {
    std::size_t number = 0;
    Under(key, [&] {
      Repeat(file.Enter(key), [&] {
        if (!Null()) out.object([&] { row(number, in.Array()); });
        number++;
      });
    });
  }

  void Scheduler() {
    constexpr const char* kClock[] = {"frameCount",        "time",           "deltaTime",   "unscaledTime",
                                      "unscaledDeltaTime", "fixedTime",      "timeScale",   "fixedDeltaTime",
                                      "maximumDeltaTime",  "frameDelta",     "accrued",     "timeError",
                                      "unscaledTimeError", "fixedTimeError", "resumeOrder", "lastOwnerId"};
    in.Require(file.Enter("clock") == std::size(kClock));
    out.attributeObject("clock", [&] { Scalars(kClock); });
    Section("order", [this](std::size_t /*number*/, std::size_t count) {
      in.Require(count == 2);
      Name("function");
      Name("parameters");
    });
    Section("owners", [this](std::size_t number, std::size_t count) {
      out.attribute("owner", 2 * (number + 1));
      Under("object", [this] { Path(); });
      OwnerState(count);
    });
    Section("ids", [this](std::size_t number, std::size_t count) {
      out.attribute("owner", (2 * (number + 1)) + 1);
      Scalar("serial");
      OwnerState(count);
    });
    Section("events", [this](std::size_t number, std::size_t count) { Event(number, count); });
    Section("coroutines", [this](std::size_t number, std::size_t count) { Coroutine(number, count); });
    Section("handles", [this](std::size_t /*number*/, std::size_t count) {
      in.Require(count == 2);
      Under("handle", [this] { Path(); });
      Scalar("coroutine");
    });
  }

  void Flags(llvm::ArrayRef<std::pair<unsigned, const char*>> names) {
    const std::uint64_t flags = in.Unsigned();
    for (const auto& [flag, name] : names) {
      if ((flags & flag) != 0) out.attribute(name, true);
    }
  }

  void OwnerState(std::size_t count) {
    Flags({{stored::kInactive, "inactive"},
           {stored::kPaused, "paused"},
           {stored::kIsBehaviour, "behaviour"},
           {stored::kStarted, "started"},
           {stored::kDisabled, "disabled"}});
    if (count == 2 || !in.Require(count == 7)) return;
    Scalars({"parent", "name", "offset"});
    Optional("pauseEnd", {"deadline", "slack"});
    Optional("clock", {"scale", "time", "error", "delta"});
  }

  void Event(std::size_t number, std::size_t count) {
    in.Require(count == 5);
    out.attribute("event", number);
    Under("object", [this] { Path(); });
    Scalar("destroyed");
    Name("type");
    const stored::Form* const form = file.ReadForm();
    Under("values", [&] { Repeat(in.Array(), [&] { Value(*form); }); });
  }

  void Coroutine(std::size_t number, std::size_t count) {
    out.attribute("coroutine", number);
    if (in.TakeNull()) {
      if (count == 2) return Under("ended", [this] { Frame(); });
      in.Require(count == 3);
      return Scalars({"failed", "message"});
    }
    in.Require(count % 2 == 1);
    in.Is(Major::Array) && in.ArrayOf(4) ? Scalars({"owner", "paused", "lock", "queued"}) : Scalar("owner");
    Under("tasks", [&] {
      Repeat(count / 2, [this] {
        out.object([this] {
          Under("frame", [this] { Frame(); });
          Wait();
        });
      });
    });
  }

  /// One that throws or keeps has the wait itself as its last item.
  void Wait() {
    for (std::optional<WaitCode> last; !in.HasFailed();) {
      const std::size_t count = in.Is(Major::Array) ? in.Array() : 1;
      const auto code = static_cast<WaitCode>(in.Below(stored::kWaitNames.size()));
      in.Require(code < WaitCode::Throws || !last || (last == WaitCode::Throws && code == WaitCode::Keeps));
      in.Require(count == 1 + stored::OperandCountOf(code));
      last = code;
      if (code == WaitCode::Throws) {
        Scalars({"throws", "message"});
      } else if (code == WaitCode::Keeps) {
        Pairs("keeps", [this] { Scalars({"event", "pending"}); });
      } else {
        out.attribute("wait", llvm::StringRef(stored::kWaitNames[static_cast<std::size_t>(code)]));
        return Operands(code);
      }
    }
  }

  void Operands(WaitCode code) {
    if (code < WaitCode::Frames) return;
    if (code == WaitCode::Overdue || code == WaitCode::Coroutine)
      return Scalar(code == WaitCode::Overdue ? "by" : "on");
    if (code == WaitCode::Event) return Scalars({"event", "pending"});
    if (code < WaitCode::Overdue)
      return Scalars({code < WaitCode::HeldFrames ? "deadline" : "remaining", "slack"});
    Under("on", [this] { Path(); });
    if (code != WaitCode::Group) return;
    Scalar("begun");
    Pairs("branches", [this] {
      Scalar("branch");
      Flags({{stored::kBranchIsOver, "over"}, {stored::kBranchHasLost, "lost"}});
    });
  }

  void Pairs(const char* key, llvm::function_ref<void()> pair) {
    const std::size_t count = in.Array();
    in.Require(count % 2 == 0);
    Under(key, [&] { Repeat(count / 2, [&] { out.object(pair); }); });
  }
};

}  // namespace

std::string DumpSave(std::string_view bytes, llvm::raw_ostream& stream) {
  stored::File file;
  if (std::string problem = file.Open(bytes); !problem.empty()) return problem;
  const stored::Decoder start = file.in;
  // The JSON may be far larger than the save, so it is not collected.
  llvm::raw_null_ostream nowhere;
  if (!SaveDumper(file, nowhere).Run()) return std::string(stored::kDamaged);
  file.in = start;
  SaveDumper(file, stream).Run();
  stream << '\n';
  return "";
}

}  // namespace mn::tool
