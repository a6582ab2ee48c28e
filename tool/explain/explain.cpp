#include "explain/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"
#include "saves/json_text.hpp"

namespace mn::tool {
namespace {

using Table = std::vector<std::vector<std::string>>;

/// With each run of spaces and control characters as one space.
std::string OnOneLine(const std::string& text) {
  std::string line;
  for (const char letter : AsUtf8(text)) {
    const bool isBlank = static_cast<unsigned char>(letter) <= ' ' || letter == '\x7F';
    if (!isBlank || (!line.empty() && line.back() != ' ')) line += isBlank ? ' ' : letter;
  }
  return line;
}

std::string StateName(int state) { return state == kFinishedState ? "end" : std::to_string(state); }

std::string StateSource(const StateSummary& state) {
  return state.number == 0 ? "(not started)" : OnOneLine(state.source);
}

std::string FrameSizeText(const GeneratorSummary& generator) {
  if (!generator.frameSize) return "frame size depends on template arguments";
  return fmt::format("frame of {} bytes{}", *generator.frameSize,
                     generator.instantiation.empty() ? "" : " in " + OnOneLine(generator.instantiation));
}

const char* CopyWord(Copyability copyable) {
  return copyable == Copyability::Yes ? "yes" : copyable == Copyability::No ? "no" : "maybe";
}

std::string ObstaclesAsText(const GeneratorSummary& generator) {
  std::string text;
  for (const StateSummary& state : generator.states) {
    for (const std::string& obstacle : state.obstacles) {
      text += fmt::format("  state {} {} be copied: {}\n", state.number,
                          state.copyable == Copyability::No ? "cannot" : "might not", OnOneLine(obstacle));
    }
  }
  return text.empty() ? text : "\n" + text;
}

std::size_t ColumnsOf(const std::string& cell) {
  const int columns = llvm::sys::unicode::columnWidthUTF8(cell);
  return columns < 0 ? cell.size() : static_cast<std::size_t>(columns);
}

std::string FormatTable(const Table& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); i++) widths[i] = std::max(widths[i], ColumnsOf(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); i++) {
      text += "  " + row[i];
      if (i + 1 < row.size()) text.append(widths[i] - ColumnsOf(row[i]), ' ');
    }
    text += '\n';
  }
  return text;
}

std::string GeneratorAsText(const GeneratorSummary& generator) {
  Table states{{"state", "line", "next", "copy", "suspended at"}};
  for (const StateSummary& state : generator.states) {
    states.push_back({StateName(state.number), std::to_string(state.line),
                      llvm::join(llvm::map_range(state.next, StateName), ", "), CopyWord(state.copyable),
                      StateSource(state)});
  }
  Table fields{{"field", "type", "bytes", "states", "kept because"}};
  for (const FieldSummary& field : generator.fields) {
    const std::string live = field.firstState == field.lastState
                                 ? std::to_string(field.firstState)
                                 : fmt::format("{}-{}", field.firstState, field.lastState);
    fields.push_back({OnOneLine(field.name), OnOneLine(field.type),
                      field.size ? std::to_string(*field.size) : "?", live, OnOneLine(field.reason)});
  }
  return fmt::format("{}:{}: {} {}, {}\n\n{}\n{}{}", OnOneLine(generator.file), generator.line,
                     OnOneLine(generator.returnType), OnOneLine(generator.name), FrameSizeText(generator),
                     FormatTable(states), generator.fields.empty() ? "  no fields\n" : FormatTable(fields),
                     ObstaclesAsText(generator));
}

std::string AsText(const std::vector<GeneratorSummary>& generators) {
  if (generators.empty()) return "no generators\n";
  return llvm::join(llvm::map_range(generators, GeneratorAsText), "\n");
}

void WriteStateJson(llvm::json::OStream& json, const StateSummary& state) {
  json.object([&] {
    json.attribute("number", state.number);
    json.attribute("line", state.line);
    json.attribute("source", AsUtf8(state.source));
    json.attribute("next", llvm::json::Array(state.next));
    json.attribute("copyable", CopyWord(state.copyable));
    json.attribute("obstacles", llvm::json::Array(llvm::map_range(state.obstacles, AsUtf8)));
  });
}

void WriteFieldJson(llvm::json::OStream& json, const FieldSummary& field) {
  json.object([&] {
    json.attribute("name", AsUtf8(field.name));
    json.attribute("type", AsUtf8(field.type));
    json.attribute("size", field.size);
    json.attribute("firstState", field.firstState);
    json.attribute("lastState", field.lastState);
    json.attribute("reason", AsUtf8(field.reason));
  });
}

void WriteGeneratorJson(llvm::json::OStream& json, const GeneratorSummary& generator) {
  json.object([&] {
    json.attribute("name", AsUtf8(generator.name));
    json.attribute("returnType", AsUtf8(generator.returnType));
    json.attribute("file", AsUtf8(generator.file));
    json.attribute("line", generator.line);
    json.attribute("frameSize", generator.frameSize);
    json.attribute("instantiation", AsUtf8(generator.instantiation));
    json.attributeArray("states", [&] {
      for (const StateSummary& state : generator.states) WriteStateJson(json, state);
    });
    json.attributeArray("fields", [&] {
      for (const FieldSummary& field : generator.fields) WriteFieldJson(json, field);
    });
  });
}

std::string AsJson(const std::vector<GeneratorSummary>& generators) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, 2);
  json.object([&] {
    json.attributeArray("generators", [&] {
      for (const GeneratorSummary& generator : generators) WriteGeneratorJson(json, generator);
    });
  });
  return text + '\n';
}

std::string EscapeForDot(const std::string& text) {
  std::string escaped;
  for (const char letter : OnOneLine(text)) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
    if (letter == '&') escaped += "amp;";  // Graphviz reads HTML entities in every label.
  }
  return escaped;
}

std::string GeneratorAsDot(const GeneratorSummary& generator, std::size_t index) {
  const auto node = [&](int state) { return fmt::format("g{}_{}", index, StateName(state)); };
  std::string label =
      fmt::format("{}, {}\\l", EscapeForDot(generator.name), EscapeForDot(FrameSizeText(generator)));
  for (const FieldSummary& field : generator.fields) {
    label += EscapeForDot(fmt::format("{} {}: {}", field.type, field.name, field.reason)) + "\\l";
  }
  std::string text = fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", index, label);
  bool canFinish = false;
  for (const StateSummary& state : generator.states) {
    const bool isUncopyable = state.copyable == Copyability::No;
    text += fmt::format("    {} [label=\"state {}, line {}\\n{}{}\"];\n", node(state.number), state.number,
                        state.line, EscapeForDot(StateSource(state)),
                        isUncopyable ? "\\nno copy: " + EscapeForDot(state.obstacles.front()) : "");
    for (const int next : state.next) {
      text += fmt::format("    {} -> {};\n", node(state.number), node(next));
      canFinish = canFinish || next == kFinishedState;
    }
  }
  if (canFinish) text += fmt::format("    {} [label=\"end\", peripheries=2];\n", node(kFinishedState));
  return text + "  }\n";
}

std::string AsDot(const std::vector<GeneratorSummary>& generators) {
  std::string text =
      "digraph generators {\n"
      "  graph [fontname=\"monospace\", fontsize=11, labeljust=l, color=gray];\n"
      "  node [fontname=\"monospace\", fontsize=11, shape=box, style=rounded];\n";
  for (std::size_t index = 0; index < generators.size(); index++) {
    text += GeneratorAsDot(generators[index], index);
  }
  return text + "}\n";
}

std::string AsPlans(const std::vector<GeneratorSummary>& generators) {
  std::string text;
  for (const GeneratorSummary& generator : generators) {
    text += fmt::format("{}{}:{}: {}\n{}", text.empty() ? "" : "\n", generator.file, generator.line,
                        generator.name, generator.plan);
  }
  return text;
}

}  // namespace

std::string FormatExplanation(const std::vector<GeneratorSummary>& generators, ExplainFormat format) {
  if (format == ExplainFormat::Json) return AsJson(generators);
  if (format == ExplainFormat::Plan) return AsPlans(generators);
  return format == ExplainFormat::Dot ? AsDot(generators) : AsText(generators);
}

}  // namespace mn::tool
