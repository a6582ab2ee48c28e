#include "plan/passes/name_table.hpp"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

namespace mn::tool {
using namespace clang;

NameTable::NameTable(const TokenStream& tokens, const FunctionDecl& function, TokenRange text)
    : tokens_(tokens), function_(function), start_(text.first) {
  for (TokenIndex index = text.first; index <= text.last; index++) {
    if (!tokens.Is(index, tok::identifier)) continue;
    const tok::TokenKind before = tokens[index - 1].kind;
    if (before == tok::period || before == tok::arrow || before == tok::coloncolon) continue;
    uses_[tokens[index].identifier->getName()].push_back(index);
  }
  // A word of a pragma is in a scope only if the tokens on both sides of it are.
  for (const PragmaWord& word : tokens.PragmaWords(text))
    llvm::append_range(uses_[word.token.identifier->getName()],
                       llvm::ArrayRef<TokenIndex>{word.next - 1, word.next});

  const auto note = [this](const TemplateParameterList* parameters) {
    if (parameters == nullptr) return;
    for (const NamedDecl* parameter : *parameters) {
      if (!parameter->isImplicit()) templateParameters_.try_emplace(parameter->getName(), parameter);
    }
  };
  for (const DeclContext* context = &function; context != nullptr; context = context->getLexicalParent()) {
    const Decl* declaration = Decl::castFromDeclContext(context);
    note(declaration->getDescribedTemplateParams());
    if (const auto* outOfLine = dyn_cast<FunctionDecl>(declaration)) {
      for (unsigned i = 0; i < outOfLine->getNumTemplateParameterLists(); i++) {
        note(outOfLine->getTemplateParameterList(i));
      }
    }
  }
}

llvm::ArrayRef<TokenIndex> NameTable::UnqualifiedUses(llvm::StringRef name) const {
  const auto found = uses_.find(name);
  return found != uses_.end() ? llvm::ArrayRef<TokenIndex>(found->second) : llvm::ArrayRef<TokenIndex>();
}

bool NameTable::IsDeclaredInEnclosingScope(llvm::StringRef name, bool typesOnly) const {
  if (IsTemplateParameter(name)) return true;
  const DeclarationName wanted(&function_.getASTContext().Idents.get(name));
  const auto counts = [&](const NamedDecl* found) {
    // Inside a class its own name means what it does outside.
    const auto* record = dyn_cast<CXXRecordDecl>(found);
    const bool isOwnName = record != nullptr && record->isInjectedClassName();
    return found->getDeclName() == wanted && !isOwnName &&
           (!typesOnly || isa<TypeDecl, NamespaceDecl, NamespaceAliasDecl, TemplateDecl>(found));
  };
  const auto declares = [&](const DeclContext* context) {
    return llvm::any_of(context->lookup(wanted), counts);
  };
  for (const DeclContext* context = &function_; !context->isTranslationUnit();
       context = context->getLookupParent()) {
    if (context->isFunctionOrMethod()) {
      const auto local = [&](const Decl* each) {
        return isa<NamedDecl>(each) && counts(cast<NamedDecl>(each));
      };
      if (!UnqualifiedUses(name).empty() || context != &function_) {
        if (llvm::any_of(context->decls(), local)) return true;
      }
    } else if (!context->isTransparentContext() && declares(context)) {
      return true;
    }
    bool inherited = false;
    if (const auto* record = dyn_cast<CXXRecordDecl>(context); record != nullptr && record->hasDefinition()) {
      record->forallBases([&](const CXXRecordDecl* base) { return !(inherited |= declares(base)); });
    }
    if (inherited) return true;
  }
  return false;
}

bool NameTable::HasValueTemplateParameter() const {
  return llvm::any_of(templateParameters_,
                      [](const auto& entry) { return isa<NonTypeTemplateParmDecl>(entry.second); });
}

bool NameTable::WouldShadowVariable(const IdentifierInfo& name) const {
  // A later declaration must not count, or two units that include one header could choose differently.
  const auto isVisible = [this](const NamedDecl* found) {
    return isa<FieldDecl>(found) ||
           (isa<VarDecl, BindingDecl>(found) && tokens_.Find(found->getLocation()) < start_);
  };
  // Of the locals of a function round the class, Clang warns only of these.
  const auto isBinding = [&](const Decl* local) {
    const auto* binding = dyn_cast<BindingDecl>(local);
    return binding != nullptr && binding->getIdentifier() == &name && isVisible(binding);
  };
  for (const DeclContext* context = function_.getParent(); context != nullptr;
       context = context->getLookupParent()) {
    if (context->isTransparentContext()) continue;
    if (context->isFunctionOrMethod() ? llvm::any_of(context->decls(), isBinding)
                                      : llvm::any_of(context->lookup(&name), isVisible))
      return true;
  }
  return false;
}

bool NameTable::IsFree(llvm::StringRef name) const {
  if (taken_.contains(name) || uses_.contains(name) || IsTemplateParameter(name)) return false;
  const IdentifierTable& identifiers = tokens_.Preprocessor().getIdentifierTable();
  const auto known = identifiers.find(name);
  return known == identifiers.end() ||
         (!known->second->hadMacroDefinition() && known->second->getTokenID() == tok::identifier &&
          !WouldShadowVariable(*known->second));
}

std::string NameTable::Widen(llvm::StringRef name, TokenRange scope,
                             llvm::function_ref<bool(TokenIndex)> isRenamed) {
  const auto isSafe = [&](TokenIndex use) { return scope.Contains(use) || isRenamed(use); };
  if (taken_.contains(name) || !llvm::all_of(UnqualifiedUses(name), isSafe)) return Fresh(name);
  taken_.insert(name);
  return name.str();
}

std::string NameTable::Unshadowing(llvm::StringRef name) {
  return WouldShadowVariable(*tokens_.Preprocessor().getIdentifierInfo(name)) ? Fresh(name) : name.str();
}

std::string NameTable::Fresh(llvm::StringRef hint) {
  std::string name = hint.str();
  unsigned& suffix = lastSuffix_.try_emplace(hint, 1).first->second;
  // Two underscores in a row would make a reserved name.
  const std::string stem = hint.ends_with("_") ? name : name + "_";
  while (!IsFree(name)) name = stem + std::to_string(++suffix);
  taken_.insert(name);
  return name;
}

}  // namespace mn::tool
