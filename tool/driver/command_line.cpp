#include "driver/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "driver/failure.hpp"
#include "llvm/ADT/ArrayRef.h"

namespace mn::tool {
namespace {

/// If the first of `words` is the option `name`, as `name VALUE` or `name=VALUE`, takes it off.
std::optional<std::string> TakeOption(llvm::ArrayRef<std::string>& words, const std::string& name) {
  llvm::StringRef word = words.front();
  if (word.consume_front(name + "=")) {
    words = words.drop_front();
    return word.str();
  }
  if (word != name) return std::nullopt;
  if (words.size() < 2) throw WrongCall(fmt::format("{} needs a value", name));
  std::string value = words[1];
  words = words.drop_front(2);
  return value;
}

bool TakePath(llvm::ArrayRef<std::string>& words, const std::string& name, std::string& path) {
  const std::optional<std::string> value = TakeOption(words, name);
  if (!value) return false;
  if (value->empty()) throw WrongCall(fmt::format("{} needs a value", name));
  if (!path.empty()) throw WrongCall(fmt::format("{} is given twice", name));
  path = *value;
  return true;
}

bool TakeSwitch(llvm::ArrayRef<std::string>& words, const char* name) {
  if (words.empty() || words.front() != name) return false;
  words = words.drop_front();
  return true;
}

Mode TakeMode(llvm::ArrayRef<std::string>& words) {
  if (TakeSwitch(words, "explain")) return Mode::Explain;
  if (TakeSwitch(words, "compile")) return Mode::Compile;
  if (TakeSwitch(words, "dump")) return Mode::Dump;
  if (TakeSwitch(words, "schema")) return TakeSwitch(words, "--check") ? Mode::CheckSchema : Mode::Schema;
  return Mode::Lower;
}

ExplainFormat ParseFormat(const std::string& name) {
  if (name == "text") return ExplainFormat::Text;
  if (name == "json") return ExplainFormat::Json;
  if (name == "dot") return ExplainFormat::Dot;
  if (name == "plan") return ExplainFormat::Plan;
  throw WrongCall(fmt::format("unknown format '{}'; choose text, json, dot or plan", name));
}

bool TakeOptionOfMode(llvm::ArrayRef<std::string>& words, CommandLine& line) {
  if (line.mode == Mode::Dump || line.mode == Mode::CheckSchema) return false;
  if (line.mode != Mode::Compile && TakePath(words, "-p", line.buildDirectory)) return true;
  if (std::string file; line.mode != Mode::Compile && TakePath(words, "--command", file)) {
    line.commandFiles.push_back(file);
    return true;
  }
  if (line.mode == Mode::Schema) return TakePath(words, "-o", line.output);
  if (line.mode == Mode::Explain) {
    const std::optional<std::string> format = TakeOption(words, "--format");
    if (format) line.format = ParseFormat(*format);
    return format.has_value();
  }
  if (TakeSwitch(words, "--require-copyable")) return line.requiresCopyable = true;
  if (TakeSwitch(words, "--no-line-directives")) {
    line.lineDirectives = false;
    return true;
  }
  if (line.mode == Mode::Compile) {
    if (TakeSwitch(words, "--unloadable")) return line.isUnloadable = true;
    const std::optional<std::string> word = TakeOption(words, "--via");
    if (word && !word->empty()) line.launcher.push_back(*word);
    return word.has_value();
  }
  return TakePath(words, "-o", line.output) || TakePath(words, "--depfile", line.depfile);
}

void TakeInput(llvm::ArrayRef<std::string>& words, CommandLine& line) {
  const std::string& word = words.front();
  if (llvm::StringRef(word).starts_with("-") || line.mode == Mode::Compile) {
    throw WrongCall(fmt::format("unknown option '{}'; the compiler's arguments go after '--'", word));
  }
  if (!line.inputs.empty() && line.mode != Mode::Schema && line.mode != Mode::CheckSchema) {
    throw WrongCall(fmt::format("two inputs, '{}' and '{}'; give one at a time", line.inputs.front(), word));
  }
  line.inputs.push_back(word);
  words = words.drop_front();
}

void RequireOperands(const CommandLine& line) {
  if (line.mode == Mode::Compile) {
    if (line.compilerArguments.empty()) throw WrongCall("compile needs a compiler's command after '--'");
    return;
  }
  if (line.mode == Mode::CheckSchema && line.inputs.size() != 2)
    throw WrongCall("schema --check needs two schemas: the shipped build's, and the new one's");
  if (line.inputs.empty()) throw WrongCall("no input file; see movenext --help");
  if (line.commandFiles.size() > 1 && line.commandFiles.size() != line.inputs.size())
    throw WrongCall("give --command once, or once for each input");
  if (!line.commandFiles.empty() && !line.buildDirectory.empty())
    throw WrongCall("give --command or -p, and not both");
  if ((line.mode == Mode::Lower || line.mode == Mode::Schema) && line.output.empty())
    throw WrongCall("no output file; add -o OUTPUT");
}

}  // namespace

CommandLine ParseCommandLine(const std::vector<std::string>& arguments) {
  CommandLine line;
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (dashes != arguments.end()) line.compilerArguments.assign(dashes + 1, arguments.end());
  auto words = llvm::ArrayRef(arguments).take_front(dashes - arguments.begin());

  line.mode = TakeMode(words);
  while (!words.empty()) {
    if (words.front() == "--help" || words.front() == "-h" || words.front() == "--version") {
      line.mode = words.front() == "--version" ? Mode::Version : Mode::Help;
      return line;
    }
    if (!TakeOptionOfMode(words, line)) TakeInput(words, line);
  }
  RequireOperands(line);
  return line;
}

const char* HelpText() {
  return R"(Rewrites MN_GENERATOR functions into plain C++17 state machines.

usage:
  movenext INPUT -o OUTPUT [--depfile FILE] [OPTIONS] [-p BUILD_DIR] [-- COMPILER_FLAGS]
  movenext explain INPUT [--format text|json|dot|plan] [-p BUILD_DIR] [-- COMPILER_FLAGS]
  movenext compile [OPTIONS] [--unloadable] [--via LAUNCHER] -- COMPILER FLAGS -c INPUT -o OBJECT
  movenext dump SAVE
  movenext schema INPUT... -o FILE [-p BUILD_DIR] [-- COMPILER_FLAGS]
  movenext schema --check OLD NEW

The first form lowers one translation unit. Compile OUTPUT with the flags of INPUT. Headers that define
generators are lowered into the folder OUTPUT.headers.
explain prints each generator's states, fields and size.
compile lowers INPUT to a file beside OBJECT, then runs the compiler on that file.
dump prints a save as JSON.
schema writes the MN_SAVEABLE functions, with their suspensions and locals. With -p, an INPUT may be an object.
schema --check lists the saves of the build OLD that the build NEW cannot load.

options:
  -o OUTPUT              where to write the lowered source
  --depfile FILE         write a Make rule that lists every file read
  --no-line-directives   leave out #line, so that errors and debuggers show the generated code
  --require-copyable     refuse a routine that a snapshot could refuse
  -p BUILD_DIR           take INPUT's flags from BUILD_DIR/compile_commands.json
  --command FILE         take the compiler and its flags from FILE, one to a line, and ask it for its target
  --format FORMAT        text (the default), json, dot for Graphviz, or plan for the steps of the lowering
  --unloadable           give GCC -fno-gnu-unique, so that the code can be unloaded
  --via LAUNCHER         run the compiler through LAUNCHER, such as ccache; repeat it for more words
  --help, --version

exit status: 0 on success, 1 for errors in the source or the save and for what --check finds, 2 for a wrong call
)";
}

}  // namespace mn::tool
