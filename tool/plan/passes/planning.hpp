// What the passes share while they build the plan of one generator.
#pragma once

#include "analysis/escape.hpp"
#include "analysis/expressions.hpp"
#include "check/diagnostics.hpp"
#include "find/generator.hpp"
#include "plan/passes/name_table.hpp"
#include "plan/plan.hpp"
#include "source/declarator.hpp"

namespace clang {
class Sema;
}

namespace mn::tool {

struct Planning {
  Planning(const TokenStream& tokens, clang::Sema& sema, Diagnostics& diagnostics, const Generator& generator,
           const BodyIndex& index, EscapeAnalysis& escapeAnalysis)
      : tokens(tokens),
        sema(sema),
        diagnostics(diagnostics),
        generator(generator),
        index(index),
        escapeAnalysis(escapeAnalysis),
        escapes(escapeAnalysis.OfGenerator(*generator.function)),
        names(tokens, *generator.function, generator.tokens) {}

  const TokenStream& tokens;
  clang::Sema& sema;
  Diagnostics& diagnostics;
  const Generator& generator;
  const BodyIndex& index;
  EscapeAnalysis& escapeAnalysis;
  const Escapes& escapes;
  NameTable names;

  PlanOptions options;

  Plan plan;
  llvm::DenseMap<const clang::Decl*, EntityId> entityOfDeclaration;
  llvm::DenseMap<const clang::Decl*, Declarator> declarators;
  /// The last token that names each entity.
  llvm::DenseMap<EntityId, TokenIndex> lastUse;
  std::optional<EntityId> self;
  /// Entities that must be hoisted whether or not a type needs them.
  std::vector<EntityId> mustHoist;
  /// In a saveable generator, the captures that each closure has once they are written out.
  llvm::DenseMap<const clang::CXXRecordDecl*, std::vector<const clang::LambdaCapture*>> writtenCaptures;
  /// How many rewrites only adjust names, and leave the control flow alone.
  unsigned nameRewrites = 0;

  const clang::FunctionDecl& Function() const { return *generator.function; }
  clang::ASTContext& Ast() const { return Function().getASTContext(); }
  /// Whether StartCoroutine could keep its closure, in a frame that the runtime writes.
  bool CanBeStartedAsClosure() const {
    return plan.kind == GeneratorKind::Routine && generator.lambda != nullptr &&
           !Function().isDependentContext() && Function().param_empty() &&
           generator.lambda->capture_size() != 0;
  }
  Entity& operator[](EntityId entity) { return plan.entities[entity]; }

  EntityId AddEntity(Role role, llvm::StringRef label, TokenIndex position) {
    Entity& entity = plan.entities.emplace_back();
    entity.role = role;
    entity.label = label.str();
    entity.position = position;
    return plan.entities.size() - 1;
  }

  std::optional<EntityId> Find(const clang::Decl* declaration) const {
    const auto found = entityOfDeclaration.find(declaration);
    return found != entityOfDeclaration.end() ? std::optional(found->second) : std::nullopt;
  }

  /// The arrow of an `operator->` is left out, since the member access needs it still.
  TokenRange RangeOf(const clang::Expr& expression) const {
    const clang::CXXOperatorCallExpr* arrow = AsArrowCall(&expression);
    return arrow != nullptr ? RangeOf(*arrow->getArg(0)) : tokens.RangeOfExpression(expression);
  }

  /// `range` as the rewrites made so far leave it.
  Piece Source(TokenRange range) const {
    return {Piece::Kind::Source, static_cast<unsigned>(plan.rewrites.size()), range};
  }
  /// An expression keeps its meaning wherever this is put, be it among arguments or behind an `=`.
  Piece Source(const clang::Expr& expression) const { return Operand(RangeOf(expression), expression); }
  /// The same, where `range` is that of `expression`, perhaps with brackets.
  Piece Operand(TokenRange range, const clang::Expr& expression) const {
    Piece piece = Source(range);
    piece.isComma = IsBareComma(expression);
    return piece;
  }
  /// `range` as all rewrites inside it leave it, even those still to be made.
  static Piece Final(TokenRange range) { return {Piece::Kind::Source, UINT_MAX, range}; }
  /// `range` with its names adjusted and nothing else.
  Piece Written(TokenRange range) const { return {Piece::Kind::Source, nameRewrites, range}; }

  void Replace(TokenRange range, Code code, std::optional<EntityId> ifHoisted = std::nullopt) {
    plan.rewritesByStart[range.first].push_back(plan.rewrites.size());
    plan.rewrites.push_back({range, std::move(code), ifHoisted});
  }

  Piece Embed(Steps steps) {
    plan.stepLists.push_back(std::move(steps));
    return {Piece::Kind::Steps, static_cast<unsigned>(plan.stepLists.size() - 1)};
  }
};

// The passes, in the order in which they run. Each has a file, with a sketch of its work on top.

void NameClass(Planning& planning);
/// Finds the function's attributes that must follow its body.
void PlanAttributes(Planning& planning);
/// Makes the entities that the function is handed: parameters, captures and `this`.
void CollectArguments(Planning& planning);
/// Makes an entity of each local declaration, and decides where each variable is stored.
void CollectLocals(Planning& planning);
/// Plans the edits that keep each name meaning what it meant.
void PlanReferences(Planning& planning);
/// Makes each suspension a step of its own, and each temporary that outlives one a local.
void Spill(Planning& planning);
/// Decides which locals are fields, and in which states.
void Hoist(Planning& planning);
void FindResumePaths(Planning& planning);
/// Finds what a copy of the frame must know.
void PlanCopying(Planning& planning);
/// Finds what a save of the frame must know, if the generator is MN_SAVEABLE.
void PlanSaving(Planning& planning);
/// Finds a spelling for every type that the class needs, and hoists what those depend on.
void PlanPrelude(Planning& planning);
/// Moves to the top of MoveNext() each scalar that a compiler would think a resume could read unset.
void LiftScalars(Planning& planning);
/// Orders the fields, and lets those that never live together share storage.
void PlanFrame(Planning& planning);
void FindStepCaptures(Planning& planning);
void AssignNames(Planning& planning);

}  // namespace mn::tool
