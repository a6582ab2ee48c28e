#include "analysis/pragma_names.hpp"

#include "clang/AST/ASTLambda.h"

namespace mn::tool {
using namespace clang;

namespace {

const NamedDecl* LocalMeantBy(const PragmaWord& word, const TokenStream& tokens,
                              const FunctionDecl& generator, const BodyIndex& index) {
  const auto isMeant = [&](const NamedDecl* each) { return each->getIdentifier() == word.token.identifier; };
  for (const LocalDeclaration& local : llvm::reverse(index.locals)) {
    if (isMeant(local.declaration) && word.next <= local.scopeEnd &&
        tokens.IndexOf(local.declaration->getLocation()) < word.next)
      return local.declaration;
  }
  for (const ParmVarDecl* parameter : generator.parameters()) {
    if (isMeant(parameter)) return parameter;
  }
  if (!isLambdaCallOperator(&generator)) return nullptr;
  for (const LambdaCapture& capture : cast<CXXMethodDecl>(generator).getParent()->captures()) {
    if (capture.capturesVariable() && isMeant(capture.getCapturedVar())) return capture.getCapturedVar();
  }
  return nullptr;
}

bool MeansMember(const PragmaWord& word, const FunctionDecl& generator) {
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(generator.getNonClosureAncestor());
  if (method == nullptr || method->isStatic()) return false;
  const auto lacks = [&](const CXXRecordDecl* record) {
    return llvm::none_of(record->lookup(word.token.identifier),
                         [](const NamedDecl* found) { return found->isCXXInstanceMember(); });
  };
  bool isMember = word.token.kind == tok::kw_this || !lacks(method->getParent());
  method->getParent()->forallBases([&](const CXXRecordDecl* base) { return !(isMember |= !lacks(base)); });
  return isMember;
}

}  // namespace

void IndexPragmaNames(const TokenStream& tokens, const FunctionDecl& generator, BodyIndex& index) {
  for (const PragmaWord& word : tokens.PragmaWords(index.tokens)) {
    if (const NamedDecl* local = LocalMeantBy(word, tokens, generator, index)) {
      NameUse& use = index.names.emplace_back();
      use.declaration = local;
      use.token = word.next;
      use.inLambda = use.inPragma = true;
    } else if (MeansMember(word, generator)) {
      index.membersInPragmas.push_back(word.token.location);
    }
  }
}

}  // namespace mn::tool
