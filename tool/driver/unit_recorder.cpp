#include "driver/unit_recorder.hpp"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/paths.hpp"

namespace mn::tool {

class UnitRecorder::Callbacks : public clang::PPCallbacks {
 public:
  Callbacks(UnitRecorder& recorder, const clang::SourceManager& sources)
      : recorder_(recorder), sources_(sources) {}

  void LexedFileChanged(clang::FileID id, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/,
                        clang::SourceLocation /*location*/) override {
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(id);
    if (reason != LexedFileChangeReason::EnterFile || !entry) return;
    const std::size_t index = IndexOf(*entry);
    SourceFile& file = recorder_.unit_.files[index];
    if (file.inclusions.empty()) {
      file.text = sources_.getBufferData(id).str();
      file.isSystem = clang::SrcMgr::isSystem(kind);
      RefuseWideEncoding(id, file.text);
    }
    const auto includer = recorder_.places_.find(sources_.getFileID(sources_.getIncludeLoc(id)));
    file.lastRoot = includer != recorder_.places_.end() ? includer->second.root : index;
    recorder_.places_[id] = {index, file.inclusions.size(), file.lastRoot};
    file.inclusions.emplace_back();
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*keyword*/,
                          llvm::StringRef /*name*/, bool /*isAngled*/, clang::CharSourceRange /*nameRange*/,
                          clang::OptionalFileEntryRef entry, llvm::StringRef /*searchPath*/,
                          llvm::StringRef /*relativePath*/, const clang::Module* /*module*/,
                          bool /*isImported*/, clang::SrcMgr::CharacteristicKind /*kind*/) override {
    if (!entry) return;
    const std::size_t target = IndexOf(*entry);
    const auto [id, offset] = sources_.getDecomposedLoc(hash);
    const auto includer = recorder_.places_.find(id);
    if (includer == recorder_.places_.end()) {
      recorder_.unit_.files[target].isForced = true;
    } else {
      recorder_.unit_.files[includer->second.file].includes.push_back({offset, target});
    }
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override {
    const auto [id, begin] = sources_.getDecomposedLoc(range.getBegin());
    const auto place = recorder_.places_.find(id);
    if (place == recorder_.places_.end()) return;
    Inclusion& inclusion = recorder_.unit_.files[place->second.file].inclusions[place->second.inclusion];
    inclusion.skipped.push_back({begin, sources_.getFileOffset(range.getEnd())});
  }

 private:
  std::size_t IndexOf(clang::FileEntryRef entry) {
    std::vector<SourceFile>& files = recorder_.unit_.files;
    const auto [found, isNew] = recorder_.fileIndices_.try_emplace(&entry.getFileEntry(), files.size());
    if (isNew) {
      SourceFile& file = files.emplace_back();
      file.name = entry.getName().str();
      file.path = AbsolutePath(file.name, recorder_.directory_);
    }
    return found->second;
  }

  /// Clang itself notices these only by a byte order mark.
  void RefuseWideEncoding(clang::FileID id, llvm::StringRef text) const {
    const std::optional<std::string> problem = DescribeUnreadableEncoding(text);
    if (!problem) return;
    clang::DiagnosticsEngine& diagnostics = sources_.getDiagnostics();
    diagnostics.Report(sources_.getLocForStartOfFile(id),
                       diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal, "%0"))
        << *problem;
  }

  UnitRecorder& recorder_;
  const clang::SourceManager& sources_;
};

void UnitRecorder::Watch(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<Callbacks>(*this, preprocessor.getSourceManager()));
}

Unit UnitRecorder::Finish(std::vector<FileEdit> edits) && {
  for (FileEdit& edit : edits) {
    const auto place = places_.find(edit.file);
    if (place == places_.end()) throw WrongCall("a generator cannot be defined on the command line");
    Inclusion& inclusion = unit_.files[place->second.file].inclusions[place->second.inclusion];
    inclusion.edits.push_back({{edit.begin, edit.end}, std::move(edit.text), edit.firstLine, edit.lastLine});
  }
  return std::move(unit_);
}

}  // namespace mn::tool
