#include "driver/compile_command.hpp"

#include <fmt/core.h>

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "driver/paths.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace mn::tool {
namespace {

std::vector<std::string> ExpandResponseFiles(const std::string& compiler, llvm::ArrayRef<std::string> words,
                                             const std::string& directory) {
  llvm::SmallVector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());
  llvm::BumpPtrAllocator allocator;
  llvm::cl::ExpansionContext context(allocator, IsClStyle(compiler, words)
                                                    ? llvm::cl::TokenizeWindowsCommandLine
                                                    : llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = context.setCurrentDir(directory).expandResponseFiles(pointers)) {
    throw WrongCall(llvm::toString(std::move(error)));
  }
  return {pointers.begin(), pointers.end()};
}

bool IsCompilerWrapper(llvm::StringRef program) {
  return llvm::is_contained({"ccache", "sccache", "distcc", "icecc"}, llvm::sys::path::stem(program));
}

/// CMake can write this without knowing how to quote. Its own "SHELL:" marks several words.
CompileCommand ReadFromCommandFile(const std::string& path, const std::string& input) {
  const std::string text = ReadWholeFile(path);
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  std::string precompiled;
  llvm::StringRef lines = text;
  lines.consume_front(kUtf8ByteOrderMark);
  for (llvm::StringRef word : llvm::split(lines, '\n')) {
    word.consume_back("\r");
    if (word.consume_front("SHELL:")) {
      llvm::cl::TokenizeGNUCommandLine(word, saver, words);
    } else if (word.consume_front("--precompiled=")) {
      precompiled = AbsolutePath(word);
    } else if (!word.empty()) {
      words.push_back(saver.save(word).begin());
    }
  }
  CompileCommand command = SplitCommand({words.begin(), words.end()}, "");
  command.input = input;
  command.precompiled = precompiled;
  if (!precompiled.empty() && !IsSameFile(precompiled, input)) {
    command.flags.insert(command.flags.begin(),
                         {IsClStyle(command.compiler, command.flags) ? "/FI" : "-include", precompiled});
  }
  return command;
}

bool Writes(const clang::tooling::CompileCommand& entry, const std::string& object) {
  const auto flag = llvm::find(entry.CommandLine, "-o");
  return entry.CommandLine.end() - flag > 1 && AbsolutePath(flag[1], entry.Directory) == object;
}

CompileCommand ReadFromDatabase(const CommandLine& line, const std::string& named) {
  namespace tooling = clang::tooling;
  std::string path = line.buildDirectory;
  if (!llvm::sys::fs::is_regular_file(path)) path += "/compile_commands.json";
  std::string problem;
  std::unique_ptr<tooling::CompilationDatabase> database = tooling::JSONCompilationDatabase::loadFromFile(
      path, problem, tooling::JSONCommandLineSyntax::AutoDetect);
  if (!database) throw WrongCall(fmt::format("cannot read '{}': {}", path, problem));
  // A neighbour's flags are good enough to look at a header, but not to write code from.
  if (line.mode == Mode::Explain) database = tooling::inferMissingCompileCommands(std::move(database));

  std::string input = AbsolutePath(named);
  std::vector<tooling::CompileCommand> entries = database->getCompileCommands(input);
  // Only an object tells which of a source's commands is meant, and what a unity build has made of it.
  if (entries.empty() && line.mode == Mode::Schema) {
    entries = database->getAllCompileCommands();
    llvm::erase_if(entries, [&](const tooling::CompileCommand& entry) { return !Writes(entry, input); });
    if (!entries.empty()) input = AbsolutePath(entries.front().Filename, entries.front().Directory);
  }
  if (entries.empty() || entries.front().CommandLine.empty()) {
    throw WrongCall(fmt::format("'{}' has no command for '{}'", path, named));
  }
  tooling::CompileCommand& entry = entries.front();
  // To clang-cl, a path such as /Users/a.cpp would be an option.
  llvm::erase(entry.CommandLine, entry.Filename);
  CompileCommand command = SplitCommand(entry.CommandLine, entry.Directory);
  command.input = input;
  return command;
}

}  // namespace

std::string ProgramName(const std::string& compiler) {
  return llvm::sys::path::filename(compiler, llvm::sys::path::Style::windows).lower();
}

bool IsClStyle(const std::string& compiler, llvm::ArrayRef<std::string> flags) {
  const std::string name = ProgramName(compiler);
  return name == "cl" || name == "cl.exe" || llvm::StringRef(name).contains("clang-cl") ||
         llvm::is_contained(flags, "--driver-mode=cl");
}

CompileCommand SplitCommand(const std::vector<std::string>& words, const std::string& directory) {
  llvm::ArrayRef<std::string> rest = words;
  while (rest.size() > 1 && IsCompilerWrapper(rest.front())) rest = rest.drop_front();
  if (rest.empty()) throw WrongCall("the command names no compiler");
  return {"", directory, rest.front(), ExpandResponseFiles(rest.front(), rest.drop_front(), directory)};
}

CompileCommand FindCompileCommand(const CommandLine& line, std::size_t index) {
  const std::string& input = line.inputs[index];
  CompileCommand command;
  command.input = input;
  if (!line.buildDirectory.empty()) command = ReadFromDatabase(line, input);
  if (!line.commandFiles.empty())
    command = ReadFromCommandFile(line.commandFiles[line.commandFiles.size() > 1 ? index : 0], input);
  llvm::append_range(command.flags, ExpandResponseFiles(command.compiler, line.compilerArguments, ""));
  return command;
}

}  // namespace mn::tool
