#include "emit/step_writer.hpp"

#include <fmt/core.h>

#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
namespace {

/// A `switch` with no more cases than this fits on one line.
constexpr std::size_t kCasesOnOneLine = 3;

}  // namespace

StepWriter::StepWriter(CodeWriter& code) : code_(code), writer_(code.writer), plan_(code.plan) {
  code.writeSteps = [this](const Steps& steps) { Write(steps); };
}

void StepWriter::Write(const Steps& steps) {
  if (steps.size() == 1 && steps.front().kind != Step::Kind::Suspend) {
    if (!plan_.Omits(steps.front())) WriteStep(steps.front());
    return;
  }
  WriteLines(steps, writer_.Indent());
  code_.EndLine();
}

void StepWriter::WriteLines(const Steps& steps, unsigned indent) {
  for (const Step& step : steps) {
    if (plan_.Omits(step)) continue;
    writer_.Break(indent);
    WriteStep(step);
  }
  writer_.SetIndent(indent);
}

void StepWriter::WriteStep(const Step& step) {
  switch (step.kind) {
    case Step::Kind::Verbatim: return code_.WriteAligned(step.code);
    case Step::Kind::Inline: return WriteInline(step);
    case Step::Kind::Evaluate:
    case Step::Kind::Construct: return WriteStatement(step);
    case Step::Kind::Declare: {
      const Entity& entity = plan_.entities[step.id];
      return code_.Write(MayBeUnused(entity) ? "[[maybe_unused]] " : "", entity.alignment,
                         code_.StorageTypeOf(step.id), " ", entity.field, ";");
    }
    case Step::Kind::Block: return WriteBlock(step);
    case Step::Kind::Enter: return WriteGate(plan_.gates[step.id]);
    case Step::Kind::GateLabel: return WriteLabel(plan_.gates[step.id].label);
    case Step::Kind::Dispatch: return WriteDispatch(plan_.gates[step.id]);
    case Step::Kind::Label:
      WriteLabel(plan_.jumpLabels[step.id], plan_.discardsBranches);
      return step.code.Empty() ? void() : code_.Write(step.code);
    case Step::Kind::Jump: return code_.Write("goto ", plan_.jumpLabels[step.id], ";");
    case Step::Kind::Suspend: return WriteSuspend(step);
  }
}

void StepWriter::WriteLabel(llvm::StringRef label, bool mayBeUnused) {
  const unsigned indent = writer_.Indent();
  writer_.Break(indent - std::min(indent, code_.step));
  code_.Write(mayBeUnused ? "[[maybe_unused]] " : "", label, ":");
  writer_.SetIndent(indent);
}

void StepWriter::WriteInline(const Step& step) {
  SourceCopier& copier = code_.copier;
  const TokenRange braces = step.tokens;
  const unsigned written = copier.StartsLine(braces.last) ? copier.IndentOf(braces.last) + code_.step
                                                          : copier.IndentOf(braces.first + 1);
  const llvm::SaveAndRestore shift(copier.shift,
                                   static_cast<int>(writer_.Indent()) - static_cast<int>(written));
  if (!step.code.Empty()) copier.CopyGap(braces.first + 1);
  code_.Write(step.code);
  copier.CopyGap(braces.last);
}

void StepWriter::WriteBlock(const Step& step) {
  // Braces that are put round a loop's body on its own line stand under the loop.
  if (step.isBody && writer_.AtLineStart())
    writer_.SetIndent(writer_.Indent() - std::min(writer_.Indent(), code_.step));
  const unsigned indent = writer_.Indent();
  code_.WriteAligned(Glue(step.code, step.code.Empty() ? "{" : " {"));
  WriteLines(step.body, indent + code_.step);
  writer_.Break(indent);
  writer_.Text("}");
  code_.ContinueLine();
}

//       state = 1;
//       return true;
//     resume_1:
//       state = -1;
void StepWriter::WriteSuspend(const Step& step) {
  const unsigned indent = writer_.Indent();
  code_.Write(plan_.stateName, " = ", std::to_string(step.id), ";");
  writer_.Break(indent);
  code_.Write("return true;");
  const Suspension& suspension = plan_.suspensions[step.id - 1];
  WriteLabel(suspension.label);
  if (suspension.endsBody) return;
  writer_.Break(indent);
  code_.Write(plan_.stateName, " = -1;");
}

Code StepWriter::CapturesOf(const Step& step) const {
  Code captures = Word("[&");
  for (const EntityId id : step.captures.value_or(std::vector<EntityId>()))
    captures += Glue(", &", plan_.entities[id].field, " = ", plan_.entities[id].name);
  return Glue(captures, "]");
}

/// Whether it is an array of objects in a template, which the compiler could build before any instantiation.
bool StepWriter::IsResolvedEarly(const Entity& entity) const {
  return plan_.function->isDependentContext() && !entity.type.isNull() && !entity.type->isDependentType() &&
         entity.type->isArrayType() && ElementOf(entity.type)->isRecordType();
}

Code StepWriter::Constructed(const Step& step, const Code& captures) const {
  const Entity& entity = plan_.entities[step.id];
  const Piece storage = FieldOf(step.id);
  const Code type = entity.storage == Storage::PackMember
                        ? Glue(code_.detail, "ContentOf<decltype(", storage, ")>")
                        : code_.SimpleTypeOf(step.id);
  // A qualifier on a returned scalar draws a warning.
  const bool isQualified = IsPlainScalar(entity.type) && entity.type.hasQualifiers();
  const Code result = isQualified ? Glue(code_.standard, "remove_cv_t<", type, ">") : type;
  Code built;
  switch (step.construction) {
    case Construction::Assign: return Glue(storage, " = ", step.code);
    case Construction::Place: built = Glue("::new (", storage, ".Raw()) ", type, step.code); break;
    case Construction::PlaceOrBind:
      built = Glue("::new (", storage, ".Raw()) ", code_.detail, "Placed<", type, ">", step.code);
      break;
    case Construction::PlaceArray:
      built = Glue("::new (", storage, IsResolvedEarly(entity) ? ".Raw(__func__)) " : ".Raw()) ",
                   code_.detail, "Array<", TypeOf(step.id), ">");
      if (!step.code.Empty()) built += Glue("{", step.code, "}");
      break;
    case Construction::Return:
      built = Glue(storage, ".Construct(", captures, "() -> ", result, " { return ", step.code, "; })");
      break;
    case Construction::Yield:
      return Code(Form::Yield, NameOf(plan_.current), Code(Form::List, storage, step.code));
    case Construction::Await:
      return Code(Form::Await, NameOf(plan_.current), Code(Form::List, storage, step.code));
    case Construction::Emplace: built = Glue(storage, ".Emplace(", step.code, ")"); break;
    case Construction::Bind: built = Glue(storage, ".Bind(", step.code, ")"); break;
    case Construction::CopyArray:
      built = Glue(code_.detail, "CopyArray(", storage, ", ", step.code, ")");
      break;
  }
  const bool hasFlag = entity.storage == Storage::MaybeSlot || entity.storage == Storage::PackMember;
  return hasFlag ? Glue(storage, ".Filled(", built, ")") : built;
}

// In a pack expansion, where `value` stands for one slot for each element:
//
//     temporaries.Get<0>().Apply([&](auto&... value) {
//       Selector element(index); ((element.Next() ? void(expression) : Skip<Args>()), ...); });
void StepWriter::WriteStatement(const Step& step) {
  const bool constructs = step.kind == Step::Kind::Construct;
  const std::vector<EntityId>& packs = step.packs;
  const Code outermost = CapturesOf(step);
  const llvm::SaveAndRestore captured(code_.capturesBindings, step.captures.has_value());

  const Code expression = constructs ? Constructed(step, packs.empty() ? outermost : Glue("[&]")) : step.code;
  Code statement = Glue(expression, ";");
  if (step.expansion) {
    const Expansion& expansion = plan_.expansions[*step.expansion];
    statement = Glue("{ [[maybe_unused]] ", code_.detail, "Selector ", plan_.selectorName, "(",
                     FieldOf(expansion.index), "); ((", plan_.selectorName, ".Next() ? static_cast<void>(",
                     expression, ") : ", code_.detail, "Skip<", expansion.witness, ">()), ...); }");
  }
  for (const EntityId id : packs) {
    const Entity& entity = plan_.entities[id];
    const std::vector<EntityId>& members = plan_.entities[*entity.owner].members;
    statement = Glue(FieldOf(*entity.owner), ".template Get<",
                     std::to_string(llvm::find(members, id) - members.begin()), ">().Apply(",
                     id == packs.back() ? outermost : Glue("[&]"), "([[maybe_unused]] auto&... ",
                     entity.field, ") { ", statement, " });");
  }
  code_.WriteAligned(statement);
}

//     enter_text:
//       Guard text_guard(text_, state);
//       if (state > 0) goto resume_1;
void StepWriter::WriteGate(const Gate& gate) {
  const unsigned indent = writer_.Indent();
  if (!gate.hops.empty()) WriteLabel(gate.label);
  for (const auto [guarded, name] : llvm::zip(gate.guards, gate.guardNames)) {
    writer_.Break(indent);
    code_.Write(code_.detail, "Guard ", name, "(", FieldOf(guarded), ", ", plan_.stateName, ");");
  }
  if (!gate.bindings.Empty()) {
    const llvm::SaveAndRestore placement(code_.copier.placement, Placement::Inlined);
    writer_.Break(indent);
    code_.Write(gate.bindings);
  }
  if (gate.hops.empty()) return;
  writer_.Break(indent);
  WriteDispatch(gate);
}

const std::string& StepWriter::LabelOf(const Hop& hop) const {
  return hop.gate ? plan_.gates[*hop.gate].label : plan_.suspensions[hop.first - 1].label;
}

std::string StepWriter::CaseOf(const Hop& hop) const {
  std::string text;
  for (int state = hop.first; state <= hop.last; state++) text += fmt::format("case {}: ", state);
  return text + "goto " + LabelOf(hop) + ";";
}

void StepWriter::WriteSwitch(const std::vector<std::string>& cases) {
  const unsigned indent = writer_.Indent();
  const bool isShort = cases.size() <= kCasesOnOneLine;
  code_.Write("switch (", plan_.stateName, ") {");
  for (const std::string& each : cases) {
    isShort ? writer_.Space() : writer_.Break(indent + code_.step);
    writer_.Text(each);
  }
  isShort ? writer_.Space() : writer_.Break(indent);
  writer_.Text("}");
}

void StepWriter::WriteDispatch(const Gate& gate) {
  const std::vector<Hop>& hops = gate.hops;
  code_.Write("if (", plan_.stateName, " > 0) ");
  if (hops.size() == 1) return code_.Write("goto ", LabelOf(hops.front()), ";");
  // With the widest as the default, nested gates do not each list all the states after them.
  const Hop* widest = &hops.back();
  for (const Hop& hop : hops) {
    if (hop.last - hop.first > widest->last - widest->first) widest = &hop;
  }
  std::vector<std::string> cases;
  for (const Hop& hop : hops) {
    if (&hop != widest) cases.push_back(CaseOf(hop));
  }
  cases.push_back("default: goto " + LabelOf(*widest) + ";");
  WriteSwitch(cases);
}

void StepWriter::WriteEntry() {
  std::vector<std::string> cases{"case 0: break;"};
  for (const Hop& hop : plan_.gates.front().hops) cases.push_back(CaseOf(hop));
  cases.emplace_back("default: return false;");
  WriteSwitch(cases);
}

}  // namespace mn::tool
