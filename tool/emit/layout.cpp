//     static constexpr auto Layout() {
//       return [](auto& layout) {
//         layout.Function("Open", "door.cpp", {12, 14});
//         layout.Local("angle", &Open_Machine::angle, 1, 1);
//         layout.Parameter("speed", &Open_Machine::speed);
//       };
//     }
#include "emit/emit.hpp"

namespace mn::tool {

void WriteLayout(CodeWriter& code, const TokenStream& tokens, unsigned indent) {
  const Plan& plan = code.plan;
  const auto line = [&](unsigned depth, const auto&... parts) {
    code.writer.StartLine(indent + depth * code.step);
    code.Write(parts...);
  };
  const auto describe = [&](const char* kind, EntityId id, const std::string& facts) {
    const Entity& entity = plan.entities[id];
    line(2, plan.layoutName, ".", kind, "(", Quoted(entity.label), ", &",
         plan.baseName.empty() ? plan.className : plan.baseName, "::", entity.field, facts, ");");
  };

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
    describe("Local", id, ", " + std::to_string(entity.firstState) + ", " + std::to_string(entity.lastState));
  }
  std::vector<EntityId> arguments = plan.arguments;
  llvm::sort(arguments);
  for (const EntityId id : arguments) describe("Parameter", id, "");

  line(1, "};");
  line(0, "}");
}

}  // namespace mn::tool
