// Finds what a frame's table must say for it to be copied: the classes in each field, where each field's
// addresses may come from, and the loans, which are the addresses that a copy may not be able to repoint.
//
//     std::vector<int> ids;  std::any first = &ids[0];  co_yield 1;
//
//     ids: a vector      first: closed, hides      state 1: first may hide an address in the buffer of ids
//
// A template's table comes from its text alone. What its instantiations hold is told at the end of the unit.
#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "plan/passes/copying/fact_collector.hpp"
#include "plan/passes/copying/frame_flow.hpp"

namespace mn::tool {
using namespace clang;

namespace {

std::string NameOfType(QualType type, const ASTContext& context) {
  PrintingPolicy policy = context.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  return type.getAsString(policy);
}

TypeJudge JudgeFor(const Planning& planning, TypePrinter& printer, bool isShared) {
  return {planning.Ast(), isShared, [&printer](QualType type) { return printer.Print(type).has_value(); }};
}

class TablePlanner {
 public:
  explicit TablePlanner(Planning& planning)
      : planning_(planning),
        facts_(planning.plan.copying),
        printer_(planning, TypePrinter::Names::ReservedToo),
        judge_(JudgeFor(planning, printer_, IsShared(planning.Function()))),
        flow_(planning, planning.Function(), judge_) {}

  void Plan() {
    facts_.dropsNames = planning_.tokens.Preprocessor().isMacroDefined("MN_NO_LOCAL_NAMES");
    flow_.ForEachHeldAddress([this](const HeldAddress& held) { Note(held); });
    for (const auto [id, entity] : llvm::enumerate(planning_.plan.entities)) {
      if (IsField(entity)) Describe(id, entity);
    }
    Describe(planning_.plan.current, planning_[planning_.plan.element]);
    NoteOrigins();
    if (planning_.options.judgesCopies && !IsTemplate()) JudgeCopies(planning_, judge_);
  }

 private:
  bool IsTemplate() const { return planning_.Function().isDependentContext(); }

  void Note(const HeldAddress& held) {
    facts_.pointsInside |= held.IsOwn() && planning_.plan.kind != GeneratorKind::Routine;
    Record(held);
    // A conversion that the text does not show may hide it.
    if (IsTemplate() && (held.holder.type->isDependentType() || judge_.Hides(held.holder.type) ||
                         judge_.HoldsFrame(held.holder.type))) {
      HeldAddress hidden = held;
      hidden.address.cover = std::max(held.address.cover, FlowAddress::Cover::Hidden);
      Record(hidden);
    }
  }

  void Record(const HeldAddress& held) {
    const std::optional<Loan::Kind> kind = flow_.LoanFor(held);
    if (!kind) return;
    Loan loan{*kind,
              held.states,
              flow_.NameOf(held.holder),
              Loan::Holder::Any,
              0,
              flow_.EntityOf(held.lender),
              !held.IsOwn()};
    const std::optional<EntityId> holder = flow_.EntityOf(held.holder);
    const bool isWhole = holder && held.holder.kind == FlowNode::Kind::Variable &&
                         held.holder.variable == planning_[*holder].declaration;
    if (held.address.cover != FlowAddress::Cover::Disguised && held.holder.kind != FlowNode::Kind::Started &&
        (isWhole || !holder))
      loan.holderKind = holder ? Loan::Holder::Field : Loan::Holder::Unnamed;
    if (*kind == Loan::Kind::Number && loan.holderKind != Loan::Holder::Field) return;
    loan.holder = loan.holderKind == Loan::Holder::Field ? *holder : 0;
    if (!loan.isOfTarget && (*kind == Loan::Kind::Address || *kind == Loan::Kind::Number ||
                             held.lender.kind != FlowNode::Kind::Variable))
      loan.lender.reset();
    if (loan.isOfTarget && !loan.lender) return;

    for (Loan& known : facts_.loans) {
      // What a parameter leads to is judged without looking at the holder.
      const bool hasSameHolder = (known.holderKind == loan.holderKind && known.holder == loan.holder) ||
                                 (loan.isOfTarget && *kind == Loan::Kind::Sealed && !IsTemplate());
      if (known.kind != loan.kind || known.lender != loan.lender || known.isOfTarget != loan.isOfTarget ||
          !hasSameHolder || !known.states.Contains(loan.states.first) ||
          !known.states.Contains(loan.states.last))
        continue;
      // The user knows only the names that the user gave.
      const bool isSame = known.states.first == loan.states.first && known.states.last == loan.states.last;
      if (isSame && known.name.front() == '(' && loan.name.front() != '(') known = std::move(loan);
      return;
    }
    // Of two that would refuse, the first is blamed.
    facts_.loans.insert(loan.name.front() == '(' ? facts_.loans.end() : facts_.loans.begin(),
                        std::move(loan));
  }

  void Describe(EntityId id, const Entity& entity) {
    FieldFacts& field = facts_.fields[id];
    const QualType type = entity.type;
    field.isDependent = IsTemplate() && (type.isNull() || type->isDependentType());
    if (!type.isNull() &&
        (entity.declaration != nullptr || entity.role == Role::Self || id == planning_.plan.current))
      field.typeName = NameOfType(type, planning_.Ast());

    FactCollector collector(judge_, printer_);
    const auto hides = [&](const Loan& loan) {
      return loan.kind <= Loan::Kind::Buffer &&
             (loan.holderKind == Loan::Holder::Field
                  ? loan.holder == id
                  : loan.holderKind == Loan::Holder::Unnamed && entity.role == Role::Generated);
    };
    if (llvm::any_of(facts_.loans, hides)) {
      collector.closuresFor = [this](QualType function) { return flow_.ClosuresFor(function); };
    }
    const bool hasPath = !entity.IsPack();
    collector.Add(
        type, hasPath ? Code(TypeOf(id == planning_.plan.current ? planning_.plan.element : id)) : Code());
    if (field.captured == FieldFacts::Captured::Copy)
      collector.Add(type.getNonReferenceType(), Code(Form::RemoveReference, TypeOf(id)));
    if (entity.purpose == Purpose::Cursor) {
      for (const auto [index, held] : llvm::enumerate(entity.heldTypes))
        collector.Add(held, Code(Form::MemberType, TypeOf(id), Word(index == 0 ? "position" : "limit")));
    } else if (!field.isDependent || !judge_.IsShared()) {
      // A header's template may not have instantiated the range, so it leaves these to each unit.
      for (const QualType held : entity.heldTypes) collector.Add(held);
    }
    for (FactCollector::Found& found : collector.found) field.classes.push_back(std::move(found.fact));
  }

  /// They matter only for an address that is exactly the end of a full vector.
  void NoteOrigins() {
    using Kind = FlowNode::Kind;
    for (const auto [node, held] : llvm::zip(flow_.flow.nodes, flow_.flow.held)) {
      const bool holdsFrame = node.kind == Kind::Started || node.kind == Kind::Operand ||
                              judge_.HoldsFrame(node.type) || node.type->isDependentType();
      if (node.kind == Kind::Target || flow_.StatesOf(node).Empty()) continue;
      FieldFacts origin;
      for (const FlowAddress& address : held) {
        const FlowNode& lender = flow_.flow.nodes[address.node];
        const bool isOwn = lender.kind != Kind::Target && address.depth != FlowAddress::Depth::Beyond;
        const Contents& contents = judge_.ContentsOf(lender.type);
        origin.isFromLocal |= isOwn && address.depth >= FlowAddress::Depth::Buffer;
        origin.isFromParameter |= lender.kind == Kind::Target;
        origin.isFromOutside |= !isOwn && lender.kind != Kind::Target && lender.kind != Kind::Child;
        if (isOwn && holdsFrame && !contents.open.Empty())
          ForEachFieldOf(lender, [](FieldFacts& field) { field.isLent = true; });
      }
      if (node.type->isReferenceType() || (!origin.isFromLocal && !origin.isFromParameter)) continue;
      ForEachFieldOf(node, [&](FieldFacts& field) {
        field.isFromLocal |= origin.isFromLocal;
        field.isFromParameter |= origin.isFromParameter;
        field.isFromOutside |= origin.isFromOutside;
      });
    }
  }

  /// What has no name may be in any field that has none.
  void ForEachFieldOf(const FlowNode& node, llvm::function_ref<void(FieldFacts&)> visit) {
    const std::optional<EntityId> id = flow_.EntityOf(node);
    const StateRange states = flow_.StatesOf(node);
    const bool isNamed = id && node.kind == FlowNode::Kind::Variable;
    if (isNamed) return facts_.fields.count(*id) != 0 ? visit(facts_.fields[*id]) : void();
    for (auto& [each, field] : facts_.fields) {
      const Entity& entity = planning_[each];
      const bool mayHold = each == planning_.plan.current
                               ? CanHoldAddress(planning_[planning_.plan.element].type)
                               : entity.firstState <= states.last && states.first <= entity.lastState;
      if (entity.role == Role::Generated && !entity.isReference && mayHold) visit(field);
    }
  }

  Planning& planning_;
  CopyFacts& facts_;
  TypePrinter printer_;
  TypeJudge judge_;
  FrameFlow flow_;
};

void AddTypesOf(const FunctionDecl& instantiation, const Planning& planning, FactCollector& collector) {
  const BodyIndex index = IndexBody(planning.tokens, instantiation);
  collector.Add(TypeArgumentsOf(instantiation.getReturnType()).front());
  for (const ParmVarDecl* parameter : instantiation.parameters()) collector.Add(parameter->getType());
  for (const LocalDeclaration& local : index.locals) {
    const auto* variable = dyn_cast<VarDecl>(local.declaration);
    if (variable == nullptr ||
        !index.Suspends({planning.tokens.IndexOf(variable->getLocation()), local.scopeEnd}))
      continue;
    collector.Add(variable->getType().getNonReferenceType());
  }
  for (const CXXForRangeStmt* loop : index.rangeLoops) {
    for (const DeclStmt* hidden : {loop->getRangeStmt(), loop->getBeginStmt(), loop->getEndStmt()}) {
      if (hidden != nullptr)
        collector.Add(cast<VarDecl>(hidden->getSingleDecl())->getType().getNonReferenceType());
    }
  }
  for (const Expr* expression : index.suspendingExpressions) {
    ForEachEvaluated(*expression, [&](const Expr& part) {
      if (!part.isLValue()) collector.Add(part.getType());
      if (!part.isPRValue() || part.getType().isNull() || !IsElementsOf(part)) return;
      for (const QualType iterator : TypesKeptFor(part)) collector.Add(iterator);
    });
  }
}

void PlanUnitFacts(Planning& planning) {
  CopyFacts& facts = planning.plan.copying;
  TypePrinter printer(planning.Ast());
  TypeJudge judge = JudgeFor(planning, printer, true);
  FactCollector collector(judge, printer);
  collector.lacksLoans = true;
  for (const FunctionDecl* instantiation : planning.generator.instantiations)
    AddTypesOf(*instantiation, planning, collector);
  // The frame that keeps a closure is the runtime's, and has the result.
  if (planning.CanBeStartedAsClosure())
    collector.Add(TypeArgumentsOf(planning.Function().getReturnType()).front());
  for (const FactCollector::Found& found : collector.found)
    facts.unitFacts.push_back({found.name, found.fact, NameOfType(found.type, planning.Ast())});
  for (const QualType type : collector.unnamed) {
    const CXXRecordDecl& record = *RecordOf(type);
    const ClassFact fact = judge.ClosedFactOf(record);
    UnnamedFact unnamed{fact.size,
                        IsBytes(record),
                        !fact.isUncopyable && !fact.isAnchored && !judge.MayPointIntoOwnSealed(type),
                        {}};
    for (const ClassFact::Member& member : fact.members) {
      if (member.kind != ClassFact::Member::Kind::Pinned)
        unnamed.pointers.emplace_back(member.offset, member.kind == ClassFact::Member::Kind::Reference);
    }
    llvm::sort(unnamed.pointers);
    facts.unnamedFacts.push_back(std::move(unnamed));
  }
  if (planning.options.judgesCopies && planning.Function().isDependentContext()) JudgeCopies(planning, judge);
}

}  // namespace

void PlanCopying(Planning& planning) {
  TablePlanner(planning).Plan();
  if (planning.Function().isDependentContext() || planning.CanBeStartedAsClosure()) PlanUnitFacts(planning);
}

}  // namespace mn::tool
