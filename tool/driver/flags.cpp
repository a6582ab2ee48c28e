#include "driver/flags.hpp"

#include <fmt/core.h>

#include "clang_compat.hpp"
#include "driver/failure.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

namespace mn::tool {
namespace {

namespace ids = driver_options;
using llvm::opt::Arg;

/// The result points into `flags`.
llvm::opt::InputArgList ParseArguments(const std::vector<std::string>& flags, unsigned style) {
  std::vector<const char*> pointers;
  pointers.reserve(flags.size());
  for (const std::string& flag : flags) pointers.push_back(flag.c_str());
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  llvm::opt::InputArgList arguments =
      DriverOptionTable().ParseArgs(pointers, missingIndex, missingCount, llvm::opt::Visibility(style));
  if (missingCount != 0) throw WrongCall(fmt::format("the flag {} needs a value", flags[missingIndex]));
  return arguments;
}

bool MatchesAny(const Arg& argument, std::initializer_list<ids::ID> options) {
  return llvm::any_of(options, [&](ids::ID option) { return argument.getOption().matches(option); });
}

std::vector<std::string> WordsOf(const Arg& argument, const llvm::opt::ArgList& arguments) {
  llvm::opt::ArgStringList words;
  argument.render(arguments, words);
  return {words.begin(), words.end()};
}

bool HasNoBearingOnParse(const Arg& argument) {
  return MatchesAny(argument, {ids::OPT_INPUT,
                               ids::OPT_UNKNOWN,
                               ids::OPT__DASH_DASH,
                               ids::OPT_o,
                               ids::OPT_x,
                               ids::OPT_Action_Group,
                               ids::OPT_M_Group,
                               ids::OPT_W_Group,
                               ids::OPT_w,
                               ids::OPT_pedantic_Group,
                               ids::OPT_g_Group,
                               ids::OPT_Link_Group,
                               ids::OPT_v,
                               ids::OPT_H,
                               ids::OPT__HASH_HASH_HASH,
                               ids::OPT_help,
                               ids::OPT__version,
                               ids::OPT_save_temps_EQ,
                               ids::OPT__serialize_diags,
                               ids::OPT_fplugin_EQ,
                               ids::OPT_fmodules,
                               ids::OPT_driver_mode,
                               ids::OPT_resource_dir});
}

void Append(const Arg& argument, std::vector<std::string> words, std::vector<ParseFlag>& selected) {
  // In `-Xclang -include -Xclang FILE` neither half stands alone.
  if (MatchesAny(argument, {ids::OPT_Xclang, ids::OPT__SLASH_clang}) &&
      !llvm::StringRef(argument.getValue()).starts_with("-") && !selected.empty()) {
    llvm::append_range(selected.back().words, words);
    return;
  }
  selected.push_back(
      {std::move(words), MatchesAny(argument, {ids::OPT_std_EQ, ids::OPT__SLASH_std, ids::OPT_target,
                                               ids::OPT_D, ids::OPT_U, ids::OPT_I, ids::OPT_clang_i_Group})});
}

void AppendGccStyle(const std::vector<std::string>& flags, std::vector<ParseFlag>& selected) {
  const llvm::opt::InputArgList arguments = ParseArguments(flags, ids::ClangOption);
  for (const Arg* argument : arguments) {
    // Clang parses coroutines anyway, but before C++20 only GCC says so, and its <coroutine> asks.
    if (argument->getAsString(arguments) == "-fcoroutines")
      selected.push_back({{"-D__cpp_impl_coroutine=201902L"}, true});
    if (!HasNoBearingOnParse(*argument) &&
        !MatchesAny(*argument, {ids::OPT_Wp_COMMA, ids::OPT_Xpreprocessor}))
      Append(*argument, WordsOf(*argument, arguments), selected);
  }
  // One by one, since Clang would drop a whole -Wp list for the sake of one option that only GCC knows.
  for (const std::vector<std::string>& option : ReadDependencyFlags(arguments).otherPreprocessorOptions) {
    ParseFlag& flag = selected.emplace_back();
    for (const std::string& word : option) llvm::append_values(flag.words, "-Xpreprocessor", word);
  }
}

void AppendClStyle(const std::vector<std::string>& flags, std::vector<ParseFlag>& selected) {
  selected.push_back({{"--driver-mode=cl"}, true});
  const llvm::opt::InputArgList arguments = ParseArguments(flags, ids::CLOption);
  for (const Arg* argument : arguments) {
    if (HasNoBearingOnParse(*argument) ||
        MatchesAny(*argument,
                   {ids::OPT__SLASH_Tp, ids::OPT__SLASH_TP, ids::OPT__SLASH_Fo, ids::OPT__SLASH_Fp,
                    ids::OPT__SLASH_Yc, ids::OPT__SLASH_Yu, ids::OPT__SLASH_P, ids::OPT__SLASH_EP,
                    ids::OPT__SLASH_showIncludes, ids::OPT__SLASH_showIncludes_user, ids::OPT__SLASH_link})) {
      continue;
    }
    // What an alias stands for may be an option that this mode does not have.
    const Arg& written = argument->getAlias() != nullptr ? *argument->getAlias() : *argument;
    Append(*argument, WordsOf(written, arguments), selected);
  }
  // A template's body must be parsed where it stands, to be lowered.
  selected.push_back({{"-fno-delayed-template-parsing"}, true});
}

/// aarch64-linux-gnu for aarch64-linux-gnu-g++-12; empty for a compiler that is not named so.
std::string TargetInName(const std::string& compiler) {
  const std::string name = ProgramName(compiler);
  for (const char* driver : {"-g++", "-gcc", "-c++", "-clang"}) {
    const std::size_t end = name.rfind(driver);
    if (end == std::string::npos) continue;
    std::string target = name.substr(0, end);
    if (llvm::Triple(target).getArch() != llvm::Triple::UnknownArch) return target;
  }
  return "";
}

bool HasSourceExtension(llvm::StringRef path) {
  return llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"}, llvm::sys::path::extension(path));
}

}  // namespace

std::vector<ParseFlag> SelectParseFlags(const CompileCommand& command) {
  std::vector<ParseFlag> selected;
  const std::string target = TargetInName(command.compiler);
  if (!target.empty()) selected.push_back({{"--target=" + target}});
  (IsClStyle(command.compiler, command.flags) ? AppendClStyle : AppendGccStyle)(command.flags, selected);
  return selected;
}

std::vector<std::string> SelectToolchainFlags(const std::vector<std::string>& flags) {
  std::vector<std::string> selected;
  const llvm::opt::InputArgList arguments = ParseArguments(flags, ids::ClangOption);
  for (const Arg* argument : arguments) {
    // By spelling, since Clang does not know all of GCC's.
    const std::vector<std::string> words = WordsOf(*argument, arguments);
    const llvm::StringRef spelling = llvm::StringRef(words.front()).ltrim('-');
    const auto prefixes = {"m",     "target", "sysroot", "isysroot", "stdlib",
                           "nostd", "gcc-",   "specs",   "B",        "config"};
    if (!MatchesAny(*argument, {ids::OPT_INPUT}) &&
        llvm::any_of(prefixes, [&](const char* prefix) { return spelling.starts_with(prefix); })) {
      llvm::append_range(selected, words);
    }
  }
  return selected;
}

std::vector<std::string> WithForcedHeaders(const std::vector<std::string>& flags,
                                           const std::vector<std::string>& headers) {
  std::vector<bool> isDropped(flags.size());
  const llvm::opt::InputArgList arguments = ParseArguments(flags, ids::ClangOption);
  for (const Arg* argument : arguments) {
    if (MatchesAny(*argument, {ids::OPT_imacros}))
      throw WrongCall(
          "-imacros cannot stand beside a forced header that has a generator; use -include for both");
    const std::size_t first = argument->getIndex();
    const llvm::StringRef value = argument->getNumValues() != 0 ? argument->getValue() : "";
    std::size_t count = 0;
    if (MatchesAny(*argument, {ids::OPT_include, ids::OPT_include_pch}))
      count = flags[first] == argument->getSpelling() ? 2 : 1;
    if (MatchesAny(*argument, {ids::OPT_Xclang}) && (value == "-include" || value == "-include-pch"))
      count = 4;
    std::fill_n(isDropped.begin() + static_cast<std::ptrdiff_t>(first), std::min(count, flags.size() - first),
                true);
  }
  std::vector<std::string> kept;
  for (const std::string& header : headers) llvm::append_values(kept, "-include", header);
  for (const auto [flag, dropped] : llvm::zip(flags, isDropped)) {
    if (!dropped) kept.push_back(flag);
  }
  return kept;
}

CommandFiles FindCommandFiles(const CompileCommand& command) {
  const std::vector<std::string>& flags = command.flags;
  const bool isClStyle = IsClStyle(command.compiler, flags);
  const llvm::opt::InputArgList arguments =
      ParseArguments(flags, isClStyle ? ids::CLOption : ids::ClangOption);
  CommandFiles files;
  for (const Arg* input : arguments.filtered(ids::OPT_INPUT, ids::OPT__DASH_DASH)) {
    // CMake compiles a file of any name as C++ if it is told to, and always puts it after -c.
    const bool followsDashC = input->getIndex() > 0 && flags[input->getIndex() - 1] == "-c";
    for (const char* name : input->getValues()) {
      if (followsDashC || arguments.hasArg(ids::OPT__SLASH_TP) || HasSourceExtension(name))
        files.sources.emplace_back(name);
    }
  }
  if (!isClStyle) {
    files.object = arguments.getLastArgValue(ids::OPT_o).str();
    files.dependencies = ReadDependencyFlags(arguments);
    return files;
  }
  llvm::append_range(files.sources, arguments.getAllArgValues(ids::OPT__SLASH_Tp));
  if (const Arg* object = arguments.getLastArg(ids::OPT__SLASH_Fo, ids::OPT__SLASH_o))
    files.object = object->getValue();
  if (llvm::StringRef(files.object).take_back().find_first_of("/\\") == 0 && !files.sources.empty())
    files.object += llvm::sys::path::stem(files.sources.front()).str() + ".obj";
  if (const Arg* header = arguments.getLastArg(ids::OPT__SLASH_Yu, ids::OPT__SLASH_Yc))
    files.precompiledThrough = header->getValue();
  const std::vector<std::string> passed = arguments.getAllArgValues(ids::OPT__SLASH_clang);
  files.dependencies = ReadDependencyFlags(ParseArguments(passed, ids::ClangOption));
  files.dependencies.showsIncludes =
      arguments.hasArg(ids::OPT__SLASH_showIncludes, ids::OPT__SLASH_showIncludes_user);
  return files;
}

}  // namespace mn::tool
