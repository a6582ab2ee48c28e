// Finds the locals and temporaries whose address may be remembered by something else. Those must stay
// where they are across a suspension even if they are never named again.
//
// Whatever is given an address keeps it, unless one of these holds:
//
//   read              The built-in reading of a value, or discarding it, looks at the object and no more.
//   trivial member    A trivial constructor or assignment only copies bytes.
//   standard call     No type in the call has room for an address, or is one whose code is the user's.
//   looked-up key     A standard map with the standard comparison or hash copies a plain key, or only
//   compares it. seen body         The callee is not virtual, is defined where it is first declared, and by
//   these rules
//                     does not keep that parameter. What an object owns may still be handed out.
//   consumed wait     A group moves a temporary wait of the library's into itself, and leaves nothing.
//   copied operand    A suspension copies a value of the element type, a number, or a wait that is a number.
#pragma once

#include <memory>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Expr;
class FunctionDecl;
class MaterializeTemporaryExpr;
class Stmt;
class ValueDecl;
}  // namespace clang

namespace mn::tool {

using TemporarySet = llvm::DenseSet<const clang::MaterializeTemporaryExpr*>;

struct Escapes {
  /// For a reference, this speaks of what it refers to.
  llvm::DenseSet<const clang::ValueDecl*> variables;
  TemporarySet temporaries;
  TemporarySet consumed;
  bool self = false;

  /// Whether a program could tell if `temporary` ended before its full-expression did.
  bool MustKeep(const clang::MaterializeTemporaryExpr& temporary) const;
  /// Whether only `statement`, which names `object`, could change it during a suspension, and does not.
  bool IsSteady(const clang::Expr& object, const clang::Expr& statement) const;
};

/// Whether `code` names the variable that `object` is or is a part of, other than to read it.
bool NamesForChange(const clang::Expr& code, const clang::Expr& object);

/// Holds the results for a translation unit, since a callee is looked into once for all its callers.
class EscapeAnalysis {
 public:
  const Escapes& OfGenerator(const clang::FunctionDecl& generator);
  /// Null where the body is unknown, or could be unknown to another translation unit.
  /// With `dropsResult`, a reference that it returns keeps nothing.
  const Escapes* OfCallee(const clang::FunctionDecl& callee, bool dropsResult = false);
  /// Adds the temporaries that `operand` may refer or point into, though its user would forget the address.
  void FindTemporariesBehind(const clang::Expr& operand, const clang::FunctionDecl& generator,
                             TemporarySet& found);

 private:
  const Escapes* Analyse(const clang::FunctionDecl& function, const clang::Stmt& body, bool dropsResult);

  llvm::DenseMap<std::pair<const clang::FunctionDecl*, unsigned>, std::unique_ptr<Escapes>> results_;
};

}  // namespace mn::tool
