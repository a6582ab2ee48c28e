#include "plan/code_walker.hpp"

namespace mn::tool {

const Rewrite* CodeWalker::OutermostAt(TokenIndex token, const Piece& source) {
  const auto candidates = plan_.rewritesByStart.find(token);
  if (candidates == plan_.rewritesByStart.end()) return nullptr;
  for (const unsigned number : llvm::reverse(candidates->second)) {
    const Rewrite& rewrite = plan_.rewrites[number];
    if (number >= source.id || rewrite.tokens.last > source.tokens.last) continue;
    if (!rewrite.ifHoisted || IsHoisted(*rewrite.ifHoisted)) return &rewrite;
  }
  return nullptr;
}

void CodeWalker::Walk(const Code& code) {
  for (const Piece& piece : code.Pieces()) {
    if (piece.kind != Piece::Kind::Source) {
      piece.kind == Piece::Kind::Form ? OnForm(piece) : OnPiece(piece);
      continue;
    }
    if (piece.isComma) OnGroup(true);
    for (TokenIndex token = piece.tokens.first; token <= piece.tokens.last; token++) {
      if (token != piece.tokens.first) OnGap(token);
      if (const Rewrite* rewrite = OutermostAt(token, piece)) {
        Walk(rewrite->code);
        token = rewrite->tokens.last;
      } else {
        const TokenIndex first = token;
        while (token < piece.tokens.last && OutermostAt(token + 1, piece) == nullptr) token++;
        OnRun({first, token});
      }
    }
    if (piece.isComma) OnGroup(false);
  }
}

}  // namespace mn::tool
