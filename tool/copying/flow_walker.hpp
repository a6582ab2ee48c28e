// The walk behind FollowAddresses. It goes over a function until nothing more is learned.
#pragma once

#include <algorithm>
#include <map>

#include "analysis/expressions.hpp"
#include "copying/address_flow.hpp"

namespace mn::tool::flow {

using Cover = FlowAddress::Cover;
using Depth = FlowAddress::Depth;

/// The node of the object under construction, until it is known which that is.
inline constexpr unsigned kUnbuilt = 0;
inline constexpr FlowAddress kOutside{1, Depth::Beyond};

inline bool Merge(FlowAddresses& into, const FlowAddresses& more) {
  if (std::includes(into.begin(), into.end(), more.begin(), more.end())) return false;
  FlowAddresses merged;
  std::set_union(into.begin(), into.end(), more.begin(), more.end(), std::back_inserter(merged));
  into = std::move(merged);
  return true;
}

template <class Change>
FlowAddresses Changed(FlowAddresses addresses, Change change) {
  llvm::for_each(addresses, change);
  llvm::sort(addresses);
  addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
  return addresses;
}

inline FlowAddresses Covered(FlowAddresses addresses, Cover cover) {
  return Changed(std::move(addresses),
                 [&](FlowAddress& address) { address.cover = std::max(address.cover, cover); });
}

inline FlowAddresses Hidden(FlowAddresses addresses) { return Covered(std::move(addresses), Cover::Hidden); }

inline FlowAddresses Uncovered(FlowAddresses addresses) {
  return Changed(std::move(addresses), [](FlowAddress& address) { address.cover = Cover::None; });
}

/// Those that travel in numbers and bytes.
inline FlowAddresses InNumbers(FlowAddresses addresses) {
  llvm::erase_if(addresses, [](const FlowAddress& address) { return address.cover < Cover::Suspected; });
  return addresses;
}

inline FlowAddresses Rebased(FlowAddresses addresses, unsigned from, unsigned to) {
  return Changed(std::move(addresses), [&](FlowAddress& address) {
    if (address.node == from) address.node = to;
  });
}

using SelfLinks = std::map<const clang::FunctionDecl*, FlowAddresses>;

/// One argument of a call, or its object.
struct FlowArgument {
  FlowAddresses places;  ///< Where it is, or for a pointer where that points.
  clang::QualType type;  ///< Of what is there.
  FlowAddresses contents;
  bool isBytesOfAddresses = false;
  bool isDropped = false;  ///< The callee is known not to keep `places`.
};

class FlowWalker {
 public:
  FlowWalker(const clang::FunctionDecl& function, TypeJudge& judge, EscapeAnalysis& escapes,
             SelfLinks& selfLinks);
  AddressFlow Walk();

 private:
  // address_flow.cpp
  bool CanPoint(clang::QualType type);
  unsigned NodeFor(const void* key, FlowNode node);
  unsigned NodeOf(const clang::VarDecl& variable);
  unsigned TargetOf(const clang::ValueDecl* parameter, clang::QualType type);
  void Hold(unsigned node, const FlowAddresses& addresses);
  void Store(const FlowAddresses& places, const FlowAddresses& value, bool mayBeInteger = false);
  FlowAddresses Load(const FlowAddresses& places, clang::QualType type);
  void WalkStatement(const clang::Stmt* statement);
  void NoteLoopVariables(const clang::CXXForRangeStmt& loop);
  void WalkVariable(const clang::VarDecl& variable);
  FlowAddresses EvaluateFull(const clang::Expr* expression);
  /// Returns whether `expression` suspends. What is evaluated before a suspension is kept across it.
  bool NoteKeptOperands(const clang::Expr& expression);
  void Keep(const clang::Expr& operand, clang::QualType type, const FlowAddresses& value);
  /// Where a glvalue is, or the addresses in a prvalue.
  FlowAddresses Evaluate(const clang::Expr* expression);
  FlowAddresses EvaluateKind(const clang::Expr& expression);
  /// `value` as a part of an object of this type.
  FlowAddresses Enclosed(FlowAddresses value, clang::QualType type);
  FlowAddresses EvaluateName(const clang::ValueDecl& declaration);
  FlowAddresses EvaluateTemporary(const clang::MaterializeTemporaryExpr& temporary);
  FlowAddresses EvaluateSuspension(const clang::Expr& suspension);
  FlowAddresses EvaluateLambda(const clang::LambdaExpr& lambda);
  FlowAddresses EvaluateMember(const clang::MemberExpr& member);
  /// `places` as parts of an object of this type.
  FlowAddresses Within(FlowAddresses places, clang::QualType whole);
  FlowAddresses EvaluateCast(const clang::CastExpr& cast);
  FlowAddresses EvaluateBinary(const clang::BinaryOperator& binary);

  // call_flow.cpp
  /// The addresses of its own parts that a constructor or method leaves in its object, which the object's
  /// implicit copy constructor would carry over as they are.
  FlowAddresses SelfLinksOf(const clang::CXXMethodDecl& method);
  clang::QualType ResultTypeOf(const clang::Expr& expression) const;
  FlowArgument EvaluateArgument(const clang::Expr& expression);
  /// The addresses that could be taken of what is at `places`, and of all that it owns.
  void Derive(const FlowAddresses& places, clang::QualType type, const TypeSet& wanted,
              FlowAddresses& result);
  /// What is held where `addresses` lead, and where that leads.
  FlowAddresses HeldBehind(const FlowAddresses& addresses) const;
  /// What a callee could put in a value of type `to`, given `argument`. A user's code may also follow the
  /// addresses in it.
  FlowAddresses Offer(const FlowArgument& argument, clang::QualType to, bool isUsersCode);
  llvm::SmallVector<FlowArgument, 4> EvaluateArguments(const clang::Expr& expression, const CallShape& call,
                                                       bool isUsersCode);
  FlowAddresses ResultOfCall(const clang::Expr& expression, const CallShape& call,
                             llvm::ArrayRef<FlowArgument> arguments, bool isUsersCode);
  /// Stores the self-links of `method` in the object at `places`.
  void LinkSelf(const clang::CXXMethodDecl& method, const FlowAddresses& places);
  FlowAddresses EvaluateCall(const clang::Expr& expression, const CallShape& call);
  void StoreThroughArguments(llvm::ArrayRef<FlowArgument> arguments, const CallShape& call, bool isUsersCode);

  /// Whether a value of this type could be an address that has been made a number or bytes.
  bool FitsNumber(clang::QualType type) const;
  /// Gives the addresses that the call may return as numbers, and stores those that it may leave in its
  /// arguments.
  FlowAddresses PassNumbers(llvm::ArrayRef<FlowArgument> arguments, const CallShape& call,
                            clang::QualType result, bool isUsersCode);

  // unresolved_flow.cpp
  /// All that could be reached from `addresses`, by code of which nothing is known.
  FlowAddresses Reach(FlowAddresses addresses);
  /// Whether a function that `call` names makes numbers or bytes of addresses.
  bool MayCallDisguiser(const clang::CallExpr& call);
  FlowAddresses EvaluateUnresolved(const clang::Expr& expression);
  /// The places of all that `code` names from outside `lambda`.
  FlowAddresses NamedIn(const clang::Stmt& code, const clang::LambdaExpr& lambda);
  void WalkUnresolvedLoop(const clang::CXXForRangeStmt& loop);

  const clang::FunctionDecl& function_;
  const clang::ASTContext& context_;
  TypeJudge& judge_;
  EscapeAnalysis& escapes_;
  SelfLinks& selfLinks_;

  AddressFlow flow_;
  llvm::DenseMap<std::pair<const void*, int>, unsigned> indices_;
  llvm::DenseSet<const clang::Expr*> kept_;
  llvm::DenseSet<unsigned> recast_;    ///< The nodes that are pointed to as another type.
  const clang::Expr* full_ = nullptr;  ///< The full-expression at hand, if it suspends.
  FlowAddresses ownLinks_;
  bool isInMemberInit_ = false;
  bool hasGrown_ = false;
};

}  // namespace mn::tool::flow
