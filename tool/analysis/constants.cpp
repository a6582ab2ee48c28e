#include "analysis/constants.hpp"

#include "analysis/expressions.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool IsConstantPart(const Expr& part, const VarDecl& initialised) {
  if (part.getType().isNull() || (part.isTypeDependent() && !isa<InitListExpr>(part))) return false;
  if (const auto* name = dyn_cast<DeclRefExpr>(&part)) {
    const auto* variable = dyn_cast<VarDecl>(name->getDecl());
    return isa<NonTypeTemplateParmDecl, EnumConstantDecl>(name->getDecl()) ||
           (variable != nullptr && variable != &initialised && IsSurelyConstant(*variable));
  }
  return isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, ParenExpr, CastExpr, UnaryOperator,
             BinaryOperator, ConditionalOperator, InitListExpr, UnaryExprOrTypeTraitExpr, SizeOfPackExpr,
             TypeTraitExpr>(part) &&
         !part.getType()->isPointerType();
}

/// The variables that evaluating `init` names.
llvm::SmallVector<const VarDecl*, 4> VariablesIn(const Expr& init) {
  llvm::SmallVector<const VarDecl*, 4> variables;
  ForEachEvaluated(init, [&](const Expr& part) {
    const auto* name = dyn_cast<DeclRefExpr>(&part);
    if (name != nullptr && isa<VarDecl>(name->getDecl())) variables.push_back(cast<VarDecl>(name->getDecl()));
  });
  return variables;
}

/// Only a number is a constant for being const, though a constant expression may ask any object its size.
bool MayBeConstant(const VarDecl& variable) {
  const QualType type = variable.getType();
  if (!type.isConstQualified() || !variable.hasInit() || isa<ParmVarDecl>(variable)) return false;
  if (!MayBeReference(type)) return type->isScalarType();
  return llvm::none_of(VariablesIn(*variable.getInit()), [](const VarDecl* source) {
    return source->hasLocalStorage() && !source->getType().isConstQualified();
  });
}

}  // namespace

bool IsSurelyConstant(const VarDecl& variable) {
  const Expr* init = variable.getAnyInitializer();
  if (init == nullptr || variable.isInitCapture() || isa<ParmVarDecl>(variable)) return false;
  if (variable.isConstexpr()) return true;
  const QualType type = variable.getType();
  if (type->isDependentType()) return false;
  if (!init->isValueDependent()) return variable.isUsableInConstantExpressions(variable.getASTContext());
  bool isConstant =
      type.isConstQualified() && !type.isVolatileQualified() && type->isIntegralOrEnumerationType();
  ForEachEvaluated(*init,
                   [&](const Expr& part) { isConstant = isConstant && IsConstantPart(part, variable); });
  return isConstant;
}

llvm::DenseSet<const Decl*> FindNeededConstants(const BodyIndex& index, const TokenStream& tokens) {
  llvm::DenseSet<const Decl*> needed;
  llvm::SmallVector<const VarDecl*, 8> pending;
  for (const NameUse& use : index.names) {
    if (use.mustBeConstant && isa<VarDecl>(use.declaration) && !tokens.Is(use.token + 1, tok::period))
      pending.push_back(cast<VarDecl>(use.declaration));
  }
  while (!pending.empty()) {
    const VarDecl* variable = pending.pop_back_val();
    if (MayBeConstant(*variable) && needed.insert(variable).second)
      pending.append(VariablesIn(*variable->getInit()));
  }
  return needed;
}

}  // namespace mn::tool
