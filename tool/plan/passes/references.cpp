// The edits that keep each name in the body meaning what it meant: locals, `this`, captures, `decltype`.
//
//     [this] { return angle + sizeof(decltype(step)); }
//     [self] { return self->angle + sizeof(Identity<int>); }
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/declaration_text.hpp"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool IsWithin(llvm::ArrayRef<TokenRange> sorted, TokenIndex token) {
  const auto* range = llvm::partition_point(sorted, [&](TokenRange each) { return each.last < token; });
  return range != sorted.end() && range->Contains(token);
}

class ReferencePlanner {
 public:
  explicit ReferencePlanner(Planning& planning)
      : planning_(planning), plan_(planning.plan), tokens_(planning.tokens), index_(planning.index) {}

  void Run() {
    PlanNames();
    PlanConstantUses();
    PlanThis();
    PlanFunctionNames();
    llvm::for_each(index_.decltypes, [this](const DecltypeUse& use) { PlanDecltype(use); });
    llvm::for_each(index_.alignmentQueries, [this](const Expr* query) { PlanAlignment(*query); });
    llvm::for_each(index_.throws, [this](const CXXThrowExpr* error) { PlanThrow(*error); });
    llvm::for_each(index_.lambdas, [this](const LambdaUse& use) { PlanCaptures(use); });
    PlanClosures();
    llvm::for_each(index_.locals, [this](const LocalDeclaration& local) { PlanLocalType(local); });

    planning_.nameRewrites = plan_.rewrites.size();
    for (const LocalDeclaration& local : index_.locals) {
      const auto* variable = dyn_cast<VarDecl>(local.declaration);
      if (variable == nullptr) continue;
      planning_[*planning_.Find(variable)].statement = DeclarationOf(planning_, *variable);
    }
  }

 private:
  std::vector<TokenRange> RangesOfConstants() const {
    std::vector<TokenRange> ranges;
    for (const Entity& entity : plan_.entities) {
      if (entity.role == Role::Constant && entity.declaration != nullptr)
        ranges.push_back({entity.scope.first, entity.position});
    }
    return ranges;
  }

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
      if ((use.mustBeConstant && !use.mayVary) || (!use.inLambda && IsWithin(fixed, use.token)))
        planning_.Replace({use.token, use.token}, Code(Form::Unread, TypeOf(*id)));
    }
  }

  /// The capture that takes the place of `*this` in `lambda`.
  const std::string& CopyName(const LambdaExpr* lambda) {
    std::string& name = copyNames_[lambda];
    if (name.empty()) name = planning_.names.Fresh("self_copy");
    return name;
  }

  void PlanThis() {
    const std::vector<TokenRange> constants = RangesOfConstants();
    for (const ThisUse& use : index_.thisUses) {
      // A constant can name only static members.
      if (use.implicit && IsWithin(constants, use.token)) continue;
      thisTokens_.push_back(use.token);
      TokenEdit& edit = plan_.tokenEdits[use.token];
      if (use.copier != nullptr) {
        // The copy of a const object is const, which an init-capture would forget.
        const QualType self = planning_[*planning_.self].type;
        const bool losesConst =
            use.copier->isMutable() && !self.isNull() && self->getPointeeType().isConstQualified();
        const Code name = Word(CopyName(use.copier));
        const Code copy = losesConst ? Code(Form::AsConst, name) : name;
        (use.implicit ? edit.prefix : edit.replacement) =
            Code(use.implicit ? Form::Dot : Form::AddressOf, copy);
      } else if (use.implicit) {
        // Clang overlooks a pack that only a member's qualifier names.
        edit.prefix =
            Code(Form::Arrow, use.packQualifier.Empty()
                                  ? NameOf(*planning_.self)
                                  : Code(Form::RvalueNamingPack, Word(tokens_.Spelling(use.packQualifier)),
                                         NameOf(*planning_.self)));
      } else {
        edit.replacement =
            use.mustBeValue ? Code(Form::Rvalue, NameOf(*planning_.self)) : NameOf(*planning_.self);
      }
      if (use.templateName) plan_.tokenEdits[*use.templateName].prefix += Code(Form::TemplateKeyword);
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
    const bool isWord = isa<PredefinedExpr>(name);
    const std::string spelling = isWord ? tokens_.Spelling(use) : "";
    const auto [known, isNew] = functionNames_.try_emplace(spelling);
    if (isNew) {
      known->second =
          isWord ? HoistLocation(Form::FunctionName, Word(spelling), "function_name")
                 : HoistLocation(Form::CopyOfConstant, Code(Form::FunctionNameCall), "function_name");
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

  /// The written captures, split at the commas between them.
  std::vector<TokenRange> SplitCaptures(const LambdaExpr& lambda, TokenRange brackets) const {
    std::vector<TokenIndex> starts;
    if (lambda.getCaptureDefault() != LCD_None) starts.push_back(brackets.first + 1);
    for (const LambdaCapture& capture : lambda.explicit_captures()) {
      TokenIndex start = tokens_.IndexOf(capture.getLocation());
      while (start > brackets.first + 1 && !tokens_.Is(start - 1, tok::comma)) start--;
      starts.push_back(start);
    }
    llvm::sort(starts);
    std::vector<TokenRange> captures;
    captures.reserve(starts.size());
    for (std::size_t i = 0; i < starts.size(); i++) {
      captures.push_back({starts[i], (i + 1 < starts.size() ? starts[i + 1] - 1 : brackets.last) - 1});
    }
    return captures;
  }

  bool NamesConstant(TokenRange capture) const {
    if (capture.last - capture.first > 1) return false;
    const auto edit = plan_.tokenEdits.find(capture.last);
    return edit != plan_.tokenEdits.end() && edit->second.entity &&
           plan_.entities[*edit->second.entity].role == Role::Constant;
  }

  /// A save reads a closure by its layout, which compilers agree on only for captures that are written out.
  void WriteOutCaptures(const LambdaExpr& lambda, TokenRange brackets, bool usesThis) {
    const std::vector<TokenRange> written = SplitCaptures(lambda, brackets);
    std::vector<const LambdaCapture*>& kept = planning_.writtenCaptures[lambda.getLambdaClass()];
    std::vector<Code> captures;
    for (const LambdaCapture& capture : lambda.captures()) {
      const std::optional<EntityId> id =
          capture.capturesVariable() ? planning_.Find(capture.getCapturedVar()) : std::nullopt;
      if ((id && planning_[*id].role == Role::Constant) ||
          (capture.getCaptureKind() == LCK_This && !usesThis))
        continue;
      kept.push_back(&capture);
      if (capture.capturesThis()) {
        planning_[*planning_.self].bound = true;
        const Code self = NameOf(*planning_.self);
        captures.push_back(capture.getCaptureKind() == LCK_This
                               ? self
                               : Code(Form::Assigned, Word(CopyName(&lambda)), Code(Form::Content, self)));
      } else if (capture.isExplicit()) {
        const TokenIndex name = tokens_.IndexOf(capture.getLocation());
        captures.emplace_back(
            Planning::Final(*llvm::find_if(written, [&](TokenRange each) { return each.Contains(name); })));
      } else {
        const Code name = id ? NameOf(*id) : Word(capture.getCapturedVar()->getName());
        captures.push_back(capture.getCaptureKind() == LCK_ByRef ? Code(Form::ByReference, name) : name);
      }
    }
    planning_.Replace(brackets, Code(Form::Bracketed, captures));
  }

  /// `this` is now a pointer called `self`, to be captured by copy, and a constant is now static.
  void PlanCaptures(const LambdaUse& use) {
    const LambdaExpr& lambda = *use.lambda;
    const TokenRange brackets = tokens_.RangeOf(lambda.getIntroducerRange());
    const bool usesThis = AnyWithin(thisTokens_, {brackets.last, planning_.RangeOf(lambda).last});
    if (planning_.generator.saveable != nullptr && use.outermost)
      return WriteOutCaptures(lambda, brackets, usesThis);
    bool changed = false;
    bool copiesThis = false;
    bool capturesThis = lambda.getCaptureDefault() != LCD_None;
    const Code outerCopy = use.copier != nullptr ? Word(CopyName(use.copier)) : Code();
    std::vector<Code> captures;
    // The frame's table relies on the order of the captures.
    std::optional<std::size_t> placeOfThis;
    for (const TokenRange capture : SplitCaptures(lambda, brackets)) {
      const bool isThis = tokens_.Is(capture.last, tok::kw_this) && capture.last - capture.first <= 1;
      if (isThis && capture.first != capture.last) {
        copiesThis = true;
        captures.emplace_back(
            Form::Assigned, Word(CopyName(&lambda)),
            use.copier != nullptr ? outerCopy : Code(Form::Content, NameOf(*planning_.self)));
      }
      capturesThis |= isThis;
      if (isThis) placeOfThis = captures.size();
      if (isThis || NamesConstant(capture)) {
        changed = true;
      } else {
        captures.emplace_back(Planning::Final(capture));
      }
    }

    if (!copiesThis && usesThis && capturesThis) {
      const LambdaCaptureDefault sufficient = use.copier != nullptr ? LCD_ByRef : LCD_ByCopy;
      if (lambda.getCaptureDefault() != sufficient) {
        captures.insert(captures.begin() + static_cast<std::ptrdiff_t>(placeOfThis.value_or(captures.size())),
                        use.copier != nullptr ? Code(Form::ByReference, outerCopy) : NameOf(*planning_.self));
        changed = true;
      }
    }
    if (usesThis || copiesThis) planning_[*planning_.self].bound = true;
    if (changed) planning_.Replace(brackets, Code(Form::Bracketed, captures));
  }

  /// A closure whose type the class must name is made by a factory in front of the class.
  void PlanClosures() {
    const std::vector<TokenRange> constants = RangesOfConstants();
    for (const LambdaUse& use : index_.lambdas) {
      const TokenRange range = planning_.RangeOf(*use.lambda);
      if (!use.outermost || IsWithin(constants, range.first)) continue;
      closures_.emplace_back(range, use.lambda);
    }
    // One lambda may stand in another's captures, and must be planned first.
    llvm::sort(closures_, [](const auto& a, const auto& b) { return a.first.last < b.first.last; });
    for (const auto& [range, lambda] : closures_) {
      const EntityId id = planning_.AddEntity(Role::Closure, "closure", range.last);
      // In two parts, so that no rewrite of the whole lambda applies.
      const TokenIndex captures = tokens_.CloserOf(range.first);
      const Code introducer = Planning::Final({range.first, captures});
      const Code rest = Planning::Final({captures + 1, range.last});
      planning_[id].expression =
          tokens_[captures + 1].followsSpace ? Spaced(introducer, rest) : introducer + rest;
      planning_[id].scope = range;
      planning_[id].expandsWithPack = lambda->containsUnexpandedParameterPack();
      planning_.entityOfDeclaration[lambda->getLambdaClass()] = id;
      planning_.Replace(range, CallOf(id), id);
    }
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
  std::vector<TokenIndex> thisTokens_;
  llvm::StringMap<EntityId> functionNames_;
  llvm::DenseMap<const LambdaExpr*, std::string> copyNames_;
  std::vector<std::pair<TokenRange, const LambdaExpr*>> closures_;
};

}  // namespace

void PlanReferences(Planning& planning) { ReferencePlanner(planning).Run(); }

}  // namespace mn::tool
