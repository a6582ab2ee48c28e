#include "analysis/body_index.hpp"

#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "analysis/pragma_names.hpp"
#include "analysis/this_uses.hpp"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang_compat.hpp"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using namespace clang;
using llvm::SaveAndRestore;

namespace {

bool IsRepeatable(const Decl* declaration) {
  if (const auto* variable = dyn_cast<VarDecl>(declaration)) return variable->hasExternalStorage();
  return isa<BaseUsingDecl, UsingDirectiveDecl, NamespaceAliasDecl, FunctionDecl>(declaration);
}

bool CopiesThis(const LambdaExpr& lambda) {
  return llvm::any_of(lambda.captures(),
                      [](const LambdaCapture& capture) { return capture.getCaptureKind() == LCK_StarThis; });
}

class Indexer : public RecursiveASTVisitor<Indexer> {
  using Base = RecursiveASTVisitor<Indexer>;

 public:
  Indexer(const TokenStream& tokens, const FunctionDecl& generator, BodyIndex& index)
      : tokens_(tokens),
        generator_(generator),
        index_(index),
        thisFinder_(tokens, generator, index.thisUses) {}

  bool TraverseStmt(Stmt* statement) {
    if (statement == nullptr) return true;
    const SaveAndRestore depth(depth_, depth_ + 1);
    if (depth_ > kNestingLimit) {
      index_.tooDeep = statement->getBeginLoc();
      return false;
    }
    const auto* expression = dyn_cast<Expr>(statement);
    if (expression != nullptr && expression->containsErrors()) index_.hasErrors = true;
    const SaveAndRestore full(fullExpression_, !expression       ? nullptr
                                               : fullExpression_ ? fullExpression_
                                                                 : expression);
    const SaveAndRestore unevaluated(
        unevaluated_,
        unevaluated_ || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr>(statement));
    const SaveAndRestore constant(
        constant_, constant_ || isa<ConstantExpr>(statement) || constantExpressions_.contains(statement));
    const SaveAndRestore scope(
        scopeEnd_, OpensScope(*statement) ? tokens_.RangeOfStatement(*statement).last : scopeEnd_);
    const SaveAndRestore captured(inConstruct_,
                                  inConstruct_ || isa<CapturedStmt, OMPExecutableDirective>(statement));
    if (IsOwnCode()) NoteControlFlow(*statement);
    if (expression != nullptr && !inClass_) thisFinder_.Visit(*expression, {lambdas_, copier_, constant_});

    if (IsSuspension(statement)) {
      const Expr* operand = OperandOf(*expression);
      if (operand->getType()->isArithmeticType()) read_.insert(operand->IgnoreParenImpCasts());
      return TraverseStmt(const_cast<Expr*>(operand));
    }
    if (auto* end = dyn_cast<CoreturnStmt>(statement)) {
      // Only the promise's argument shows the conversions.
      const SaveAndRestore converted(fullExpression_, OperandOf(*end));
      return TraverseStmt(end->getOperand());
    }
    if (auto* lambda = dyn_cast<LambdaExpr>(statement)) return TraverseLambda(*lambda);
    return Base::TraverseStmt(statement);
  }

  bool TraverseDecl(Decl* declaration) {
    if (declaration == nullptr) return true;
    if (declaration->isInvalidDecl()) index_.hasErrors = true;
    const auto* variable = dyn_cast<VarDecl>(declaration);
    const SaveAndRestore constant(constant_, constant_ || (variable != nullptr && variable->isConstexpr()) ||
                                                 isa<StaticAssertDecl, EnumDecl>(declaration));
    const SaveAndRestore inClass(inClass_, inClass_ || isa<RecordDecl>(declaration));
    if (variable != nullptr && inClass_) index_.declaredInClasses.insert(variable->getIdentifier());
    if (variable != nullptr && variable->hasInit() && !variable->isImplicit()) {
      if (variable->getType()->isReferenceType()) thisFinder_.NoteReferred(*variable->getInit());
      if (const TypeSourceInfo* type = variable->getTypeSourceInfo())
        NoteDecltypeAuto(type->getTypeLoc(), *variable->getInit());
    }
    return Base::TraverseDecl(declaration);
  }

  template <class... Options>
  bool TraverseTypeLoc(TypeLoc type, Options... options) {
    if (type.isNull()) return true;
    const bool operand = type.getAs<DecltypeTypeLoc>() || type.getAs<TypeOfExprTypeLoc>();
    const SaveAndRestore unevaluated(unevaluated_, unevaluated_ || operand);
    const SaveAndRestore constant(constant_, !operand);
    const SaveAndRestore varying(
        varying_, type.getAs<VariableArrayTypeLoc>() || type.getAs<DependentSizedArrayTypeLoc>());
    NoteType(type);
    return Base::TraverseTypeLoc(type, options...);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc& argument) {
    const SaveAndRestore constant(constant_, true);
    return Base::TraverseTemplateArgumentLoc(argument);
  }

  /// Captures belong to the code round a lambda, so TraverseLambda has seen to them.
  static bool TraverseLambdaCapture(LambdaExpr* /*lambda*/, const LambdaCapture* /*capture*/,
                                    Expr* /*init*/) {
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr* reference) {
    const std::size_t known = index_.names.size();
    NoteName(reference->getDecl(), reference->getLocation());
    if (index_.names.size() == known) return true;
    index_.names.back().isOnlyRead = read_.contains(reference);
    index_.names.back().mayVary = varying_;
    return true;
  }

  bool VisitImplicitCastExpr(ImplicitCastExpr* cast) {
    if (cast->getCastKind() == CK_LValueToRValue) read_.insert(cast->getSubExpr()->IgnoreParens());
    return true;
  }

  bool VisitSizeOfPackExpr(SizeOfPackExpr* size) {
    const SaveAndRestore unevaluated(unevaluated_, true);
    NoteName(size->getPack(), size->getPackLoc());
    return true;
  }

  bool VisitCXXConstructorDecl(CXXConstructorDecl* constructor) {
    NoteName(constructor->getParent(), constructor->getLocation());
    return true;
  }

  bool VisitReturnStmt(ReturnStmt* result) {
    if (lambdas_.empty() || inClass_ || result->getRetValue() == nullptr) return true;
    if (lambdas_.back()->hasExplicitResultType() && typedLambdas_.insert(lambdas_.back()).second)
      NoteDecltypeAuto(WrittenResultOf(*lambdas_.back()->getCallOperator()), *result->getRetValue());
    return true;
  }

  bool VisitPredefinedExpr(PredefinedExpr* name) {
    if (IsOwnCode()) index_.functionNames.push_back(name);
    return true;
  }

  bool VisitSourceLocExpr(SourceLocExpr* name) {
    if (IsOwnCode() && NamesFunction(*name)) index_.functionNames.push_back(name);
    return true;
  }

  bool VisitStringLiteral(StringLiteral* text) {
    if (!IsOwnCode() || text->getNumConcatenated() == 1) return true;
    // The parser has put a literal, as if from a macro, in the place of each name.
    for (const SourceLocation part : llvm::make_range(text->tokloc_begin(), text->tokloc_end())) {
      if (!part.isMacroID()) continue;
      const auto token = tokens_.Find(tokens_.Sources().getImmediateExpansionRange(part).getBegin());
      if (token && llvm::is_contained({tok::kw___FUNCTION__, tok::kw___FUNCSIG__, tok::kw___FUNCDNAME__,
                                       tok::kw_L__FUNCTION__, tok::kw_L__FUNCSIG__},
                                      tokens_[*token].kind))
        index_.joinedFunctionNames.push_back(*token);
    }
    return true;
  }

  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr* query) {
    if (query->isArgumentType() || query->getKind() == UETT_SizeOf || query->isValueDependent()) return true;
    const ValueDecl* named = NamedBy(query->getArgumentExpr());
    if (named != nullptr && named->hasAttr<AlignedAttr>()) index_.alignmentQueries.push_back(query);
    return true;
  }

  bool VisitAttributedStmt(AttributedStmt* statement) {
    return llvm::all_of(statement->getAttrs(), [this](const Attr* each) {
      return !isa<CXXAssumeAttr>(each) || TraverseAttr(const_cast<Attr*>(each));
    });
  }

  bool VisitBlockExpr(BlockExpr* block) {
    if (IsOwnCode() && block->getBlockDecl()->hasCaptures()) index_.capturingBlocks.push_back(block);
    return true;
  }

  bool VisitCXXThrowExpr(CXXThrowExpr* error) {
    if (IsOwnCode()) index_.throws.push_back(error);
    return true;
  }

  bool VisitCallExpr(CallExpr* call) {
    const FunctionDecl* callee = call->getDirectCallee();
    if (!IsOwnCode() || callee == nullptr) return true;
    IsSourceLocation(*call) ? index_.functionNames.push_back(call) : NoteLocatedCall(*call);
    const bool allocates = callee->getBuiltinID() != 0 && callee->getName().contains("alloca") &&
                           !callee->getName().contains("alloc_");
    if (allocates || callee->hasAttr<ReturnsTwiceAttr>()) index_.stackCalls.push_back(call);
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr* construction) {
    if (IsOwnCode() && construction->getParenOrBraceRange().isValid()) NoteLocatedCall(*construction);
    return true;
  }

 private:
  void NoteLocatedCall(const Expr& call) {
    if (LocationDefaultedBy(call) != nullptr) index_.locatedCalls.push_back(&call);
  }

  bool IsOwnCode() const { return lambdas_.empty() && !inClass_; }

  bool OpensScope(const Stmt& statement) const {
    return IsOwnCode() &&
           isa<CompoundStmt, IfStmt, ForStmt, WhileStmt, SwitchStmt, CXXForRangeStmt, DoStmt>(statement);
  }

  void NoteControlFlow(const Stmt& statement) {
    if (IsSuspension(&statement)) {
      index_.suspensions.push_back(tokens_.IndexOf(statement.getBeginLoc()));
      auto& expressions = index_.suspendingExpressions;
      if (expressions.empty() || expressions.back() != fullExpression_)
        expressions.push_back(fullExpression_);
    } else if (const auto* end = dyn_cast<CoreturnStmt>(&statement)) {
      index_.returns.push_back(end);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&statement)) {
      NoteDeclarations(*declarations);
    } else if (const auto* block = dyn_cast<CompoundStmt>(&statement)) {
      for (const Stmt* child : block->body()) NoteAssignment(*child);
    } else if (const auto* branch = dyn_cast<IfStmt>(&statement)) {
      NoteBranch(*branch);
    } else if (isa<LabelStmt>(statement)) {
      index_.labels.push_back({tokens_.IndexOf(statement.getBeginLoc()), 0});
    } else if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) {
      for (const SwitchCase* label = choice->getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
        index_.labels.push_back(
            {tokens_.IndexOf(label->getBeginLoc()), tokens_.IndexOf(choice->getBeginLoc())});
        if (const auto* value = dyn_cast<CaseStmt>(label)) constantExpressions_.insert(value->getLHS());
      }
    } else if (const auto* loop = dyn_cast<ForStmt>(&statement)) {
      const Stmt* init = loop->getInit();
      const TokenIndex head =
          init ? tokens_.RangeOfStatement(*init).last : tokens_.IndexOf(loop->getLParenLoc());
      index_.loops.push_back({head + 1, scopeEnd_});
      // The increment reads a condition variable after the body has run.
      if (loop->getConditionVariable()) initialisedAt_[loop->getConditionVariableDeclStmt()] = head;
    } else if (const auto* each = dyn_cast<CXXForRangeStmt>(&statement)) {
      const Stmt* init = each->getInit();
      index_.loops.push_back(
          {init ? tokens_.RangeOfStatement(*init).last + 1 : tokens_.IndexOf(each->getBeginLoc()),
           scopeEnd_});
      index_.rangeLoops.push_back(each);
      initialisedAt_[each->getLoopVarStmt()] = tokens_.IndexOf(each->getRParenLoc());
    } else if (isa<WhileStmt, DoStmt>(statement)) {
      index_.loops.push_back({tokens_.IndexOf(statement.getBeginLoc()), scopeEnd_});
    }
  }

  void NoteBranch(const IfStmt& branch) {
    if (!branch.isConstexpr()) return;
    constantExpressions_.insert(branch.getCond());
    if (const Stmt* otherwise = branch.getElse())
      index_.constantBranches.emplace_back(tokens_.RangeOfStatement(*branch.getThen()),
                                           tokens_.RangeOfStatement(*otherwise));
    if (!generator_.isDependentContext()) return;
    const std::optional<const Stmt*> kept = branch.getNondiscardedCase(generator_.getASTContext());
    const VarDecl* variable = branch.getConditionVariable();
    const Expr* condition = variable != nullptr ? variable->getInit() : branch.getCond();
    const auto note = [&](Context::Kind kind, const Stmt* body) {
      if (body == nullptr || body == kept) return;
      index_.contexts.push_back(
          {kind, tokens_.RangeOf(condition->getSourceRange()), tokens_.RangeOfStatement(*body)});
    };
    note(Context::Kind::IfConstexpr, branch.getThen());
    note(Context::Kind::ElseConstexpr, branch.getElse());
  }

  void NoteDeclarations(const DeclStmt& statement) {
    if (llvm::all_of(statement.decls(), IsRepeatable)) {
      const TokenRange range = tokens_.RangeOfStatement(statement);
      index_.contexts.push_back({Context::Kind::Declaration, range, {range.last + 1, scopeEnd_}});
      return;
    }
    const auto note = [&](const NamedDecl* declaration) {
      const auto moved = initialisedAt_.find(&statement);
      index_.locals.push_back({declaration, &statement, scopeEnd_, std::nullopt});
      if (moved != initialisedAt_.end()) index_.locals.back().initialisedAt = moved->second;
    };
    for (const Decl* declaration : statement.decls()) {
      if (!isa<VarDecl, TagDecl, TypedefNameDecl>(declaration)) continue;
      note(cast<NamedDecl>(declaration));
      if (const auto* decomposition = dyn_cast<DecompositionDecl>(declaration)) {
        llvm::for_each(decomposition->bindings(), note);
      } else if (const auto* enumeration = dyn_cast<EnumDecl>(declaration);
                 enumeration && !enumeration->isScoped()) {
        llvm::for_each(enumeration->enumerators(), note);
      }
    }
  }

  void NoteAssignment(const Stmt& statement) {
    const auto* expression = dyn_cast<Expr>(&statement);
    const auto* assignment =
        dyn_cast_or_null<BinaryOperator>(expression ? expression->IgnoreImplicit() : nullptr);
    if (assignment == nullptr || assignment->getOpcode() != BO_Assign) return;
    if (const auto* target = dyn_cast<DeclRefExpr>(assignment->getLHS())) {
      index_.assignments.push_back({target->getDecl(), tokens_.RangeOfStatement(statement), scopeEnd_});
    }
  }

  bool TraverseLambda(LambdaExpr& lambda) {
    if (!inClass_) index_.lambdas.push_back({&lambda, copier_, IsOwnCode()});
    for (const LambdaCapture& capture : lambda.explicit_captures()) {
      if (lambda.isInitCapture(&capture)) {
        if (!TraverseStmt(cast<VarDecl>(capture.getCapturedVar())->getInit())) return false;
      } else if (capture.capturesVariable()) {
        NoteName(capture.getCapturedVar(), capture.getLocation(), true);
      }
    }
    lambdas_.push_back(&lambda);
    const SaveAndRestore copier(copier_, CopiesThis(lambda) ? &lambda : copier_);
    const SaveAndRestore constant(constant_, false);
    const bool result = Base::TraverseLambdaExpr(&lambda);
    lambdas_.pop_back();
    return result;
  }

  /// Whether some lambda round the present place has no way to capture `declaration`.
  bool IsOutOfReach(const NamedDecl* declaration) const {
    return inClass_ || llvm::any_of(lambdas_, [&](const LambdaExpr* lambda) {
             return lambda->getCaptureDefault() == LCD_None &&
                    llvm::none_of(lambda->captures(), [&](const LambdaCapture& capture) {
                      return capture.capturesVariable() && capture.getCapturedVar() == declaration;
                    });
           });
  }

  void NoteName(const NamedDecl* declaration, SourceLocation location, bool isCapture = false) {
    if (declaration == nullptr || declaration->getParentFunctionOrMethod() == nullptr) return;
    const std::optional<TokenIndex> token = tokens_.Find(location);
    if (!token || !index_.tokens.Contains(*token)) return;
    // The compiler makes up references of its own, such as those to a range-for's iterators.
    const bool anonymous = declaration->getIdentifier() == nullptr && isa<VarDecl>(declaration) &&
                           !isa<DecompositionDecl>(declaration);
    if (!anonymous && tokens_[*token].identifier != declaration->getIdentifier()) return;
    index_.names.push_back({declaration, *token, isCapture || !lambdas_.empty() || inConstruct_, unevaluated_,
                            !unevaluated_ && (constant_ || IsOutOfReach(declaration))});
  }

  void NoteType(TypeLoc type) {
    if (const auto [declaration, location] = DeclarationNamedBy(type); declaration != nullptr) {
      NoteName(declaration, location);
    } else if (const auto query = type.getAs<DecltypeTypeLoc>()) {
      const Expr* operand = query.getUnderlyingExpr();
      const std::optional<TokenIndex> keyword = tokens_.Find(query.getDecltypeLoc());
      if (!keyword || !tokens_.Is(*keyword + 3, tok::r_paren) || !index_.tokens.Contains(*keyword)) return;
      const TokenRange range{*keyword, *keyword + 3};
      if (const auto* name = dyn_cast<DeclRefExpr>(operand))
        index_.decltypes.push_back({range, name->getDecl()});
      if (isa<CXXThisExpr>(operand) && !inClass_ && copier_ == nullptr)
        index_.decltypes.push_back({range, nullptr});
    }
  }

  void NoteDecltypeAuto(TypeLoc type, const Expr& value) {
    const AutoTypeLoc placeholder = type ? type.getContainedAutoTypeLoc() : AutoTypeLoc();
    if (!placeholder || !placeholder.isDecltypeAuto()) return;
    if (const auto* name = dyn_cast<DeclRefExpr>(AsWritten(&value))) {
      const TokenIndex keyword = tokens_.IndexOf(placeholder.getNameLoc());
      index_.decltypes.push_back({{keyword, keyword + 3}, name->getDecl()});
    }
  }

  const TokenStream& tokens_;
  const FunctionDecl& generator_;
  BodyIndex& index_;
  ThisFinder thisFinder_;

  std::vector<const LambdaExpr*> lambdas_;
  const LambdaExpr* copier_ = nullptr;
  const Expr* fullExpression_ = nullptr;
  llvm::DenseSet<const Stmt*> constantExpressions_;
  llvm::DenseSet<const Stmt*> read_;
  llvm::DenseSet<const LambdaExpr*> typedLambdas_;
  llvm::DenseMap<const Stmt*, TokenIndex> initialisedAt_;
  TokenIndex scopeEnd_ = 0;
  unsigned depth_ = 0;
  bool inClass_ = false;
  bool inConstruct_ = false;
  bool unevaluated_ = false;
  bool constant_ = false;
  bool varying_ = false;
};

}  // namespace

BodyIndex IndexBody(const TokenStream& tokens, const FunctionDecl& generator) {
  BodyIndex index;
  index.body = CoroutineBodyOf(generator);
  index.tokens = tokens.RangeOfStatement(*index.body);
  Indexer(tokens, generator, index).TraverseStmt(const_cast<Stmt*>(index.body));
  IndexPragmaNames(tokens, generator, index);
  llvm::sort(index.suspensions);
  llvm::stable_sort(index.names, [](const NameUse& a, const NameUse& b) { return a.token < b.token; });
  llvm::stable_sort(index.thisUses, [](const ThisUse& a, const ThisUse& b) { return a.token < b.token; });
  llvm::sort(index.labels, [](const JumpLabel& a, const JumpLabel& b) { return a.token < b.token; });
  return index;
}

}  // namespace mn::tool
