#include "driver/gcc_edits.hpp"

#include <fmt/core.h>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mn::tool {
namespace {

std::string LineDirective(unsigned line) { return line != 0 ? fmt::format("#line {}\n", line) : ""; }

/// A compiler that skips a lowered generator counts its lines, but obeys none of its `#line`s.
void RestoreLineAfter(ByteRange skipped, llvm::StringRef text, std::vector<TextEdit>& edits) {
  const auto inside = llvm::find_if(
      edits, [&](const TextEdit& edit) { return edit.lastLine != 0 && skipped.Contains(edit.range); });
  const std::size_t lineEnd = text.find('\n', skipped.end - 1);
  if (inside == edits.end() || lineEnd == llvm::StringRef::npos) return;
  const unsigned next = lineEnd + 1;
  edits.push_back(
      {{next, next}, LineDirective(inside->lastLine + text.slice(inside->range.end, next).count('\n'))});
}

void MergeEdit(Inclusion& inclusion, const TextEdit& edit) {
  for (TextEdit& own : inclusion.edits) {
    if (own.range.begin != edit.range.begin || own.range.end != edit.range.end) continue;
    if (own.text == edit.text) return;
    own.text = fmt::format("\n#if defined(__clang__)\n{0}{1}\n#else\n{0}{2}\n#endif\n{3}",
                           LineDirective(edit.firstLine), own.text, edit.text, LineDirective(edit.lastLine));
    return;
  }
  const auto covers = [&](ByteRange range) { return range.Contains(edit.range); };
  if (llvm::any_of(inclusion.skipped, covers) &&
      llvm::none_of(inclusion.edits, [&](const TextEdit& own) { return covers(own.range); }))
    inclusion.edits.push_back(edit);
}

}  // namespace

bool HasConditionalGenerators(const Unit& unit) {
  for (const SourceFile& file : unit.files) {
    if (file.isSystem) continue;
    const auto holds = [&](ByteRange range, llvm::StringRef word) {
      return llvm::StringRef(file.text).slice(range.begin, range.end).contains(word);
    };
    for (const Inclusion& inclusion : file.inclusions) {
      if (llvm::any_of(inclusion.edits, [&](const TextEdit& edit) { return holds(edit.range, "endif"); }) ||
          llvm::any_of(inclusion.skipped,
                       [&](ByteRange range) { return holds(range, "MN_GENERATOR") && holds(range, "co_"); }))
        return true;
    }
  }
  return false;
}

void MergeGccEdits(Unit& unit, const Unit& underGcc) {
  for (const SourceFile& other : underGcc.files) {
    const auto file =
        llvm::find_if(unit.files, [&](const SourceFile& each) { return each.path == other.path; });
    if (file == unit.files.end()) continue;
    for (const auto& [inclusion, theirs] : llvm::zip(file->inclusions, other.inclusions)) {
      for (const TextEdit& edit : theirs.edits) MergeEdit(inclusion, edit);
      for (const ByteRange skipped : llvm::concat<const ByteRange>(inclusion.skipped, theirs.skipped))
        RestoreLineAfter(skipped, file->text, inclusion.edits);
    }
  }
}

}  // namespace mn::tool
