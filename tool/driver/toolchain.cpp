#include "driver/toolchain.hpp"

#include <fmt/core.h>

#include "clang/Basic/Version.h"
#include "driver/failure.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace mn::tool {
namespace {

std::string FirstFolderHolding(const std::vector<std::string>& folders, const char* file) {
  for (const std::string& folder : folders) {
    llvm::SmallString<256> resolved;
    if (llvm::sys::fs::exists(folder + "/" + file) && !llvm::sys::fs::real_path(folder, resolved)) {
      return resolved.str().str();
    }
  }
  return "";
}

/// All that the compiler prints; empty if it fails.
std::string CaptureAnswer(const CompileCommand& command, const std::vector<std::string>& question) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command.compiler);
  llvm::SmallString<128> answerFile;
  if (!program || llvm::sys::fs::createTemporaryFile("movenext", "txt", answerFile)) return "";
  const llvm::FileRemover remover(answerFile);

  const std::vector<std::string> flags = SelectToolchainFlags(command.flags);
  std::vector<llvm::StringRef> words{command.compiler};
  llvm::append_range(words, flags);
  llvm::append_range(words, question);
  const std::optional<llvm::StringRef> redirects[] = {"", answerFile.str(), answerFile.str()};
  if (llvm::sys::ExecuteAndWait(*program, words, std::nullopt, redirects) != 0) return "";
  const auto answer = llvm::MemoryBuffer::getFile(answerFile);
  return answer ? (*answer)->getBuffer().str() : "";
}

/// The headings round the list are translated, so it is known by its shape: indented folders.
ParseFlag IncludeFlagsIn(llvm::StringRef answer, const Installation& installation) {
  ParseFlag includes{{"-nostdinc"}, true};
  for (const llvm::StringRef line : llvm::split(answer, '\n')) {
    llvm::StringRef name = line.trim();
    const bool hasFrameworks = name.consume_back(" (framework directory)");
    if (!line.starts_with(" ") || !llvm::sys::fs::is_directory(name)) continue;
    const std::string folder = name.str();
    const auto holds = [&](const char* file) { return llvm::sys::fs::exists(folder + "/" + file); };
    // A compiler's builtin headers use its own intrinsics, so Clang's take their place. MinGW's C library has
    // the first two as well.
    const bool isBuiltin = holds("stdarg.h") && holds("varargs.h") && !holds("stdio.h");
    llvm::append_values(includes.words, hasFrameworks ? "-iframework" : "-isystem",
                        isBuiltin ? installation.clangResources + "/include" : folder);
    // GCC keeps libraries' headers there too, such as omp.h, whose __malloc__ attribute has arguments.
    if (isBuiltin && holds("stdint-gcc.h"))
      llvm::append_values(includes.words, "-idirafter", folder, "-D__malloc__(...)=__malloc__");
  }
  return includes;
}

/// A wrapper such as em++ adds macros of its own, which show in the command of the compiler proper.
std::vector<ParseFlag> HiddenDefinitionsIn(llvm::StringRef answer) {
  std::vector<ParseFlag> definitions;
  for (const llvm::StringRef line : llvm::split(answer, '\n')) {
    if (!line.starts_with(" ") || !line.contains("cc1")) continue;
    llvm::BumpPtrAllocator allocator;
    llvm::StringSaver saver(allocator);
    llvm::SmallVector<const char*> words;
    llvm::cl::TokenizeGNUCommandLine(line, saver, words);
    for (std::size_t index = 0; index + 1 < words.size(); index++) {
      llvm::StringRef word = words[index];
      if (word.consume_front("-D"))
        definitions.push_back({{"-D", word.empty() ? words[index + 1] : word.str()}});
    }
  }
  return definitions;
}

/// Compilers differ in the standard that they take when no flag names one.
std::optional<ParseFlag> DefaultStandardIn(llvm::StringRef answer) {
  llvm::StringRef value = answer.split("#define __cplusplus ").second;
  unsigned date = 0;
  if (value.consumeInteger(10, date)) return std::nullopt;
  const char* const year = date > 202302   ? "26"
                           : date > 202002 ? "23"
                           : date > 201703 ? "20"
                           : date > 201402 ? "17"
                                           : "14";
  return ParseFlag{
      {fmt::format("-std={}++{}", answer.contains("#define __STRICT_ANSI__") ? "c" : "gnu", year)}};
}

}  // namespace

Installation FindInstallation(const char* programName) {
  static int addressInExecutable = 0;
  Installation found;
  found.executable = llvm::sys::fs::getMainExecutable(programName, &addressInExecutable);
  const std::string bin = llvm::sys::path::parent_path(found.executable).str();
  // The second is for a build tree with a folder for each configuration.
  found.runtimeHeaders =
      FirstFolderHolding({bin + "/" MOVENEXT_BIN_TO_INCLUDE, bin + "/../../include", bin + "/../include"},
                         "movenext/movenext.hpp");
  found.clangResources =
      FirstFolderHolding({fmt::format("{}/../lib/clang/{}", bin, CLANG_VERSION_MAJOR),
                          MOVENEXT_CLANG_RESOURCE_DIR, fmt::format("/usr/lib/clang/{}", CLANG_VERSION_MAJOR)},
                         "include/stddef.h");
  if (found.clangResources.empty()) {
    throw WrongCall(fmt::format("Clang's builtin headers are not in {}; install libclang-common-{}-dev",
                                MOVENEXT_CLANG_RESOURCE_DIR, CLANG_VERSION_MAJOR));
  }
  return found;
}

std::vector<ParseFlag> AskCompilerForParseFlags(const CompileCommand& command,
                                                const Installation& installation) {
  std::vector<ParseFlag> flags = SelectParseFlags(command);
  if (IsClStyle(command.compiler, command.flags)) return flags;
  const std::string answer = CaptureAnswer(command, {"-E", "-dM", "-v", "-xc++", "-"});
  const ParseFlag includes = IncludeFlagsIn(answer, installation);
  if (includes.words.size() == 1) return flags;
  // In front, so that the command's own have the last word.
  const std::vector<ParseFlag> definitions = HiddenDefinitionsIn(answer);
  flags.insert(flags.begin(), definitions.begin(), definitions.end());
  if (const std::optional<ParseFlag> standard = DefaultStandardIn(answer))
    flags.insert(flags.begin(), *standard);
  const std::string target = llvm::StringRef(CaptureAnswer(command, {"-dumpmachine"})).trim().str();
  if (!target.empty()) flags.push_back({{"--target=" + target}});
  flags.push_back(includes);
  return flags;
}

}  // namespace mn::tool
