// A factory, which gives a closure a type that the class can name, and a probe:
//
//     struct closure_factory {
//       auto operator()(int& count) const {
//         return [&] { return count; };
//       }
//     };
//     using closure_type = Made<closure_factory>;
//
//     struct item_probe {
//       auto operator()(Range& range) const {
//         [[maybe_unused]] const auto& item = *range.begin();
//         return TypeTag<decltype(item)>();
//       }
//     };
//     using item_type = Probed<item_probe>;
#include "emit/emit.hpp"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
namespace {

using Kind = PreludeItem::Kind;

class PreludeWriter {
 public:
  PreludeWriter(CodeWriter& code, const PreludeItem& item)
      : code_(code), plan_(code.plan), item_(item), entity_(code.plan.entities[item.entity]) {}

  void Write(unsigned indent) {
    if (item_.kind == Kind::Declaration) return MovedLine(indent, Glue(item_.code, ";"));
    if (item_.kind == Kind::Alias) return Line(indent, "using ", entity_.alias, " = ", item_.code, ";");

    Line(indent, "struct ", item_.maker, " {");
    WriteSignature(indent + code_.step);
    {
      const bool takesObjects = item_.kind == Kind::Probe || item_.kind == Kind::Factory;
      const llvm::SaveAndRestore scope(code_.site, takesObjects ? Site::Maker : Site::Outside);
      WriteInside(item_.contexts, indent + 2 * code_.step);
    }
    Line(indent + code_.step, "}");
    Line(indent, "};");
    if (item_.kind == Kind::Constant || item_.kind == Kind::Static) {
      return Line(indent,
                  item_.kind == Kind::Constant ? "[[maybe_unused]] static constexpr auto "
                                               : "[[maybe_unused]] static auto& ",
                  entity_.name, " = ", item_.maker, "()();");
    }
    if (!IsAliasUsed()) return;
    Line(indent, "using ", entity_.alias, " = ", code_.detail,
         item_.kind == Kind::Probe ? "Probed<" : "Made<", item_.maker, ">;");
  }

 private:
  /// A closure may be hoisted only because an expression that makes it is repeated.
  bool IsAliasUsed() const { return item_.kind != Kind::Factory || !entity_.spelledType.Empty(); }

  template <class... Parts>
  void Line(unsigned indent, const Parts&... parts) {
    code_.writer.StartLine(indent);
    code_.Write(parts...);
  }

  /// Code that runs keeps its layout and its line numbers.
  void MovedLine(unsigned indent, const Code& line) {
    const llvm::SaveAndRestore placement(code_.copier.placement, Placement::Moved);
    code_.WritePacked(item_.packing, [&] {
      code_.writer.StartLine(indent);
      if (!entity_.scope.Empty()) {
        code_.writer.At(code_.copier.PositionOf(entity_.scope.first));
      }
      code_.WriteAligned(line);
    });
  }

  void WriteSignature(unsigned indent) {
    Line(indent,
         item_.kind == Kind::Constant ? "constexpr auto"
         : item_.kind == Kind::Static ? "auto&"
                                      : "auto",
         " operator()(");
    for (const EntityId id : item_.parameters) {
      const Entity& parameter = plan_.entities[id];
      const bool mayBeUnused = item_.kind == Kind::Probe || !item_.contexts.empty() || parameter.IsPack() ||
                               plan_.function->isDependentContext();
      code_.Write(id == item_.parameters.front() ? "" : ", ", mayBeUnused ? "[[maybe_unused]] " : "",
                  code_.ReferenceTo(id), parameter.IsPack() ? "... " : " ",
                  id == plan_.current ? plan_.currentParameterName : parameter.name);
    }
    code_.Write(") const {");
  }

  void WriteInside(llvm::ArrayRef<PreludeItem::Wrapper> contexts, unsigned indent) {
    if (contexts.empty()) return WriteResult(indent);
    const PreludeItem::Wrapper& context = contexts.front();
    if (context.kind == Context::Kind::Declaration) {
      Line(indent, context.code);
      return WriteInside(contexts.drop_front(), indent);
    }
    const bool isElse = context.kind == Context::Kind::ElseConstexpr;
    Line(indent, "if constexpr (", isElse ? "!(" : "", context.code, isElse ? ")" : "", ") {");
    WriteInside(contexts.drop_front(), indent + code_.step);
    Line(indent, "} else {");
    const Code discarded =
        item_.kind == Kind::Probe ? Glue("TypeTag<", code_.detail, "Discarded>()") : Glue("kDiscarded");
    Line(indent + code_.step, "return ", code_.detail, discarded, ";");
    Line(indent, "}");
  }

  void WriteResult(unsigned indent) {
    if (item_.kind == Kind::Factory) return MovedLine(indent, Glue("return ", item_.code, ";"));
    if (item_.kind == Kind::Probe) {
      const char* attribute = entity_.role == Role::LocalType ? "" : "[[maybe_unused]] ";
      if (!item_.code.Empty()) MovedLine(indent, Glue(attribute, item_.code, ";"));
      return Line(indent, "return ", code_.detail, "TypeTag<", item_.result, ">();");
    }
    MovedLine(indent, Glue(item_.code, ";"));
    Line(indent, "return ", entity_.name, ";");
  }

  CodeWriter& code_;
  const Plan& plan_;
  const PreludeItem& item_;
  const Entity& entity_;
};

}  // namespace

void WritePrelude(CodeWriter& code, unsigned indent) {
  const llvm::SaveAndRestore scope(code.site, Site::Outside);
  const llvm::SaveAndRestore placement(code.copier.placement, Placement::Inlined);
  const auto bracket = [&](const char* macro) {
    if (!code.plan.preludeNamesEffects) return;
    code.writer.StartLine(indent);
    code.Write(macro);
  };
  bracket("MN_DETAIL_BEGIN_TYPES");
  for (const PreludeItem& item : code.plan.prelude) PreludeWriter(code, item).Write(indent);
  bracket("MN_DETAIL_END_TYPES");
}

}  // namespace mn::tool
