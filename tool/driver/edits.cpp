#include "driver/edits.hpp"

#include <algorithm>
#include <tuple>

#include "driver/failure.hpp"
#include "llvm/ADT/STLExtras.h"

namespace mn::tool {
namespace {

bool IsSkipped(const Inclusion& inclusion, const TextEdit& edit) {
  return llvm::any_of(inclusion.skipped, [&](ByteRange skipped) { return skipped.Contains(edit.range); });
}

bool Holds(const std::vector<TextEdit>& edits, const TextEdit& edit) {
  return llvm::any_of(edits, [&](const TextEdit& other) {
    return other.range.begin == edit.range.begin && other.range.end == edit.range.end &&
           other.text == edit.text;
  });
}

/// False if an edit covers the offset.
bool MoveOffset(unsigned& offset, const std::vector<TextEdit>& edits) {
  const unsigned before = offset;
  for (const TextEdit& edit : edits) {
    if (edit.range.end > before) return edit.range.begin > before;
    offset += static_cast<unsigned>(edit.text.size()) - (edit.range.end - edit.range.begin);
  }
  return true;
}

}  // namespace

std::vector<TextEdit> MergeInclusions(const SourceFile& file) {
  std::vector<TextEdit> merged;
  for (const Inclusion& inclusion : file.inclusions) {
    const std::vector<TextEdit> earlier = merged;
    for (const TextEdit& edit : inclusion.edits) {
      for (const Inclusion& other : file.inclusions) {
        if (&other == &inclusion || IsSkipped(other, edit) || Holds(other.edits, edit)) continue;
        throw SourceError(file.name, file.text, edit.range.begin,
                          "this file is included more than once, and the generator here would be lowered "
                          "differently each time; make it a template, or define it in a file of its own");
      }
      if (!Holds(earlier, edit)) merged.push_back(edit);
    }
  }
  // Stable, so that insertions at one place keep their order.
  std::stable_sort(merged.begin(), merged.end(), [](const TextEdit& left, const TextEdit& right) {
    return std::tie(left.range.begin, left.range.end) < std::tie(right.range.begin, right.range.end);
  });
  return merged;
}

std::string ApplyEdits(const std::string& text, const std::vector<TextEdit>& edits) {
  std::string edited;
  unsigned copied = 0;
  for (const TextEdit& edit : edits) {
    if (edit.range.begin < copied) throw std::logic_error("two edits overlap");
    edited.append(text, copied, edit.range.begin - copied).append(edit.text);
    copied = edit.range.end;
  }
  return edited.append(text, copied);
}

bool ApplyEditsToUnit(Unit& unit) {
  bool areIncludesKnown = true;
  for (SourceFile& file : unit.files) {
    const std::vector<TextEdit> edits = MergeInclusions(file);
    if (edits.empty()) continue;
    file.text = ApplyEdits(file.text, edits);
    file.isLowered = true;
    file.inclusions.clear();
    for (FollowedInclude& include : file.includes) {
      if (!MoveOffset(include.hashOffset, edits)) areIncludesKnown = false;
    }
  }
  return areIncludesKnown;
}

}  // namespace mn::tool
