// Which parts of an expression must be given storage in the frame, and how each is built there.
#pragma once

#include "plan/passes/planning.hpp"

namespace mn::tool {

class TemporaryRules {
 public:
  explicit TemporaryRules(Planning& planning);

  struct Temporary {
    /// Null where only the instantiation knows whether this is a temporary at all.
    clang::QualType type;
    /// It is made by an implicit conversion that a template does not show.
    bool isHiddenConversion = false;
    /// What the operand is taken to initialise, which each instantiation must bear out.
    clang::QualType target{};
    /// The operand is braces, and this is the array of `type` behind their initializer_list.
    bool backsList = false;
  };

  /// The temporary that `operand` of `parent` is, if it must outlive a suspension that follows it.
  std::optional<Temporary> Kept(const clang::Expr& operand, const clang::Expr& parent) const;
  /// The same for the operand of a generator's `co_yield`.
  std::optional<Temporary> KeptByYield(const clang::Expr& operand) const;

  /// Says what `init` initialises, which its unresolved braces do not show.
  void NoteTarget(const clang::Expr& init, clang::QualType target);
  /// What an operand of something unresolved initialises; null if the text does not say.
  clang::QualType TargetOf(const clang::Expr& operand) const;
  /// Whether the scalars in the unresolved braces `list` are taken to be copied.
  bool CopiesScalars(const clang::Expr& list) const;

  /// To be called on an operand that will be evaluated by a step of its own, before it is split.
  void KeepWhatItPointsInto(const clang::Expr& operand);

  /// As OperandsOf(), with the default arguments of an unresolved call where one has a temporary to keep.
  llvm::SmallVector<const clang::Expr*, 4> OperandsAndDefaultsOf(const clang::Expr& expression) const;

  bool Suspends(const clang::Expr& expression);
  /// Whether a part of `expression` must be evaluated ahead of it. `keep` says that a suspension follows.
  bool NeedsSplitting(const clang::Expr& expression, bool keep);

  /// Whether a reference to `target` binds to `source` without making a temporary.
  bool BindsDirectly(clang::QualType target, const clang::Expr& source) const;

 private:
  struct Contents {
    bool suspends = false;
    bool extends = false;
    bool keeps = false;
  };
  Contents ContentsOf(const clang::Expr& expression);
  void Forget(const clang::Expr& expression);
  std::optional<Temporary> KeptInTemplate(const clang::Expr& operand, const clang::Expr& parent) const;

  Planning& planning_;
  /// A number cannot point into a temporary, so a generator of numbers guesses at fewer of them.
  bool yieldsNumbers_ = false;
  llvm::DenseMap<const clang::Expr*, Contents> contents_;
  TemporarySet pointedInto_;
  llvm::DenseMap<const clang::Expr*, const clang::Expr*> parents_;
  llvm::DenseMap<const clang::Expr*, clang::QualType> targets_;
};

}  // namespace mn::tool
