// Copies the user's tokens to the output, with their comments, line breaks and macro calls as written. A
// macro is expanded only where lowering must reach inside it.
#pragma once

#include "emit/region.hpp"
#include "emit/writer.hpp"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mn::tool {

enum class Placement {
  InOrder,  ///< Where it stood, so the directives before it come too.
  Moved,    ///< Elsewhere, with its layout and its line numbers.
  Inlined,  ///< As a part of a generated line.
};

class SourceCopier {
 public:
  /// Gives the text that stands for a token, if it is not the token's own.
  using Edits = llvm::function_ref<std::optional<std::string>(TokenIndex)>;

  SourceCopier(const TokenStream& tokens, const Region& region, Writer& writer)
      : tokens_(tokens), region_(region), writer_(writer), nextDirectives_(region.Directives().begin()) {}

  SourceCopier Into(Writer& other) const { return {tokens_, region_, other}; }

  void Copy(TokenRange run, Edits edits);
  /// Writes generated text, out of the reach of any macro that has the name of one of its words.
  void WriteUnexpanded(llvm::StringRef text);
  /// What stands between `token` and the one before it.
  void CopyGap(TokenIndex token);
  /// Writes the directives before `token` that no gap has brought along.
  void FlushDirectives(TokenIndex token);

  Position PositionOf(TokenIndex token) const;
  /// In columns, of the line that `token` is on.
  unsigned IndentOf(TokenIndex token) const;
  bool StartsLine(TokenIndex token);

  Placement placement = Placement::InOrder;
  /// Added to the indentation of the user's lines.
  int shift = 0;

 private:
  const Origin& OriginOf(TokenIndex token);
  /// Those just before `token`: all of them where it stood, and elsewhere the pragmas that go with it.
  void WriteDirectives(TokenIndex token);
  llvm::StringRef GapBefore(TokenIndex token);
  /// The call as written, with the edits made in its arguments; nothing if that would not do.
  std::optional<std::string> EditedCall(const Origin& call, Edits edits) const;
  void CopyToken(TokenIndex token, Edits edits);
  bool WouldExpand(TokenIndex token) const;
  void WriteWithout(llvm::ArrayRef<std::string> macros, llvm::StringRef text);
  unsigned Shifted(unsigned indent) const { return std::max(0, static_cast<int>(indent) + shift); }

  const TokenStream& tokens_;
  const Region& region_;
  Writer& writer_;
  std::map<TokenIndex, Gap>::const_iterator nextDirectives_;
  /// The last one found, since finding one means walking all of a macro's tokens.
  Origin origin_;
};

}  // namespace mn::tool
