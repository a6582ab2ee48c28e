#include "driver/dependency_flags.hpp"

#include "clang_compat.hpp"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

namespace mn::tool {
namespace {

/// The preprocessor's own -MD and -MMD take the file, unlike the driver's. Says whether it met one of those.
bool ReadPassedWords(llvm::ArrayRef<llvm::StringRef> words, DependencyFlags& flags,
                     std::vector<std::vector<std::string>>& others) {
  bool writesWhileCompiling = false;
  for (std::size_t i = 0; i < words.size(); i++) {
    llvm::StringRef word = words[i];
    const bool hasValue = i + 1 < words.size();
    writesWhileCompiling |= word == "-MD" || word == "-MMD";
    if (llvm::is_contained({"-MD", "-MMD", "-MF", "-dependency-file"}, word)) {
      if (hasValue) flags.depfiles.push_back(words[++i].str());
    } else if (word.consume_front("-MF")) {
      flags.depfiles.push_back(word.str());
    } else if (word == "-MT" || word == "-MQ") {
      i++;
    } else if (!word.starts_with("-M")) {
      if (others.empty() || word.starts_with("-")) others.emplace_back();
      others.back().push_back(word.str());
    }
  }
  return writesWhileCompiling;
}

/// GCC takes any prefix of a long option that is not ambiguous.
bool AbbreviatesWriteOption(const llvm::opt::Arg* unknown) {
  const llvm::StringRef word = unknown->getValue();
  return word.starts_with("--write-d") || word.starts_with("--write-u");
}

}  // namespace

DependencyFlags ReadDependencyFlags(const llvm::opt::ArgList& arguments) {
  namespace ids = driver_options;
  DependencyFlags flags;
  std::vector<llvm::StringRef> forPreprocessor;
  for (const llvm::opt::Arg* argument : arguments.filtered(ids::OPT_Wp_COMMA, ids::OPT_Xpreprocessor))
    llvm::append_range(forPreprocessor, argument->getValues());
  std::vector<llvm::StringRef> forClang;
  for (const llvm::opt::Arg* argument : arguments.filtered(ids::OPT_Xclang))
    forClang.emplace_back(argument->getValue());

  std::vector<std::vector<std::string>> unused;
  ReadPassedWords(forClang, flags, unused);
  // Clang takes a -Wp list that starts with -MD for the driver's option, and may ignore the file in it.
  const bool writesWhileCompiling =
      ReadPassedWords(forPreprocessor, flags, flags.otherPreprocessorOptions) ||
      arguments.hasArg(ids::OPT_MD, ids::OPT_MMD) ||
      llvm::any_of(arguments.filtered(ids::OPT_UNKNOWN), AbbreviatesWriteOption);
  if (arguments.hasArg(ids::OPT_MF)) {
    flags.depfiles.push_back(arguments.getLastArgValue(ids::OPT_MF).str());
  } else if (writesWhileCompiling) {
    llvm::SmallString<256> besideObject(arguments.getLastArgValue(ids::OPT_o));
    llvm::sys::path::replace_extension(besideObject, "d");
    flags.depfiles.push_back(besideObject.str().str());
  }
  flags.onlyLists = arguments.hasArg(ids::OPT_M, ids::OPT_MM);
  return flags;
}

}  // namespace mn::tool
