#include "emit/unit_facts.hpp"

#include <fmt/format.h>

#include "emit/forms.hpp"
#include "emit/save_table.hpp"
#include "emit/writer.hpp"

namespace mn::tool {
namespace {

/// Such code is made of forms and words alone.
std::string TextOf(const Code& code) {
  std::string text;
  for (const Piece& piece : code.Pieces()) {
    text += piece.word;
    if (piece.kind == Piece::Kind::Form)
      SpellForm(
          piece, [&](llvm::StringRef part) { text += part; },
          [&](const Code& operand) { text += TextOf(operand); });
  }
  return text;
}

}  // namespace

void UnitFacts::Add(const CopyFacts& facts) {
  for (const UnitFact& each : facts.unitFacts) {
    named_.try_emplace(
        TextOf(each.type),
        fmt::format("constexpr Named<{}> FactOf(About<{}>) {{ return {{{}}}; }}", TextOf(each.fact),
                    TextOf(each.type), Quoted(facts.dropsNames ? "" : each.name)));
  }
  for (const UnnamedFact& each : facts.unnamedFacts) {
    UnnamedFact& shared = unnamed_.try_emplace({each.size, each.isBytes}, each).first->second;
    shared.copies &= each.copies;
    if (shared.pointers != each.pointers) shared.pointers.clear();
  }
}

void UnitFacts::SetOutlines(const SavedTypes& outlines) {
  if (outlines.empty()) return;
  outlines_ =
      "\n\n// The insides of the objects that this file's saves may point into.\n"
      "namespace mn::detail::save {\n"
      "static const Registration kOutlines{[](Linker& linker) {\n"
      "  namespace table = rows;\n";
  for (const TableLine& line : LinesOfOutlines(outlines))
    outlines_ += (line.depth == 0 ? "  " : "    ") + TextOf(line.code) + "\n";
  outlines_ += "}};\n}  // namespace mn::detail::save\n";
}

std::string UnitFacts::Text() const {
  if (named_.empty() && unnamed_.empty()) return outlines_;
  std::string text =
      "\n\n// What the generator templates and closures of this file hold.\nnamespace mn::detail::table {\n";
  for (const auto& [name, declaration] : named_) text += "[[maybe_unused]] " + declaration + "\n";
  // A class whose size is not known until it is lowered could be taken for any other.
  const auto unsized = unnamed_.find({0, false});
  for (const auto& [key, fact] : unnamed_) {
    if (fact.size == 0) continue;
    text += fmt::format("AnyUnnamed<{}",
                        fact.copies && (fact.isBytes || unsized == unnamed_.end() || unsized->second.copies));
    for (const auto& [offset, isReference] : fact.pointers)
      text += fmt::format(", At<{}, {}>", offset, isReference ? "Reference" : "Pointer");
    text += fmt::format("> FactOf(AboutUnnamed<{}, {}>);\n", fact.size, fact.isBytes);
  }
  return text + "}  // namespace mn::detail::table\n" + outlines_;
}

}  // namespace mn::tool
