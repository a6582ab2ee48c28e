#include "plan/passes/saving/local_names.hpp"

#include <fmt/core.h>

#include "plan/passes/saving/stored_names.hpp"

namespace mn::tool {
using namespace clang;

namespace {

constexpr std::size_t kLongestOperand = 80;

void CollectSources(const Code& code, std::vector<TokenRange>& found) {
  for (const Piece& piece : code.Pieces()) {
    if (piece.kind == Piece::Kind::Source) found.push_back(piece.tokens);
    for (const Code& operand : piece.operands) CollectSources(operand, found);
  }
}

/// By what made it.
std::string NameOfUnnamed(const Planning& planning, const Entity& entity, Literals literals) {
  std::vector<TokenRange> sources;
  if (entity.purpose == Purpose::Cursor) {
    sources = {planning.RangeOf(*entity.loop->getRangeInit())};
  } else if (entity.purpose == Purpose::Other) {
    CollectSources(entity.expression, sources);
  }
  std::string text;
  for (const TokenRange source : sources)
    text += StoredTextOf(planning.tokens, source, planning.index.suspensions, literals);
  return "(" + entity.label + (text.empty() ? "" : ": ") + Shortened(text, kLongestOperand) + ")";
}

/// Each with the field that it stands for, since fields may change places.
std::string NameOfBindings(const DecompositionDecl& whole) {
  std::vector<std::string> names;
  bool hasFields = false;
  for (const BindingDecl* binding : whole.bindings()) {
    const auto* member = dyn_cast_or_null<MemberExpr>(binding->getBinding());
    hasFields = member != nullptr;
    names.push_back(binding->getNameAsString() +
                    (hasFields ? "=" + member->getMemberDecl()->getNameAsString() : ""));
  }
  if (hasFields) llvm::sort(names);
  return Shortened("[" + llvm::join(names, ", ") + "]", stored::kLongestName / 2);
}

/// Whether a suspension can have both in scope, or for constants, whether a path could mean either.
bool AreRivals(const Planning& planning, const Entity& a, const Entity& b) {
  if (b.declaration == nullptr || a.label != b.label || b.role > Role::StaticLocal) return false;
  if (a.role == Role::Constant && b.role == Role::Constant) return true;
  const auto scopeOf = [&](const Entity& each) {
    return each.IsArgument() ? planning.plan.body : each.scope;
  };
  const TokenRange both{std::max(scopeOf(a).first, scopeOf(b).first),
                        std::min(scopeOf(a).last, scopeOf(b).last)};
  return &a == &b || (both.first <= both.last && planning.index.Suspends(both));
}

}  // namespace

std::string StoredNameOfLocal(const Planning& planning, const Entity& entity) {
  if (entity.role == Role::Self) return "this";
  if (const auto* whole = dyn_cast_or_null<DecompositionDecl>(entity.declaration))
    return NameOfBindings(*whole);
  if (entity.declaration == nullptr) {
    std::string name = NameOfUnnamed(planning, entity, Literals::Masked);
    const bool hasTwin = llvm::any_of(planning.plan.entities, [&](const Entity& other) {
      return &other != &entity && other.inFrame && other.declaration == nullptr &&
             other.firstState <= entity.lastState && entity.firstState <= other.lastState &&
             NameOfUnnamed(planning, other, Literals::Masked) == name;
    });
    return hasTwin ? NameOfUnnamed(planning, entity, Literals::Kept) : name;
  }
  // Those that are not saved count too, or losing one would hand its name to the next.
  std::size_t place = 0;
  std::size_t count = 0;
  for (const Entity& other : planning.plan.entities) {
    count += AreRivals(planning, entity, other) ? 1 : 0;
    if (&other == &entity) place = count;
  }
  return count > 1 ? fmt::format("{}#{}/{}", entity.label, place, count) : entity.label;
}

}  // namespace mn::tool
