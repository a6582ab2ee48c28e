#include "source/declarator.hpp"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"

namespace mn::tool {
using namespace clang;

namespace {

/// The first `*`, `&` or `(` of a declarator, where one comes before the name.
TokenIndex DeclaratorStart(const TokenStream& tokens, TypeLoc type, TokenIndex name) {
  TokenIndex first = name;
  for (; !type.isNull(); type = type.getNextTypeLoc()) {
    if (const auto function = type.getAs<FunctionProtoTypeLoc>();
        function && function.getTypePtr()->hasTrailingReturn()) {
      break;
    }
    if (type.getAs<PointerTypeLoc>() || type.getAs<ReferenceTypeLoc>() ||
        type.getAs<MemberPointerTypeLoc>() || type.getAs<ParenTypeLoc>()) {
      first = std::min(first, tokens.IndexOf(type.getLocalSourceRange().getBegin()));
    }
  }
  return first;
}

}  // namespace

TokenIndex SkipAttributes(const TokenStream& tokens, TokenIndex index) {
  for (;;) {
    if (tokens.Is(index, tok::l_square) && tokens.Is(index + 1, tok::l_square)) {
      index = tokens.CloserOf(index) + 1;
    } else if (tokens.Is(index, tok::kw___attribute) || tokens.Is(index, tok::kw_alignas) ||
               tokens.Is(index, tok::kw___declspec) || tokens.Is(index, tok::kw_asm)) {
      index = tokens.CloserOf(index + 1) + 1;
    } else {
      return index;
    }
  }
}

Declarator SplitDeclaration(const TokenStream& tokens, const VarDecl& variable, const Declarator* previous) {
  Declarator parts;
  const TokenIndex name = tokens.IndexOf(variable.getLocation());
  parts.name = {name, isa<DecompositionDecl>(variable) ? tokens.CloserOf(name) : name};
  if (variable.getIdentifier() == nullptr && !isa<DecompositionDecl>(variable)) parts.name.last = name - 1;

  const TypeLoc type = variable.getTypeSourceInfo()->getTypeLoc();
  if (previous != nullptr) {
    parts.specifiers = previous->specifiers;
    parts.declarator.first = previous->Last() + 2;
  } else {
    parts.declarator.first = DeclaratorStart(tokens, type, name);
    parts.specifiers = {tokens.IndexOf(variable.getBeginLoc()), parts.declarator.first - 1};
  }
  const TokenIndex typeEnd = std::max(parts.name.last, tokens.Find(type.getEndLoc()).value_or(0));
  const TokenIndex next = SkipAttributes(tokens, typeEnd + 1);
  parts.declarator.last = next - 1;
  if (isa<ParmVarDecl>(variable)) return parts;

  const bool hasEquals = tokens.Is(next, tok::equal);
  const TokenIndex start = hasEquals ? next + 1 : next;
  if (tokens.Is(start, tok::l_brace)) {
    parts.form = InitForm::Braces;
    parts.initialiser = {start, tokens.CloserOf(start)};
  } else if (hasEquals && variable.hasInit()) {
    parts.form = InitForm::Copy;
    parts.initialiser = {start, tokens.IndexOf(variable.getInit()->getEndLoc())};
  } else if (tokens.Is(start, tok::l_paren)) {
    parts.form = InitForm::Parens;
    parts.initialiser = {start, tokens.CloserOf(start)};
  }
  return parts;
}

}  // namespace mn::tool
