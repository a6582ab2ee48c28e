#include "plan/passes/copying/frame_flow.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

void ForEachExpression(const Stmt* code, llvm::function_ref<void(const Expr&)> visit) {
  if (code == nullptr || isa<LambdaExpr>(code)) return;
  if (const auto* expression = dyn_cast<Expr>(code)) visit(*expression);
  if (IsSuspension(code)) return ForEachExpression(OperandOf(*cast<Expr>(code)), visit);
  if (const auto* end = dyn_cast<CoreturnStmt>(code)) return ForEachExpression(OperandOf(*end), visit);
  for (const Stmt* child : ChildrenOf(*code)) ForEachExpression(child, visit);
}

/// What `filling` puts in its std::function, or null if it leaves that empty.
const Expr* ValueOf(const Expr& filling) {
  const llvm::ArrayRef<const Expr*> arguments = ShapeOfCall(filling)->arguments;
  return arguments.empty() || arguments.back()->getType()->isNullPtrType() ? nullptr : arguments.back();
}

}  // namespace

FrameFlow::FrameFlow(Planning& planning, const FunctionDecl& function, TypeJudge& judge)
    : flow(FollowAddresses(function, judge, planning.escapeAnalysis)), planning_(planning), judge_(judge) {
  for (const auto [id, entity] : llvm::enumerate(planning.plan.entities)) {
    if (entity.declaration != nullptr && entity.IsPerCall())
      entityAt_[entity.declaration->getLocation()] = id;
  }
  for (const auto [index, suspension] : llvm::enumerate(planning.plan.suspensions))
    stateAt_.emplace_back(planning.tokens.IndexOf(suspension.expression->getBeginLoc()), index + 1);
  llvm::sort(stateAt_);
  // A closure must be hoisted to be named, which a template or a using-declaration may not allow.
  if (planning.Function().isDependentContext() || !planning.index.contexts.empty()) return;
  ForEachExpression(CoroutineBodyOf(function), [this](const Expr& each) {
    const auto* assignment = dyn_cast<CXXOperatorCallExpr>(&each);
    if ((isa<CXXConstructExpr>(each) || (assignment != nullptr && assignment->getOperator() == OO_Equal)) &&
        IsStandardClass(each.getType(), {"function"}))
      fillings_.push_back(&each);
  });
}

std::optional<EntityId> FrameFlow::EntityOf(const FlowNode& node) const {
  if (node.variable == nullptr) return node.kind == FlowNode::Kind::Target ? planning_.self : std::nullopt;
  const auto found = entityAt_.find(node.variable->getLocation());
  return found != entityAt_.end() ? std::optional(found->second) : std::nullopt;
}

StateRange FrameFlow::StatesOf(const FlowNode& node) const {
  const int count = static_cast<int>(stateAt_.size());
  if (const std::optional<EntityId> id = EntityOf(node)) {
    const Entity& entity = planning_[*id];
    if (entity.IsArgument()) return {0, count};
    return IsField(entity) ? StateRange{entity.firstState, entity.lastState} : StateRange();
  }
  if (node.during == nullptr || node.kind == FlowNode::Kind::Child) return {};
  const auto first = planning_.tokens.Find(node.during->getBeginLoc());
  const auto last = planning_.tokens.Find(node.during->getEndLoc());
  if (!first || !last) return {1, count};
  StateRange states{count + 1, 0};
  for (auto each = llvm::lower_bound(stateAt_, std::pair(*first, 0));
       each != stateAt_.end() && each->first <= *last; ++each) {
    states = {std::min(states.first, each->second), std::max(states.last, each->second)};
  }
  return states;
}

std::string FrameFlow::NameOf(const FlowNode& node) const {
  if (node.kind == FlowNode::Kind::Started) return "(started coroutine)";
  if (const std::optional<EntityId> id = EntityOf(node)) return ShownNameOf(planning_[*id]);
  return isa_and_nonnull<CXXForRangeStmt>(node.during) ? "(loop)" : "(temporary)";
}

void FrameFlow::ForEachHeldAddress(llvm::function_ref<void(const HeldAddress&)> visit) const {
  for (const auto [holder, held] : llvm::zip(flow.nodes, flow.held)) {
    const StateRange states = StatesOf(holder);
    if (states.Empty() || holder.kind == FlowNode::Kind::Target) continue;
    for (const FlowAddress& address : held) {
      const FlowNode& lender = flow.nodes[address.node];
      const StateRange lent = StatesOf(lender);
      const HeldAddress each{holder,
                             lender,
                             address,
                             {std::max({states.first, lent.first, 1}), std::min(states.last, lent.last)}};
      if (each.states.Empty() || (each.IsOwn() && address.depth == FlowAddress::Depth::Beyond)) continue;
      visit(each);
      if (address.cover != FlowAddress::Cover::Hidden) continue;
      // The holder may show it after all, as a std::function does a known closure, and it may still be
      // sealed.
      HeldAddress shown = each;
      shown.address.cover = FlowAddress::Cover::None;
      if (LoanFor(shown) == Loan::Kind::Sealed) visit(shown);
    }
  }
}

std::optional<Loan::Kind> FrameFlow::LoanFor(const HeldAddress& held) const {
  using Cover = FlowAddress::Cover;
  using Depth = FlowAddress::Depth;
  // A routine's frame never moves once it has started.
  const bool stays = held.IsOwn() && held.IsOfStorage() && planning_.plan.kind == GeneratorKind::Routine;
  if (stays) return std::nullopt;
  if (held.address.cover == Cover::Suspected) {
    const QualType type = held.holder.type;
    const bool mayBeNumber = type->isDependentType() ? !type->isReferenceType() : !CanHoldAddress(type);
    const bool isWatchable =
        held.IsOwn() && EntityOf(held.holder) && mayBeNumber &&
        (type->isDependentType() || !type->isScalarType() ||
         planning_.Ast().getTypeSize(type) >= planning_.Ast().getTypeSize(planning_.Ast().VoidPtrTy));
    return isWatchable ? std::optional(Loan::Kind::Number) : std::nullopt;
  }
  if (held.address.cover != Cover::None) return held.IsOfStorage() ? Loan::Kind::Address : Loan::Kind::Buffer;
  // What a parameter points to may be inside a closed class, whatever its own type.
  const bool maySeal = held.IsOwn() ? held.address.depth == Depth::SealedBuffer
                                    : !held.IsOfStorage() && held.address.depth != Depth::Beyond;
  return maySeal ? std::optional(Loan::Kind::Sealed) : std::nullopt;
}

bool FrameFlow::CanShow(const Expr& value) const {
  const CXXRecordDecl* closure = value.getType()->getAsCXXRecordDecl();
  return closure != nullptr && closure->isLambda() && planning_.Find(closure) &&
         !judge_.Hides(value.getType());
}

std::vector<QualType> FrameFlow::ClosuresFor(QualType function) const {
  std::vector<QualType> closures;
  ASTContext& context = planning_.Ast();
  // Without RTTI some libraries cannot say what a function holds.
  if (RecordOf(function)->lookup(&context.Idents.get("target")).empty()) return closures;
  for (const Expr* filling : fillings_) {
    const Expr* value =
        context.hasSameUnqualifiedType(filling->getType(), function) ? ValueOf(*filling) : nullptr;
    if (value == nullptr || !CanShow(*value)) continue;
    if (!llvm::is_contained(closures, ElementOf(value->getType())))
      closures.push_back(ElementOf(value->getType()));
  }
  return closures;
}

bool FrameFlow::ShowsItsClosures(const FlowNode& holder) const {
  const auto* variable = dyn_cast_or_null<VarDecl>(holder.variable);
  if (variable == nullptr || isa<ParmVarDecl>(variable) ||
      !IsStandardClass(variable->getType(), {"function"}) || variable->getType()->isReferenceType() ||
      ClosuresFor(variable->getType()).empty())
    return false;
  const auto showsValue = [this](const Expr* filling) {
    return llvm::is_contained(fillings_, filling) &&
           (ValueOf(*filling) == nullptr || CanShow(*ValueOf(*filling)));
  };
  // Each use must call it, test it or assign such a closure to it.
  std::size_t uses = 0;
  ForEachExpression(planning_.index.body, [&](const Expr& each) {
    const std::optional<CallShape> call = ShapeOfCall(each);
    if (call && call->object != nullptr && NamedBy(call->object) == variable &&
        (call->object->getType().isConstQualified() || showsValue(&each)))
      uses++;
  });
  const auto isUse = [&](const NameUse& use) { return use.declaration == variable; };
  return showsValue(variable->getInit()->IgnoreImplicit()) &&
         uses == static_cast<std::size_t>(llvm::count_if(planning_.index.names, isUse));
}

}  // namespace mn::tool
