//     static constexpr auto Layout() {
//       return [](auto& layout) {
//         layout.Function("Open", "door.cpp", {10, 12});
//         layout.Local("angle", &Open_Machine::angle, 1, 1);
//         layout.Parameter("speed", &Open_Machine::speed);
//       };
//     }
#include "emit/emit.hpp"

namespace mn::tool {
namespace {

const char* Spelled(ClassKind kind) {
  return kind == ClassKind::Copyable ? "Copyable" : kind == ClassKind::Sealed ? "Sealed" : "Uncopyable";
}

const char* Spelled(LoanKind kind) {
  return kind == LoanKind::HiddenAddress  ? "HiddenAddress"
         : kind == LoanKind::HiddenBuffer ? "HiddenBuffer"
                                          : "SealedBuffer";
}

std::string StatesText(int first, int last) {
  return ", " + std::to_string(first) + ", " + std::to_string(last);
}

std::string ClassCall(const ClassFacts& facts, const std::string& detail) {
  std::string call =
      facts.members != 0
          ? "OpenClass(" + Quoted(facts.name) + ", " + std::to_string(facts.members)
          : "ClosedClass(" + Quoted(facts.name) + ", " + detail + "ClassKind::" + Spelled(facts.kind);
  if (facts.size != 0) call += ", " + std::to_string(facts.size);
  if (!facts.words.empty()) call += ", " + Quoted(facts.words);
  return call + ")";
}

}  // namespace

void WriteLayout(CodeWriter& code, const TokenStream& tokens, unsigned indent) {
  const Plan& plan = code.plan;
  const auto line = [&](unsigned depth, const auto&... parts) {
    code.writer.StartLine(indent + depth * code.step);
    code.Write(parts...);
  };
  const auto call = [&](const std::string& text) { line(2, plan.layoutName, ".", text, ";"); };
  const auto member = [&](EntityId id) {
    return "&" + (plan.baseName.empty() ? plan.className : plan.baseName) + "::" + plan.entities[id].field;
  };
  const auto shown = [&](const std::string& name) { return Quoted(plan.copying.dropsNames ? "" : name); };

  // These lines are not the user's, so no breakpoint should land in them.
  code.writer.At({"<movenext>", 1});
  line(0, "static constexpr auto Layout() {");
  line(1, "return [](auto& ", plan.layoutName, ") {");

  const Position start = code.copier.PositionOf(plan.body.first);
  std::string lines = std::to_string(start.line);
  for (const Suspension& suspension : plan.suspensions) {
    lines += ", " + std::to_string(
                        code.copier.PositionOf(tokens.IndexOf(suspension.expression->getBeginLoc())).line);
  }
  line(2, plan.layoutName, ".Function(", Quoted(plan.function->getNameAsString()), ", ", Quoted(start.file),
       ", {", lines, "});");

  std::vector<EntityId> locals;
  for (const std::vector<EntityId>& group : plan.fieldGroups) llvm::append_range(locals, group);
  llvm::sort(locals, [&](EntityId a, EntityId b) { return plan.entities[a].built > plan.entities[b].built; });
  for (const EntityId id : locals) {
    const Entity& entity = plan.entities[id];
    call("Local(" + shown(ShownNameOf(entity)) + ", " + member(id) +
         StatesText(entity.firstState, entity.lastState) + ")");
  }
  std::vector<EntityId> arguments = plan.arguments;
  llvm::sort(arguments);
  for (const EntityId id : arguments) {
    const Entity& entity = plan.entities[id];
    call((entity.role == Role::Self ? "Self(" : "Parameter(" + shown(ShownNameOf(entity)) + ", ") +
         member(id) + ")");
  }

  if (plan.copying.pointsInside) call("PointsInside()");
  for (const Loan& loan : plan.copying.loans) {
    call("Borrows(" + shown(loan.holder) + ", " + code.detail.str() + "Loan::" + Spelled(loan.kind) +
         StatesText(loan.states.first, loan.states.last) + (loan.source ? ", " + member(*loan.source) : "") +
         ")");
  }
  for (const ClassFacts& facts : plan.copying.classes) call(ClassCall(facts, code.detail.str()));

  line(1, "};");
  line(0, "}");
}

}  // namespace mn::tool
