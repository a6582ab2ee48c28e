#include "driver/mirror.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>

#include "driver/edits.hpp"
#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/flags.hpp"
#include "driver/paths.hpp"
#include "driver/raw_source.hpp"
#include "emit/writer.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mn::tool {
namespace {

constexpr std::size_t kInputIndex = 0;

/// Decides what each mention of a file must say in a copy of the file that holds it.
class Repointer {
 public:
  Repointer(const Unit& unit, const std::string& output, std::string precompiledThrough)
      : unit_(unit),
        outputName_(llvm::sys::path::filename(output)),
        precompiledThrough_(std::move(precompiledThrough)) {
    std::vector<std::size_t> lowered{kInputIndex};
    for (std::size_t index = 0; index < unit.files.size(); index++) {
      if (unit.files[index].isLowered) lowered.push_back(index);
    }
    for (const std::size_t index : FilesThatReach(unit, lowered)) {
      if (index != kInputIndex) headerNames_[index] = TakeName(unit.files[index].path);
    }
  }

  const std::map<std::size_t, std::string>& HeaderNames() const { return headerNames_; }

  std::string Repoint(std::size_t index, bool lineDirectives) const {
    const SourceFile& file = unit_.files[index];
    std::vector<TextEdit> edits;
    for (const FileMention& mention : FindFileMentions(file.text)) {
      if (index == kInputIndex && !precompiledThrough_.empty() && mention.quotedName == precompiledThrough_) {
        KeepPrecompiled(file, mention, lineDirectives, edits);
        continue;
      }
      const std::optional<std::string> name = NewName(index, mention);
      if (!name) continue;
      if (name->find_first_of("\"\r\n") != std::string::npos) {
        throw SourceError(file.name, file.text, mention.operand.begin,
                          fmt::format("an #include cannot name '{}'; take the quote or line break out of "
                                      "that path",
                                      *name));
      }
      if (IsIncludeNext(file, mention)) edits.push_back({mention.keyword, "include"});
      // Line numbers stay right if the operand ran over several lines.
      std::string operand = '"' + *name + '"';
      for (std::size_t n = Slice(file, mention.operand).count('\n'); n > 0; n--) operand += "\\\n";
      edits.push_back({mention.operand, operand});
    }
    return ApplyEdits(file.text, edits);
  }

 private:
  static llvm::StringRef Slice(const SourceFile& file, ByteRange range) {
    return llvm::StringRef(file.text).slice(range.begin, range.end);
  }

  static bool IsIncludeNext(const SourceFile& file, const FileMention& mention) {
    return Slice(file, mention.keyword) == "include_next";
  }

  /// Unique even where the file system ignores case.
  std::string TakeName(llvm::StringRef path) {
    std::string name = llvm::sys::path::filename(path).str();
    for (int number = 2; !takenNames_.insert(llvm::StringRef(name).lower()).second; number++) {
      name = fmt::format("{}-{}{}", llvm::sys::path::stem(path).str(), number,
                         llvm::sys::path::extension(path).str());
    }
    return name;
  }

  std::optional<std::string> NameOfCopy(std::size_t includer, std::size_t target) const {
    if (target == kInputIndex) return includer == kInputIndex ? outputName_ : "../" + outputName_;
    const auto header = headerNames_.find(target);
    if (header == headerNames_.end()) return std::nullopt;
    return includer == kInputIndex ? HeaderFolderOf(outputName_) + "/" + header->second : header->second;
  }

  std::optional<std::size_t> FollowedTarget(const SourceFile& file, const FileMention& mention) const {
    std::optional<std::size_t> target;
    for (const FollowedInclude& include : file.includes) {
      if (!mention.isInclude || include.hashOffset != mention.hashOffset) continue;
      if (target && *target != include.target) {
        throw SourceError(file.name, file.text, mention.operand.begin,
                          "this #include names a different file each time it is reached, so it cannot be "
                          "repointed; move it to a header that includes no generator");
      }
      target = include.target;
    }
    return target;
  }

  /// Microsoft's compiler knows the header of /Yu by its spelling, and skips all that stands before it.
  void KeepPrecompiled(const SourceFile& file, const FileMention& mention, bool lineDirectives,
                       std::vector<TextEdit>& edits) const {
    const std::optional<std::size_t> target = FollowedTarget(file, mention);
    if (target && NameOfCopy(kInputIndex, *target)) {
      throw SourceError(file.name, file.text, mention.operand.begin,
                        "a generator cannot be reached through the header of /Yu; #include its header after "
                        "this one instead");
    }
    const unsigned end = mention.operand.end;
    if (lineDirectives) {
      edits.push_back(
          {{end, end},
           fmt::format("\n#line {} {}\n", Slice(file, {0, end}).count('\n') + 1, Quoted(file.name))});
    }
  }

  /// For a mention that Clang did not follow. The real compiler may take that branch of the #if.
  std::optional<std::string> NeighbourName(std::size_t includer, const std::string& quotedName) const {
    if (quotedName.empty()) return std::nullopt;
    std::string path = AbsolutePath(quotedName, llvm::sys::path::parent_path(unit_.files[includer].path));
    if (!llvm::sys::fs::is_regular_file(path)) return std::nullopt;
    for (const auto& header : headerNames_) {
      if (unit_.files[header.first].path == path) return NameOfCopy(includer, header.first);
    }
    return path;
  }

  std::optional<std::string> NewName(std::size_t includer, const FileMention& mention) const {
    const SourceFile& file = unit_.files[includer];
    const bool isIncludeNext = IsIncludeNext(file, mention);
    const std::optional<std::size_t> index = FollowedTarget(file, mention);
    if (!index) return isIncludeNext ? std::nullopt : NeighbourName(includer, mention.quotedName);
    if (std::optional<std::string> copy = NameOfCopy(includer, *index)) return copy;

    const SourceFile& target = unit_.files[*index];
    if (isIncludeNext) return target.path;
    if (Slice(file, mention.operand).starts_with("<")) return std::nullopt;
    // The real compiler has system headers of its own, and #include_next needs a header found by search.
    if (target.isSystem || llvm::StringRef(target.text).contains("include_next")) {
      return NeighbourName(includer, mention.quotedName);
    }
    // Even if -I would find it: a file of that name beside the copy would be found first.
    return target.path;
  }

  const Unit& unit_;
  std::string outputName_;
  std::string precompiledThrough_;
  std::map<std::size_t, std::string> headerNames_;
  std::set<std::string> takenNames_;
};

std::string WithPreamble(std::string text, const SourceFile& file, bool lineDirectives,
                         bool mayBePrecompiled) {
  std::string preamble = file.isSystem ? "#pragma GCC system_header\n" : "";
  if (lineDirectives) preamble += LeadingLineDirective(file.name);
  // The runtime's config.hpp says the same, but GCC forgets the pragmas of a precompiled header.
  if (lineDirectives && mayBePrecompiled) {
    preamble +=
        "#ifndef __clang__\n#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"\n#endif\n#line 1\n";
  }
  text.insert(llvm::StringRef(text).starts_with(kUtf8ByteOrderMark) ? kUtf8ByteOrderMark.size() : 0,
              preamble);
  return text;
}

}  // namespace

std::string HeaderFolderOf(const std::string& output) { return output + ".headers"; }

std::vector<std::size_t> FilesThatReach(const Unit& unit, std::vector<std::size_t> targets) {
  std::vector<std::vector<std::size_t>> includers(unit.files.size());
  for (std::size_t index = 0; index < unit.files.size(); index++) {
    for (const FollowedInclude& include : unit.files[index].includes)
      includers[include.target].push_back(index);
  }
  std::set<std::size_t> reached;
  while (!targets.empty()) {
    const std::size_t index = targets.back();
    targets.pop_back();
    if (reached.insert(index).second) llvm::append_range(targets, includers[index]);
  }
  return {reached.begin(), reached.end()};
}

std::string LeadingLineDirective(const std::string& name) { return "#line 1 " + Quoted(name) + "\n"; }

Mirror MirrorUnit(const Unit& unit, const CompileCommand& command, const std::string& output,
                  bool lineDirectives) {
  const Repointer repointer(unit, output, FindCommandFiles(command).precompiledThrough);
  const bool forcesHeader = llvm::any_of(unit.files, [](const SourceFile& file) { return file.isForced; });
  const auto copyOf = [&](std::size_t index) -> std::string {
    const std::size_t root = unit.files[index].lastRoot;
    if (root != kInputIndex && IsSameFile(unit.files[root].path, command.precompiled))
      return "// The precompiled header holds this file.\n";
    return WithPreamble(repointer.Repoint(index, lineDirectives), unit.files[index], lineDirectives,
                        forcesHeader && index == kInputIndex);
  };
  Mirror mirror{copyOf(kInputIndex), {}};
  for (const auto& [index, name] : repointer.HeaderNames()) mirror.headers.push_back({name, copyOf(index)});
  const auto& names = repointer.HeaderNames();
  if (llvm::none_of(names, [&](const auto& header) { return unit.files[header.first].isForced; }))
    return mirror;
  for (const auto [index, file] : llvm::enumerate(unit.files)) {
    if (file.isForced)
      mirror.forced.push_back(names.count(index) != 0 ? HeaderFolderOf(output) + "/" + names.at(index)
                                                      : file.path);
  }
  return mirror;
}

}  // namespace mn::tool
