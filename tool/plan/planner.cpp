#include "plan/planner.hpp"

#include "plan/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The runtime finds these members by name, so they cannot be renamed.
constexpr llvm::StringRef kFixedMembers[] = {"state", "current", "MoveNext", "Layout"};

/// Whether a member called `name` would hide something that the body means by it.
bool BodyNeeds(const Planning& planning, llvm::StringRef name) {
  const std::vector<ThisUse>& members = planning.index.thisUses;
  return llvm::any_of(planning.names.UnqualifiedUses(name), [&](TokenIndex token) {
    const auto member = llvm::partition_point(members, [&](const ThisUse& use) { return use.token < token; });
    return member == members.end() || member->token != token;
  });
}

void ChooseFixedNames(Planning& planning) {
  Plan& plan = planning.plan;
  NameTable& names = planning.names;
  const FunctionDecl& function = planning.Function();
  const std::string stem = planning.generator.lambda  ? "Lambda"
                           : function.getIdentifier() ? function.getName().str()
                                                      : "Operator";
  plan.className = names.Fresh(stem + "_Machine");

  for (const llvm::StringRef member : kFixedMembers) {
    if (names.IsTemplateParameter(member)) {
      planning.diagnostics.Error(function.getLocation(),
                                 "the generated class has a member '%0', so a template "
                                 "parameter cannot have that name; rename the parameter")
          << member;
    }
  }
  if (llvm::any_of(kFixedMembers, [&](llvm::StringRef member) { return BodyNeeds(planning, member); })) {
    plan.baseName = names.Fresh(stem + "_Body");
    plan.stateName = names.Fresh("state");
    plan.currentName = names.Fresh("current");
  } else {
    for (const llvm::StringRef member : kFixedMembers) names.Reserve(member);
  }
  if (names.IsDeclaredInEnclosingScope("mn", true)) plan.detail = "::" + plan.detail;
  if (names.IsDeclaredInEnclosingScope("std", true)) plan.standard = "::" + plan.standard;
}

}  // namespace

Plan PlanGenerator(const Generator& generator, const BodyIndex& index, const TokenStream& tokens,
                   EscapeAnalysis& escapes, Sema& sema, Diagnostics& diagnostics, bool forDebugger) {
  const FunctionDecl& function = *generator.function;
  Planning planning(tokens, sema, diagnostics, generator, index, escapes);
  planning.forDebugger = forDebugger;
  planning.plan.function = &function;
  planning.plan.kind = generator.kind;
  planning.plan.body = index.tokens;
  const auto mark = llvm::partition_point(tokens.Marks(),
                                          [&](const Mark& each) { return each.next <= index.tokens.first; });
  planning.plan.packing = std::prev(mark)->packing;
  planning.plan.discardsBranches = llvm::any_of(
      index.contexts, [](const Context& context) { return context.kind != Context::Kind::Declaration; });

  const unsigned errors = diagnostics.ErrorCount();
  for (void (*stage)(Planning&) : {ChooseFixedNames, CollectArguments, CollectLocals, PlanReferences,
                                   PlanBody, PlanPrelude, PlanFrame, PlanCopying, AssignNames}) {
    stage(planning);
    if (diagnostics.ErrorCount() != errors) break;
  }
  return std::move(planning.plan);
}

}  // namespace mn::tool
