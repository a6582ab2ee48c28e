//     {
//       prelude
//       struct Count_Machine {
//         arguments, state, current, locals
//         bool MoveNext() { bindings, switch, body }
//         static constexpr auto FrameTable() { ... }
//       };
//       return {std::in_place, [&] { return Count_Machine{arguments}; }};
//     }
#include "clang/AST/DeclCXX.h"
#include "emit/emit.hpp"
#include "emit/save_table.hpp"
#include "emit/step_writer.hpp"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
namespace {

class ClassWriter {
 public:
  ClassWriter(CodeWriter& code, const TokenStream& tokens, unsigned indent)
      : code_(code), writer_(code.writer), plan_(code.plan), tokens_(tokens), steps_(code), indent_(indent) {}

  void Write() {
    writer_.Text("{");
    if (tokens_.FollowsFloatPragma(plan_.body.first + 1)) {
      // A copy out here governs the closures that move in front of the class.
      const llvm::SaveAndRestore placement(code_.copier.placement, Placement::Moved);
      code_.copier.CopyGap(plan_.body.first + 1);
    }
    if (plan_.storesVectors) Line(1, "MN_DETAIL_BEGIN_VECTORS");
    WritePrelude(code_, Depth(1));
    code_.WritePacked(IfPacked(0), [this] { WriteClass(); });
    WriteReturn();
  }

 private:
  std::optional<unsigned> IfPacked(unsigned packing) const {
    return plan_.packing != 0 ? std::optional(packing) : std::nullopt;
  }

  void WriteClass() {
    Line(1, "struct ", IsSplit() ? plan_.baseName : plan_.className, " {");
    for (const EntityId id : plan_.arguments) Line(2, code_.StorageTypeOf(id), " ", FieldOf(id), ";");
    if (!IsSplit()) WriteStateFields();
    WriteLocalFields();
    if (!plan_.runName.empty()) WriteRun();
    if (IsSplit()) {
      Line(1, "};");
      Line(1, "struct ", plan_.className, " : ", plan_.baseName, " {");
      WriteStateFields();
    }
    WriteMoveNext();
    writer_.NewLine(0);
    writer_.NewLine(0);
    WriteFrameTable(code_, tokens_, Depth(2));
    WriteSaveTable(code_, Depth(2));
    Line(1, "};");
  }

  bool IsSplit() const { return !plan_.baseName.empty(); }
  const Entity& Get(EntityId id) const { return plan_.entities[id]; }
  unsigned Depth(unsigned depth) const { return indent_ + depth * code_.step; }
  /// Without arguments the class is value-initialised as a whole.
  const char* Zeroed() const { return plan_.arguments.empty() ? "" : "{}"; }

  template <class... Parts>
  void Line(unsigned depth, const Parts&... parts) {
    writer_.StartLine(Depth(depth));
    code_.Write(parts...);
  }

  /// A line of code that a debugger should show as the brace `token`.
  template <class... Parts>
  void Statement(TokenIndex token, unsigned depth, const Parts&... parts) {
    writer_.Break(Depth(depth));
    writer_.At(code_.copier.PositionOf(token));
    code_.Write(parts...);
  }

  void WriteStateFields() {
    Line(2, "int state = 0;");
    Line(2, TypeOf(plan_.current), " current", Zeroed(), ";");
  }

  void WriteLocalFields() {
    for (const std::vector<EntityId>& group : plan_.fieldGroups) {
      const bool isUnion = group.size() > 1;
      if (isUnion) Line(2, "union {");
      for (const EntityId id : group) {
        Line(isUnion ? 3 : 2, Get(id).alignment, code_.StorageTypeOf(id), " ", FieldOf(id),
             isUnion ? "" : Zeroed(), ";");
      }
      if (isUnion) Line(2, "};");
    }
  }

  std::vector<EntityId> Packs() const {
    std::vector<EntityId> packs;
    llvm::copy_if(plan_.arguments, std::back_inserter(packs),
                  [this](EntityId id) { return Get(id).IsPack(); });
    return packs;
  }

  template <class... Parts>
  void OpenMember(const Parts&... signature) {
    writer_.NewLine(0);
    writer_.NewLine(Depth(2));
    writer_.At(code_.copier.PositionOf(plan_.body.first));
    code_.Write(plan_.attributes, plan_.attributes.Empty() ? "" : " ", signature..., " {");
  }

  /// `first`, and then a parameter for each pack.
  Code WithPackParameters(Code first) const {
    for (const EntityId id : Packs()) {
      first += Glue(first.Empty() ? "" : ", ", "[[maybe_unused]] ",
                    Get(id).isReference ? code_.SimpleTypeOf(id) : code_.ReferenceTo(id), "... ", NameOf(id));
    }
    return first;
  }

  //     items_.Apply([&](auto&... items) { return function(arguments, *items...); })
  Code CallWithPacks(const Code& function, Code arguments) const {
    for (const EntityId id : Packs()) {
      arguments += Glue(arguments.Empty() ? "" : ", ",
                        Get(id).isReference ? Glue(NameOf(id), ".Forward()") : Glue("*", NameOf(id)), "...");
    }
    Code call = Glue(function, "(", arguments, ")");
    for (const EntityId id : Packs()) {
      call = Glue("this->", FieldOf(id), ".Apply([&](auto&... ", NameOf(id), ") { return ", call, "; })");
    }
    return call;
  }

  bool HasUnpacker() const { return !plan_.unpackerName.empty(); }

  void WriteRun() {
    const Code parameters = IsSplit() ? Glue("int& ", plan_.stateName, ", [[maybe_unused]] ",
                                             TypeOf(plan_.current), "& ", plan_.currentName)
                                      : Code();
    OpenMember("bool ", plan_.runName, "(", HasUnpacker() ? parameters : WithPackParameters(parameters), ")");
    WriteRestOfMember();
  }

  void WriteMoveNext() {
    OpenMember("bool MoveNext()");
    if (plan_.runName.empty()) return WriteRestOfMember();
    const Code run = Glue("this->", plan_.runName);
    const Code arguments = Glue(IsSplit() ? "state, current" : "");
    Statement(plan_.body.first, 3, "return ",
              HasUnpacker() ? Glue(run, "(", arguments, ")") : CallWithPacks(run, arguments), ";");
    Statement(plan_.body.first, 2, "}");
  }

  void WriteRestOfMember() {
    if (HasUnpacker()) {
      Statement(plan_.body.first, 3, "const auto ", plan_.unpackerName, " = [&](", WithPackParameters(Code()),
                ") -> bool {");
      {
        const llvm::SaveAndRestore inside(indent_, Depth(1));
        WriteBody();
      }
      Statement(plan_.body.last, 3, "};");
      Statement(plan_.body.last, 3, "return ", CallWithPacks(Glue(plan_.unpackerName), Code()), ";");
    } else {
      WriteBody();
    }
    Statement(plan_.body.last, 2, "}");
  }

  void WriteBody() {
    const TokenIndex open = plan_.body.first;
    for (const EntityId id : plan_.stackStorage) {
      const bool mayBeUnused =
          plan_.discardsBranches || (Get(id).storage == Storage::Plain && MayBeUnused(Get(id)));
      Statement(open, 3, mayBeUnused ? "[[maybe_unused]] " : "", Get(id).alignment, code_.StorageTypeOf(id),
                " ", FieldOf(id), Get(id).storage == Storage::Slot ? ";" : "{};");
    }
    for (const Entity& entity : plan_.entities) {
      if (!entity.bound) continue;
      Statement(open, 3, plan_.discardsBranches || !plan_.expansions.empty() ? "[[maybe_unused]] " : "",
                "auto& ", entity.name, entity.storage == Storage::Plain ? " = " : " = *", entity.field, ";");
    }
    Statement(open, 3, "");
    steps_.WriteEntry();
    Statement(open, 3, plan_.stateName, " = -1;");
    writer_.Break(Depth(3));
    code_.WritePacked(IfPacked(plan_.packing), [this] {
      steps_.Write(plan_.steps);
      code_.copier.FlushDirectives(plan_.body.last);
    });
    Statement(plan_.body.last, 3, plan_.stateName, " = -2;");
    Statement(plan_.body.last, 3, "return false;");
  }

  Code Argument(EntityId id) const {
    const Entity& entity = Get(id);
    if (entity.role == Role::Self) return Glue("this");
    const Code forwarded = Glue(code_.standard, "forward<decltype(", entity.label, ")>(", entity.label, ")");
    const bool isLent = entity.role == Role::Capture;
    if (entity.IsPack()) {
      return Glue(code_.StorageTypeOf(id), "(", code_.standard, "in_place, ",
                  isLent ? Glue(entity.label) : forwarded, "...)");
    }
    if (isLent || entity.type->isLValueReferenceType() || IsPlainScalar(entity.type) ||
        entity.type->isPointerType()) {
      return Glue(entity.label);
    }
    return entity.type->isDependentType() ? forwarded : Glue(code_.standard, "move(", entity.label, ")");
  }

  Code Arguments() const {
    Code list;
    for (const EntityId id : plan_.arguments) list += Glue(list.Empty() ? "" : ", ", Argument(id));
    if (list.Empty()) return list;
    // Compilers warn of an anonymous union that is left out, so all up to the last one is spelled.
    std::size_t spelled = plan_.fieldGroups.size();
    while (spelled > 0 && plan_.fieldGroups[spelled - 1].size() == 1) spelled--;
    if (spelled > 0 && !IsSplit()) list += Glue(", 0, {}");
    for (; spelled > 0; spelled--) list += Glue(", {}");
    return IsSplit() ? Glue("{", list, "}") : list;
  }

  void WriteReturn() {
    const TokenIndex close = plan_.body.last;
    writer_.StartLine(Depth(1));
    for (const Code& value : plan_.unusedValues) Statement(close, 1, "static_cast<void>(", value, ");");
    const Code make =
        Glue(plan_.arguments.empty() ? "[]" : "[&]", " { return ", plan_.className, "{", Arguments(), "}; }");
    if (plan_.kind == GeneratorKind::Machine) {
      Statement(close, 1, "return ", code_.detail, "MakeMachine<", TypeOf(plan_.element), ">(", make, ");");
    } else {
      Statement(close, 1, "return {", code_.standard, "in_place, ", make, "};");
    }
    if (plan_.storesVectors) Statement(close, 1, "MN_DETAIL_END_VECTORS");
    Statement(close, 0, "}");
  }

  CodeWriter& code_;
  Writer& writer_;
  const Plan& plan_;
  const TokenStream& tokens_;
  StepWriter steps_;
  unsigned indent_;
};

/// How far the user indents, judging by the body's first line.
unsigned IndentationStep(SourceCopier& copier, TokenRange body) {
  constexpr unsigned kUsual = 2;
  constexpr unsigned kWidest = 8;
  const unsigned step = copier.IndentOf(body.first + 1) - copier.IndentOf(body.last);
  return copier.StartsLine(body.first + 1) && step >= 1 && step <= kWidest ? step : kUsual;
}

}  // namespace

void WriteFunctionBody(const Plan& plan, const TokenStream& tokens, SourceCopier& copier, Writer& writer) {
  CodeWriter code(plan, tokens, copier, writer, IndentationStep(copier, plan.body));
  ClassWriter(code, tokens, copier.IndentOf(plan.body.last)).Write();
}

}  // namespace mn::tool
