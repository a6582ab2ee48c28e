// Finds the locals and temporaries whose address may be remembered by something else. Those must stay
// where they are across a suspension even if they are never named again.
#pragma once

#include <memory>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class FunctionDecl;
class MaterializeTemporaryExpr;
class Stmt;
class ValueDecl;
}  // namespace clang

namespace mn::tool {

struct Escapes {
  /// For a reference, this speaks of what it refers to.
  llvm::DenseSet<const clang::ValueDecl*> variables;
  llvm::DenseSet<const clang::MaterializeTemporaryExpr*> temporaries;
  bool self = false;

  /// Whether a program could tell if `temporary` ended before its full-expression did.
  bool MustKeep(const clang::MaterializeTemporaryExpr& temporary) const;
};

/// Holds the results for a translation unit, since a callee is looked into once for all its callers.
class EscapeAnalysis {
 public:
  const Escapes& OfGenerator(const clang::FunctionDecl& generator);
  /// Null where the body is unknown, or could be unknown to another translation unit.
  const Escapes* OfCallee(const clang::FunctionDecl& callee);

 private:
  const Escapes* Analyse(const clang::FunctionDecl& function, const clang::Stmt& body);

  llvm::DenseMap<const clang::FunctionDecl*, std::unique_ptr<Escapes>> results_;
};

}  // namespace mn::tool
