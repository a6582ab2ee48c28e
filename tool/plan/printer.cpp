#include "plan/printer.hpp"

#include <fmt/format.h>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "plan/code_walker.hpp"

namespace mn::tool {
namespace {

const char* WordFor(Storage storage) {
  switch (storage) {
    case Storage::Native: return "native";
    case Storage::Plain: return "plain";
    case Storage::Slot: return "slot";
    case Storage::MaybeSlot: return "slot with a flag";
    case Storage::Parameter: return "value or reference";
    case Storage::ParameterPack: return "pack";
    case Storage::Expansion: return "expansion";
    case Storage::PackMember: return "slot for each element";
  }
  return "";
}

const char* WordFor(Construction construction) {
  if (construction == Construction::Assign) return "assign";
  if (construction == Construction::Yield) return "yield";
  if (construction == Construction::Await) return "await";
  return construction == Construction::Bind ? "bind" : "construct";
}

class PlanPrinter : public CodeWalker {
 public:
  PlanPrinter(const Plan& plan, const TokenStream& tokens) : CodeWalker(plan), plan_(plan), tokens_(tokens) {}

  std::string Print() && {
    for (const EntityId id : plan_.arguments) PrintStorage("argument", id, "");
    for (const std::vector<EntityId>& group : plan_.fieldGroups) {
      for (const EntityId id : group) {
        const Entity& entity = plan_.entities[id];
        const std::string shared = id != group.front() ? ", shares with " + NameFor(group.front()) : "";
        PrintStorage("field", id,
                     fmt::format(", states {}-{}{}", entity.firstState, entity.lastState, shared));
      }
    }
    for (const EntityId id : plan_.stackStorage) PrintStorage("stack", id, "");
    Line("body" + HopsOf(plan_.gates.front()));
    PrintSteps(plan_.steps);
    return std::move(text_) + "\n";
  }

 private:
  std::string NameFor(EntityId id) const {
    const Entity& entity = plan_.entities[id];
    return entity.name.empty() ? entity.label : entity.name;
  }

  void Line(const std::string& start) {
    text_ += (text_.empty() ? "" : "\n") + std::string(std::size_t{2} * depth_, ' ') + start;
    isLineOver_ = false;
  }

  void Put(llvm::StringRef word) {
    if (word.empty()) return;
    if (isLineOver_) Line("source");
    text_ += " " + word.str();
  }

  void PrintStorage(const char* kind, EntityId id, const std::string& more) {
    Line(fmt::format("{} {}: {}{}", kind, NameFor(id), WordFor(plan_.entities[id].storage), more));
  }

  /// They stand under the line that is open, if one is.
  void PrintSteps(const Steps& steps) {
    const llvm::SaveAndRestore inside(depth_, depth_ + (isLineOver_ ? 0 : 1));
    for (const Step& step : steps) {
      if (plan_.Omits(step)) continue;
      const std::string head = HeadOf(step);
      head.empty() ? void(isLineOver_ = true) : Line(head);
      Walk(step.code);
      if (step.kind == Step::Kind::Block) PrintSteps(step.body);
    }
  }

  std::string HopsOf(const Gate& gate) const {
    std::string text;
    for (const Gate::Hop& hop : gate.hops) {
      text += hop.gate ? fmt::format("; {}-{} to {}", hop.first, hop.last, plan_.gates[*hop.gate].label)
                       : fmt::format("; resumes {}", hop.first);
    }
    return text;
  }

  std::string HeadOf(const Step& step) const {
    switch (step.kind) {
      case Step::Kind::Verbatim:
      case Step::Kind::Inline: break;
      case Step::Kind::Evaluate: return "evaluate";
      case Step::Kind::Declare: return "declare " + NameFor(step.id);
      case Step::Kind::Construct: return fmt::format("{} {}:", WordFor(step.construction), NameFor(step.id));
      case Step::Kind::Block: return "block";
      case Step::Kind::Enter: {
        const Gate& gate = plan_.gates[step.id];
        const auto names = llvm::map_range(gate.guards, [this](EntityId id) { return NameFor(id); });
        return "gate " + gate.label + (gate.guards.empty() ? "" : ", destroys " + llvm::join(names, ", ")) +
               HopsOf(gate);
      }
      case Step::Kind::GateLabel: return "gate " + plan_.gates[step.id].label;
      case Step::Kind::Dispatch:
        return "dispatch " + plan_.gates[step.id].label + HopsOf(plan_.gates[step.id]);
      case Step::Kind::Label: return "label " + plan_.jumpLabels[step.id];
      case Step::Kind::Jump: return "jump " + plan_.jumpLabels[step.id];
      case Step::Kind::Suspend: return "suspend " + std::to_string(step.id);
    }
    return "";
  }

  void OnForm(const Piece& form) override {
    static constexpr const char* kNames[] = {
#define FORM(name, spelling) #name,
#include "plan/forms.def"
#undef FORM
    };
    Put(std::string("(") + kNames[form.id]);
    CodeWalker::OnForm(form);
    text_ += ")";
  }

  void OnPiece(const Piece& piece) override {
    switch (piece.kind) {
      case Piece::Kind::Form:
      case Piece::Kind::Source:
      case Piece::Kind::Word: return Put(piece.word);
      case Piece::Kind::Name: return Put(NameFor(piece.id));
      case Piece::Kind::Field: return Put("@" + NameFor(piece.id));
      case Piece::Kind::Type:
      case Piece::Kind::Alias: return Put("type(" + NameFor(piece.id) + ")");
      case Piece::Kind::Call: return Put("closure(" + plan_.entities[piece.id].maker + ")");
      case Piece::Kind::Steps: PrintSteps(plan_.stepLists[piece.id]); isLineOver_ = true;
    }
  }

  void OnRun(TokenRange run) override { Put("`" + tokens_.Spelling(run) + "`"); }

  const Plan& plan_;
  const TokenStream& tokens_;
  std::string text_;
  unsigned depth_ = 1;
  bool isLineOver_ = false;
};

}  // namespace

std::string PrintPlan(const Plan& plan, const TokenStream& tokens) {
  return PlanPrinter(plan, tokens).Print();
}

}  // namespace mn::tool
