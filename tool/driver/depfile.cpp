#include "driver/depfile.hpp"

#include <fmt/core.h>

#include "driver/failure.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mn::tool {
namespace {

std::string EscapeForMake(const std::string& path) {
  if (path.find_first_of("\r\n") != std::string::npos) {
    throw WrongCall(fmt::format("a depfile cannot name '{}', which holds a line break", path));
  }
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char letter : path) {
    // Backslashes are literal except in front of these.
    // Make knows a drive letter, and CMake would not undo the escape.
    const bool endsDrive = letter == ':' && escaped.size() == 1 &&
                           llvm::sys::path::is_absolute(path, llvm::sys::path::Style::windows);
    if (llvm::StringRef(" \t#:").contains(letter) && !endsDrive) escaped.append(backslashes + 1, '\\');
    if (letter == '$') escaped += '$';
    escaped += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

/// The words of the first rule, still escaped. Any later rule is an empty one from -MP.
std::vector<std::string> WordsOfFirstRule(llvm::StringRef& depfile) {
  std::vector<std::string> words(1);
  while (!depfile.empty() && !depfile.consume_front("\n")) {
    if (depfile.consume_front("\\\n") || depfile.consume_front("\\\r\n") || depfile.consume_front(" ") ||
        depfile.consume_front("\r")) {
      words.emplace_back();
      continue;
    }
    const std::size_t length = depfile.starts_with("\\") ? 2 : 1;
    words.back() += depfile.take_front(length);
    depfile = depfile.substr(length);
  }
  llvm::erase(words, "");
  return words;
}

std::string FormatRules(const std::string& targets, const std::vector<std::string>& escapedPrerequisites,
                        bool withEmptyRules) {
  std::string text = targets;
  for (const std::string& prerequisite : escapedPrerequisites) text += " \\\n  " + prerequisite;
  text += '\n';
  for (std::size_t i = 1; withEmptyRules && i < escapedPrerequisites.size(); i++) {
    text += escapedPrerequisites[i] + ":\n";
  }
  return text;
}

}  // namespace

std::string FormatDepfile(const std::string& target, const std::vector<std::string>& prerequisites) {
  std::vector<std::string> escaped(prerequisites.size());
  llvm::transform(prerequisites, escaped.begin(), EscapeForMake);
  return FormatRules(EscapeForMake(target) + ":", escaped, true);
}

bool DepfileNames(const std::string& depfile, const std::string& path) {
  const llvm::StringRef prerequisites = llvm::StringRef(depfile).split(':').second;
  // Compilers do not escape a colon.
  const llvm::StringRef name = llvm::sys::path::filename(path);
  return prerequisites.contains(EscapeForMake(name.substr(name.rfind(':') + 1).str()));
}

std::string RenameDefaultTarget(const std::string& depfile, const std::string& compiled,
                                const std::string& source) {
  const auto targetFor = [](const std::string& path) {
    return EscapeForMake(llvm::sys::path::stem(path).str() + ".o");
  };
  llvm::StringRef rest = depfile;
  const bool isDefault =
      rest.consume_front(targetFor(compiled)) && (rest.starts_with(":") || rest.starts_with(" "));
  return isDefault ? targetFor(source) + rest.str() : depfile;
}

std::string RedirectDepfile(const std::string& depfile, const std::string& generatedName,
                            const std::vector<std::string>& originals) {
  llvm::StringRef rest = depfile;
  const std::vector<std::string> words = WordsOfFirstRule(rest);
  auto word = llvm::find_if(words, [](llvm::StringRef text) { return text.ends_with(":"); });
  if (word == words.end()) throw WrongCall("the compiler's depfile holds no rule");
  const std::string targets = llvm::join(words.begin(), ++word, " ");

  std::vector<std::string> prerequisites(originals.size());
  llvm::transform(originals, prerequisites.begin(), EscapeForMake);
  const std::string generated = EscapeForMake(generatedName);
  for (; word != words.end(); ++word) {
    const bool isGenerated = !generated.empty() && llvm::StringRef(*word).contains(generated);
    if (isGenerated || llvm::is_contained(prerequisites, *word)) continue;
    prerequisites.push_back(*word);
  }
  return FormatRules(targets, prerequisites, !rest.trim().empty());
}

std::string RedirectShownIncludes(const std::string& printed, const std::string& generatedName,
                                  const std::vector<std::string>& originals) {
  // The words in front of each path are translated, and the build tool looks for those of its compiler.
  const llvm::Regex shown("^([^:]+: [^:]+: ) *(.*[^\r])");
  llvm::StringRef prefix = "Note: including file: ";
  std::string text;
  for (llvm::StringRef rest = printed; !rest.empty();) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    llvm::SmallVector<llvm::StringRef> parts;
    if (shown.match(line, &parts) && llvm::sys::fs::exists(parts[2])) {
      prefix = parts[1];
      if (!generatedName.empty() && parts[2].contains(generatedName)) continue;
    }
    text += line.str() + '\n';
  }
  for (const std::string& path : originals) text += prefix.str() + path + '\n';
  return text;
}

}  // namespace mn::tool
