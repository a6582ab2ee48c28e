// The edits that keep each name in the body meaning what it meant: locals, local types, `decltype`,
// `__func__`.
//
//     sizeof(decltype(step))      sizeof(Identity<int>)
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "plan/passes/captures.hpp"
#include "plan/passes/declaration_text.hpp"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class ReferencePlanner {
 public:
  explicit ReferencePlanner(Planning& planning)
      : planning_(planning), plan_(planning.plan), tokens_(planning.tokens), index_(planning.index) {}

  void Run() {
    PlanNames();
    PlanConstantUses();
    CapturePlanner captures(planning_);
    captures.PlanThis();
    PlanFunctionNames();
    llvm::for_each(index_.decltypes, [this](const DecltypeUse& use) { PlanDecltype(use); });
    llvm::for_each(index_.alignmentQueries, [this](const Expr* query) { PlanAlignment(*query); });
    llvm::for_each(index_.throws, [this](const CXXThrowExpr* error) { PlanThrow(*error); });
    captures.PlanLambdas();
    llvm::for_each(index_.locals, [this](const LocalDeclaration& local) { PlanLocalType(local); });

    planning_.nameRewrites = plan_.rewrites.size();
    for (const LocalDeclaration& local : index_.locals) {
      const auto* variable = dyn_cast<VarDecl>(local.declaration);
      if (variable == nullptr) continue;
      planning_[*planning_.Find(variable)].statement = DeclarationOf(planning_, *variable);
    }
  }

 private:
  void PlanNames() {
    for (const NameUse& use : index_.names) {
      const std::optional<EntityId> id = planning_.Find(use.declaration);
      if (!id) continue;
      Entity& entity = planning_[*id];
      if (entity.role == Role::Capture && entity.storage == Storage::Plain && use.mustBeConstant) continue;
      entity.used = true;
      entity.evaluated |= !use.unevaluated;
      planning_.lastUse[*id] = use.token;
      // A lambda would capture the machine in place of a field.
      entity.bound |= use.inLambda;
      if (use.inPragma) continue;
      if (use.declaration->getIdentifier() != nullptr) {
        plan_.tokenEdits[use.token].entity = id;
      } else if (entity.storage != Storage::Native) {
        plan_.tokenEdits[use.token].prefix = Code(Form::Dot, NameOf(*id));
      }
    }
    for (const LocalDeclaration& local : index_.locals) {
      const EntityId id = *planning_.Find(local.declaration);
      if (local.declaration->getIdentifier() == nullptr || planning_[id].role == Role::StaticLocal) continue;
      plan_.tokenEdits[planning_[id].scope.first].entity = id;
    }
  }

  /// A constant expression may use an object that it does not read, as `std::size(array)` does, but not a
  /// reference or a member. So there it gets a stand-in.
  void PlanConstantUses() {
    std::vector<TokenRange> fixed;
    for (const Entity& entity : plan_.entities) {
      const VarDecl* variable =
          entity.role == Role::Local || entity.role == Role::Constant ? entity.Variable() : nullptr;
      if (variable == nullptr || (entity.role == Role::Local && entity.storage == Storage::Native)) continue;
      const Declarator parts = planning_.declarators.lookup(variable);
      fixed.push_back(
          {entity.scope.first, entity.role == Role::Constant ? entity.position : parts.declarator.last});
    }
    for (const NameUse& use : index_.names) {
      const std::optional<EntityId> id = planning_.Find(use.declaration);
      if (!id || use.unevaluated || use.declaration->getIdentifier() == nullptr) continue;
      const Entity& entity = planning_[*id];
      if (!entity.IsPerCall() || entity.storage == Storage::Native || IsPlainScalar(entity.type)) continue;
      if ((use.mustBeConstant && !use.mayVary) || (!use.inLambda && AnyContains(fixed, use.token)))
        planning_.Replace({use.token, use.token}, Code(Form::Unread, TypeOf(*id)));
    }
  }

  /// A constant in front of the class, where `value` still names the user's function.
  EntityId HoistLocation(Form declaration, const Code& value, llvm::StringRef label, TokenRange scope = {}) {
    const EntityId id = planning_.AddEntity(Role::Constant, label, index_.tokens.first);
    planning_[id].statement = Code(declaration, NameOf(id), value);
    planning_[id].scope = scope;
    planning_.mustHoist.push_back(id);
    return id;
  }

  EntityId HoistFunctionName(const Expr& name, TokenRange use) {
    if (IsSourceLocation(name)) return HoistLocation(Form::CopyOfConstant, Code(Form::Here), "here", use);
    const auto* builtin = dyn_cast<SourceLocExpr>(&name);
    const std::string spelling = builtin != nullptr ? builtin->getBuiltinStr().str() : tokens_.Spelling(use);
    const auto [known, isNew] = functionNames_.try_emplace(spelling);
    if (isNew) {
      known->second =
          builtin != nullptr
              ? HoistLocation(Form::CopyOfConstant, Code(Form::BuiltinCall, Word(spelling)), "function_name")
              : HoistLocation(Form::FunctionName, Word(spelling), "function_name");
    }
    return known->second;
  }

  void PlanFunctionNames() {
    for (const Expr* name : index_.functionNames) {
      const TokenRange range = planning_.RangeOf(*name);
      // In `assert` the name only goes into a message, which is not worth expanding the macro for.
      if (!tokens_.Sources().isInSystemMacro(name->getBeginLoc()) ||
          !tokens_.Is(range.first, tok::kw___PRETTY_FUNCTION__))
        planning_.Replace(range, NameOf(HoistFunctionName(*name, range)));
    }
    for (const Expr* call : index_.locatedCalls) {
      const TokenRange range = planning_.RangeOf(*call);
      const Code argument = NameOf(HoistFunctionName(*LocationDefaultedBy(*call), range));
      const bool isFirst =
          llvm::is_contained({tok::l_paren, tok::l_brace, tok::comma}, tokens_[range.last - 1].kind);
      plan_.tokenEdits[range.last].prefix = isFirst ? argument : Code(Form::List, Code(), argument);
    }
  }

  /// A variable may now be a reference to its storage, which `decltype` would give away.
  void PlanDecltype(const DecltypeUse& use) {
    std::optional<EntityId> id =
        use.declaration != nullptr ? planning_.Find(use.declaration) : planning_.self;
    if (!id) return;
    const Entity& entity = planning_[*id];
    // With no suspension in its scope it stays as it is, and no field's type can come from it.
    if (entity.role == Role::Local && !index_.Suspends(entity.scope)) return;
    if (entity.storage == Storage::ParameterPack) {
      if (entity.role == Role::Capture)
        return planning_.Replace(use.tokens, Code(Form::Decltype, Word(entity.label)));
      if (entity.isReference) return;
      planning_.Replace(use.tokens, Code(Form::RemoveReference, Code(Form::Decltype, NameOf(*id))));
      return;
    }
    if (entity.role == Role::Capture) {
      id = planning_.AddEntity(Role::TypeOnly, entity.label, entity.position);
      planning_[*id].typeRule = TypeRule::GivenAlias;
      planning_[*id].expression = Code(Form::Decltype, Word(entity.label));
    } else if (!entity.IsPerCall() && entity.role != Role::StaticLocal) {
      return;
    } else if (entity.storage == Storage::Plain && entity.role == Role::Local &&
               entity.type.isConstQualified()) {
      planning_.Replace(use.tokens, Code(Form::AddConst, TypeOf(*id)));
      return;
    }
    planning_.Replace(use.tokens, Code(Form::Identity, TypeOf(*id)));
  }

  /// A reference to a variable's storage does not have the variable's alignment.
  void PlanAlignment(const Expr& query) {
    const std::uint64_t alignment = query.EvaluateKnownConstInt(planning_.Ast()).getZExtValue();
    planning_.Replace(planning_.RangeOf(query), Code(Form::Size, Number(alignment)));
  }

  /// Throwing a local or a parameter moves it, which throwing a field would not.
  void PlanThrow(const CXXThrowExpr& error) {
    if (error.getSubExpr() == nullptr || !error.isThrownVariableInScope()) return;
    const Expr* operand = AsWritten(error.getSubExpr());
    const std::optional<EntityId> id = planning_.Find(NamedBy(operand));
    if (!id) return;
    const Entity& entity = planning_[*id];
    if ((entity.role != Role::Local && entity.role != Role::Parameter) || entity.storage == Storage::Native ||
        entity.type->isLValueReferenceType() || IsPlainScalar(entity.type)) {
      return;
    }
    const auto* copy = dyn_cast<CXXConstructExpr>(error.getSubExpr()->IgnoreImplicit());
    if (copy != nullptr && copy->getArg(0)->isLValue()) return;
    planning_.Replace(planning_.RangeOf(*operand), Code(Form::MovedAs, TypeOf(*id), NameOf(*id)));
  }

  void PlanLocalType(const LocalDeclaration& local) {
    const EntityId id = *planning_.Find(local.declaration);
    Entity& entity = planning_[id];
    if (entity.role != Role::LocalType || entity.owner) return;
    const auto* tag = dyn_cast<TagDecl>(local.declaration);
    const bool hasVariables = llvm::any_of(local.statement->decls(), llvm::IsaPred<VarDecl>);
    if (tag == nullptr || !hasVariables) {
      const TokenRange range = tokens_.RangeOfStatement(*local.statement);
      entity.statement = planning_.Source({range.first, range.last - 1});
      entity.position = range.last;
      if (tag != nullptr && tag->getIdentifier() == nullptr) entity.label.clear();
      const bool isInHead = tokens_.Is(range.first - 1, tok::l_paren);
      planning_.Replace(range, isInHead ? Code(Form::Statement, Code(Form::Nothing)) : Code(), id);
      return;
    }
    const TokenRange range = tokens_.RangeOf(tag->getSourceRange());
    entity.position = range.last;
    entity.statement = planning_.Source(range);
    if (tag->getIdentifier() == nullptr) {
      TokenIndex head = SkipAttributes(tokens_, range.first + 1);
      entity.statement = Spaced(Spaced(planning_.Source({range.first, head - 1}), NameOf(id)),
                                planning_.Source({head, range.last}));
    }
    planning_.Replace(range, NameOf(id), id);
  }

  Planning& planning_;
  Plan& plan_;
  const TokenStream& tokens_;
  const BodyIndex& index_;
  llvm::StringMap<EntityId> functionNames_;
};

}  // namespace

void PlanReferences(Planning& planning) { ReferencePlanner(planning).Run(); }

}  // namespace mn::tool
