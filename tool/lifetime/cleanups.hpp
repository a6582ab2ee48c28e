// Which members the destructors of a coroutine's locals use when it is stopped.
#pragma once

#include "lifetime/borrows.hpp"

namespace mn::tool {

/// Whether the destructor of `local` may use what it was given: a Finally, a lock, or a guard of the user's.
bool IsGuard(const clang::VarDecl& local);

/// The arguments that each parameter of a generator is given anywhere in the unit.
using ArgumentIndex = llvm::DenseMap<const clang::ValueDecl*, std::vector<const clang::Expr*>>;

class CleanupReach {
 public:
  CleanupReach(BorrowAnalysis& borrows, const ArgumentIndex& arguments)
      : borrows_(borrows), arguments_(arguments) {}

  /// Takes in a generator, and those that it calls.
  void Add(const clang::FunctionDecl& generator);
  /// A local whose destructor uses `field`; null if there is none.
  const clang::VarDecl* UserOf(const clang::FieldDecl& field) const { return users_.lookup(&field); }

 private:
  bool AddLiveLocals(const clang::Stmt& statement, bool suspendsLater, const FunctionBorrows& borrows);
  void AddLocal(const clang::VarDecl& local, const FunctionBorrows& borrows);
  void AddCode(const CallGraph::Node& code, const clang::VarDecl& local);
  void AddArguments(const clang::ValueDecl* parameter, const clang::VarDecl& local);

  BorrowAnalysis& borrows_;
  const ArgumentIndex& arguments_;
  llvm::DenseSet<const void*> seen_;
  llvm::DenseMap<const clang::FieldDecl*, const clang::VarDecl*> users_;
};

}  // namespace mn::tool
