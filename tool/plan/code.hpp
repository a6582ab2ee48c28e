// Code is a tree: forms, whose leaves are runs of the user's tokens and references to entities. Names and
// types are filled in only when it is written, so the passes may decide them in any order.
#pragma once

#include <string>
#include <vector>

#include "source/token_stream.hpp"

namespace mn::tool {

using EntityId = unsigned;

enum class Form {
#define FORM(name, spelling) name,
#include "plan/forms.def"
#undef FORM
};

class Code;

struct Piece {
  enum class Kind {
    Form,    ///< Form `id` of `operands`.
    Source,  ///< `tokens`, with the first `id` rewrites of the plan applied.
    Word,    ///< What has no tokens to copy: a new name, a number, or what Clang knows and a printer spelled.
    Name,    ///< Entity `id`, as the body names it.
    Field,   ///< The storage of entity `id`.
    Type,    ///< The type of entity `id`.
    Alias,   ///< The name that the prelude gives to that type.
    Call,    ///< A call of the factory that makes closure `id`.
    Steps,   ///< Step list `id` of the plan.
  };

  Kind kind = Kind::Word;
  unsigned id = 0;
  TokenRange tokens{};
  /// The tokens are `a, b`, which is one operand only in parentheses.
  bool isComma = false;
  std::string word{};
  std::vector<Code> operands{};

  bool Is(Form form) const { return kind == Kind::Form && id == static_cast<unsigned>(form); }
};

/// Pieces that follow one another.
class Code {
 public:
  Code() = default;
  Code(Piece piece) {
    const bool isEmpty = piece.kind == Piece::Kind::Source
                             ? piece.tokens.Empty()
                             : piece.kind == Piece::Kind::Word && piece.word.empty();
    if (!isEmpty) pieces_.push_back(std::move(piece));
  }
  Code(Form form, std::vector<Code> operands)
      : pieces_{{Piece::Kind::Form, static_cast<unsigned>(form), {}, false, {}, std::move(operands)}} {}
  template <class... Operands>
  explicit Code(Form form, const Operands&... operands) : Code(form, std::vector<Code>{Code(operands)...}) {}

  Code& operator+=(const Code& more) {
    pieces_.insert(pieces_.end(), more.pieces_.begin(), more.pieces_.end());
    return *this;
  }

  bool Empty() const { return pieces_.empty(); }
  const std::vector<Piece>& Pieces() const { return pieces_; }

 private:
  std::vector<Piece> pieces_;
};

inline Code operator+(Code first, const Code& second) { return first += second; }

inline Code Spaced(const Code& first, const Code& second) {
  return first.Empty() || second.Empty() ? first + second : Code(Form::Spaced, first, second);
}

inline Piece Word(llvm::StringRef word) { return {Piece::Kind::Word, 0, {}, false, word.str()}; }
inline Piece Number(std::uint64_t number) { return Word(std::to_string(number)); }
inline Piece NameOf(EntityId entity) { return {Piece::Kind::Name, entity}; }
inline Piece FieldOf(EntityId entity) { return {Piece::Kind::Field, entity}; }
inline Piece TypeOf(EntityId entity) { return {Piece::Kind::Type, entity}; }
inline Piece AliasOf(EntityId entity) { return {Piece::Kind::Alias, entity}; }
inline Piece CallOf(EntityId entity) { return {Piece::Kind::Call, entity}; }
/// What `entity` holds, as the expression that it was built from.
inline Code Held(EntityId entity) { return Code(Form::Forward, FieldOf(entity)); }

/// `table::name<arguments>`
inline Code TableTemplate(llvm::StringRef name, std::vector<Code> arguments) {
  llvm::erase_if(arguments, [](const Code& each) { return each.Empty(); });
  return Code(Form::TableTemplate, Word(name), Code(Form::List, std::move(arguments)));
}

}  // namespace mn::tool
