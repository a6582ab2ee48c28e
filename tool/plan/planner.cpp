#include "plan/planner.hpp"

#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

Plan PlanGenerator(const Generator& generator, const BodyIndex& index, const TokenStream& tokens,
                   EscapeAnalysis& escapes, Sema& sema, Diagnostics& diagnostics, PlanOptions options) {
  const FunctionDecl& function = *generator.function;
  Planning planning(tokens, sema, diagnostics, generator, index, escapes);
  planning.options = options;
  planning.plan.function = &function;
  planning.plan.kind = generator.kind;
  planning.plan.body = index.tokens;
  const auto mark = llvm::partition_point(tokens.Marks(),
                                          [&](const Mark& each) { return each.next <= index.tokens.first; });
  planning.plan.packing = std::prev(mark)->packing;
  planning.plan.discardsBranches = llvm::any_of(
      index.contexts, [](const Context& context) { return context.kind != Context::Kind::Declaration; });

  const unsigned errors = diagnostics.ErrorCount();
  for (void (*pass)(Planning&) : {NameClass, PlanAttributes, CollectArguments, CollectLocals, PlanReferences,
                                  Spill, Hoist, FindResumePaths, PlanCopying, PlanSaving, PlanPrelude,
                                  LiftScalars, PlanFrame, FindStepCaptures, AssignNames}) {
    pass(planning);
    if (diagnostics.ErrorCount() != errors) break;
  }
  return std::move(planning.plan);
}

}  // namespace mn::tool
