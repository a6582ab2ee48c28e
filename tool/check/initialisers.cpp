// Initialisers that need more of a variable's storage, or of its life, than lowering can give them.
#include "analysis/expressions.hpp"
#include "check/checks.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// A temporary that a reference in the aggregate `init` keeps alive, but that either has no text in the body
/// or is not extended by every compiler.
const Expr* FindUnkeptTemporary(const Expr& init, bool isDefaulted = false) {
  const Expr* value = init.IgnoreImplicit()->IgnoreParens();
  if (const auto* cast = dyn_cast<CXXFunctionalCastExpr>(value)) value = cast->getSubExpr()->IgnoreImplicit();
  if (!isa<InitListExpr>(value) || value->isTypeDependent() || !value->getType()->isAggregateType())
    return nullptr;
  for (const Expr* element : OperandsOf(*value)) {
    const auto* defaulted = dyn_cast<CXXDefaultInitExpr>(element);
    const bool isHidden = isDefaulted || defaulted != nullptr;
    if (defaulted != nullptr) element = defaulted->getExpr();
    const MaterializeTemporaryExpr* temporary = AsTemporary(element);
    if (temporary != nullptr && (isHidden || temporary->getExtendingDecl() == nullptr)) return temporary;
    if (const Expr* inner = FindUnkeptTemporary(*element, isHidden)) return inner;
  }
  return nullptr;
}

/// An aggregate is built only after the last suspension of its initialiser.
void CheckOwnElements(const VarDecl& variable, const BodyIndex& index, const TokenStream& tokens,
                      Diagnostics& diagnostics) {
  const TokenRange init{tokens.IndexOf(variable.getLocation()),
                        tokens.Find(variable.getEndLoc()).value_or(0)};
  if (init.Empty() || !index.Suspends(init)) return;
  auto use = llvm::partition_point(index.names, [&](const NameUse& each) { return each.token < init.first; });
  for (; use != index.names.end() && use->token <= init.last; ++use) {
    const bool namesPart = tokens.Is(use->token + 1, tok::period) || tokens.Is(use->token + 1, tok::l_square);
    if (use->declaration != &variable || use->unevaluated || use->inLambda || !namesPart ||
        !index.Suspends({use->token, init.last})) {
      continue;
    }
    diagnostics.Error(
        tokens[use->token].location,
        "no part of %0 exists until after the suspension that follows; await into a local first")
        << &variable;
  }
}

}  // namespace

void CheckInitialisers(const BodyIndex& index, const TokenStream& tokens, Diagnostics& diagnostics) {
  for (const LocalDeclaration& local : index.locals) {
    const auto* variable = dyn_cast<VarDecl>(local.declaration);
    if (variable == nullptr || !variable->hasInit() || !variable->hasLocalStorage()) continue;
    if (!index.Suspends({tokens.IndexOf(variable->getLocation()), local.scopeEnd})) continue;
    CheckOwnElements(*variable, index, tokens, diagnostics);
    if (const Expr* temporary = FindUnkeptTemporary(*variable->getInit())) {
      diagnostics.Error(
          variable->getLocation(),
          "a member of %0 refers to a temporary %1 that cannot be kept across a suspension; give the "
          "temporary a local of its own")
          << variable << temporary->getType();
    }
  }
}

}  // namespace mn::tool
