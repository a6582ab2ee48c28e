#include "driver/compiler_guise.hpp"

#include <fmt/core.h>

#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace mn::tool {
using namespace clang;

namespace {

constexpr llvm::StringRef kIdentityMacros[] = {
    "__clang__",         "__clang_major__", "__clang_minor__", "__clang_patchlevel__",
    "__clang_version__", "__llvm__",        "__GNUC__"};

class GuiseWearer : public PPCallbacks {
 public:
  GuiseWearer(Preprocessor& preprocessor, Guise guise, bool& wasAsked)
      : preprocessor_(preprocessor), guise_(guise), wasAsked_(wasAsked) {}

  void LexedFileChanged(FileID id, LexedFileChangeReason /*reason*/, SrcMgr::CharacteristicKind kind,
                        FileID /*previous*/, SourceLocation location) override {
    const OptionalFileEntryRef file = preprocessor_.getSourceManager().getFileEntryRefForID(id);
    isUsers_ = file && !SrcMgr::isSystem(kind) && !IsOfRuntime(file->getName());
    if (guise_ == Guise::Clang || !file || location.isInvalid()) return;
    for (const llvm::StringRef name : kIdentityMacros) {
      IdentifierInfo* const macro = preprocessor_.getIdentifierInfo(name);
      MacroInfo* const real = real_.try_emplace(macro, preprocessor_.getMacroInfo(macro)).first->second;
      MacroInfo* const shown = !isUsers_ ? real : name == "__GNUC__" ? VersionOfGcc(real) : nullptr;
      if (shown == preprocessor_.getMacroInfo(macro)) continue;
      if (shown != nullptr) {
        preprocessor_.appendDefMacroDirective(macro, shown, location);
      } else {
        preprocessor_.appendMacroDirective(
            macro, new (preprocessor_.getPreprocessorAllocator()) UndefMacroDirective(location));
      }
    }
  }

  void MacroExpands(const clang::Token& name, const MacroDefinition& /*macro*/, SourceRange /*range*/,
                    const MacroArgs* /*arguments*/) override {
    Note(name);
  }
  void Defined(const clang::Token& name, const MacroDefinition& /*macro*/, SourceRange /*range*/) override {
    Note(name);
  }
  void Ifdef(SourceLocation /*at*/, const clang::Token& name, const MacroDefinition& /*macro*/) override {
    Note(name);
  }
  void Ifndef(SourceLocation /*at*/, const clang::Token& name, const MacroDefinition& /*macro*/) override {
    Note(name);
  }

 private:
  static bool IsOfRuntime(llvm::StringRef path) {
    return llvm::sys::path::convert_to_slash(path).find("include/movenext/") != std::string::npos;
  }

  /// Its library has the compiler's number.
  MacroInfo* VersionOfGcc(MacroInfo* claimed) {
    MacroInfo* const release =
        preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo("_GLIBCXX_RELEASE"));
    return release != nullptr ? release : claimed;
  }

  void Note(const clang::Token& name) {
    wasAsked_ =
        wasAsked_ || (isUsers_ && llvm::is_contained(kIdentityMacros, name.getIdentifierInfo()->getName()));
  }

  Preprocessor& preprocessor_;
  Guise guise_;
  bool& wasAsked_;
  bool isUsers_ = false;
  llvm::DenseMap<IdentifierInfo*, MacroInfo*> real_;
};

std::string LineDirective(unsigned line) { return line != 0 ? fmt::format("#line {}\n", line) : ""; }

bool Covers(ByteRange range, const TextEdit& edit) {
  return range.begin <= edit.range.begin && edit.range.end <= range.end;
}

/// A compiler that skips a lowered generator counts its lines, but obeys none of its `#line`s.
void RestoreLineAfter(ByteRange skipped, llvm::StringRef text, std::vector<TextEdit>& edits) {
  const auto inside =
      llvm::find_if(edits, [&](const TextEdit& edit) { return edit.lastLine != 0 && Covers(skipped, edit); });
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
  const auto covers = [&](ByteRange range) { return Covers(range, edit); };
  if (llvm::any_of(inclusion.skipped, covers) &&
      llvm::none_of(inclusion.edits, [&](const TextEdit& own) { return covers(own.range); }))
    inclusion.edits.push_back(edit);
}

}  // namespace

void WearGuise(Preprocessor& preprocessor, Guise guise, bool& wasAsked) {
  preprocessor.addPPCallbacks(std::make_unique<GuiseWearer>(preprocessor, guise, wasAsked));
}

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
