// What stands in the way of a copy in each state: for `explain`, and for --require-copyable.
#include <fmt/format.h>

#include "analysis/class_kinds.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/copying/frame_flow.hpp"

namespace mn::tool {
using namespace clang;

namespace {

using Need = SnapshotRisk::Need;

class LimitFinder {
 public:
  LimitFinder(Planning& planning, const FunctionDecl& function, TypeJudge& judge)
      : planning_(planning),
        facts_(planning.plan.copying),
        function_(function),
        judge_(judge),
        flow_(planning, function, judge) {}

  void Find() {
    const int last = static_cast<int>(planning_.plan.suspensions.size());
    const QualType element = TypeArgumentsOf(function_.getReturnType()).front();
    if (planning_.plan.kind != GeneratorKind::Routine) {
      JudgeType(element, "(current)", {1, last});
    } else if (!judge_.CanCopy(element)) {
      facts_.risks.push_back(
          {{0, 0},
           "its result is a " + Spelled(element) + ", which cannot be copied while a handle keeps it"});
    }
    for (const auto [node, held] : llvm::zip(flow_.flow.nodes, flow_.flow.held)) {
      const StateRange states = flow_.StatesOf(node);
      if (states.Empty() || node.kind == FlowNode::Kind::Target) continue;
      const bool isNamed = node.kind == FlowNode::Kind::Variable && node.variable != nullptr;
      const bool isKept = node.kind == FlowNode::Kind::Temporary && planning_.Function().isDependentContext();
      const bool isLinkedCursor =
          isa_and_nonnull<CXXForRangeStmt>(node.during) && HoldsLinkedIterator(node.type);
      if (isNamed || isKept || isLinkedCursor || judge_.HoldsFrame(node.type))
        JudgeType(node.type, flow_.NameOf(node), states);
      JudgeChildren(node, held, states);
    }
    for (const Entity& entity : planning_.plan.entities) {
      if (IsField(entity) && entity.role == Role::Generated && !entity.type.isNull() && !entity.isReference &&
          !entity.type->isDependentType() && !entity.type->isUndeducedType() &&
          !judge_.HoldsFrame(entity.type))
        JudgeType(entity.type, ShownNameOf(entity), {entity.firstState, entity.lastState});
    }
    if (planning_.CanBeStartedAsClosure()) JudgeClosure({0, last});
    flow_.ForEachHeldAddress([this](const HeldAddress& held) { JudgeAddress(held); });
  }

 private:
  bool HasOneType() const { return planning_.generator.instantiations.size() <= 1; }
  std::string Spelled(QualType type) const { return type.getAsString(planning_.Ast().getPrintingPolicy()); }

  bool IsAnchored(QualType type) {
    const std::optional<ClassFact> fact = judge_.FactOf(type);
    return (fact && fact->isAnchored) ||
           llvm::any_of(judge_.VisiblePartsOf(type).value_or(TypeJudge::Parts()),
                        [this](QualType part) { return IsAnchored(part); });
  }

  void JudgeType(QualType type, const std::string& name, StateRange states) {
    if (!judge_.CanCopy(type)) {
      const char* const unless = HoldsLinkedIterator(type) ? " unless _ITERATOR_DEBUG_LEVEL is 0" : "";
      Refuse(states, HasOneType(),
             "'" + name + "' is a " + Spelled(type) + ", which cannot be copied" + unless);
    } else if (IsAnchored(type)) {
      const std::optional<ClassFact> fact = judge_.FactOf(type);
      const bool isInFrame = fact && fact->isAnchored;
      if (!isInFrame || planning_.plan.kind != GeneratorKind::Routine)
        Refuse(states, isInFrame, "'" + name + "' may hide its own address", isInFrame);
    } else if (judge_.HoldsFrame(type)) {
      Limit(states, false, "it depends on the generator or routine in '" + name + "'");
    }
  }

  /// It is copied only by a snapshot, and only if StartCoroutine keeps it.
  void JudgeClosure(StateRange states) {
    const CXXRecordDecl& closure = *planning_.generator.lambda->getLambdaClass();
    if (facts_.closureSize == 0 && !(closure.hasTrivialCopyConstructor() && closure.hasTrivialDestructor()))
      facts_.risks.push_back(
          {states, "its closure holds a copy of the object, or of something that it never uses"});
    for (const auto& [id, field] : facts_.fields) {
      if (field.captured != FieldFacts::Captured::Copy) continue;
      const QualType type = planning_[id].type.getNonReferenceType().getUnqualifiedType();
      if (!judge_.CanCopy(type))
        facts_.risks.push_back({states, "the capture '" + planning_[id].label + "' is a " + Spelled(type) +
                                            ", which cannot be copied"});
    }
  }

  void JudgeChildren(const FlowNode& holder, const FlowAddresses& held, StateRange states) {
    const bool mayHold = holder.kind == FlowNode::Kind::Started || holder.kind == FlowNode::Kind::Operand ||
                         judge_.HoldsFrame(holder.type);
    if (!mayHold) return;
    const std::string name = "'" + flow_.NameOf(holder) + "'";
    const std::optional<GeneratorKind> given =
        isa_and_nonnull<ParmVarDecl>(holder.variable) ? GeneratorKindOf(holder.type) : std::nullopt;
    if (given && given != GeneratorKind::Routine)
      facts_.risks.push_back({states, name + " is a generator that could be any"});
    for (const FlowAddress& address : held) {
      const FlowNode& child = flow_.flow.nodes[address.node];
      if (child.kind != FlowNode::Kind::Child) continue;
      const FunctionDecl* callee = ShapeOfCall(*cast<Expr>(child.during))->callee;
      const std::string called = callee != nullptr ? "'" + callee->getNameAsString() + "'" : "a function";
      const auto need = [&](Need what, const std::string& reason) {
        facts_.risks.push_back({states, reason, false, what, callee});
      };
      if (GeneratorKindOf(child.type) != GeneratorKind::Routine)
        need(Need::CalleeCopies,
             fmt::format("{} holds a generator from {}, which is not known to copy", name, called));
      for (const FlowAddress& lent : flow_.flow.held[address.node]) {
        const FlowNode& lender = flow_.flow.nodes[lent.node];
        if (lender.kind == FlowNode::Kind::Target) facts_.passesGiven.push_back(callee);
        if (lender.kind == FlowNode::Kind::Target || lent.depth == FlowAddress::Depth::Beyond ||
            flow_.StatesOf(lender).Empty())
          continue;
        const TypeSet& sealed = judge_.ContentsOf(lender.type).sealed;
        const std::string local = "'" + flow_.NameOf(lender) + "'";
        if (lent.depth >= FlowAddress::Depth::Buffer)
          need(Need::CalleeShowsAddresses,
               fmt::format("{} may hide the address of an element of {}", called, local));
        if (!sealed.Empty())
          need(Need::CalleeStaysOutside,
               fmt::format("{} may point into memory that {} owns and does not show", called, local));
      }
    }
  }

  void JudgeAddress(const HeldAddress& held) {
    const std::string holder = "'" + flow_.NameOf(held.holder) + "' ";
    const std::string lender = "'" + flow_.NameOf(held.lender) + "'";
    const std::optional<Loan::Kind> kind = flow_.LoanFor(held);
    const bool isPinned = held.address.cover == FlowAddress::Cover::None && judge_.Pins(held.holder.type);
    const bool moves = !held.IsOfStorage() || planning_.plan.kind != GeneratorKind::Routine;
    if (isPinned && held.IsOwn() && moves)
      Refuse(held.states, false,
             holder + "may hold an address within " + lender + " that it would not let go of",
             held.IsOfStorage());
    facts_.hidesGiven |= isPinned && !held.IsOwn();
    if (!kind || kind == Loan::Kind::Number ||
        (kind != Loan::Kind::Sealed && flow_.ShowsItsClosures(held.holder)))
      return;
    if (held.IsOwn()) {
      const bool isSealed = kind == Loan::Kind::Sealed;
      return Refuse(held.states, !isSealed || HasOneType(),
                    holder + (isSealed ? "points into memory that " + lender + " owns and does not show"
                                       : "hides an address within " + lender),
                    kind == Loan::Kind::Address);
    }
    (kind == Loan::Kind::Sealed ? facts_.keepsGivenBuffer : facts_.hidesGiven) = true;
    const char* const what =
        kind == Loan::Kind::Sealed ? "a local of a closed class" : "a local that is copied too";
    const std::string reason = holder + "cannot be repointed if " + lender + " leads to " + what;
    kind == Loan::Kind::Buffer ? Refuse(held.states, false, reason) : Limit(held.states, false, reason);
  }

  void Refuse(StateRange states, bool isCertain, const std::string& reason, bool needsMove = false) {
    facts_.risks.push_back({states, reason, needsMove});
    Limit(states, isCertain, reason);
  }

  void Limit(StateRange states, bool isCertain, std::string reason) {
    const auto isSame = [&](const CopyLimit& known) {
      return known.reason == reason && known.states.first == states.first && known.states.last == states.last;
    };
    if (llvm::none_of(facts_.limits, isSame)) facts_.limits.push_back({states, isCertain, std::move(reason)});
  }

  Planning& planning_;
  CopyFacts& facts_;
  const FunctionDecl& function_;
  TypeJudge& judge_;
  FrameFlow flow_;
};

}  // namespace

void JudgeCopies(Planning& planning, TypeJudge& judge) {
  const Generator& generator = planning.generator;
  if (!generator.function->isDependentContext())
    return LimitFinder(planning, *generator.function, judge).Find();
  for (const FunctionDecl* instantiation : generator.instantiations)
    LimitFinder(planning, *instantiation, judge).Find();
  if (generator.instantiations.empty())
    planning.plan.copying.limits.push_back({{0, static_cast<int>(planning.plan.suspensions.size())},
                                            false,
                                            "it depends on the template arguments"});
}

}  // namespace mn::tool
