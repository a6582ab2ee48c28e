// Where addresses may go in the code of a template, whose calls and conversions are not known yet.
#include "analysis/expressions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "copying/flow_walker.hpp"

namespace mn::tool::flow {
using namespace clang;

FlowAddresses FlowWalker::Reach(FlowAddresses addresses) {
  for (bool hasGrown = true; hasGrown;) {
    FlowAddresses more;
    for (const FlowAddress& address : addresses) {
      const FlowNode& node = flow_.nodes[address.node];
      if (node.kind == FlowNode::Kind::Child) continue;
      Merge(more, flow_.held[address.node]);
      if (address.cover != Cover::None || address.depth > Depth::Storage) continue;
      Derive({address}, node.kind == FlowNode::Kind::Target ? context_.DependentTy : node.type, {{}, true},
             more);
    }
    hasGrown = Merge(addresses, more);
  }
  return addresses;
}

FlowAddresses FlowWalker::NamedIn(const Stmt& code, const LambdaExpr& lambda) {
  FlowAddresses places;
  const auto* name = dyn_cast<DeclRefExpr>(&code);
  if (name != nullptr && !lambda.getCallOperator()->Encloses(name->getDecl()->getDeclContext()))
    places = EvaluateName(*name->getDecl());
  if (isa<CXXThisExpr>(code)) places = Evaluate(cast<Expr>(&code));
  for (const Stmt* child : ChildrenOf(code)) {
    if (child != nullptr) Merge(places, NamedIn(*child, lambda));
  }
  return places;
}

bool FlowWalker::MayCallDisguiser(const CallExpr& call) {
  const auto disguises = [this](const Decl* candidate) {
    const FunctionDecl* function = candidate != nullptr ? candidate->getAsFunction() : nullptr;
    return function != nullptr &&
           (IsAddressInteger(function->getReturnType()) || judge_.code.Disguises(*function));
  };
  const auto* overloads = dyn_cast<OverloadExpr>(call.getCallee()->IgnoreParenImpCasts());
  if (overloads == nullptr) return disguises(call.getCalleeDecl());
  return llvm::any_of(overloads->decls(),
                      [&](const NamedDecl* each) { return disguises(each->getUnderlyingDecl()); });
}

FlowAddresses FlowWalker::EvaluateUnresolved(const Expr& expression) {
  llvm::SmallVector<FlowAddresses, 4> operands;
  for (const Expr* operand : OperandsOf(expression)) operands.push_back(Evaluate(operand));
  FlowAddresses result;
  for (const FlowAddresses& operand : operands) Merge(result, Reach(operand));

  const auto* call = dyn_cast<CallExpr>(&expression);
  const auto withNumbers = [&](FlowAddresses addresses) {
    if (call != nullptr)
      Merge(addresses, Covered(addresses, MayCallDisguiser(*call) ? Cover::Disguised : Cover::Suspected));
    return addresses;
  };
  result = withNumbers(std::move(result));

  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  const bool mayStore = isa<CallExpr, CXXUnresolvedConstructExpr, ParenListExpr>(expression) ||
                        (binary != nullptr && (binary->isAssignmentOp() || binary->isShiftOp()));
  for (std::size_t target = 0; mayStore && target < operands.size(); target++) {
    FlowAddresses offered;
    for (std::size_t source = 0; source < operands.size(); source++) {
      if (source != target) Merge(offered, withNumbers(Reach(operands[source])));
    }
    const bool isChanged = binary == nullptr || OperandsOf(expression)[target] == binary->getLHS();
    for (const FlowAddress& place : operands[target]) {
      if (isChanged && !flow_.nodes[place.node].type.isConstQualified()) Store({place}, offered);
    }
  }
  const QualType type = expression.getType();
  if (type.isNull() || type->isDependentType() || type->isVoidType() || CanPoint(type) ||
      expression.isGLValue())
    return result;
  const auto* conversion = dyn_cast<ExplicitCastExpr>(&expression);
  const bool makesNumber = conversion != nullptr && FitsNumber(type) &&
                           (isa<CXXReinterpretCastExpr>(conversion) || IsAddressInteger(type) ||
                            conversion->getSubExpr()->getType()->isPointerType());
  return makesNumber ? Covered(std::move(result), Cover::Disguised) : InNumbers(std::move(result));
}

void FlowWalker::WalkUnresolvedLoop(const CXXForRangeStmt& loop) {
  const auto* range = cast<VarDecl>(loop.getRangeStmt()->getSingleDecl());
  // The range may be a temporary, which the loop then owns.
  const unsigned cursor = NodeFor(&loop, {FlowNode::Kind::Operand, context_.DependentTy, nullptr, &loop});
  FlowAddresses elements = flow_.held[NodeOf(*range)];
  if (!IsStableName(loop.getRangeInit())) Merge(elements, {{cursor}});
  elements = Reach(std::move(elements));
  Hold(cursor, elements);
  const VarDecl& element = *loop.getLoopVariable();
  Hold(NodeOf(element), CanPoint(element.getType()) ? elements : InNumbers(elements));
}

}  // namespace mn::tool::flow
