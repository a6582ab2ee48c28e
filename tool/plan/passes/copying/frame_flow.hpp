// The flow of addresses in a generator or one of its instantiations, in terms of its plan.
#pragma once

#include "copying/address_flow.hpp"
#include "plan/passes/planning.hpp"

namespace mn::tool {

/// An address that a node holds in some states.
struct HeldAddress {
  const FlowNode& holder;
  const FlowNode& lender;
  FlowAddress address;
  StateRange states;

  bool IsOwn() const { return lender.kind != FlowNode::Kind::Target; }
  bool IsOfStorage() const { return address.depth <= FlowAddress::Depth::ClosedStorage; }
};

class FrameFlow {
 public:
  FrameFlow(Planning& planning, const clang::FunctionDecl& function, TypeJudge& judge);

  std::optional<EntityId> EntityOf(const FlowNode& node) const;
  /// The states in which `node` is in the frame, or for a target in which its parameter is.
  StateRange StatesOf(const FlowNode& node) const;
  std::string NameOf(const FlowNode& node) const;

  /// Calls `visit` on each address that is in the frame while what it leads to is.
  void ForEachHeldAddress(llvm::function_ref<void(const HeldAddress&)> visit) const;
  /// What a copy would need to know of `held`, if anything.
  std::optional<Loan::Kind> LoanFor(const HeldAddress& held) const;

  /// The closures of the body that go into a std::function of this type, and that the runtime can look into.
  std::vector<clang::QualType> ClosuresFor(clang::QualType function) const;
  /// Whether `holder` is a std::function that only ever holds such closures.
  bool ShowsItsClosures(const FlowNode& holder) const;

  const AddressFlow flow;

 private:
  bool CanShow(const clang::Expr& value) const;

  Planning& planning_;
  TypeJudge& judge_;
  /// An instantiation's declarations are where its pattern's are.
  llvm::DenseMap<clang::SourceLocation, EntityId> entityAt_;
  std::vector<std::pair<TokenIndex, int>> stateAt_;
  /// The calls that build or assign a std::function.
  std::vector<const clang::Expr*> fillings_;
};

/// Finds what `explain` says of copies, and what could make a snapshot refuse.
void JudgeCopies(Planning& planning, TypeJudge& judge);

}  // namespace mn::tool
