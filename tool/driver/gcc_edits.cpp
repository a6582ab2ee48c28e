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

bool HasVendorAttribute(llvm::StringRef text) {
  return text.contains("__attribute") || text.contains("gnu::") || text.contains("clang::");
}

}  // namespace

bool HasConditionalGenerators(const Unit& unit) {
  bool lowers = false;
  // An attribute that only GCC knows is likely to be hidden from Clang, in a macro.
  bool hidesOptimize = false;
  for (const SourceFile& file : unit.files) {
    if (file.isSystem) continue;
    const llvm::StringRef text = file.text;
    for (const Inclusion& inclusion : file.inclusions) {
      for (const TextEdit& edit : inclusion.edits) {
        if (text.slice(edit.range.begin, edit.range.end).contains("endif") || HasVendorAttribute(edit.text))
          return true;
        lowers = true;
      }
      for (const ByteRange range : inclusion.skipped) {
        const llvm::StringRef skipped = text.slice(range.begin, range.end);
        if (skipped.contains("MN_GENERATOR") && skipped.contains("co_")) return true;
        hidesOptimize |= skipped.contains("optimize") && HasVendorAttribute(skipped);
      }
    }
  }
  return lowers && hidesOptimize;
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
