// Finds what a save must know of a generator: a name for each local and each suspension that will still be
// right in a later build, the states in which each local is live, and the rows of their types and of the
// waits.
//
//     int wolves = 0;  MN_POINT("hunt") co_await killed;  Pay(wolves);  co_yield nullptr;
//
//     wolves: a number, saved in state 1      state 1: "hunt", on a signal      state 2: by its tokens
#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "clang/Basic/SourceManager.h"
#include "plan/passes/saving/local_names.hpp"
#include "plan/passes/saving/stored_names.hpp"
#include "plan/passes/saving/type_describer.hpp"
#include "plan/passes/saving/wait_describer.hpp"
#include "plan/planner.hpp"
#include "save/sums.hpp"

namespace mn::tool {
using namespace clang;

namespace {

constexpr std::size_t kLongestTokens = 200;

bool IsTextPointer(const Expr& operand) {
  const QualType type = operand.IgnoreParenImpCasts()->getType();
  return type->isPointerType() && type->getPointeeType()->isCharType();
}

bool CallsEnd(const CallExpr& call) {
  const FunctionDecl* callee = call.getDirectCallee();
  return callee != nullptr && callee->getIdentifier() != nullptr && callee->getName().ends_with("end");
}

/// Lambdas count too.
void FindPointerHabits(const Stmt* code, SaveFacts& facts) {
  if (const auto* loop = dyn_cast_or_null<CXXForRangeStmt>(code)) {
    for (const Stmt* part :
         std::initializer_list<const Stmt*>{loop->getInit(), loop->getRangeInit(), loop->getBody()})
      FindPointerHabits(part, facts);
    return;
  }
  if (code == nullptr) return;
  const auto* value = dyn_cast<Expr>(code);
  const auto* binary = dyn_cast<BinaryOperator>(code);
  const auto* unary = dyn_cast<UnaryOperator>(code);
  if (value != nullptr && !value->getType().isNull() && !ContiguousTargetOf(value->getType()).isNull()) {
    facts.walksPointers |=
        value->getType()->isRecordType() || (unary != nullptr && unary->isIncrementDecrementOp()) ||
        (binary != nullptr && (binary->isAdditiveOp() || binary->isCompoundAssignmentOp())) ||
        (isa<CallExpr>(value) && CallsEnd(cast<CallExpr>(*value)));
  }
  if (binary != nullptr && (binary->isComparisonOp() || binary->isAdditiveOp()))
    facts.comparesText |= IsTextPointer(*binary->getLHS()) && IsTextPointer(*binary->getRHS());
  for (const Stmt* child : ChildrenOf(*code)) FindPointerHabits(child, facts);
}

const Stmt* StatementAt(const Stmt* code, TokenIndex first, const TokenStream& tokens) {
  if (code == nullptr || tokens.Find(code->getBeginLoc()) == first) return code;
  if (isa<Expr>(code) && !isa<StmtExpr>(code)) return nullptr;
  for (const Stmt* child : ChildrenOf(*code)) {
    if (const Stmt* found = StatementAt(child, first, tokens)) return found;
  }
  return nullptr;
}

class SavePlanner {
 public:
  explicit SavePlanner(Planning& planning)
      : planning_(planning),
        plan_(planning.plan),
        tokens_(planning.tokens),
        facts_(planning.plan.saving.emplace()),
        types_(planning.sema, &planning, facts_.types) {}

  void Run() {
    NameFunction();
    FindPointerHabits(planning_.index.body, facts_);
    llvm::DenseSet<const Type*> pointers;
    for (const ParmVarDecl* parameter : planning_.Function().parameters()) {
      const QualType type = parameter->getType().getCanonicalType();
      facts_.walksPointers |=
          !ContiguousTargetOf(type).isNull() && !pointers.insert(type.getTypePtr()).second;
    }
    // Only then can the function count on a vector's spare room.
    for (TokenIndex token = plan_.body.first; token <= plan_.body.last; token++) {
      const IdentifierInfo* word = tokens_[token].identifier;
      types_.keepsCapacity |= word != nullptr && (word->isStr("reserve") || word->isStr("capacity"));
    }
    PlanLocals();
    PlanStatics();
    PlanPoints();
    facts_.targets = std::move(types_.targets);
    facts_.linkerName = planning_.names.Fresh("linker");
    facts_.placeName = planning_.names.Fresh("place");
  }

 private:
  std::string TextOf(TokenRange range, Literals literals) const {
    return StoredTextOf(tokens_, range, planning_.index.suspensions, literals);
  }

  void NameFunction() {
    FunctionSchema& schema = facts_.schema;
    const Note& note = *planning_.generator.saveable;
    const std::size_t open =
        llvm::StringRef(note.name).contains("operator()") ? note.name.find("()(") + 2 : note.name.find('(');
    const bool hasParameters = open < note.name.size() && open > 1;
    schema.name = note.name.empty() ? StoredNameOf(planning_.Function())
                  : hasParameters   ? note.name.substr(0, open)
                                    : note.name;
    schema.parameters = hasParameters ? note.name.substr(open) : StoredParametersOf(planning_.Function());
    if (schema.name.size() > stored::kLongestName || schema.parameters.size() > stored::kLongestName)
      planning_.diagnostics.Error(note.location,
                                  "this name is too long for a save; give a shorter one with MN_SAVEABLE_AS");
    schema.fingerprint = stored::Hash64(TextOf(plan_.body, Literals::Masked));
    constexpr const char* kKinds[] = {"Enumerator", "Enumerable", "Machine", "Routine"};
    schema.kind = kKinds[static_cast<int>(plan_.kind)];
  }

  /// The last token at which a use of `entity` may still be to come.
  TokenIndex EndOfUses(const Entity& entity) const {
    const BodyIndex& index = planning_.index;
    // A loop renews what is born inside it, but the increment of a `for` reads its condition's variable last.
    TokenIndex born = entity.scope.first;
    for (const LocalDeclaration& local : index.locals) {
      if (local.declaration == entity.declaration) born = std::min(born, local.initialisedAt.value_or(born));
    }
    TokenIndex end = 0;
    for (const NameUse& use : index.names) {
      if (use.declaration != entity.declaration) continue;
      const auto reach = [&](TokenRange range) {
        if (range.Contains(use.token) && range.first > born) end = std::max(end, range.last);
      };
      end = std::max(end, use.token);
      for (const Expr* expression : index.suspendingExpressions) reach(planning_.RangeOf(*expression));
      for (const CXXForRangeStmt* loop : index.rangeLoops) reach(tokens_.RangeOfStatement(*loop));
      llvm::for_each(index.loops, reach);
    }
    return end;
  }

  /// A plain local is saved only as long as something may still read it.
  int LastSavedState(const Entity& entity) const {
    const bool jumps =
        llvm::any_of(planning_.index.labels, [](const JumpLabel& label) { return label.source == 0; });
    if (entity.role != Role::Local || entity.IsNamedByStorage() || entity.destructs ||
        (entity.escapes && !entity.isReference) || entity.declaration->getIdentifier() == nullptr)
      return entity.lastState;
    if (entity.stackable) return entity.firstState - 1;
    const TokenIndex end = jumps ? plan_.body.last : EndOfUses(entity);
    int state = entity.lastState;
    while (state >= entity.firstState && TokenOfState(state) > end) state--;
    return state;
  }

  TokenIndex TokenOfState(int state) const {
    return planning_.RangeOf(*plan_.suspensions[state - 1].expression).first;
  }

  /// The ElementsOf that this state yields, if any.
  const Expr* ElementsAt(int state) const {
    const Expr* operand = AsWritten(OperandOf(*plan_.suspensions[state - 1].expression));
    return plan_.kind != GeneratorKind::Routine && IsElementsOf(*operand) ? operand : nullptr;
  }

  /// As the runtime's kCanDelegate.
  bool Delegates(int state) const {
    if (ElementsAt(state) == nullptr || plan_.kind == GeneratorKind::Machine) return false;
    const QualType source = TypeArgumentsOf(ElementsAt(state)->getType()).front();
    const QualType range = source.getNonReferenceType();
    const std::optional<GeneratorKind> kind = GeneratorKindOf(range);
    return (kind == GeneratorKind::Enumerable ||
            (kind == GeneratorKind::Enumerator && source->isRValueReferenceType() &&
             !range.isConstQualified())) &&
           planning_.Ast().hasSameType(TypeArgumentsOf(range).front(), plan_.entities[plan_.element].type);
  }

  std::optional<int> DescribeLocal(EntityId id) {
    const Entity& entity = planning_[id];
    const Code path = entity.isReference ? Code(TypeOf(id)) : TableTemplate("Plain", {TypeOf(id)});
    if (entity.purpose == Purpose::Cursor)
      return types_.DescribeCursor(entity.loop->getRangeInit()->getType(), entity.heldTypes, path);
    if (entity.purpose == Purpose::Elements && entity.storage == Storage::Slot) {
      return types_.DescribeElements(TypeArgumentsOf(ElementsAt(entity.firstState)->getType()).front(),
                                     Delegates(entity.firstState), entity.heldTypes, path);
    }
    if (entity.type.isNull()) {
      types_.problem = "it is work that is half done; await into a local first";
      return std::nullopt;
    }
    return entity.storage == Storage::MaybeSlot ? types_.DescribeMaybe(entity.type, TypeOf(id))
                                                : types_.Describe(entity.type, path);
  }

  void Refuse(TokenIndex token, llvm::StringRef name, int state) {
    const bool isAtStart = state <= 0 || plan_.suspensions.empty();
    const SourceLocation suspension = tokens_[isAtStart ? plan_.body.first : TokenOfState(state)].location;
    planning_.diagnostics.Error(
        tokens_[token].location,
        "'%0' cannot be saved, and is live %select{at the suspension on line %2|from the start}1: %3")
        << name << isAtStart << tokens_.Sources().getPresumedLineNumber(suspension) << types_.problem;
  }

  void AddLocal(std::string maker, EntityId id, LocalSchema schema, int lastState) {
    schema.isGuard = types_.IsGuard(schema.type) && maker != "Current" && maker != "Result";
    facts_.schema.locals.push_back(std::move(schema));
    facts_.locals.push_back({std::move(maker), id, lastState});
  }

  void PlanLocals() {
    std::vector<EntityId> fields;
    for (const auto [id, entity] : llvm::enumerate(plan_.entities)) {
      if ((entity.IsArgument() || entity.inFrame) && entity.storage != Storage::Native && id != plan_.current)
        fields.push_back(id);
    }
    llvm::stable_sort(fields,
                      [this](EntityId a, EntityId b) { return planning_[a].built < planning_[b].built; });
    for (const EntityId id : fields) {
      const Entity& entity = planning_[id];
      LocalSchema schema{StoredNameOfLocal(planning_, entity)};
      if (!entity.IsArgument()) {
        schema.firstState = entity.firstState;
        schema.lastSaved = LastSavedState(entity);
        if (schema.lastSaved < schema.firstState && !entity.isReference) continue;
      }
      const std::optional<int> type = DescribeLocal(id);
      if (!type) {
        Refuse(entity.declaration != nullptr ? entity.scope.first : entity.position, schema.name,
               schema.firstState);
        continue;
      }
      schema.type = *type;
      AddLocal(entity.IsArgument() ? "Parameter" : "Local", id, std::move(schema), entity.lastState);
    }
    PlanCurrent();
  }

  /// They are no part of a frame, but a frame may point at one, or resume past its declaration.
  void PlanStatics() {
    for (EntityId id = 0; id < plan_.entities.size(); id++) {
      const Entity& entity = planning_[id];
      const bool isStatic = entity.role == Role::StaticLocal || entity.role == Role::Constant;
      const TokenRange after{entity.position + 1, entity.scope.last};
      if (!isStatic || !planning_.index.Suspends(after)) continue;
      if (entity.role == Role::StaticLocal) {
        int state = 1;
        while (!after.Contains(TokenOfState(state))) state++;
        types_.problem =
            "it is static, and a load would skip its initialiser; declare it outside the function";
        Refuse(entity.scope.first, entity.label, state);
      } else if (!entity.isReference && (entity.escapes || !IsPlainScalar(entity.type))) {
        const Code object = NameOf(id);
        const Code type =
            TableTemplate("Plain", {Code(Form::RemoveReference, Code(Form::ExactType, object))});
        facts_.constants.push_back(
            {StoredNameOfLocal(planning_, entity), types_.DescribeTarget(entity.type, type), object});
      }
    }
  }

  void PlanCurrent() {
    const QualType element = planning_[plan_.element].type;
    if (element->isVoidType()) return;
    const bool isResult = plan_.kind == GeneratorKind::Routine;
    const char* const name = isResult ? "(result)" : "(current)";
    const std::optional<int> type = types_.Describe(element, TableTemplate("Plain", {TypeOf(plan_.element)}));
    if (!type) return Refuse(plan_.body.first, name, isResult ? 0 : 1);
    if (isResult)
      return AddLocal("Result", plan_.current, {name, *type, LocalSchema::kEnded, LocalSchema::kEnded},
                      LocalSchema::kEnded);
    // While a child yields in its place, it has none.
    const int states = static_cast<int>(plan_.suspensions.size());
    for (int first = 1, last = 0; first <= states; first = last + 2) {
      for (last = first - 1; last < states && !Delegates(last + 1);) last++;
      if (last >= first) AddLocal("Current", plan_.current, {name, *type, first, last}, last);
    }
  }

  void PlanPoints() {
    WaitDescriber waits(planning_, types_, facts_);
    for (const Suspension& suspension : plan_.suspensions) {
      const Expr& expression = *suspension.expression;
      const int state = static_cast<int>(facts_.schema.points.size()) + 1;
      PointSchema point{"", Shortened(TextOf(planning_.RangeOf(expression), Literals::Kept), kLongestTokens),
                        isa<CoyieldExpr>(expression) ? "co_yield" : "co_await"};
      std::optional<int> wait = -1;
      if (plan_.kind == GeneratorKind::Routine) {
        const Expr& operand = *OperandOf(expression)->IgnoreImplicit();
        wait = waits.Describe(operand);
        point.waitsOn = Shortened(
            point.waitsOn + " " + waits.KindOf(operand.getType()) + waits.RolesIn(operand), kLongestTokens);
      } else if (ElementsAt(state) != nullptr) {
        point.waitsOn += " mn::ElementsOf";
      }
      if (!wait) {
        planning_.diagnostics.Error(expression.getBeginLoc(), "this wait cannot be saved: %0")
            << types_.problem;
      }
      facts_.waitOfPoint.push_back(wait.value_or(-1));
      facts_.schema.points.push_back(std::move(point));
    }
    for (const Note& note : tokens_.Points()) {
      const auto holds = [&](const LambdaUse& use) {
        return planning_.RangeOf(*use.lambda).Contains(note.next - 1);
      };
      if (plan_.body.Contains(note.next) && llvm::none_of(planning_.index.lambdas, holds)) Label(note);
    }
  }

  void Label(const Note& note) {
    const Stmt* statement = StatementAt(planning_.index.body, note.next, tokens_);
    const TokenRange range = statement != nullptr ? tokens_.RangeOfStatement(*statement) : TokenRange();
    std::vector<PointSchema>& points = facts_.schema.points;
    std::vector<PointSchema*> inside;
    for (std::size_t index = 0; index < points.size(); index++) {
      if (range.Contains(TokenOfState(static_cast<int>(index) + 1))) inside.push_back(&points[index]);
    }
    if (inside.size() != 1 || !inside.front()->label.empty()) {
      planning_.diagnostics.Error(
          note.location,
          "MN_POINT names one suspension, and the statement behind it has %0 with no name; put it in "
          "front of a statement that has one")
          << static_cast<unsigned>(inside.size() == 1 ? 0 : inside.size());
    } else if (note.name.empty() || note.name.front() == '(' || note.name.size() > kLongestTokens ||
               llvm::any_of(points, [&](const PointSchema& each) { return each.label == note.name; })) {
      planning_.diagnostics.Error(note.location,
                                  "give each MN_POINT of a function a name of its own, of 1 to 200 bytes, "
                                  "that does not begin with '('");
    } else {
      inside.front()->label = note.name;
    }
  }

  Planning& planning_;
  Plan& plan_;
  const TokenStream& tokens_;
  SaveFacts& facts_;
  TypeDescriber types_;
};

}  // namespace

void PlanSaving(Planning& planning) {
  if (planning.generator.saveable != nullptr) SavePlanner(planning).Run();
}

SavedTypes PlanOutlines(llvm::ArrayRef<QualType> named, llvm::ArrayRef<Plan> plans, Sema& sema) {
  std::vector<QualType> wanted(named.begin(), named.end());
  for (const Plan& plan : plans) {
    if (plan.saving) llvm::append_range(wanted, plan.saving->targets);
  }
  SavedTypes outlines;
  TypeDescriber describer(sema, nullptr, outlines);
  for (const QualType each : wanted) {
    const QualType type = each.getCanonicalType().getUnqualifiedType();
    const CXXRecordDecl* record = RecordOf(type);
    const bool hasInsides = record != nullptr ? !IsInRuntime(*record) : type->isArrayType();
    if (hasInsides && !type->isDependentType() && !describer.NameOf(type).Empty())
      describer.Describe(type, {});
  }
  return outlines;
}

}  // namespace mn::tool
