// Finds what copying the frame must know and cannot learn from the types of its fields. A template's text
// says too little, so its facts are those of all its instantiations together.
#include "analysis/address_flow.hpp"
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class CopyPlanner {
 public:
  explicit CopyPlanner(Planning& planning)
      : planning_(planning),
        facts_(planning.plan.copying),
        judge_(planning.Ast()),
        escapes_(planning.escapeAnalysis),
        stateCount_(static_cast<int>(planning.plan.suspensions.size())) {
    for (const auto [id, entity] : llvm::enumerate(planning.plan.entities)) {
      if (entity.declaration != nullptr && entity.IsPerCall())
        entityAt_[entity.declaration->getLocation()] = id;
    }
    for (const auto [index, suspension] : llvm::enumerate(planning.plan.suspensions)) {
      stateAt_.emplace_back(planning.tokens.IndexOf(suspension.expression->getBeginLoc()), index + 1);
    }
    llvm::sort(stateAt_);
  }

  void Plan() {
    const Generator& generator = planning_.generator;
    const bool isTemplate = generator.function->isDependentContext();
    if (!isTemplate) Add(*generator.function);
    for (const FunctionDecl* instantiation : generator.instantiations) Add(*instantiation);
    if (isTemplate && generator.instantiations.empty()) {
      Limit({0, stateCount_}, false, "it depends on the template arguments");
    }
    facts_.classes = judge_.FactsFor(types_);
    facts_.dropsNames = planning_.tokens.Preprocessor().isMacroDefined("MN_NO_LOCAL_NAMES");
    for (const Loan& loan : facts_.loans) Explain(loan);
  }

 private:
  bool IsRoutine() const { return planning_.plan.kind == GeneratorKind::Routine; }
  bool HasOneType() const { return planning_.generator.instantiations.size() <= 1; }

  std::optional<EntityId> EntityOf(const FlowNode& node) const {
    if (node.variable == nullptr) return node.kind == FlowNode::Kind::Target ? planning_.self : std::nullopt;
    const auto found = entityAt_.find(node.variable->getLocation());
    return found != entityAt_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// The states in which `node` is in the frame, or for a target in which its parameter is.
  StateRange StatesOf(const FlowNode& node) const {
    if (const std::optional<EntityId> id = EntityOf(node)) {
      const Entity& entity = planning_[*id];
      if (entity.IsArgument()) return {0, stateCount_};
      return entity.inFrame ? StateRange{entity.firstState, entity.lastState} : StateRange();
    }
    if (node.during == nullptr) return {};
    const auto first = planning_.tokens.Find(node.during->getBeginLoc());
    const auto last = planning_.tokens.Find(node.during->getEndLoc());
    if (!first || !last) return {1, stateCount_};
    StateRange states{stateCount_ + 1, 0};
    for (auto each = llvm::lower_bound(stateAt_, std::pair(*first, 0));
         each != stateAt_.end() && each->first <= *last; ++each) {
      states = {std::min(states.first, each->second), std::max(states.last, each->second)};
    }
    return states;
  }

  std::string NameOf(const FlowNode& node) const {
    if (node.kind == FlowNode::Kind::Started) return "(started coroutine)";
    if (const std::optional<EntityId> id = EntityOf(node)) return ShownNameOf(planning_[*id]);
    return isa_and_nonnull<CXXForRangeStmt>(node.during) ? "(loop)" : "(temporary)";
  }

  void Add(const FunctionDecl& function) {
    const AddressFlow flow = FollowAddresses(function, judge_, escapes_);
    const Escapes& escapes = escapes_.OfGenerator(function);
    const QualType element = TypeArgumentsOf(function.getReturnType()).front();
    types_.push_back(element);
    if (!IsRoutine()) AddType(element, "(current)", {1, stateCount_});

    bool holdsAddress = CanHoldAddress(element);
    bool lends = false;
    for (const auto [node, held] : llvm::zip(flow.nodes, flow.held)) {
      const StateRange states = StatesOf(node);
      if (states.Empty() || node.kind == FlowNode::Kind::Target) continue;
      types_.push_back(node.type);
      const bool isNamed = node.kind == FlowNode::Kind::Variable && node.variable != nullptr;
      if (isNamed || judge_.HoldsFrame(node.type)) AddType(node.type, NameOf(node), states);
      holdsAddress |= CanHoldAddress(node.type);
      lends |= isNamed && !node.type->isReferenceType() && escapes.variables.contains(node.variable);
      for (const FlowAddress& address : held)
        lends |= AddLoan(node, states, flow.nodes[address.node], address);
    }
    for (const Entity& entity : planning_.plan.entities) {
      if (!entity.inFrame || entity.role != Role::Generated || entity.type.isNull() || entity.isReference)
        continue;
      if (entity.type->isDependentType() || entity.type->isUndeducedType()) continue;
      types_.push_back(entity.type);
      if (!judge_.HoldsFrame(entity.type))
        AddType(entity.type, ShownNameOf(entity), {entity.firstState, entity.lastState});
    }
    // A routine's frame never moves once it has started.
    facts_.pointsInside |= holdsAddress && lends && !IsRoutine();
  }

  void AddType(QualType type, const std::string& name, StateRange states) {
    if (!judge_.CanCopy(type)) {
      const std::string spelled = type.getAsString(planning_.Ast().getPrintingPolicy());
      Limit(states, HasOneType(), "'" + name + "' is a " + spelled + ", which cannot be copied");
    } else if (judge_.HoldsFrame(type)) {
      Limit(states, false, "it depends on the generator or routine in '" + name + "'");
    } else if (judge_.Pins(type)) {
      Limit(states, false, "'" + name + "' may hold the address of a local that it would not let go of");
    }
  }

  /// Returns whether `address` leads into the frame.
  bool AddLoan(const FlowNode& holder, StateRange states, const FlowNode& lender,
               const FlowAddress& address) {
    using Depth = FlowAddress::Depth;
    const bool isOwn = lender.kind != FlowNode::Kind::Target;
    const StateRange lent = StatesOf(lender);
    states = {std::max({states.first, lent.first, 1}), std::min(states.last, lent.last)};
    if (states.Empty() || (isOwn && address.depth == Depth::Beyond)) return false;

    std::optional<LoanKind> kind;
    if (address.depth <= Depth::ClosedStorage) {
      if (address.isHidden && !(isOwn && IsRoutine())) kind = LoanKind::HiddenAddress;
    } else if (address.isHidden) {
      kind = LoanKind::HiddenBuffer;
    } else if (isOwn ? address.depth == Depth::SealedBuffer : address.depth != Depth::Beyond) {
      // What a parameter points to may be inside a closed class, whatever its own type.
      kind = LoanKind::SealedBuffer;
    }
    if (kind)
      Record({NameOf(holder), *kind, states, NameOf(lender), isOwn ? std::nullopt : EntityOf(lender)});
    return isOwn;
  }

  void Record(Loan loan) {
    for (Loan& known : facts_.loans) {
      if (known.kind != loan.kind || known.source != loan.source) continue;
      const bool isCovered =
          known.states.Contains(loan.states.first) && known.states.Contains(loan.states.last);
      if (!isCovered) continue;
      // The user knows only the names that the user gave.
      const bool isSame = known.states.first == loan.states.first && known.states.last == loan.states.last;
      if (isSame && known.holder.front() == '(' && loan.holder.front() != '(') known = std::move(loan);
      return;
    }
    facts_.loans.push_back(std::move(loan));
  }

  void Explain(const Loan& loan) {
    const std::string holder = "'" + loan.holder + "' ";
    const std::string lender = "'" + loan.lender + "'";
    if (loan.source) {
      const char* const what =
          loan.kind == LoanKind::SealedBuffer ? "a local of a closed class" : "a local that is copied too";
      Limit(loan.states, false, holder + "cannot be repointed if " + lender + " leads to " + what);
    } else if (loan.kind == LoanKind::SealedBuffer) {
      Limit(loan.states, HasOneType(),
            holder + "points into memory that " + lender + " owns and does not show");
    } else {
      Limit(loan.states, true, holder + "hides an address within " + lender);
    }
  }

  void Limit(StateRange states, bool isCertain, std::string reason) {
    const auto isSame = [&](const CopyLimit& known) {
      return known.reason == reason && known.states.first == states.first && known.states.last == states.last;
    };
    if (llvm::none_of(facts_.limits, isSame)) facts_.limits.push_back({states, isCertain, std::move(reason)});
  }

  Planning& planning_;
  CopyFacts& facts_;
  TypeJudge judge_;
  EscapeAnalysis& escapes_;
  int stateCount_;
  /// An instantiation's declarations are where its pattern's are.
  llvm::DenseMap<SourceLocation, EntityId> entityAt_;
  std::vector<std::pair<TokenIndex, int>> stateAt_;
  std::vector<QualType> types_;
};

}  // namespace

std::string ShownNameOf(const Entity& entity) {
  if (entity.role == Role::Self) return "this";
  if (const auto* decomposition = dyn_cast_or_null<DecompositionDecl>(entity.declaration)) {
    const auto names =
        llvm::map_range(decomposition->bindings(), [](const BindingDecl* each) { return each->getName(); });
    return "[" + llvm::join(names, ", ") + "]";
  }
  const bool isNamed = entity.declaration != nullptr && entity.declaration->getIdentifier() != nullptr;
  return isNamed ? entity.label : "(" + entity.label + ")";
}

void PlanCopying(Planning& planning) { CopyPlanner(planning).Plan(); }

}  // namespace mn::tool
