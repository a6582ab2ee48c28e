// Which objects a value is seen to point to. Unlike the escape analysis, which assumes the worst, this claims
// only what the source shows, since its answers refuse programs.
#pragma once

#include <unordered_map>

#include "lifetime/call_graph.hpp"
#include "lifetime/durations.hpp"
#include "llvm/ADT/DenseSet.h"

namespace mn::tool {

/// The call of a generator that keeps an address.
struct Borrower {
  clang::SourceLocation argument;
  /// Null for the generator's object.
  const clang::ParmVarDecl* parameter = nullptr;
  /// Otherwise the function is only declared, and may be no generator.
  bool isCertain = true;
  /// Whether it is done with the address by its first suspension.
  bool isBrief = false;
  /// Whether it writes through the address and need never suspend, so that it may just be giving a result.
  bool mayAnswerAtOnce = false;
  Duration leastDuration;

  bool Exists() const { return argument.isValid(); }
};

/// The address of an object, or of a part of one.
struct Borrow {
  enum class Kind {
    Local,      ///< `variable`, or the `temporary` that it keeps alive.
    Temporary,  ///< One that dies with its statement.
    Argument,   ///< What the caller gave for the parameter `variable`, or for `this` if that is null.
    Captured,   ///< The same for a variable, or the `this`, of the function round a lambda.
    Static,
  };
  Kind kind = Kind::Static;
  const clang::ValueDecl* variable = nullptr;
  const clang::MaterializeTemporaryExpr* temporary = nullptr;
  /// The direct member that the part lies in, if it does.
  const clang::FieldDecl* field = nullptr;
  bool isPart = false;
  /// A part that goes along when the object is moved.
  bool isOnHeap = false;
  /// Of an argument or a capture: not the object, but whatever it points to.
  bool isIndirect = false;
  /// And of that, only what a generator in it keeps.
  bool needsBorrower = false;
  Borrower borrower;

  bool IsOutside() const { return kind == Kind::Argument || kind == Kind::Captured; }
  /// Null if the object is not this function's own.
  clang::QualType ObjectType() const;
};
using Borrows = llvm::SmallVector<Borrow, 1>;

struct Start {
  /// The StartCoroutine, or the call that leads to it.
  const clang::Expr* call = nullptr;
  Borrows routine;
  Borrows owner;
  bool keepsHandle = true;
  /// Whether a lock may delay its first step.
  bool mayQueue = false;
  bool isAwaited = false;
};

struct Store {
  Borrows target;
  Borrows value;
};

struct Dangling {
  enum class Kind { Stored, Started, Returned };
  Kind kind = Kind::Stored;
  clang::SourceLocation location;
  Borrow borrow;
};

struct FunctionBorrows {
  // What callers need, in terms of the arguments.
  Borrows result;
  std::vector<Store> stores;
  /// Those that it does not attend to.
  std::vector<Start> starts;

  std::vector<Dangling> dangling;
  /// What each local is bound to or points to as it is declared.
  llvm::DenseMap<const clang::ValueDecl*, Borrows> locals;
};

class BorrowAnalysis {
 public:
  /// Empty for a function that is not defined, and partial inside a recursion.
  const FunctionBorrows& Of(const clang::FunctionDecl& function);
  /// What `value` points to, with no regard to the function that it stands in.
  Borrows Of(const clang::Expr& value);

  CallGraph& Calls() { return calls_; }
  bool CanPoint(clang::QualType type);

 private:
  CallGraph calls_;
  std::unordered_map<const clang::FunctionDecl*, FunctionBorrows> functions_;
  llvm::DenseMap<const clang::Type*, bool> canPoint_;
};

/// Whether `type` is a generator, or a standard class that owns some.
bool HoldsGenerator(clang::QualType type);
/// Whether a standard class that unlocks what it was given.
bool IsLockGuard(clang::QualType type);

}  // namespace mn::tool
