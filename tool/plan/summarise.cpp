#include "plan/summarise.hpp"

#include "clang/AST/ASTContext.h"
#include "plan/printer.hpp"
#include "plan/transitions.hpp"

namespace mn::tool {
using namespace clang;

namespace {

FieldSummary SummariseField(const Entity& entity, int stateCount, const ASTContext& context) {
  FieldSummary field;
  field.name = entity.name;
  field.member = entity.field;
  if (!entity.type.isNull()) field.type = entity.type.getAsString(context.getPrintingPolicy());
  field.reason = entity.reason;
  field.firstState = entity.IsArgument() ? 0 : entity.firstState;
  field.lastState = entity.IsArgument() ? stateCount : entity.lastState;
  return field;
}

void SummariseCopying(const CopyFacts& facts, StateSummary& state) {
  for (const CopyLimit& limit : facts.limits) {
    if (!limit.states.Contains(state.number)) continue;
    const Copyability verdict = limit.isCertain ? Copyability::No : Copyability::Maybe;
    if (verdict > state.copyable) state.obstacles.clear();
    state.copyable = std::max(state.copyable, verdict);
    if (verdict == state.copyable) state.obstacles.push_back(limit.reason);
  }
}

}  // namespace

GeneratorSummary Summarise(const Plan& plan, const Generator& generator, const TokenStream& tokens) {
  const FunctionDecl& function = *plan.function;
  const ASTContext& context = function.getASTContext();
  const SourceManager& sources = tokens.Sources();
  const PresumedLoc place = sources.getPresumedLoc(function.getLocation());
  GeneratorSummary summary;
  summary.name = generator.lambda != nullptr ? "(lambda)" : function.getQualifiedNameAsString();
  summary.returnType = function.getReturnType().getAsString(context.getPrintingPolicy());
  summary.file = place.getFilename();
  summary.line = place.getLine();
  summary.className = plan.className;
  summary.plan = PrintPlan(plan, tokens);
  summary.bodyLine = sources.getPresumedLoc(tokens[plan.body.first].location).getLine();

  std::vector<const Expr*> suspensions;
  summary.states.push_back({0, summary.line, "", {}});
  for (const Suspension& suspension : plan.suspensions) {
    const TokenRange range = tokens.RangeOf(suspension.expression->getSourceRange());
    suspensions.push_back(suspension.expression);
    summary.states.push_back({static_cast<int>(suspensions.size()),
                              sources.getPresumedLoc(tokens[range.first].location).getLine(),
                              tokens.Spelling(range),
                              {}});
  }
  for (const auto [state, next] : llvm::zip(summary.states, TransitionsOf(generator, suspensions)))
    state.next = next;
  for (StateSummary& state : summary.states) SummariseCopying(plan.copying, state);

  if (plan.saving) {
    summary.schema = plan.saving->schema;
    for (const SavedType& type : plan.saving->types) summary.schema->types.push_back(type.schema);
  }

  std::vector<EntityId> fields = plan.arguments;
  for (const std::vector<EntityId>& group : plan.fieldGroups) llvm::append_range(fields, group);
  for (const EntityId id : fields) {
    summary.fields.push_back(
        SummariseField(plan.entities[id], static_cast<int>(suspensions.size()), context));
  }
  return summary;
}

}  // namespace mn::tool
