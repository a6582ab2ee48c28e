#include "plan/passes/declaration_text.hpp"

#include "analysis/initialisation.hpp"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"

namespace mn::tool {
using namespace clang;

namespace {

/// `range` without attributes, storage classes, the `...` of a pack or the variable's own `__restrict`.
Code TypeTokens(const Planning& planning, TokenRange range, TokenIndex name) {
  const TokenStream& tokens = planning.tokens;
  Code code;
  TokenIndex run = range.first;
  const auto flush = [&](TokenIndex end, TokenIndex resume) {
    if (run < end) code = Spaced(code, planning.Written({run, end - 1}));
    run = resume;
  };
  for (TokenIndex token = range.first; token <= range.last;) {
    const tok::TokenKind kind = tokens[token].kind;
    TokenIndex next = SkipAttributes(tokens, token);
    const bool dropped = next != token || kind == tok::kw_static || kind == tok::kw_thread_local ||
                         kind == tok::kw_register || kind == tok::kw_constinit || kind == tok::kw_constexpr ||
                         (kind == tok::kw_this && token == range.first) ||
                         ((kind == tok::ellipsis || kind == tok::kw_restrict) && token + 1 == name);
    if (next == token) next = kind == tok::l_brace ? tokens.CloserOf(token) + 1 : token + 1;
    if (dropped) flush(token, next);
    token = next;
  }
  flush(range.last + 1, range.last + 1);
  return code;
}

}  // namespace

Code DeclarationOf(const Planning& planning, const VarDecl& variable) {
  const Declarator parts = planning.declarators.lookup(&variable);
  if (parts.specifiers.Empty()) return {};
  const TokenRange rest{parts.declarator.first, parts.Last()};
  if (parts.specifiers.last + 1 == rest.first) return planning.Source({parts.specifiers.first, rest.last});
  return Spaced(planning.Source(parts.specifiers), planning.Source(rest));
}

Code DeclaratorOf(const Planning& planning, const VarDecl& variable, const Code& name) {
  const Declarator parts = planning.declarators.lookup(&variable);
  const TokenIndex at = parts.name.first;
  const Code type =
      TypeTokens(planning, parts.specifiers, at) + TypeTokens(planning, {parts.declarator.first, at - 1}, at);
  return Spaced(variable.isConstexpr() ? Code(Form::Const, type) : type,
                name + TypeTokens(planning, {parts.name.last + 1, parts.declarator.last}, at));
}

std::optional<SpelledType> WrittenTypeOf(const Planning& planning, const VarDecl& variable) {
  const TokenStream& tokens = planning.tokens;
  const Declarator parts = planning.declarators.lookup(&variable);
  if (parts.specifiers.Empty() || TypeIsDeduced(variable) || variable.isConstexpr()) return std::nullopt;
  // Attributes are left out of the text, though GNU's may make the type.
  if (isa<VectorType>(variable.getType().getTypePtr()) || variable.hasAttr<ModeAttr>()) return std::nullopt;
  for (TokenIndex token = parts.specifiers.first; token <= parts.declarator.last; token++) {
    if (tokens.Is(token, tok::kw___attribute)) return std::nullopt;
  }
  if (const auto* parameter = dyn_cast<ParmVarDecl>(&variable)) {
    if (parameter->getOriginalType() != parameter->getType() || isa<DecayedType>(parameter->getType()))
      return {};
    // The `auto` of a parameter stands for a template parameter that has no name.
    for (TokenIndex token = parts.specifiers.first; token <= parts.specifiers.last; token++) {
      if (tokens.Is(token, tok::kw_auto)) return std::nullopt;
    }
  }
  const TokenIndex at = parts.name.first;
  for (TokenIndex token = parts.declarator.first; token < at; token++) {
    if (tokens.Is(token, tok::l_paren)) return std::nullopt;
  }
  // A brace after `struct stat` would start a definition.
  bool hasClassKey = false;
  for (TokenIndex token = parts.specifiers.first; token <= parts.specifiers.last; token++) {
    hasClassKey |=
        llvm::is_contained({tok::kw_struct, tok::kw_class, tok::kw_union, tok::kw_enum}, tokens[token].kind);
  }
  const Code bounds = TypeTokens(planning, {at + 1, parts.declarator.last}, at);
  return SpelledType{TypeTokens(planning, parts.specifiers, at) +
                         TypeTokens(planning, {parts.declarator.first, at - 1}, at) + bounds,
                     !bounds.Empty() || hasClassKey};
}

}  // namespace mn::tool
