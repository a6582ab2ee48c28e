#include "driver/body_skipper.hpp"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"

namespace mn::tool {
namespace {

/// A template may instantiate one of the user's generators, which must then be checked, and a specialisation
/// may be the user's own. Other libraries keep their bodies too: the plan reads those, and a library is a
/// system header only to some of the units that must agree on that plan.
bool IsPlainStandardFunction(const clang::FunctionDecl& function) {
  if (function.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate || function.isDependentContext() ||
      !function.getASTContext().getSourceManager().isInSystemHeader(function.getLocation())) {
    return false;
  }
  for (const clang::DeclContext* scope = function.getParent(); scope != nullptr; scope = scope->getParent()) {
    if (llvm::isa<clang::ClassTemplateSpecializationDecl, clang::FunctionDecl>(scope)) return false;
    if (scope->isStdNamespace()) return true;
  }
  return false;
}

class BodySkipper : public clang::ASTConsumer {
  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    return function != nullptr && IsPlainStandardFunction(*function);
  }
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> SkipLibraryBodies(clang::CompilerInstance& compiler,
                                                      std::unique_ptr<clang::ASTConsumer> consumer) {
  compiler.getFrontendOpts().SkipFunctionBodies = true;
  std::vector<std::unique_ptr<clang::ASTConsumer>> both;
  both.push_back(std::move(consumer));
  both.push_back(std::make_unique<BodySkipper>());
  return std::make_unique<clang::MultiplexConsumer>(std::move(both));
}

}  // namespace mn::tool
