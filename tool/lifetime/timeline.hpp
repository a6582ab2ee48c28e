// The order in which one function starts coroutines, attends to them, and leaves its scopes.
#pragma once

#include <deque>

#include "lifetime/call_graph.hpp"
#include "lifetime/durations.hpp"
#include "llvm/ADT/DenseSet.h"

namespace mn::tool {

/// To attend to a coroutine is to wait for it, to stop it or to run frames.
class Timeline {
 public:
  Timeline(const clang::FunctionDecl& function, CallGraph& calls);

  struct Question {
    /// A StartCoroutine, or a call of a function that leads to one.
    const clang::Expr* start = nullptr;
    /// The local whose scope sets the limit. Null for the function's end.
    const clang::VarDecl* local = nullptr;
    bool keepsHandle = false;
    /// Whether a local Owner or Scheduler that ends may be the coroutine's.
    Effects endsWith = 0;
    Duration leastDuration;
  };
  bool Attends(const Question& question) const;

  /// Whether the scope of `first` ends no later than that of `second`, or than the function if that is null.
  bool EndsWithin(const clang::VarDecl& first, const clang::VarDecl* second) const;
  bool IsNamedAfter(const clang::VarDecl& local, const clang::Expr& call) const;
  bool IsDiscarded(const clang::Expr& call) const { return discarded_.contains(&call); }

 private:
  using Moment = unsigned;
  using Moments = std::vector<Moment>;

  struct Region {
    enum class Kind { Scope, Branch, Loop, Switch };
    Kind kind = Kind::Scope;
    Region* parent = nullptr;
    Moment begin = 0;
    Moment end = 0;
    /// The end of the branches that do not run if this one does.
    Moment rejoin = 0;
    Effects destruction = 0;
    bool suspends = false;
    bool neverEnds = false;
    /// The jumps that leave it.
    Moments exits;
  };
  struct Place {
    Moment moment = 0;
    const Region* region = nullptr;
  };

  Region& Open(Region::Kind kind);
  void Close();
  void Record(Effects effects);
  void Declare(const clang::VarDecl& variable);
  void Walk(const clang::Stmt* statement);
  void WalkStatement(const clang::Stmt* statement);
  void WalkLoop(const clang::Stmt& statement, const clang::Stmt& body);
  /// What opens no region.
  void WalkOther(const clang::Stmt& statement);
  void WalkBranches(const clang::Stmt* first, const clang::Stmt* second);
  void WalkSwitch(const clang::SwitchStmt& choice);
  void NoteJump(const clang::Stmt& jump);
  void NoteSuspension(const clang::Expr& operand);
  void NoteCall(const clang::Expr& expression, bool hasStartInside);
  /// The StartCoroutine that `handle` is known to be the result of.
  const clang::Expr* StartOf(const clang::Expr* handle) const;

  const Region& ScopeOf(const clang::VarDecl* local) const;
  llvm::SmallVector<const Moments*, 4> AttentionFor(const Question& question) const;
  Duration WaitedBetween(Moment begin, Moment end) const;
  bool LeavesEarly(const Question& question, const Place& start) const;

  const clang::ASTContext& context_;
  CallGraph& calls_;
  bool isMain_ = false;
  /// A frame cannot be run from a coroutine or a behaviour.
  bool isInsideFrame_ = false;
  /// A `goto` or a callback that runs frames makes the order of the text meaningless.
  bool jumpsFreely_ = false;
  bool handsOutFrames_ = false;

  Moment now_ = 0;
  unsigned startCount_ = 0;
  bool isInHandler_ = false;
  std::deque<Region> regions_;
  Region* region_ = nullptr;
  llvm::DenseMap<const clang::VarDecl*, const Region*> scopes_;
  llvm::DenseMap<const clang::Expr*, Place> places_;
  llvm::DenseMap<const clang::ValueDecl*, Moment> lastMentions_;
  llvm::DenseSet<const clang::Expr*> discarded_;
  llvm::DenseMap<const clang::ValueDecl*, const clang::Expr*> namedHandles_;

  Moments forAll_;
  Moments forAnyHandle_;
  llvm::DenseMap<const clang::Expr*, Moments> forOneHandle_;
  Moments unknownCalls_;
  /// The waits for a time, and how long all those before each take together.
  Moments timedWaits_;
  std::vector<Duration> waitedBefore_{Duration()};
  /// Where it asks whether a coroutine has ended.
  Moments inquiries_;
};

}  // namespace mn::tool
