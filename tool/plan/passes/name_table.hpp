// Hygiene: which names a generator's text already uses, and fresh ones that nothing can capture.
#pragma once

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "source/token_stream.hpp"

namespace mn::tool {

class NameTable {
 public:
  /// `text` is the whole function, signature included.
  NameTable(const TokenStream& tokens, const clang::FunctionDecl& function, TokenRange text);

  /// The tokens that spell `name` where it is looked up in the scopes round it.
  llvm::ArrayRef<TokenIndex> UnqualifiedUses(llvm::StringRef name) const;
  /// Whether a scope between the function and the global one declares `name`.
  bool IsDeclaredInEnclosingScope(llvm::StringRef name, bool typesOnly = false) const;
  bool IsTemplateParameter(llvm::StringRef name) const { return templateParameters_.contains(name); }
  bool IsOwnTemplateParameter(const clang::NamedDecl& parameter) const {
    return parameter.getIdentifier() != nullptr &&
           templateParameters_.lookup(parameter.getName()) == &parameter;
  }
  bool HasValueTemplateParameter() const;

  /// Keeps `name` from being handed out.
  void Reserve(llvm::StringRef name) { taken_.insert(name); }
  /// Gives a declaration its own name in a wider scope than `scope`, unless that would change what some
  /// other use of the name means. `isRenamed` says whether a use will get another name.
  std::string Widen(llvm::StringRef name, TokenRange scope, llvm::function_ref<bool(TokenIndex)> isRenamed);
  /// `hint`, or `hint_2` and so on: the first that means nothing here.
  std::string Fresh(llvm::StringRef hint);
  /// `name`, which is taken already, or a fresh one if a parameter of that name would draw -Wshadow.
  std::string Unshadowing(llvm::StringRef name);

 private:
  bool IsFree(llvm::StringRef name) const;
  bool WouldShadowVariable(const clang::IdentifierInfo& name) const;

  const TokenStream& tokens_;
  const clang::FunctionDecl& function_;
  TokenIndex start_;
  llvm::StringMap<std::vector<TokenIndex>> uses_;
  llvm::StringMap<const clang::NamedDecl*> templateParameters_;
  llvm::StringSet<> taken_;
  llvm::StringMap<unsigned> lastSuffix_;
};

}  // namespace mn::tool
