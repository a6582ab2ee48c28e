// Catches the dependencies that the compiler writes, wherever it is told to, and makes them name the user's
// files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/dependency_flags.hpp"
#include "llvm/Support/FileUtilities.h"

namespace mn::tool {

class CompilerDepfiles {
 public:
  /// Takes GCC's dependency variables out of the environment, so that no question to the compiler adds a
  /// rule.
  explicit CompilerDepfiles(const DependencyFlags& flags);

  /// To be called just before the compile. Gives the file that must take its standard output, if one must.
  std::optional<std::string> Divert();

  struct Lowering {
    std::string source;
    /// The file that the compiler was given, which may be the source.
    std::string compiled;
    std::vector<std::string> originals;
  };
  void Redirect(const Lowering& lowering) const;

 private:
  /// GCC appends to the file that the variable names, which other compiles may share.
  struct Variable {
    std::string name;
    std::string file;
    std::string target;
  };

  std::vector<std::string> named_;
  bool showsIncludes_;
  std::optional<Variable> variable_;
  std::string variableScratch_;
  std::string outputScratch_;
  llvm::FileRemover variableRemover_;
  llvm::FileRemover outputRemover_;
};

}  // namespace mn::tool
