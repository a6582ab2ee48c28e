// The tool's own arguments.
#pragma once

#include <string>
#include <vector>

#include "explain/explain.hpp"

namespace mn::tool {

enum class Mode { Lower, Explain, Compile, Dump, Schema, CheckSchema, Help, Version };

struct CommandLine {
  Mode mode = Mode::Lower;
  std::vector<std::string> inputs;  ///< Only `schema` takes more than one.
  std::string output;
  std::string depfile;
  std::string buildDirectory;
  /// One for all inputs, or one for each.
  std::vector<std::string> commandFiles;
  bool lineDirectives = true;
  bool requiresCopyable = false;
  /// Adds a flag of GCC's that editors and linters would choke on, if it stood in the compile database.
  bool isUnloadable = false;
  ExplainFormat format = ExplainFormat::Text;
  /// What `compile` puts in front of the compiler, such as ccache.
  std::vector<std::string> launcher;
  /// What follows `--`: flags, or for `compile` the compiler's whole command.
  std::vector<std::string> compilerArguments;
};

/// `arguments` leaves out the program's name. Throws WrongCall.
CommandLine ParseCommandLine(const std::vector<std::string>& arguments);

const char* HelpText();

}  // namespace mn::tool
