#include "check/held_assertions.hpp"

#include "analysis/class_kinds.hpp"
#include "check/diagnostics.hpp"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

namespace mn::tool {
using namespace clang;

HeldAssertions::HeldAssertions(CompilerInstance& compiler)
    : compiler_(compiler),
      next_(compiler.getDiagnostics().getClient()),
      ownedNext_(compiler.getDiagnostics().takeClient()) {
  compiler.getDiagnostics().setClient(this, false);
}

void HeldAssertions::Stop() {
  if (next_ == nullptr) return;
  compiler_.getDiagnostics().setClient(std::exchange(next_, nullptr), ownedNext_.release() != nullptr);
}

void HeldAssertions::Release() {
  for (const StoredDiagnostic& diagnostic : std::exchange(held_, {}))
    compiler_.getDiagnostics().Report(diagnostic);
}

void HeldAssertions::ReportRuntimes() {
  Stop();
  Diagnostics diagnostics(compiler_.getDiagnostics());
  for (const Relocated& each : std::exchange(relocated_, {})) {
    diagnostics.Error(each.cause, "%0") << each.message;
    if (each.origin != each.cause) diagnostics.Note(each.origin, "in the instantiation requested here");
  }
}

bool HeldAssertions::Relocate(const Diagnostic& diagnostic) {
  SourceLocation cause;
  for (const Sema::CodeSynthesisContext& context : llvm::reverse(compiler_.getSema().CodeSynthesisContexts)) {
    if (context.Entity == nullptr || !IsInRuntime(*context.Entity)) break;
    cause = context.PointOfInstantiation;
  }
  const unsigned last = diagnostic.getNumArgs() - 1;
  if (cause.isInvalid() || diagnostic.getArgKind(last) != DiagnosticsEngine::ak_std_string) return false;
  if (diagnostic.getArgStdStr(last).empty()) return false;
  relocated_.push_back({cause, compiler_.getSema().CodeSynthesisContexts.front().PointOfInstantiation,
                        diagnostic.getArgStdStr(last)});
  return true;
}

void HeldAssertions::HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& diagnostic) {
  if (diagnostic.getID() == diag::err_static_assert_failed ||
      diagnostic.getID() == diag::err_static_assert_requirement_failed) {
    // One that fails in an instantiation spoils it, so there would be nothing sound to lower.
    treatment_ = !compiler_.getSema().inTemplateInstantiation() ? Treatment::Hold
                 : Relocate(diagnostic)                         ? Treatment::Drop
                                                                : Treatment::Pass;
  } else if (diagnostic.getID() == diag::err_implied_std_coroutine_traits_promise_type_not_found) {
    treatment_ = Treatment::Drop;
    otherErrors_.push_back(diagnostic.getLocation());
    relocated_.push_back(
        {diagnostic.getLocation(), diagnostic.getLocation(),
         "a generator cannot have this return type; return mn::Enumerator<T>, mn::Enumerable<T> or "
         "mn::Machine<T> to yield values, or mn::Routine<R> to wait and give a result"});
  } else if (level != DiagnosticsEngine::Note) {
    treatment_ = Treatment::Pass;
    if (level >= DiagnosticsEngine::Error) otherErrors_.push_back(diagnostic.getLocation());
  }
  if (treatment_ == Treatment::Hold) held_.emplace_back(level, diagnostic);
  if (treatment_ == Treatment::Pass) next_->HandleDiagnostic(level, diagnostic);
}

}  // namespace mn::tool
