// The members that stand after MoveNext(), and tell the runtime of the fields:
//
//     void DestroyLocals(int at) {
//       if (at >= 1 && at <= 2) this->text_.Destroy();
//     }
//
//     static constexpr auto FrameTable() {
//       return table::Frame<3, 2, 0>{"Open", "door.cpp", {10, 12, 14}, { ...a line for each field... }};
//     }
#include <fmt/format.h>

#include "clang/AST/DeclCXX.h"
#include "emit/emit.hpp"
#include "llvm/ADT/StringExtras.h"

namespace mn::tool {
namespace {

class TableWriter {
 public:
  TableWriter(CodeWriter& code, const TokenStream& tokens, unsigned indent)
      : code_(code),
        plan_(code.plan),
        facts_(code.plan.copying),
        tokens_(tokens),
        indent_(indent),
        table_(plan_.tableName + "::") {
    for (const std::vector<EntityId>& group : plan_.fieldGroups) llvm::append_range(fields_, group);
    llvm::sort(fields_,
               [this](EntityId a, EntityId b) { return plan_.entities[a].built > plan_.entities[b].built; });
    std::vector<EntityId> arguments = plan_.arguments;
    llvm::sort(arguments);
    llvm::append_range(fields_, arguments);
    fields_.push_back(plan_.current);
    for (const auto [index, id] : llvm::enumerate(fields_)) indexOf_[id] = index;
  }

  void Write() {
    // These lines are not the user's, so no breakpoint should land in them.
    code_.writer.At({"<movenext>", 1});
    WriteDestroyLocals();
    Line(0, "static constexpr auto FrameTable() {");
    Line(1, "namespace ", plan_.tableName, " = ", code_.detail, "table;");
    Line(1, "MN_DETAIL_BEGIN_OFFSETS");
    Line(1, "return ", table_,
         fmt::format("Frame<{}, {}, {}>{{", plan_.suspensions.size() + 1, fields_.size(),
                     facts_.loans.size()));
    Line(2, Quoted(QualifiedName()), ", ", Quoted(code_.copier.PositionOf(plan_.body.first).file), ", {",
         Lines(), "}, {");
    for (const EntityId id : fields_) WriteRow(id);
    if (!facts_.loans.empty()) Line(2, "}, {{");
    for (const Loan& loan : facts_.loans) Line(3, RowOf(loan), ",");
    Line(2, facts_.loans.empty() ? (facts_.pointsInside ? "}, {}" : "}") : "}}",
         facts_.pointsInside ? ", /*pointsInside=*/true" : "", "};");
    Line(1, "MN_DETAIL_END_OFFSETS");
    Line(0, "}");
  }

 private:
  template <class... Parts>
  void Line(unsigned depth, const Parts&... parts) {
    code_.writer.StartLine(indent_ + depth * code_.step);
    code_.Write(parts...);
  }

  void WriteDestroyLocals() {
    const auto destructs = [this](EntityId id) {
      return plan_.entities[id].destructs && !plan_.entities[id].IsArgument();
    };
    if (llvm::none_of(fields_, destructs)) return;
    const std::string& at = plan_.disposedStateName;
    Line(0, "void DestroyLocals(int ", at, ") {");
    for (const EntityId id : llvm::make_filter_range(fields_, destructs)) {
      const Entity& entity = plan_.entities[id];
      Line(1,
           entity.firstState == entity.lastState
               ? fmt::format("if ({} == {})", at, entity.firstState)
               : fmt::format("if ({0} >= {1} && {0} <= {2})", at, entity.firstState, entity.lastState),
           " this->", plan_.baseName.empty() ? "" : plan_.baseName + "::", entity.field, ".Destroy();");
    }
    Line(0, "}");
    code_.writer.NewLine(0);
    code_.writer.NewLine(0);
  }

  /// With no path in it, which could differ between the units that share a header.
  std::string QualifiedName() const {
    std::string name = plan_.function->getNameAsString();
    for (const clang::DeclContext* scope = plan_.function->getDeclContext(); scope != nullptr;
         scope = scope->getParent()) {
      const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope);
      const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(scope);
      if (record != nullptr && record->isLambda()) name.insert(0, "(lambda)::");
      if (named != nullptr && !named->getDeclName().isEmpty())
        name.insert(0, named->getNameAsString() + "::");
    }
    return name;
  }

  std::string Lines() const {
    std::string lines = std::to_string(code_.copier.PositionOf(plan_.body.first).line);
    for (const Suspension& suspension : plan_.suspensions)
      lines += fmt::format(
          ", {}", code_.copier.PositionOf(tokens_.IndexOf(suspension.expression->getBeginLoc())).line);
    return lines;
  }

  std::string Shown(const std::string& name) const { return Quoted(facts_.dropsNames ? "" : name); }

  std::string OriginOf(const FieldFacts& field, bool isParameter) const {
    std::vector<std::string> words;
    if (field.isFromLocal) words.push_back(table_ + "kFromLocal");
    if (field.isFromParameter && !isParameter) words.push_back(table_ + "kFromParameter");
    if (field.isFromOutside) words.push_back(table_ + "kFromOutside");
    if (field.isLent) words.push_back(table_ + "kLent");
    return words.empty() ? "" : ", " + llvm::join(words, " | ");
  }

  static const char* MakerOfRow(const Entity& entity, const FieldFacts& field) {
    if (field.captured != FieldFacts::Captured::No)
      return field.captured == FieldFacts::Captured::Copy ? "CapturedCopy" : "CapturedReference";
    if (entity.role == Role::Self) return "Self";
    return entity.IsArgument() ? "Parameter" : "Local";
  }

  /// What is said of the classes in a field is long, so each has a line.
  void WriteRow(EntityId id) {
    const Entity& entity = plan_.entities[id];
    const FieldFacts& field = facts_.fields.at(id);
    std::vector<Code> classes = field.classes;
    if (field.captured == FieldFacts::Captured::Copy)
      classes.insert(classes.begin(), Number(facts_.closureSize));
    if (field.isDependent && entity.role != Role::Self)
      classes.emplace_back(Form::TableWord, Word("Dependent"));
    const bool isCurrent = id == plan_.current;
    const bool isResult = isCurrent && plan_.kind == GeneratorKind::Routine;
    Line(3, table_, isResult ? "Result" : isCurrent ? "Current" : MakerOfRow(entity, field));
    const bool wraps = !field.classes.empty();
    for (const auto [index, each] : llvm::enumerate(classes)) {
      code_.Write(index == 0 ? "<" : wraps ? "," : ", ");
      wraps ? Line(4, each) : code_.Write(each);
    }
    if (wraps) Line(3, "");
    code_.Write(classes.empty() ? "(" : ">(");
    if (!isCurrent) code_.Write(Shown(ShownNameOf(entity)), ", ");
    if (!isResult) code_.Write(Shown(field.typeName), ", ");
    code_.Write(FieldArgumentsOf(plan_, id));
    if (!isCurrent && !entity.IsArgument())
      code_.Write(fmt::format(", {}, {}", entity.firstState, entity.lastState));
    if (!isResult && entity.role != Role::Self)
      code_.Write(OriginOf(field, !isCurrent && entity.IsArgument()));
    code_.Write("),");
  }

  std::string RowOf(const Loan& loan) const {
    constexpr const char* kKinds[] = {"Address", "Buffer", "Sealed", "Number"};
    const std::string any = table_ + "Loan::kAny";
    const std::string holder = loan.holderKind == Loan::Holder::Field
                                   ? std::to_string(indexOf_.lookup(loan.holder))
                               : loan.holderKind == Loan::Holder::Any ? any
                                                                      : table_ + "Loan::kUnnamed";
    return fmt::format("{{{}Loan::Kind::{}, {}, {}, {}, {}, {}{}}}", table_,
                       kKinds[static_cast<int>(loan.kind)], Shown(loan.name), holder,
                       loan.lender ? std::to_string(indexOf_.lookup(*loan.lender)) : any, loan.states.first,
                       loan.states.last, loan.isOfTarget ? ", /*isOfTarget=*/true" : "");
  }

  CodeWriter& code_;
  const Plan& plan_;
  const CopyFacts& facts_;
  const TokenStream& tokens_;
  unsigned indent_;
  std::string table_;
  /// Locals innermost first, then the arguments, then `current`.
  std::vector<EntityId> fields_;
  llvm::DenseMap<EntityId, std::size_t> indexOf_;
};

}  // namespace

void WriteFrameTable(CodeWriter& code, const TokenStream& tokens, unsigned indent) {
  TableWriter(code, tokens, indent).Write();
}

}  // namespace mn::tool
