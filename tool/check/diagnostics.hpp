// Reports refusals through Clang, so that they look like its own errors.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/Basic/Diagnostic.h"

namespace mn::tool {

class Diagnostics {
 public:
  explicit Diagnostics(clang::DiagnosticsEngine& engine) : engine_(engine) {}

  /// Each takes a message in Clang's format, and then its arguments with `<<`.
  template <unsigned kLength>
  clang::DiagnosticBuilder Error(clang::SourceLocation location, const char (&format)[kLength]) {
    errorCount_++;
    return engine_.Report(location, engine_.getCustomDiagID(clang::DiagnosticsEngine::Error, format));
  }
  template <unsigned kLength>
  clang::DiagnosticBuilder Warning(clang::SourceLocation location, const char (&format)[kLength]) {
    return engine_.Report(location, engine_.getCustomDiagID(clang::DiagnosticsEngine::Warning, format));
  }
  template <unsigned kLength>
  clang::DiagnosticBuilder Note(clang::SourceLocation location, const char (&format)[kLength]) {
    return engine_.Report(location, engine_.getCustomDiagID(clang::DiagnosticsEngine::Note, format));
  }

  /// Counts the tool's own errors, and not the parser's.
  unsigned ErrorCount() const { return errorCount_; }

 private:
  clang::DiagnosticsEngine& engine_;
  unsigned errorCount_ = 0;
};

}  // namespace mn::tool
