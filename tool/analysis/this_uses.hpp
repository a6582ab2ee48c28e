// Finds where a generator's body uses its object, by `this` or by the bare name of a member.
#pragma once

#include "analysis/body_index.hpp"

namespace mn::tool {

class ThisFinder {
 public:
  ThisFinder(const TokenStream& tokens, const clang::FunctionDecl& generator, std::vector<ThisUse>& uses)
      : tokens_(tokens), generator_(generator), uses_(uses) {}

  struct Place {
    /// The lambdas round it, outermost first.
    llvm::ArrayRef<const clang::LambdaExpr*> lambdas;
    /// As in ThisUse.
    const clang::LambdaExpr* copier = nullptr;
    bool isConstant = false;
  };

  /// To be called on each expression outside local classes, before those inside it.
  void Visit(const clang::Expr& expression, const Place& place);
  /// Says that a reference is bound to `expression`.
  void NoteReferred(const clang::Expr& expression);

 private:
  void NoteArguments(const clang::Expr& call);
  bool MayNameMember(clang::NestedNameSpecifierLoc qualifier, clang::DeclarationName name) const;
  template <class Member>
  void NoteMember(const Member& member, clang::SourceLocation name, const Place& place);

  const TokenStream& tokens_;
  const clang::FunctionDecl& generator_;
  std::vector<ThisUse>& uses_;
  llvm::DenseSet<const clang::Expr*> addressed_;
  llvm::DenseSet<const clang::Expr*> referred_;
};

}  // namespace mn::tool
