#include "find/find.hpp"

#include "analysis/expressions.hpp"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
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

bool MovesAnything(const Stmt* statement) {
  const auto* call = dyn_cast_or_null<CallExpr>(statement);
  const unsigned builtin = call != nullptr ? call->getBuiltinCallee() : 0;
  return builtin == Builtin::BImove || builtin == Builtin::BIforward ||
         (statement != nullptr && llvm::any_of(statement->children(), MovesAnything));
}

/// Whether a function of this name keeps its argument after it returns.
bool Stores(const FunctionDecl& callee) {
  static constexpr llvm::StringRef kContainerCalls[] = {"emplace",   "emplace_back",     "emplace_front",
                                                        "insert",    "insert_or_assign", "push",
                                                        "push_back", "push_front",       "try_emplace"};
  if (callee.getOverloadedOperator() == OO_Equal) return true;
  if (callee.getIdentifier() == nullptr) return false;
  if (callee.getName() == "StartCoroutine") return true;
  const auto* method = dyn_cast<CXXMethodDecl>(&callee);
  if (method == nullptr || !llvm::is_contained(kContainerCalls, callee.getName())) return false;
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
    if (callee == nullptr || !Stores(*callee) || awaited_.contains(call)) return true;
    for (const Expr* argument : call->arguments()) NoteStored(argument);
    return true;
  }

  Findings Take() {
    for (auto& [body, coroutine] : coroutines_) {
      if (coroutine.function != nullptr) findings_.coroutines.push_back(std::move(coroutine));
    }
    llvm::sort(findings_.coroutines,
               [](const Coroutine& a, const Coroutine& b) { return a.tokens.first < b.tokens.first; });
    return std::move(findings_);
  }

 private:
  bool HoldsMark(TokenRange range) const {
    const auto mark =
        llvm::partition_point(tokens_.Marks(), [&](const Mark& each) { return each.next < range.first; });
    return mark != tokens_.Marks().end() && mark->next <= range.last;
  }

  /// The first token of a declaration, attributes and marks included.
  TokenIndex StartOf(SourceLocation begin) const {
    TokenIndex first = tokens_.Find(begin).value_or(1);
    while (first > 1 &&
           !llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace, tok::colon}, tokens_[first - 1].kind))
      first--;
    return first;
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
    coroutine.head = {first, braces.first};
    coroutine.isMarked = HoldsMark(coroutine.head);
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
    // An instantiation is made after the whole unit is read, when every definition is known.
    if (function != nullptr && !instantiated_ &&
        IsLibraryClass(function->getDeclaredReturnType(), "Machine")) {
      findings_.machineUses.emplace_back(function, location);
    }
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
