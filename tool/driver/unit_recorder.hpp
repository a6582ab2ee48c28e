// Watches the preprocessor and writes down the files that it reads.
#pragma once

#include <string>
#include <utility>

#include "clang/Lex/PPCallbacks.h"
#include "driver/unit.hpp"
#include "emit/file_edit.hpp"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Preprocessor;
}

namespace mn::tool {

class UnitRecorder {
 public:
  /// Relative file names start from `directory`.
  explicit UnitRecorder(std::string directory) : directory_(std::move(directory)) {}

  void Watch(clang::Preprocessor& preprocessor);

  /// Gives the unit, with each edit in the inclusion that it was made for.
  Unit Finish(std::vector<FileEdit> edits) &&;

 private:
  class Callbacks;
  struct Place {
    std::size_t file = 0;
    std::size_t inclusion = 0;
    std::size_t root = 0;
  };

  std::string directory_;
  Unit unit_;
  llvm::DenseMap<const clang::FileEntry*, std::size_t> fileIndices_;
  llvm::DenseMap<clang::FileID, Place> places_;
};

}  // namespace mn::tool
