#include "driver/compiler_guise.hpp"

#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace mn::tool {
using namespace clang;

namespace {

constexpr llvm::StringRef kIdentityMacros[] = {
    "__clang__",         "__clang_major__", "__clang_minor__", "__clang_patchlevel__",
    "__clang_version__", "__llvm__",        "__GNUC__"};

class GuiseWearer : public PPCallbacks {
 public:
  GuiseWearer(Preprocessor& preprocessor, Guise guise, bool& wasAsked)
      : preprocessor_(preprocessor), guise_(guise), wasAsked_(wasAsked) {}

  void LexedFileChanged(FileID id, LexedFileChangeReason /*reason*/, SrcMgr::CharacteristicKind kind,
                        FileID /*previous*/, SourceLocation location) override {
    const OptionalFileEntryRef file = preprocessor_.getSourceManager().getFileEntryRefForID(id);
    isUsers_ = file && !SrcMgr::isSystem(kind) && !IsOfRuntime(file->getName());
    if (guise_ == Guise::Clang || !file || location.isInvalid()) return;
    for (const llvm::StringRef name : kIdentityMacros) {
      IdentifierInfo* const macro = preprocessor_.getIdentifierInfo(name);
      MacroInfo* const real = real_.try_emplace(macro, preprocessor_.getMacroInfo(macro)).first->second;
      MacroInfo* const shown = !isUsers_ ? real : name == "__GNUC__" ? VersionOfGcc(real) : nullptr;
      if (shown == preprocessor_.getMacroInfo(macro)) continue;
      if (shown != nullptr) {
        preprocessor_.appendDefMacroDirective(macro, shown, location);
      } else {
        preprocessor_.appendMacroDirective(
            macro, new (preprocessor_.getPreprocessorAllocator().Allocate<UndefMacroDirective>())
                       UndefMacroDirective(location));
      }
    }
  }

  void MacroExpands(const clang::Token& name, const MacroDefinition& /*macro*/, SourceRange /*range*/,
                    const MacroArgs* /*arguments*/) override {
    Note(name);
  }
  void Defined(const clang::Token& name, const MacroDefinition& /*macro*/, SourceRange /*range*/) override {
    Note(name);
  }
  void Ifdef(SourceLocation /*at*/, const clang::Token& name, const MacroDefinition& /*macro*/) override {
    Note(name);
  }
  void Ifndef(SourceLocation /*at*/, const clang::Token& name, const MacroDefinition& /*macro*/) override {
    Note(name);
  }

 private:
  static bool IsOfRuntime(llvm::StringRef path) {
    return llvm::sys::path::convert_to_slash(path).find("include/movenext/") != std::string::npos;
  }

  /// Its library has the compiler's number.
  MacroInfo* VersionOfGcc(MacroInfo* claimed) {
    MacroInfo* const release =
        preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo("_GLIBCXX_RELEASE"));
    return release != nullptr ? release : claimed;
  }

  void Note(const clang::Token& name) {
    wasAsked_ =
        wasAsked_ || (isUsers_ && llvm::is_contained(kIdentityMacros, name.getIdentifierInfo()->getName()));
  }

  Preprocessor& preprocessor_;
  Guise guise_;
  bool& wasAsked_;
  bool isUsers_ = false;
  llvm::DenseMap<IdentifierInfo*, MacroInfo*> real_;
};

}  // namespace

void WearGuise(Preprocessor& preprocessor, Guise guise, bool& wasAsked) {
  preprocessor.addPPCallbacks(std::make_unique<GuiseWearer>(preprocessor, guise, wasAsked));
}

}  // namespace mn::tool
