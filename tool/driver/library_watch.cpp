#include "driver/library_watch.hpp"

#include "clang/Basic/Version.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace mn::tool {
namespace {

class LibraryWatch : public clang::PPCallbacks {
 public:
  explicit LibraryWatch(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void FileChanged(clang::SourceLocation place, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override {
    clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
    if (!std::exchange(hadError_, diagnostics.hasErrorOccurred()) && hadError_ && isInLibrary_) {
      diagnostics.Report(diagnostics.getCustomDiagID(
          clang::DiagnosticsEngine::Fatal,
          "movenext's Clang " CLANG_VERSION_STRING
          " cannot parse this standard library. If your compiler accepts the "
          "file, build movenext against a newer Clang (MOVENEXT_LLVM_CONFIG), or use an older compiler"));
    }
    const llvm::StringRef path = preprocessor_.getSourceManager().getFilename(place);
    isInLibrary_ = clang::SrcMgr::isSystem(kind) &&
                   std::any_of(llvm::sys::path::begin(path), llvm::sys::path::end(path),
                               [](llvm::StringRef folder) { return folder == "c++" || folder == "MSVC"; });
  }

 private:
  clang::Preprocessor& preprocessor_;
  bool hadError_ = false;
  bool isInLibrary_ = false;
};

}  // namespace

void WatchStandardLibrary(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<LibraryWatch>(preprocessor));
}

}  // namespace mn::tool
