// Follows addresses through one function, in the order of its text.
#pragma once

#include "lifetime/borrows.hpp"

namespace mn::tool {

/// Bounds every set, so that the work stays linear. What does not fit is not reported.
inline constexpr std::size_t kMostBorrows = 32;

void AddBorrows(Borrows& borrows, const Borrows& more);
Borrows PartsOf(Borrows borrows, bool isOnHeap = false);
/// What a generator keeps of its arguments: the result of calling it.
Borrows KeptBy(const clang::FunctionDecl& generator);

class BorrowWalker {
 public:
  /// `function` is null for an expression that is judged alone.
  BorrowWalker(BorrowAnalysis& analysis, const clang::FunctionDecl* function, FunctionBorrows& found)
      : analysis_(analysis), function_(function), found_(found) {}

  void WalkFunction();
  /// The objects that a glvalue names, or that a prvalue points to.
  Borrows Evaluate(const clang::Expr* expression);
  /// What the objects at `places` point to, if they are read as a `type`.
  Borrows Load(const Borrows& places, clang::QualType type);

 private:
  /// A call with its operands evaluated.
  struct Call : CallShape {
    const clang::Expr* expression = nullptr;
    Borrows self;
    llvm::SmallVector<Borrows, 2> values;
  };
  /// A variable or a temporary.
  using Holder = const void*;

  // borrow_walker.cpp
  void Walk(const clang::Stmt* statement);
  void WalkBranches(const clang::IfStmt& branch);
  void Declare(const clang::VarDecl& variable);
  void Return(const clang::Expr* value);
  Borrows EvaluateForm(const clang::Expr& expression);
  Borrows EvaluateOperator(const clang::BinaryOperator& operation);
  Borrows EvaluateTemporary(const clang::MaterializeTemporaryExpr& temporary);
  Borrows EvaluateLambda(const clang::LambdaExpr& lambda);
  Borrows PlacesOf(const clang::ValueDecl* variable);
  Borrows This() const;
  void Set(Holder holder, Borrows borrows);
  void Write(const Borrows& places, const Borrows& value, bool replaces);

  // borrow_calls.cpp
  Borrows EvaluateCall(const clang::Expr& expression, const CallShape& shape);
  Borrows HeldBy(const Call& call, std::size_t argument);
  Borrows KeptByStarted(const Call& start);
  Borrows CallRuntime(const Call& call);
  Borrows CallStandardFunction(const Call& call);
  Borrows CallStandardMethod(const Call& call);
  Borrows ConstructStandard(const Call& call);
  Borrows CallUsers(const Call& call);
  Borrows CallUnseen(const Call& call);
  void ForgetChangeable(const Call& call);
  Borrows Substitute(const Borrows& borrows, const Call& call);

  // starts.cpp
  void JudgeStarts();
  bool Dies(const Borrow& borrow) const;

  BorrowAnalysis& analysis_;
  const clang::FunctionDecl* function_;
  FunctionBorrows& found_;

  llvm::DenseMap<Holder, Borrows> contents_;
  llvm::DenseMap<const clang::ValueDecl*, Borrows> references_;
  /// What `contents_` held before each change, so that an `else` does not see its `if`.
  std::vector<std::pair<Holder, Borrows>> history_;
  /// The captures of `function_` that are copies, and so parts of the closure.
  llvm::DenseSet<const clang::ValueDecl*> copies_;
  /// Locals whose heap may have passed to another object.
  llvm::DenseSet<const clang::ValueDecl*> givenAway_;
  /// The construction that initialises a local, and that local.
  std::pair<const clang::Expr*, const clang::VarDecl*> constructed_;
  unsigned suspensionDepth_ = 0;
  std::vector<Start> starts_;
  std::vector<Dangling> returned_;
};

}  // namespace mn::tool
