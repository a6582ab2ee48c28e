// Turns the plan's Code into text: fills in names and types, and copies the user's tokens.
#pragma once

#include <functional>

#include "emit/source_copier.hpp"
#include "plan/code_walker.hpp"

namespace mn::tool {

/// Where code is written, which decides how the objects in it are named.
enum class Site {
  Body,
  Maker,    ///< A probe or a factory, which is passed the objects.
  Outside,  ///< Elsewhere in front of the class, where only the parameters exist.
  Type,     ///< In a type that may be written anywhere, where none does.
};

/// Joins text and code.
template <class... Parts>
Code Glue(const Parts&... parts) {
  const auto codeOf = [](const auto& part) -> Code {
    if constexpr (std::is_convertible_v<decltype(part), llvm::StringRef>) {
      return Word(part);
    } else {
      return part;
    }
  };
  Code code;
  ((code += codeOf(parts)), ...);
  return code;
}

class CodeWriter : private CodeWalker {
 public:
  CodeWriter(const Plan& plan, const TokenStream& tokens, SourceCopier& copier, Writer& writer, unsigned step)
      : CodeWalker(plan), plan(plan), copier(copier), writer(writer), step(step), tokens_(tokens) {}

  template <class... Parts>
  void Write(const Parts&... parts) {
    Walk(Glue(parts...));
  }
  /// Writes `code` so that the user's lines in it keep their depth below the present line.
  void WriteAligned(const Code& code);
  /// Has `write` write under `#pragma pack(*packing)`, where zero means no packing.
  void WritePacked(std::optional<unsigned> packing, llvm::function_ref<void()> write);
  /// Makes the user's next statement start a line.
  void EndLine() { endsLine_ = writer.Indent(); }
  void ContinueLine() { endsLine_.reset(); }

  /// The type of `id`, such that a name or a `&` can follow it.
  Code SimpleTypeOf(EntityId id) const;
  Code StorageTypeOf(EntityId id) const;
  /// The type of a reference to what the body names by `id`.
  Code ReferenceTo(EntityId id) const;

  const Plan& plan;
  SourceCopier& copier;
  Writer& writer;
  /// How `mn::detail::` and `std::` must be spelled here.
  const llvm::StringRef detail = plan.hidesRuntime ? "::mn::detail::" : "mn::detail::";
  const llvm::StringRef standard = plan.hidesStandard ? "::std::" : "std::";
  /// One level of indentation, in columns.
  const unsigned step;
  Site site = Site::Body;
  /// Inside a generated lambda, which captures each name of a structured binding under its `field`.
  bool capturesBindings = false;
  std::function<void(const Steps&)> writeSteps;

 private:
  void OnForm(const Piece& form) override;
  void OnPiece(const Piece& piece) override;
  void OnRun(TokenRange run) override;
  void OnGap(TokenIndex token) override;
  void OnGroup(bool opens) override { writer.Text(opens ? "(" : ")"); }

  void WriteObject(EntityId id, bool storage);
  void WriteGlue(llvm::StringRef text);
  void WriteSpelling(llvm::StringRef text);
  void WriteType(EntityId id);
  void WriteCall(EntityId closure);
  std::optional<std::string> Edited(TokenIndex token);

  const TokenStream& tokens_;
  std::optional<unsigned> endsLine_;
  bool isAside_ = false;
};

/// Tells a table's row where a field is. In one piece, since a directive that shields a name cannot stand
/// among a macro's arguments.
std::string FieldArgumentsOf(const Plan& plan, EntityId id);

}  // namespace mn::tool
