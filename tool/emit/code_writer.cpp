#include "emit/code_writer.hpp"

#include "emit/forms.hpp"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using llvm::SaveAndRestore;

namespace {

std::optional<TokenIndex> FirstTokenOf(const Code& code) {
  for (const Piece& piece : code.Pieces()) {
    if (piece.kind == Piece::Kind::Source) return piece.tokens.first;
    for (const Code& operand : piece.operands) {
      if (const std::optional<TokenIndex> token = FirstTokenOf(operand)) return token;
    }
  }
  return std::nullopt;
}

}  // namespace

void CodeWriter::WriteAligned(const Code& code) {
  const SaveAndRestore shift(copier.shift);
  if (const std::optional<TokenIndex> first = FirstTokenOf(code))
    copier.shift = static_cast<int>(writer.Indent()) - static_cast<int>(copier.IndentOf(*first));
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
  return plan.entities[id].typeNeedsWrapping ? Glue(detail, "Identity<", TypeOf(id), ">") : Glue(TypeOf(id));
}

Code CodeWriter::StorageTypeOf(EntityId id) const {
  const Entity& entity = plan.entities[id];
  switch (entity.storage) {
    case Storage::Slot: return Glue(detail, "Slot<", TypeOf(id), ">");
    case Storage::MaybeSlot: return Glue(detail, "MaybeSlot<", TypeOf(id), ">");
    case Storage::Parameter: return Glue(detail, "Parameter<", TypeOf(id), ">");
    case Storage::ParameterPack: return Glue(detail, "ParameterPack<", TypeOf(id), "...>");
    case Storage::PackMember: {
      const auto owns = [&](const Expansion& expansion) { return expansion.storage == entity.owner; };
      return Glue(detail, "MaybeSlot<typename ", detail, "Each<", TypeOf(id), ", ",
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
  if (entity.IsNamedByStorage()) return Glue(StorageTypeOf(id), "&");
  const bool mayBeReference = entity.isReference || entity.role == Role::Binding;
  if (entity.isReference && entity.type->isLValueReferenceType() && !entity.typeNeedsWrapping)
    return Glue(TypeOf(id));
  return mayBeReference ? Glue(detail, "Identity<", TypeOf(id), ">&") : Glue(SimpleTypeOf(id), "&");
}

void CodeWriter::WriteObject(EntityId id, bool storage) {
  const Entity& entity = plan.entities[id];
  if (capturesBindings && entity.role == Role::Binding && entity.storage == Storage::Native) storage = true;
  if (entity.role == Role::StaticLocal && !storage && site != Site::Body && entity.hoisted) {
    return Write("(*", entity.field, ")");
  }
  if (!entity.IsPerCall() || site == Site::Body || site == Site::Maker) {
    if (id == plan.current) return WriteGlue(site == Site::Maker ? plan.currentParameterName : entity.name);
    return writer.Text(storage ? entity.field : entity.name);
  }
  if (entity.role == Role::Parameter && site == Site::Outside) return writer.Text(entity.label);
  Write(standard, "declval<", ReferenceTo(id), ">()");
}

void CodeWriter::WriteGlue(llvm::StringRef text) {
  // An edit may land among a macro's arguments, where no directive can.
  isAside_ ? writer.Text(text) : copier.WriteUnexpanded(text);
}

void CodeWriter::WriteType(EntityId id) {
  const SaveAndRestore placement(copier.placement, Placement::Inlined);
  const SaveAndRestore inType(site, Site::Type);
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

void CodeWriter::WriteSpelling(llvm::StringRef text) {
  if (text.empty()) return;
  endsLine_.reset();
  std::string spelled;
  while (!text.empty()) {
    if (text.consume_front("mn::detail::")) {
      spelled += detail;
    } else if (text.consume_front("table::")) {
      spelled += plan.tableName + "::";
    } else if (text.consume_front("std::")) {
      spelled += standard;
    } else {
      spelled += text.front();
      text = text.drop_front();
    }
  }
  WriteGlue(spelled);
}

void CodeWriter::OnForm(const Piece& form) {
  SpellForm(
      form, [this](llvm::StringRef text) { WriteSpelling(text); },
      [this](const Code& operand) { Walk(operand); });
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
    case Piece::Kind::Form:
    case Piece::Kind::Source:
    case Piece::Kind::Word: return WriteGlue(piece.word);
  }
}

std::optional<std::string> CodeWriter::Edited(TokenIndex token) {
  const auto found = plan.tokenEdits.find(token);
  if (found == plan.tokenEdits.end()) return std::nullopt;
  const TokenEdit& edit = found->second;
  const std::string spelling = tokens_.Spelling(token);
  const Code own = edit.entity                ? Glue(NameOf(*edit.entity))
                   : edit.replacement.Empty() ? Glue(spelling)
                                              : edit.replacement;

  Writer aside(std::nullopt, 0, "\n");
  SourceCopier asideCopier = copier.Into(aside);
  CodeWriter asideWriter(plan, tokens_, asideCopier, aside, step);
  // A declaration is never replaced by a stand-in for its object.
  asideWriter.site = edit.entity && plan.entities[*edit.entity].scope.first == token ? Site::Body : site;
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

std::string FieldArgumentsOf(const Plan& plan, EntityId id) {
  const bool isCurrent = id == plan.current;
  return "MN_DETAIL_FIELD(" + (isCurrent || plan.baseName.empty() ? plan.className : plan.baseName) + ", " +
         (isCurrent ? "current" : plan.entities[id].field) + ")";
}

}  // namespace mn::tool
