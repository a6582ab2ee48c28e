#include "driver/blame.hpp"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "clang/Sema/Sema.h"
#include "clang_compat.hpp"

namespace mn::tool {
namespace {

bool IsInsideNamespace(const clang::Decl* declaration, llvm::StringRef outermost) {
  const clang::NamespaceDecl* space = nullptr;
  for (const clang::DeclContext* scope = declaration != nullptr ? declaration->getDeclContext() : nullptr;
       scope != nullptr; scope = scope->getParent()) {
    if (scope->isNamespace()) space = llvm::cast<clang::NamespaceDecl>(scope);
  }
  return space != nullptr && space->getName() == outermost;
}

/// Where the user's code set off the runtime's template that is being instantiated; invalid if none is.
clang::SourceLocation EntryIntoRuntime(const clang::Sema& sema) {
  clang::SourceLocation entry;
  for (const clang::Sema::CodeSynthesisContext& step : llvm::reverse(sema.CodeSynthesisContexts)) {
    const bool passesThrough = step.Entity == nullptr || IsInsideNamespace(step.Entity, "std");
    if (!IsInsideNamespace(step.Entity, "mn") && !(entry.isValid() && passesThrough)) break;
    entry = step.PointOfInstantiation;
  }
  return entry;
}

class BlamingConsumer : public clang::DiagnosticConsumer {
 public:
  explicit BlamingConsumer(clang::CompilerInstance& compiler)
      : compiler_(compiler),
        printer_(*compiler.getDiagnostics().getClient()),
        ownedPrinter_(compiler.getDiagnostics().takeClient()) {}

  void EndSourceFile() override { printer_.EndSourceFile(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level != clang::DiagnosticsEngine::Note) {
      blamed_ = {};
      const bool isAssertion = diagnostic.getID() == clang::diag::err_static_assert_failed ||
                               diagnostic.getID() == clang::diag::err_static_assert_requirement_failed;
      if (isAssertion) blamed_ = EntryIntoRuntime(compiler_.getSema());
      if (blamed_.isValid()) PrintAtBlamed(diagnostic);
    }
    if (blamed_.isInvalid()) printer_.HandleDiagnostic(level, diagnostic);
    // The notes after this one tell how the user's own templates got there.
    if (diagnostic.getLocation() == blamed_) blamed_ = {};
  }

 private:
  void PrintAtBlamed(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<256> text;
    diagnostic.FormatDiagnostic(text);
    // The condition that failed is the runtime's own business.
    const llvm::StringRef advice = text.str().split("': ").second;
    clang::TextDiagnostic(llvm::errs(), compiler_.getLangOpts(),
                          PrintingOptionsOf(compiler_.getDiagnostics()))
        .emitDiagnostic(clang::FullSourceLoc(blamed_, compiler_.getSourceManager()),
                        clang::DiagnosticsEngine::Error, advice.empty() ? text.str() : advice, {}, {});
  }

  clang::CompilerInstance& compiler_;
  clang::DiagnosticConsumer& printer_;
  std::unique_ptr<clang::DiagnosticConsumer> ownedPrinter_;
  clang::SourceLocation blamed_;
};

}  // namespace

void BlameUserForRuntimeAssertions(clang::CompilerInstance& compiler) {
  compiler.getDiagnostics().setClient(new BlamingConsumer(compiler), true);
}

}  // namespace mn::tool
