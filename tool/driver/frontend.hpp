// Runs Clang on the input, with the project's flags.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "driver/toolchain.hpp"

namespace clang {
class DiagnosticConsumer;
class FrontendAction;
}  // namespace clang

namespace mn::tool {

/// Texts that stand in for files, by the names under which Clang found those.
using FileOverlay = std::map<std::string, std::string>;

class Frontend {
 public:
  /// Drops the flags that Clang rejects. Throws WrongCall if an essential one is among them.
  Frontend(CompileCommand command, Installation installation, const std::vector<ParseFlag>& flags);

  /// Whether it ran without an error. Diagnostics go to `diagnostics`, or if that is null to stderr.
  bool Run(std::unique_ptr<clang::FrontendAction> action, const FileOverlay& overlay,
           clang::DiagnosticConsumer* diagnostics) const;

  const CompileCommand& Command() const { return command_; }

 private:
  /// Makes `flags` the ones in use, and gives Clang's first objection to them, if it has one.
  std::string TryFlags(const std::vector<ParseFlag>& flags, const std::vector<bool>& isUsed);

  CompileCommand command_;
  Installation installation_;
  std::vector<std::string> arguments_;
};

}  // namespace mn::tool
