// Names the class. Where the body needs a name that the class must also have, the body goes in a base class.
//
//     Walk() { co_yield state; }      struct Walk_Body { bool Run(int& state_2, int& current_2); };
//                                     struct Walk_Machine : Walk_Body { int state; int current; };
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The runtime finds these members by name, so they cannot be renamed.
constexpr llvm::StringRef kFixedMembers[] = {"state",         "current",    "MoveNext",
                                             "DestroyLocals", "FrameTable", "SaveTable"};

/// Whether a member called `name` would hide something that the body means by it.
bool BodyNeeds(const Planning& planning, llvm::StringRef name) {
  const std::vector<ThisUse>& members = planning.index.thisUses;
  return llvm::any_of(planning.names.UnqualifiedUses(name), [&](TokenIndex token) {
    const auto member = llvm::partition_point(members, [&](const ThisUse& use) { return use.token < token; });
    return member == members.end() || member->token != token;
  });
}

}  // namespace

void NameClass(Planning& planning) {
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
  plan.hidesRuntime = names.IsDeclaredInEnclosingScope("mn", true);
  plan.hidesStandard = names.IsDeclaredInEnclosingScope("std", true);
}

}  // namespace mn::tool
