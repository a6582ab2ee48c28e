#include "driver/launcher.hpp"

#include <fmt/core.h>

#include "driver/compiler_depfiles.hpp"
#include "driver/failure.hpp"
#include "driver/input.hpp"
#include "driver/output.hpp"
#include "driver/passes.hpp"
#include "driver/paths.hpp"
#include "driver/raw_source.hpp"
#include "driver/scan.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace mn::tool {
namespace {

int RunCompiler(const std::vector<std::string>& launcher, const std::vector<std::string>& command,
                const std::optional<std::string>& outputFile = std::nullopt) {
  std::vector<llvm::StringRef> words(launcher.begin(), launcher.end());
  llvm::append_range(words, command);
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words.front());
  if (!program) throw WrongCall(fmt::format("cannot find '{}'", words.front().str()));
  std::string problem;
  const std::optional<llvm::StringRef> redirects[] = {std::nullopt, outputFile, std::nullopt};
  const int status = llvm::sys::ExecuteAndWait(*program, words, std::nullopt, redirects, 0, 0, &problem);
  if (status < 0) throw WrongCall(fmt::format("'{}' failed: {}", *program, problem));
  return status;
}

/// Leaves `unit` with no lowered file if the compiler can have the source as it is.
void LowerIfNeeded(const CompileCommand& command, const Installation& installation, const CommandLine& line,
                   Unit& unit) {
  const bool holdsMark = PlainlyHoldsMark(ReadInput(command.input));
  const Frontend frontend(command, installation, AskCompilerForParseFlags(command, installation));
  const Scan scan = holdsMark ? Scan{ScanVerdict::MayHoldGenerator, {}} : ScanForGenerators(frontend);
  // Errors in a unit without generators are the compiler's to judge. It may well see none.
  if (scan.verdict == ScanVerdict::MayHoldGenerator)
    ParseAndLower(
        frontend, {line.lineDirectives, false, line.requiresCopyable}, unit,
        IsClStyle(command.compiler, command.flags) ? ForcedGenerators::Refuse : ForcedGenerators::Lower);
  if (scan.verdict == ScanVerdict::HoldsNone && scan.usesGenerators) ParseAndCheck(frontend);
}

/// cl would name the object after the lowered file, and look beside that for the header of /Yu.
void KeepClNames(const CommandFiles& files, std::vector<std::string>& words) {
  std::vector<std::string> added{"/Fo" + files.object};
  if (!files.precompiledThrough.empty())
    added.push_back("/I" + llvm::sys::path::parent_path(AbsolutePath(files.sources.front())).str());
  words.insert(std::find(words.begin(), words.end(), "--"), added.begin(), added.end());
}

/// What the object depends on that the compiler may not have seen.
std::vector<std::string> HiddenDependencies(const std::string& source, const Unit& unit,
                                            const Installation& installation) {
  std::vector<std::size_t> seeds;
  for (std::size_t index = 1; index < unit.files.size(); index++) {
    if (unit.files[index].isLowered || !unit.files[index].isSystem) seeds.push_back(index);
  }
  std::vector<std::string> paths{source};
  for (const std::size_t index : FilesThatReach(unit, seeds)) {
    if (index != 0) paths.push_back(unit.files[index].name);
  }
  paths.push_back(installation.executable);
  return paths;
}

}  // namespace

std::string LoweredPathFor(const std::string& source, const std::string& object) {
  const llvm::StringRef extension = llvm::sys::path::extension(source);
  llvm::StringRef stem = llvm::StringRef(object).drop_back(llvm::sys::path::extension(object).size());
  stem.consume_back(extension);
  return stem.str() + ".lowered" + extension.str();
}

int LowerAndCompile(const CommandLine& line, const Installation& installation) {
  std::vector<std::string> words = line.compilerArguments;
  if (line.isUnloadable) words.emplace_back("-fno-gnu-unique");
  CompileCommand command = SplitCommand(words, "");
  const CommandFiles files = FindCommandFiles(command);
  if (files.sources.empty()) return RunCompiler(line.launcher, words);
  if (files.dependencies.onlyLists) {
    // The user's own files give the list, once the mark is no error.
    words.emplace_back("-DMN_PARSE_ONLY");
    return RunCompiler(line.launcher, words);
  }
  const std::string& source = files.sources.front();
  const auto sourceWord = llvm::find_if(llvm::reverse(words), [&](const std::string& word) {
    return word == source || word == "/Tp" + source || word == "-Tp" + source;
  });
  if (files.sources.size() > 1 || files.object.empty() || sourceWord == words.rend()) {
    throw WrongCall("compile needs one source, outside any response file, and -o OBJECT or /FoOBJECT");
  }
  if (IsDeviceOrPipe(files.object))
    throw WrongCall("compile needs an OBJECT to write the lowered file beside");
  command.input = source;

  const std::string lowered = LoweredPathFor(command.input, files.object);
  const Output output(lowered, "", command.input);
  CompilerDepfiles depfiles(files.dependencies);
  Unit unit;
  std::string compiled = command.input;
  try {
    LowerIfNeeded(command, installation, line, unit);
    if (llvm::any_of(unit.files, [](const SourceFile& file) { return file.isLowered; })) {
      const Mirror mirror = MirrorUnit(unit, command, lowered, line.lineDirectives);
      output.Write(unit, mirror, "");
      compiled = lowered;
      sourceWord->replace(sourceWord->size() - source.size(), source.size(), lowered);
      if (IsClStyle(command.compiler, command.flags)) KeepClNames(files, words);
      if (!mirror.forced.empty()) {
        const std::vector<std::string> flags =
            WithForcedHeaders(SplitCommand(words, "").flags, mirror.forced);
        words.erase(llvm::find(words, command.compiler) + 1, words.end());
        llvm::append_range(words, flags);
      }
    } else {
      output.Remove(unit);
    }
  } catch (const SourceError&) {
    output.Remove(unit);
    throw;
  }

  const int status = RunCompiler(line.launcher, words, depfiles.Divert());
  // GCC writes its rule even if the compile fails.
  depfiles.Redirect({command.input, compiled, HiddenDependencies(command.input, unit, installation)});
  return status;
}

}  // namespace mn::tool
