#include "driver/compiler_depfiles.hpp"

#include <cstdlib>

#include "driver/depfile.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace mn::tool {
namespace {

bool IsStandardOutput(const std::string& path) {
  return llvm::is_contained({"-", "/dev/stdout", "/dev/fd/1"}, path);
}

/// An empty value removes it. LLVM can neither set a variable nor list the others, to give a child its own.
void SetVariable(const std::string& name, const std::string& value) {
#if defined(_WIN32)
  ::_putenv_s(name.c_str(), value.c_str());
#else
  value.empty() ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value.c_str(), 1);
#endif
}

std::string MakeScratchFile(llvm::FileRemover& remover) {
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createTemporaryFile("movenext", "d", path))
    throw WrongCall("cannot make a temporary file: " + error.message());
  remover.setFile(path);
  return path.str().str();
}

std::string GeneratedName(const CompilerDepfiles::Lowering& lowering) {
  return lowering.compiled == lowering.source ? "" : llvm::sys::path::filename(lowering.compiled).str();
}

std::string Redirected(const std::string& rules, const CompilerDepfiles::Lowering& lowering) {
  return RedirectDepfile(RenameDefaultTarget(rules, lowering.compiled, lowering.source),
                         GeneratedName(lowering), lowering.originals);
}

}  // namespace

CompilerDepfiles::CompilerDepfiles(const DependencyFlags& flags)
    : named_(flags.depfiles), showsIncludes_(flags.showsIncludes) {
  // GCC heeds the first that is set.
  for (const char* name : {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}) {
    const std::optional<std::string> value = llvm::sys::Process::GetEnv(name);
    if (!value) continue;
    const std::size_t space = std::min(value->find(' '), value->size());
    if (!variable_) variable_ = {name, value->substr(0, space), value->substr(space)};
    SetVariable(name, "");
  }
}

std::optional<std::string> CompilerDepfiles::Divert() {
  if (variable_) {
    variableScratch_ = MakeScratchFile(variableRemover_);
    SetVariable(variable_->name, variableScratch_ + variable_->target);
  }
  if (!showsIncludes_ && llvm::none_of(named_, IsStandardOutput)) return std::nullopt;
  return outputScratch_ = MakeScratchFile(outputRemover_);
}

void CompilerDepfiles::Redirect(const Lowering& lowering) const {
  for (const std::string& path : named_) {
    if (IsStandardOutput(path) || !llvm::sys::fs::is_regular_file(path)) continue;
    const std::string rules = ReadWholeFile(path);
    if (DepfileNames(rules, lowering.compiled)) WriteAtomically(path, Redirected(rules, lowering));
  }
  if (showsIncludes_) {
    WriteAtomically("-", RedirectShownIncludes(ReadWholeFile(outputScratch_), GeneratedName(lowering),
                                               lowering.originals));
  } else if (!outputScratch_.empty()) {
    const std::string printed = ReadWholeFile(outputScratch_);
    WriteAtomically("-", DepfileNames(printed, lowering.compiled) ? Redirected(printed, lowering) : printed);
  }
  if (!variable_ || !llvm::sys::fs::exists(variableScratch_)) return;
  const std::string rules = ReadWholeFile(variableScratch_);
  if (!rules.empty()) AppendToFile(variable_->file, Redirected(rules, lowering));
}

}  // namespace mn::tool
