#include "emit/save_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace mn::tool {
namespace {

using Lines = std::vector<Code>;

Code Maker(llvm::StringRef name, const std::vector<Code>& arguments) {
  const Code word(Form::TableWord, Word(name));
  return arguments.empty() ? word : Code(Form::Specialised, word, Code(Form::List, arguments));
}

std::string Literal(std::int64_t value) {
  return value == INT64_MIN ? "-9223372036854775807 - 1" : std::to_string(value);
}

/// One argument of the call that hands the table over.
void AppendList(TableLines& lines, llvm::StringRef comment, const Lines& rows, llvm::StringRef end) {
  lines.push_back({1, Glue("// ", comment)});
  for (const auto [index, row] : llvm::enumerate(rows))
    lines.push_back({1, Glue(index == 0 ? "{" : "", row, index + 1 < rows.size() ? "," : "}" + end.str())});
  if (rows.empty()) lines.push_back({1, Glue("{}", end)});
}

void AppendAliases(TableLines& lines, const SavedTypes& types) {
  for (const auto [row, type] : llvm::enumerate(types))
    lines.push_back({0, Glue("using ", AliasOfSaved(static_cast<int>(row)), " = ", type.alias, ";")});
}

Code RowOfPart(std::size_t whole, const TypeSchema::Part& part, const SavedType::Placement& placement,
               llvm::StringRef place) {
  Code row = Glue(fmt::format("{{{}, ", whole), Quoted(part.name), fmt::format(", {}", part.type));
  const std::int64_t offset = part.type < 0 ? part.value : placement.offset;
  if (offset != 0 || part.hasDefault || part.bits != 0) row += Glue(", ", Literal(offset));
  if (part.hasDefault) {
    row += Glue(", [](void* ", place, ") { ::new (", place, ") ", placement.type, placement.value, "; }");
  } else if (part.bits != 0) {
    row += Glue(", nullptr");
  }
  return row + Glue(part.bits != 0 ? fmt::format(", {}}}", part.bits) : "}");
}

void AppendTypes(TableLines& lines, const SavedTypes& types, llvm::StringRef place, llvm::StringRef end) {
  Lines rows;
  Lines parts;
  for (const auto [row, type] : llvm::enumerate(types)) {
    std::vector<Code> arguments = {AliasOfSaved(static_cast<int>(row))};
    llvm::append_range(arguments, type.arguments);
    rows.push_back(Glue(Maker(type.maker, arguments), "(", Quoted(type.schema.name), ")"));
    for (const auto [part, placement] : llvm::zip(type.schema.parts, type.placements))
      parts.push_back(RowOfPart(row, part, placement, place));
    for (const SavedType::Base& base : type.bases)
      parts.push_back(Glue(fmt::format("{{{}, nullptr, {}, {}}}", row, base.type, base.offset)));
    if (type.target) parts.push_back(Glue(fmt::format("{{{}, \"\", {}}}", row, *type.target)));
  }
  AppendList(lines, "types", rows, ",");
  AppendList(lines, "their parts: whole, name, type, offset", parts, end);
}

Code RowOfFunction(const Plan& plan, const SaveFacts& facts) {
  std::vector<Code> arguments = {Word(plan.className)};
  if (plan.kind != GeneratorKind::Routine) arguments.emplace_back(TypeOf(plan.element));
  Code row = Glue(Maker(facts.schema.kind, arguments), "(", Quoted(facts.schema.name), ", ",
                  Quoted(facts.schema.parameters), fmt::format(", {:#018x}U)", facts.schema.fingerprint));
  if (facts.walksPointers) row = Glue(Maker("WalkingPointers", {}), "(", row, ")");
  return facts.comparesText ? Glue(Maker("ComparingText", {}), "(", row, ")") : row;
}

Code RowOfLocal(const Plan& plan, const LocalSchema& schema, const SavedLocal& local) {
  const bool isCurrent = local.entity == plan.current;
  const std::string states =
      local.maker == "Local"
          ? fmt::format(", {}, {}, {}", schema.firstState, schema.lastSaved, local.lastState)
      : local.maker == "Current" ? fmt::format(", {}, {}", schema.firstState, local.lastState)
                                 : "";
  const Code row = Glue(Maker(local.maker, {}), "(", isCurrent ? "" : Quoted(schema.name) + ", ",
                        fmt::format("{}, ", schema.type), FieldArgumentsOf(plan, local.entity), states, ")");
  return schema.isGuard ? Glue(Maker("Guard", {}), "(", row, ")") : row;
}

}  // namespace

void WriteSaveTable(CodeWriter& code, unsigned indent) {
  const Plan& plan = code.plan;
  if (!plan.saving) return;
  const SaveFacts& facts = *plan.saving;
  TableLines lines = {{0, Glue("namespace ", plan.tableName, " = ", code.detail, "save::rows;")}};
  AppendAliases(lines, facts.types);
  lines.push_back({0, Glue("MN_DETAIL_BEGIN_OFFSETS")});
  lines.push_back({0, Glue(facts.linkerName, ".Link(", RowOfFunction(plan, facts), ",")});
  AppendTypes(lines, facts.types, facts.placeName, ",");

  Lines rows;
  for (const SavedWait& wait : facts.waits) {
    rows.push_back(Glue(Maker(wait.maker, wait.type.Empty() ? Lines() : Lines{wait.type}),
                        fmt::format("({})", fmt::join(wait.arguments, ", "))));
  }
  AppendList(lines, "waits", std::exchange(rows, {}), ",");
  for (const auto [point, wait] : llvm::zip(facts.schema.points, facts.waitOfPoint))
    rows.push_back(Glue("{", Quoted(point.label), ", ", Quoted(point.tokens), ", ", Quoted(point.waitsOn),
                        fmt::format(", {}}}", wait)));
  AppendList(lines, "suspensions: name, tokens, kind, wait", std::exchange(rows, {}), ",");
  for (const auto [schema, local] : llvm::zip(facts.schema.locals, facts.locals))
    rows.push_back(RowOfLocal(plan, schema, local));
  AppendList(lines, "locals: first state, last that is saved, last", rows, ");");
  lines.push_back({0, Glue("MN_DETAIL_END_OFFSETS")});
  for (const auto& [name, type, object] : facts.constants)
    lines.push_back(
        {0, Glue(facts.linkerName, ".LinkStatic(", Quoted(name), fmt::format(", {}, ", type), object, ");")});

  code.writer.NewLine(0);
  code.writer.NewLine(indent);
  code.Write("static void SaveTable(", code.detail, "save::Linker& ", facts.linkerName, ") {");
  for (const TableLine& line : lines) {
    code.writer.StartLine(indent + ((1 + line.depth) * code.step));
    code.Write(line.code);
  }
  code.writer.StartLine(indent);
  code.Write("}");
}

TableLines LinesOfOutlines(const SavedTypes& outlines) {
  TableLines lines;
  AppendAliases(lines, outlines);
  lines.push_back({0, Glue("linker.LinkOutlines(")});
  AppendTypes(lines, outlines, "", ");");
  return lines;
}

}  // namespace mn::tool
