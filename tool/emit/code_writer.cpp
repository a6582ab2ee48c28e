#include "emit/code_writer.hpp"

#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using llvm::SaveAndRestore;

void CodeWriter::WriteAligned(const Code& code) {
  const auto source =
      llvm::find_if(code.Pieces(), [](const Piece& piece) { return piece.kind == Piece::Kind::Source; });
  const SaveAndRestore shift(copier.shift);
  if (source != code.Pieces().end()) {
    copier.shift =
        static_cast<int>(writer.Indent()) - static_cast<int>(copier.IndentOf(source->tokens.first));
  }
  Walk(code);
}

void CodeWriter::WritePacked(std::optional<unsigned> packing, llvm::function_ref<void()> write) {
  if (!packing) return write();
  writer.Directives("#pragma pack(push)");
  writer.Directives("#pragma pack(" + (*packing != 0 ? std::to_string(*packing) : "") + ")");
  write();
  writer.Directives("#pragma pack(pop)");
}

Code CodeWriter::SimpleTypeOf(EntityId id) const {
  return plan.entities[id].typeNeedsWrapping ? Code(plan.detail, "Identity<", TypeOf(id), ">")
                                             : Code(TypeOf(id));
}

Code CodeWriter::StorageTypeOf(EntityId id) const {
  const Entity& entity = plan.entities[id];
  switch (entity.storage) {
    case Storage::Slot: return Code(plan.detail, "Slot<", TypeOf(id), ">");
    case Storage::MaybeSlot: return Code(plan.detail, "MaybeSlot<", TypeOf(id), ">");
    case Storage::Parameter: return Code(plan.detail, "Parameter<", TypeOf(id), ">");
    case Storage::ParameterPack: return Code(plan.detail, "ParameterPack<", TypeOf(id), "...>");
    case Storage::PackMember: {
      const auto owns = [&](const Expansion& expansion) { return expansion.storage == entity.owner; };
      return Code(plan.detail, "MaybeSlot<typename ", plan.detail, "Each<", TypeOf(id), ", ",
                  llvm::find_if(plan.expansions, owns)->witness, ">::Type>");
    }
    case Storage::Native:
    case Storage::Plain:
    case Storage::Expansion: break;
  }
  return SimpleTypeOf(id);
}

Code CodeWriter::ReferenceTo(EntityId id) const {
  const Entity& entity = plan.entities[id];
  if (entity.IsNamedByStorage()) return Code(StorageTypeOf(id), "&");
  const bool mayBeReference = entity.isReference || entity.role == Role::Binding;
  if (entity.isReference && entity.type->isLValueReferenceType() && !entity.typeNeedsWrapping)
    return Code(TypeOf(id));
  return mayBeReference ? Code(plan.detail, "Identity<", TypeOf(id), ">&") : Code(SimpleTypeOf(id), "&");
}

void CodeWriter::WriteObject(EntityId id, bool storage) {
  const Entity& entity = plan.entities[id];
  if (capturesBindings && entity.role == Role::Binding && entity.storage == Storage::Native) storage = true;
  if (entity.role == Role::StaticLocal && !storage && scope != Scope::Body && entity.hoisted) {
    return Write("(*", entity.field, ")");
  }
  if (!entity.IsPerCall() || scope == Scope::Body || scope == Scope::Maker) {
    if (id == plan.current) return WriteGlue(entity.name);
    return writer.Text(storage ? entity.field : entity.name);
  }
  if (entity.role == Role::Parameter && scope == Scope::Outside) return writer.Text(entity.label);
  Write(plan.standard, "declval<", ReferenceTo(id), ">()");
}

void CodeWriter::WriteGlue(llvm::StringRef text) {
  // An edit may land among a macro's arguments, where no directive can.
  isAside_ ? writer.Text(text) : copier.WriteUnexpanded(text);
}

void CodeWriter::WriteType(EntityId id) {
  const SaveAndRestore placement(copier.placement, Placement::Inlined);
  const SaveAndRestore inType(scope, Scope::Type);
  Walk(plan.entities[id].spelledType);
}

void CodeWriter::WriteCall(EntityId closure) {
  const Entity& entity = plan.entities[closure];
  Write(entity.maker, "()(");
  for (const EntityId argument : entity.members) {
    Write(argument == entity.members.front() ? "" : ", ", NameOf(argument),
          plan.entities[argument].IsPack() ? "..." : "");
  }
  Write(")");
}

void CodeWriter::OnPiece(const Piece& piece) {
  endsLine_.reset();
  switch (piece.kind) {
    case Piece::Kind::Name:
    case Piece::Kind::Field: return WriteObject(piece.id, piece.kind == Piece::Kind::Field);
    case Piece::Kind::Type: return WriteType(piece.id);
    case Piece::Kind::Alias: return writer.Text(plan.entities[piece.id].alias);
    case Piece::Kind::Call: return WriteCall(piece.id);
    case Piece::Kind::Steps: return writeSteps(plan.stepLists[piece.id]);
    case Piece::Kind::Text:
    case Piece::Kind::Source: return WriteGlue(piece.text);
  }
}

std::optional<std::string> CodeWriter::Edited(TokenIndex token) {
  const auto found = plan.tokenEdits.find(token);
  if (found == plan.tokenEdits.end()) return std::nullopt;
  const TokenEdit& edit = found->second;
  const std::string spelling = tokens_.Spelling(token);
  const Code own = edit.entity                ? Code(NameOf(*edit.entity))
                   : edit.replacement.Empty() ? Code(spelling)
                                              : edit.replacement;

  Writer aside(std::nullopt, 0, "\n");
  SourceCopier asideCopier = copier.Into(aside);
  CodeWriter asideWriter(plan, tokens_, asideCopier, aside, step);
  // A declaration is never replaced by a stand-in for its object.
  asideWriter.scope = edit.entity && plan.entities[*edit.entity].scope.first == token ? Scope::Body : scope;
  asideWriter.isAside_ = true;
  asideWriter.capturesBindings = capturesBindings;
  asideWriter.Write(edit.prefix, own, edit.suffix);
  std::string text = std::move(aside).Finish();
  return text != spelling ? std::optional(std::move(text)) : std::nullopt;
}

void CodeWriter::OnRun(TokenRange run) {
  endsLine_.reset();
  copier.Copy(run, [this](TokenIndex token) { return Edited(token); });
}

void CodeWriter::OnGap(TokenIndex token) {
  const std::optional<unsigned> indent = std::exchange(endsLine_, std::nullopt);
  if (indent && !copier.StartsLine(token)) writer.Break(*indent);
  copier.CopyGap(token);
}

}  // namespace mn::tool
