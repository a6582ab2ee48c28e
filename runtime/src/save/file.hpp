// The outside of a save, and the tables that the rest of it refers to. docs/save-format.md describes all of
// it.
#pragma once

#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

#include "cbor.hpp"
#include "schema.hpp"

namespace mn::detail::save {

inline constexpr std::uint64_t kFormat = 1;
inline constexpr std::size_t kLargestFile = std::size_t{1} << 30U;
/// In bytes, for all the vectors whose capacity is saved.
inline constexpr std::size_t kMostSpareRoom = std::size_t{1} << 26U;
/// Of a name or a path that a message takes from a save.
inline constexpr std::size_t kLongestInMessage = 100;

/// What a task waits on. A save has these numbers.
enum class WaitCode : std::uint8_t {
  NextFrame,
  FrameHasCome,
  FixedUpdate,
  EndOfFrame,
  Over,
  Child,
  Nothing,
  Doomed,
  // The rest begin an array.
  Frames,
  Seconds,
  Realtime,
  HeldFrames,
  HeldSeconds,
  HeldRealtime,
  Overdue,
  Polled,
  Signal,
  Event,
  Coroutine,
  Group,
  Throws,
  Keeps,
};

inline constexpr std::array<std::string_view, 22> kWaitNames = {
    "next frame",   "frame has come", "fixed update", "end of frame", "over",     "child",
    "nothing",      "doomed",         "frames",       "seconds",      "realtime", "held frames",
    "held seconds", "held realtime",  "overdue",      "polled",       "signal",   "event",
    "coroutine",    "group",          "throws",       "keeps"};

/// How many items follow the code in its array.
inline std::size_t OperandCountOf(WaitCode code) {
  constexpr std::array<std::size_t, kWaitNames.size()> kCounts = {0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2,
                                                                  2, 2, 2, 1, 1, 1, 2, 1, 3, 3, 2};
  return kCounts[static_cast<std::size_t>(code)];
}

// The flags of an owner, a behaviour and a branch.
inline constexpr unsigned kInactive = 1;
inline constexpr unsigned kPaused = 2;
inline constexpr unsigned kIsBehaviour = 4;
inline constexpr unsigned kStarted = 8;
inline constexpr unsigned kDisabled = 16;
inline constexpr unsigned kBranchIsOver = 1;
inline constexpr unsigned kBranchHasLost = 2;

inline constexpr std::string_view kDamaged = "the save is damaged";

/// Collects the tables as the rest is written, in the order of first use.
class FileWriter {
 public:
  /// An array.
  struct Section {
    std::string_view key;
    std::size_t count;
    const Encoder& items;
  };

  std::size_t NumberOf(std::string_view name);
  /// Forms with one `identity` are stored once.
  using IdentityOf = std::uint64_t (*)(const Form& form);
  std::size_t NumberOf(const Form& form);
  std::size_t NumberOf(const Point& point);

  explicit FileWriter(IdentityOf identityOf) : identityOf_(identityOf) {}

  std::vector<std::byte> Finish(std::initializer_list<Section> sections);

 private:
  void WriteForms(Encoder& out);

  IdentityOf identityOf_;
  std::unordered_map<std::string_view, std::size_t> names_;
  Encoder nameItems_;
  std::unordered_map<std::uint64_t, std::size_t> formNumbers_;
  std::vector<const Form*> forms_;
  std::unordered_map<const Point*, std::size_t> points_;
  Encoder pointItems_;
};

/// It views the bytes.
class File {
 public:
  /// Checks the outside and reads the tables. Returns why it could not.
  std::string Open(std::string_view bytes);
  /// Gives the number of its items. It fails `in` unless that section comes next.
  std::size_t Enter(std::string_view key) { return in.Require(in.Text() == key) ? in.Array() : 0; }
  bool IsOfGenerator() const { return isOfGenerator_; }

  std::string_view ReadName() { return Pick(names); }
  const Form* ReadForm() { return in.Require(!forms.empty()) ? &forms[in.Below(forms.size())] : nullptr; }

  /// For a position in `bytes`.
  Decoder From(const char* position) const {
    return Decoder(bytes.substr(static_cast<std::size_t>(position - bytes.data())));
  }
  /// As in `village.houses[2].door`. It stops once it is longer than `limit`.
  std::string TextOfPath(const char* path, std::size_t limit) const;

  std::string_view bytes;
  Decoder in{{}};  ///< At the sections.
  std::vector<std::string_view> names;
  std::vector<Form> forms;
  std::vector<Point> points;

 private:
  std::string_view Pick(const std::vector<std::string_view>& all) {
    return in.Require(!all.empty()) ? all[in.Below(all.size())] : std::string_view();
  }
  void ReadParts(Form& form);
  void ReadPoint(Point& point);

  bool isOfGenerator_ = false;
};

}  // namespace mn::detail::save
