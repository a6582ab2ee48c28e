// Holds back two kinds of failed static_assert. The user's own may be about a Machine, and before lowering
// those are all one empty class, so it is judged again on the lowered text. One of the runtime's is moved to
// the line of the user's that caused it.
#pragma once

#include <memory>
#include <vector>

#include "clang/Basic/Diagnostic.h"

namespace clang {
class CompilerInstance;
}

namespace mn::tool {

class HeldAssertions : private clang::DiagnosticConsumer {
 public:
  /// Stands in front of the compiler's consumer until ReportRuntimes().
  explicit HeldAssertions(clang::CompilerInstance& compiler);
  HeldAssertions(const HeldAssertions&) = delete;
  HeldAssertions& operator=(const HeldAssertions&) = delete;
  ~HeldAssertions() override { Stop(); }

  /// Ends the holding, and reports the runtime's.
  void ReportRuntimes();
  bool HoldsUsers() const { return !held_.empty(); }
  /// Reports the user's after all.
  void Release();
  /// Where the parse went wrong. Clang may leave no trace of that in the tree.
  const std::vector<clang::SourceLocation>& OtherErrors() const { return otherErrors_; }

 private:
  enum class Treatment { Pass, Hold, Drop };

  struct Relocated {
    clang::SourceLocation cause;
    /// Where the outermost instantiation was asked for.
    clang::SourceLocation origin;
    std::string message;
  };

  void Stop();
  bool Relocate(const clang::Diagnostic& diagnostic);
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;

  clang::CompilerInstance& compiler_;
  clang::DiagnosticConsumer* next_;
  std::unique_ptr<clang::DiagnosticConsumer> ownedNext_;
  std::vector<clang::StoredDiagnostic> held_;
  std::vector<Relocated> relocated_;
  std::vector<clang::SourceLocation> otherErrors_;
  /// Of the last error, which its notes share.
  Treatment treatment_ = Treatment::Pass;
};

}  // namespace mn::tool
