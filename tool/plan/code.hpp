// Code is a recipe for text: runs of the user's tokens, references to entities, and a little glue. Names and
// types are filled in only when it is written, so planning may decide them in any order.
#pragma once

#include <string>
#include <vector>

#include "source/token_stream.hpp"

namespace mn::tool {

using EntityId = unsigned;

struct Piece {
  enum class Kind {
    Text,
    Source,  ///< `tokens`, with the first `id` rewrites of the plan applied.
    Name,    ///< Entity `id`, as the body names it.
    Field,   ///< The storage of entity `id`.
    Type,    ///< The type of entity `id`.
    Alias,   ///< The name that the prelude gives to that type.
    Call,    ///< A call of the factory that makes closure `id`.
    Steps,   ///< Step list `id` of the plan.
  };

  Kind kind = Kind::Text;
  std::string text;
  TokenRange tokens;
  unsigned id = 0;
  /// The tokens are `a, b`, which is one operand only in parentheses.
  bool isComma = false;
};

inline Piece NameOf(EntityId entity) { return {Piece::Kind::Name, {}, {}, entity}; }
inline Piece FieldOf(EntityId entity) { return {Piece::Kind::Field, {}, {}, entity}; }
inline Piece TypeOf(EntityId entity) { return {Piece::Kind::Type, {}, {}, entity}; }
inline Piece AliasOf(EntityId entity) { return {Piece::Kind::Alias, {}, {}, entity}; }
inline Piece CallOf(EntityId entity) { return {Piece::Kind::Call, {}, {}, entity}; }

class Code {
 public:
  Code() = default;
  /// Joins text, pieces and other code.
  template <class First, class... Rest>
  explicit Code(const First& first, const Rest&... rest) {
    Append(first, rest...);
  }

  template <class... Parts>
  void Append(const Parts&... parts) {
    (AppendOne(parts), ...);
  }

  bool Empty() const { return pieces_.empty(); }
  const std::vector<Piece>& Pieces() const { return pieces_; }

 private:
  void AppendOne(llvm::StringRef text) {
    if (!text.empty()) pieces_.push_back({Piece::Kind::Text, text.str(), {}, 0});
  }
  void AppendOne(const Piece& piece) {
    if (piece.kind != Piece::Kind::Source || !piece.tokens.Empty()) pieces_.push_back(piece);
  }
  void AppendOne(const Code& code) {
    pieces_.insert(pieces_.end(), code.pieces_.begin(), code.pieces_.end());
  }

  std::vector<Piece> pieces_;
};

}  // namespace mn::tool
