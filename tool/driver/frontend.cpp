#include "driver/frontend.hpp"

#include <fmt/core.h>

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Tooling/Tooling.h"
#include "clang_compat.hpp"
#include "driver/failure.hpp"
#include "llvm/Support/VirtualFileSystem.h"

namespace mn::tool {
namespace {

/// Gets as far as a target and a preprocessor, which is where the last flags are judged.
class SetUpOnly : public clang::PreprocessorFrontendAction {
  void ExecuteAction() override {}
};

/// A precompiled header was built without MN_PARSE_ONLY, and perhaps by another compiler.
void ReadPrecompiledHeaderAsText(clang::PreprocessorOptions& options, clang::FileManager& files) {
  const std::string precompiled = std::exchange(options.ImplicitPCHInclude, "");
  if (precompiled.empty()) return;
  std::string header = llvm::StringRef(precompiled).rsplit('.').first.str();
  if (llvm::is_contained(options.Includes, header)) return;
  if (!files.getOptionalFileRef(header)) {
    SilentDiagnostics silent;
    header = clang::ASTReader::getOriginalSourceFile(precompiled, files, clang::RawPCHContainerReader(),
                                                     silent.engine);
  }
  if (!header.empty() && !llvm::is_contained(options.Includes, header)) {
    options.Includes.insert(options.Includes.begin(), header);
  }
}

void AddRuntimeHeaders(clang::HeaderSearchOptions& options, clang::FileManager& files,
                       const std::string& folder) {
  const bool isOnPath = llvm::any_of(options.UserEntries, [&](const auto& entry) {
    return entry.Group != clang::frontend::Quoted &&
           files.getOptionalFileRef(entry.Path + "/movenext/movenext.hpp").has_value();
  });
  // Last, because the folder may hold much else, or even be /usr/include.
  if (!isOnPath && !folder.empty()) options.AddPath(folder, clang::frontend::After, false, true);
}

void ReportErrorsPlainly(clang::DiagnosticOptions& options) {
  options.ErrorLimit = 0;
  options.ShowCarets = true;
  options.ShowColumn = true;
  options.setFormat(clang::DiagnosticOptions::Clang);
}

class AdjustedRun : public clang::tooling::FrontendActionFactory {
 public:
  AdjustedRun(std::unique_ptr<clang::FrontendAction> action, const FileOverlay& overlay,
              const Installation& installation)
      : action_(std::move(action)), overlay_(overlay), installation_(installation) {}

  std::unique_ptr<clang::FrontendAction> create() override { return std::move(action_); }

  bool runInvocation(std::shared_ptr<clang::CompilerInvocation> invocation, clang::FileManager* files,
                     std::shared_ptr<clang::PCHContainerOperations> containers,
                     clang::DiagnosticConsumer* diagnostics) override {
    ReadPrecompiledHeaderAsText(invocation->getPreprocessorOpts(), *files);
    AddRuntimeHeaders(invocation->getHeaderSearchOpts(), *files, installation_.runtimeHeaders);
    ReportErrorsPlainly(invocation->getDiagnosticOpts());
    // Carets also turn on the closing count of errors, which a silent run must not print.
    if (diagnostics != nullptr) invocation->getDiagnosticOpts().ShowCarets = false;
    invocation->getDependencyOutputOpts() = {};
    // As in Clang itself: the process ends soon, and taking a syntax tree apart is slow.
    invocation->getFrontendOpts().DisableFree = true;
    invocation->getFrontendOpts().Plugins.clear();
    invocation->getFrontendOpts().AddPluginActions.clear();
    for (const auto& [name, text] : overlay_) {
      invocation->getPreprocessorOpts().addRemappedFile(
          name, llvm::MemoryBuffer::getMemBuffer(text, name).release());
    }
    return FrontendActionFactory::runInvocation(std::move(invocation), files, std::move(containers),
                                                diagnostics);
  }

 private:
  std::unique_ptr<clang::FrontendAction> action_;
  const FileOverlay& overlay_;
  const Installation& installation_;
};

}  // namespace

Frontend::Frontend(CompileCommand command, Installation installation, const std::vector<ParseFlag>& flags)
    : command_(std::move(command)), installation_(std::move(installation)) {
  std::vector<bool> isUsed(flags.size(), true);
  if (TryFlags(flags, isUsed).empty()) return;

  for (std::size_t i = 0; i < flags.size(); i++) isUsed[i] = flags[i].isEssential;
  const std::string objection = TryFlags(flags, isUsed);
  if (!objection.empty()) throw WrongCall(objection);
  // Targets go first, since they decide which other flags are valid.
  for (const bool targets : {true, false}) {
    for (std::size_t i = 0; i < flags.size(); i++) {
      if (isUsed[i] || llvm::StringRef(flags[i].words.front()).starts_with("--target") != targets) continue;
      isUsed[i] = true;
      isUsed[i] = TryFlags(flags, isUsed).empty();
    }
  }
  TryFlags(flags, isUsed);
}

std::string Frontend::TryFlags(const std::vector<ParseFlag>& flags, const std::vector<bool>& isUsed) {
  // The driver looks for libc++ from where it believes itself to be. It is never run.
  arguments_ = {installation_.clangResources + "/../../../bin/clang++", "-resource-dir",
                installation_.clangResources};
  for (std::size_t i = 0; i < flags.size(); i++) {
    if (isUsed[i]) llvm::append_range(arguments_, flags[i].words);
  }
  // Unlike -w, -Wno-everything spares the tool's own warnings, and silences those that are errors to Clang
  // but not to GCC.
  llvm::append_values(arguments_, "-fsyntax-only", "-Wno-everything", "-Xclang", "-fcoroutines",
                      "-DMN_PARSE_ONLY", "-xc++", "--", command_.input);

  clang::TextDiagnosticBuffer objections;
  const bool ran = Run(std::make_unique<SetUpOnly>(), {}, &objections);
  if (objections.err_begin() != objections.err_end()) return objections.err_begin()->second;
  return ran ? "" : "Clang cannot parse with these flags";
}

bool Frontend::Run(std::unique_ptr<clang::FrontendAction> action, const FileOverlay& overlay,
                   clang::DiagnosticConsumer* diagnostics) const {
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystem(llvm::vfs::createPhysicalFileSystem());
  if (!command_.directory.empty() && fileSystem->setCurrentWorkingDirectory(command_.directory)) {
    throw WrongCall(fmt::format("the command's folder '{}' does not exist", command_.directory));
  }
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), fileSystem);
  AdjustedRun run(std::move(action), overlay, installation_);
  clang::tooling::ToolInvocation invocation(arguments_, &run, files.get(),
                                            std::make_shared<clang::PCHContainerOperations>());
  invocation.setDiagnosticConsumer(diagnostics);
  return invocation.run();
}

}  // namespace mn::tool
