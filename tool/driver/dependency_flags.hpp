// Every way in which a command asks the compiler for dependencies.
#pragma once

#include <string>
#include <vector>

namespace llvm::opt {
class ArgList;
}

namespace mn::tool {

struct DependencyFlags {
  /// Where a rule may be written. Which of several wins is up to the compiler.
  std::vector<std::string> depfiles;
  /// With -M or -MM nothing is compiled.
  bool onlyLists = false;
  /// With /showIncludes they go to standard output.
  bool showsIncludes = false;
  /// What else -Wp and -Xpreprocessor pass on: each option, with its values.
  std::vector<std::vector<std::string>> otherPreprocessorOptions;
};

DependencyFlags ReadDependencyFlags(const llvm::opt::ArgList& arguments);

}  // namespace mn::tool
