#include "find/find.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using namespace clang;

namespace {

bool IsInstantiated(const Decl& declaration) {
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) return function->isTemplateInstantiation();
  if (const auto* record = dyn_cast<CXXRecordDecl>(&declaration)) {
    return isTemplateInstantiation(record->getTemplateSpecializationKind());
  }
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  return variable != nullptr && isTemplateInstantiation(variable->getTemplateSpecializationKind());
}

bool IsMachineTemplate(TemplateName name) {
  const TemplateDecl* pattern = name.getAsTemplateDecl();
  return IsInLibrary(pattern) && pattern->getName() == "Machine";
}

/// A template that returns its `T` is no generator, even where that is a Machine.
bool ReturnsMachineAsWritten(const FunctionDecl& function) {
  if (!IsLibraryClass(function.getDeclaredReturnType(), "Machine")) return false;
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return pattern == nullptr || IsLibraryClass(pattern->getDeclaredReturnType(), "Machine");
}

bool MovesAnything(const Stmt* statement) {
  const auto* call = dyn_cast_or_null<CallExpr>(statement);
  const unsigned builtin = call != nullptr ? call->getBuiltinCallee() : 0;
  return builtin == Builtin::BImove || builtin == Builtin::BIforward ||
         (statement != nullptr && llvm::any_of(statement->children(), MovesAnything));
}

/// Whether a function of this name keeps its argument after it returns.
bool Stores(const FunctionDecl& callee) {
  if (callee.getOverloadedOperator() == OO_Equal || IsNamed(callee, {"StartCoroutine"})) return true;
  const auto* method = dyn_cast<CXXMethodDecl>(&callee);
  if (method == nullptr || !IsInsertion(callee)) return false;
  // The user's own function may only run the generator.
  return method->getParent()->isInStdNamespace() || !callee.hasBody() || MovesAnything(callee.getBody());
}

class Finder : public RecursiveASTVisitor<Finder> {
  using Base = RecursiveASTVisitor<Finder>;

 public:
  explicit Finder(const TokenStream& tokens) : tokens_(tokens) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(Decl* declaration) {
    if (declaration == nullptr || IsForeign(*declaration)) return true;
    const llvm::SaveAndRestore instantiated(instantiated_, instantiated_ || IsInstantiated(*declaration));
    return Base::TraverseDecl(declaration);
  }

  bool VisitFunctionDecl(FunctionDecl* function) {
    NoteFunction(*function, nullptr);
    return true;
  }

  bool VisitCXXRecordDecl(CXXRecordDecl* record) {
    if (record->isThisDeclarationADefinition() && !record->isDependentContext() && !record->isInvalidDecl())
      findings_.classes.push_back(record);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr* lambda) {
    NoteFunction(*lambda->getCallOperator(), lambda);
    const FunctionTemplateDecl* generic = lambda->getDependentCallOperator();
    if (generic == nullptr) return true;
    const llvm::SaveAndRestore instantiated(instantiated_, true);
    for (FunctionDecl* specialisation : generic->specializations()) TraverseDecl(specialisation);
    return true;
  }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc type) { return NoteTemplate(type); }
  bool VisitDeducedTemplateSpecializationTypeLoc(DeducedTemplateSpecializationTypeLoc type) {
    return NoteTemplate(type);
  }

  bool VisitDeclRefExpr(DeclRefExpr* name) { return NoteUse(*name->getDecl(), name->getLocation()); }
  bool VisitMemberExpr(MemberExpr* member) {
    return NoteUse(*member->getMemberDecl(), member->getMemberLoc());
  }

  bool VisitVarDecl(VarDecl* variable) {
    return isa<ParmVarDecl>(variable) || NoteStored(variable->getInit());
  }
  bool VisitFieldDecl(FieldDecl* field) { return NoteStored(field->getInClassInitializer()); }
  bool VisitReturnStmt(ReturnStmt* result) { return NoteStored(result->getRetValue()); }
  bool VisitCoreturnStmt(CoreturnStmt* result) { return NoteStored(result->getOperand()); }
  bool VisitCXXForRangeStmt(CXXForRangeStmt* loop) { return NoteStored(loop->getRangeInit()); }

  bool VisitCXXConstructorDecl(CXXConstructorDecl* constructor) {
    for (const CXXCtorInitializer* init : constructor->inits()) NoteStored(init->getInit());
    return true;
  }

  bool VisitCoroutineSuspendExpr(CoroutineSuspendExpr* suspension) {
    awaited_.insert(AsWritten(OperandOf(*suspension))->IgnoreParens());
    return true;
  }

  bool VisitCallExpr(CallExpr* call) {
    const FunctionDecl* callee = call->getDirectCallee();
    if (callee == nullptr) return true;
    if (IsStart(callee) && call->getNumArgs() > 0) findings_.starts.push_back(call);
    if (GeneratorKindOf(callee->getReturnType())) findings_.generatorCalls.push_back(call);
    if (IsInLibrary(dyn_cast<CXXRecordDecl>(callee->getParent())) && callee->getNumParams() == 2 &&
        cast<CXXRecordDecl>(callee->getParent())->getName() == "Names")
      findings_.namedTypes.push_back(callee->getParamDecl(1)->getType().getNonReferenceType());
    if (!Stores(*callee) || awaited_.contains(call)) return true;
    for (const Expr* argument : call->arguments()) NoteStored(argument);
    return true;
  }

  Findings Take() {
    for (auto& [body, coroutine] : coroutines_) {
      if (coroutine.function != nullptr) findings_.coroutines.push_back(std::move(coroutine));
    }
    llvm::sort(findings_.coroutines,
               [](const Coroutine& a, const Coroutine& b) { return a.tokens.first < b.tokens.first; });
    FindMarkedPlain();
    return std::move(findings_);
  }

 private:
  /// The part of a function in front of its body, where there is a mark.
  struct MarkedHead {
    const FunctionDecl* function = nullptr;
    TokenRange tokens;
  };

  llvm::ArrayRef<Mark> MarksIn(TokenRange range) const {
    const llvm::ArrayRef<Mark> marks = tokens_.Marks();
    const auto* first =
        llvm::partition_point(marks, [&](const Mark& each) { return each.next < range.first; });
    return {first, std::partition_point(first, marks.end(),
                                        [&](const Mark& each) { return each.next <= range.last; })};
  }

  bool HoldsMark(TokenRange range) const { return !MarksIn(range).empty(); }

  /// Whether a body that is no coroutine was meant as one, and has been spoilt by an error.
  bool HasKeyword(const FunctionDecl& function) const {
    if (!function.getASTContext().getDiagnostics().hasErrorOccurred()) return false;
    const TokenIndex last = tokens_.Find(function.getEndLoc()).value_or(0);
    for (TokenIndex token = tokens_.Find(function.getBeginLoc()).value_or(1); token <= last; token++) {
      if (llvm::is_contained({tok::kw_co_yield, tok::kw_co_await, tok::kw_co_return}, tokens_[token].kind))
        return true;
    }
    return false;
  }

  /// A head may hold a lambda, in an initialiser or a default argument. A mark is the innermost function's.
  void FindMarkedPlain() {
    llvm::stable_sort(markedHeads_, [](const MarkedHead& a, const MarkedHead& b) {
      return a.tokens.last - a.tokens.first < b.tokens.last - b.tokens.first;
    });
    llvm::DenseSet<const Mark*> claimed;
    llvm::DenseSet<SourceLocation> bodies;
    for (const auto& [function, head] : markedHeads_) {
      bool isMarked = false;
      for (const Mark& mark : MarksIn(head)) isMarked |= claimed.insert(&mark).second;
      if (!isMarked || CoroutineBodyOf(*function) != nullptr || function->isInvalidDecl() ||
          HasKeyword(*function))
        continue;
      findings_.markedPlain.push_back(function);
      if (function->doesThisDeclarationHaveABody()) bodies.insert(function->getEndLoc());
    }
    for (const FunctionDecl* function : findings_.functions) {
      if (function->isTemplateInstantiation() && bodies.contains(function->getBody()->getEndLoc()))
        findings_.markedPlain.push_back(function);
    }
  }

  void NoteHead(const FunctionDecl& function, const LambdaExpr* lambda) {
    const Stmt* body = function.doesThisDeclarationHaveABody() ? WrittenBodyOf(function) : nullptr;
    const std::optional<TokenIndex> last =
        tokens_.Find(body != nullptr ? body->getBeginLoc() : function.getEndLoc());
    if (instantiated_ || function.isImplicit() || !last) return;
    const TokenIndex first = lambda != nullptr ? tokens_.Find(lambda->getBeginLoc()).value_or(*last)
                                               : StartOf(function.getOuterLocStart());
    if (HoldsMark({first, *last})) markedHeads_.push_back({&function, {first, *last}});
  }

  /// The first token of a declaration, attributes and marks included.
  TokenIndex StartOf(SourceLocation begin) const {
    return tokens_.StartOfDeclaration(tokens_.Find(begin).value_or(1));
  }

  /// Most of a translation unit is the standard library, which is not worth the walk.
  bool IsForeign(const Decl& declaration) const {
    if (declaration.getLexicalDeclContext() == nullptr ||
        !declaration.getLexicalDeclContext()->isTranslationUnit())
      return false;
    const auto* space = dyn_cast<NamespaceDecl>(&declaration);
    const auto* traits = dyn_cast<ClassTemplatePartialSpecializationDecl>(&declaration);
    const bool isLibrary = (space != nullptr && space->getName() == "mn") ||
                           (traits != nullptr && traits->getName() == "coroutine_traits");
    if (!isLibrary && !tokens_.Sources().isInSystemHeader(declaration.getLocation())) return false;
    return !HoldsMark(
        {StartOf(declaration.getBeginLoc()), tokens_.Find(declaration.getEndLoc()).value_or(0)});
  }

  void NoteFunction(const FunctionDecl& function, const LambdaExpr* lambda) {
    if (!instantiated_ && IsLibraryClass(function.getDeclaredReturnType(), "Machine") &&
        !function.isImplicit()) {
      findings_.machineFunctions.push_back(&function);
    }
    NoteHead(function, lambda);
    if (function.doesThisDeclarationHaveABody() && function.getBody() != nullptr &&
        !function.isDependentContext() && !function.isInvalidDecl()) {
      findings_.functions.push_back(&function);
    }
    const Stmt* body = CoroutineBodyOf(function);
    if (body == nullptr || function.isInvalidDecl()) return;
    const TokenRange braces = tokens_.RangeOfStatement(*body);
    Coroutine& coroutine = coroutines_[braces.first];
    if (instantiated_) {
      if (!function.isDependentContext()) coroutine.instantiations.push_back(&function);
      return;
    }
    const TokenIndex first =
        lambda != nullptr ? tokens_.IndexOf(lambda->getBeginLoc()) : StartOf(function.getOuterLocStart());
    coroutine.function = &function;
    coroutine.lambda = lambda;
    coroutine.tokens = {first, braces.last};
    const TokenRange head{first, braces.first};
    coroutine.isMarked = HoldsMark(head);
    for (const Note& note : tokens_.Saveables()) {
      if (head.Contains(note.next)) coroutine.saveable = &note;
    }
  }

  template <class Specialisation>
  bool NoteTemplate(Specialisation type) {
    if (!instantiated_ && IsMachineTemplate(type.getTypePtr()->getTemplateName())) {
      findings_.machineSpellings.push_back(type.getTemplateNameLoc());
    }
    return true;
  }

  bool NoteUse(const ValueDecl& declaration, SourceLocation location) {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    if (function != nullptr && !IsInRuntime(*function) && !IsInStandardLibrary(*function) &&
        ReturnsMachineAsWritten(*function))
      findings_.machineUses.push_back({function, location, instantiated_});
    return true;
  }

  bool NoteStored(const Expr* value) {
    if (value != nullptr && !value->isInstantiationDependent() && !value->getType().isNull() &&
        (ElementOf(value->getType())->isRecordType() || isa<CXXNewExpr>(value->IgnoreImplicit()))) {
      findings_.stored.push_back(value);
    }
    return true;
  }

  const TokenStream& tokens_;
  Findings findings_;
  /// By the first token of the body, which an instantiation shares with its pattern.
  llvm::MapVector<TokenIndex, Coroutine> coroutines_;
  std::vector<MarkedHead> markedHeads_;
  llvm::DenseSet<const Expr*> awaited_;
  bool instantiated_ = false;
};

}  // namespace

Findings FindInUnit(ASTContext& context, const TokenStream& tokens) {
  Finder finder(tokens);
  finder.TraverseAST(context);
  return finder.Take();
}

}  // namespace mn::tool
