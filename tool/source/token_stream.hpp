// The tokens that the parser saw, after macro expansion. All editing is done in terms of these, so that
// code from a macro is handled like any other.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace clang {
class Expr;
class IdentifierInfo;
class Lexer;
class Preprocessor;
class SourceManager;
class Stmt;
class Token;
}  // namespace clang

namespace mn::tool {

using TokenIndex = unsigned;

/// Both ends are included.
struct TokenRange {
  TokenIndex first = 1;
  TokenIndex last = 0;

  bool Empty() const { return last < first; }
  bool Contains(TokenIndex token) const { return first <= token && token <= last; }
  bool Contains(TokenRange other) const { return first <= other.first && other.last <= last; }
  bool operator==(TokenRange other) const { return first == other.first && last == other.last; }
};

/// Whether any of `sorted` lies in `range`.
inline bool AnyWithin(const std::vector<TokenIndex>& sorted, TokenRange range) {
  const auto found = llvm::lower_bound(sorted, range.first);
  return found != sorted.end() && *found <= range.last;
}

/// The same for any numbers, where `end` is not included.
inline bool AnyBetween(const std::vector<unsigned>& sorted, unsigned begin, unsigned end) {
  return begin < end && AnyWithin(sorted, {begin, end - 1});
}

inline bool AnyContains(llvm::ArrayRef<TokenRange> sorted, TokenIndex token) {
  const auto* range = llvm::partition_point(sorted, [&](TokenRange each) { return each.last < token; });
  return range != sorted.end() && range->Contains(token);
}

struct Token {
  clang::SourceLocation location;
  clang::tok::TokenKind kind = clang::tok::unknown;
  bool followsSpace = false;
  const clang::IdentifierInfo* identifier = nullptr;
};

/// One use of MN_GENERATOR. It leaves no token, so it is known by the token that follows it.
struct Mark {
  clang::SourceLocation location;
  TokenIndex next = 0;
  /// The `#pragma pack` in force there; zero if none is.
  unsigned packing = 0;
};

/// One use of MN_SAVEABLE or MN_POINT, with the name that it gives.
struct Note {
  clang::SourceLocation location;
  TokenIndex next = 0;
  std::string name;
};

/// A name in the brackets of an OpenMP pragma. It is no token of the stream, so it cannot be edited.
struct PragmaWord {
  Token token;
  TokenIndex next = 0;
};

/// The bytes of a file that some tokens came from: one written token, or one whole macro call.
struct Origin {
  clang::FileID file;
  unsigned begin = 0;
  unsigned end = 0;
  TokenRange tokens;
};

class TokenStream {
 public:
  /// Starts recording. The stream must not move afterwards.
  /// `packing` gives the `#pragma pack` that is in force at the time.
  TokenStream(clang::Preprocessor& preprocessor, std::function<unsigned()> packing);
  TokenStream(const TokenStream&) = delete;
  TokenStream& operator=(const TokenStream&) = delete;

  /// Stops recording and makes the look-ups work.
  void Finish();

  const Token& operator[](TokenIndex index) const { return tokens_[index]; }
  bool Is(TokenIndex index, clang::tok::TokenKind kind) const { return tokens_[index].kind == kind; }
  TokenIndex Size() const { return tokens_.size(); }
  std::string Spelling(TokenIndex index) const;
  /// The tokens on one line, for messages.
  std::string Spelling(TokenRange range) const;

  std::optional<TokenIndex> Find(clang::SourceLocation location) const;
  /// As Find, where there must be a token. A miss is remembered, so that the caller can refuse.
  TokenIndex IndexOf(clang::SourceLocation location) const;
  bool TakeMiss() const { return std::exchange(missed_, false); }

  TokenRange RangeOf(clang::SourceRange range) const;
  TokenRange RangeOfExpression(const clang::Expr& expression) const;
  /// The tokens of a statement, its semicolon included.
  TokenRange RangeOfStatement(const clang::Stmt& statement) const;
  /// The first token of the declaration that `token` is early in, its attributes included.
  TokenIndex StartOfDeclaration(TokenIndex token) const;
  /// The bracket that closes the one at `opener`.
  TokenIndex CloserOf(TokenIndex opener) const;
  Origin OriginOf(TokenIndex index) const;
  /// Reads the text as it is written, with no preprocessing.
  clang::Lexer RawLexerAt(clang::FileID file, unsigned offset) const;

  const std::vector<Mark>& Marks() const { return marks_; }
  const std::vector<Note>& Saveables() const { return saveables_; }
  const std::vector<Note>& Points() const { return points_; }
  /// Where `__COUNTER__` was expanded.
  const std::vector<clang::SourceLocation>& CounterUses() const { return counterUses_; }
  /// Those between the tokens of `range`, in order.
  llvm::ArrayRef<PragmaWord> PragmaWords(TokenRange range) const;
  /// The token after each pragma that sets the rules of floating-point arithmetic for the rest of its block.
  const std::vector<TokenIndex>& FloatPragmas() const { return floatPragmas_; }
  bool FollowsFloatPragma(TokenIndex token) const { return llvm::binary_search(floatPragmas_, token); }

  /// Whether a false `#if` skipped the text at `location`.
  bool IsSkipped(clang::SourceLocation location) const;

  clang::Preprocessor& Preprocessor() const { return preprocessor_; }
  const clang::SourceManager& Sources() const;

 private:
  class MacroWatcher;
  class MarkHandler;
  class NoteHandler;

  void Record(const clang::Token& token);

  clang::Preprocessor& preprocessor_;
  std::vector<Token> tokens_;
  llvm::DenseMap<clang::SourceLocation, TokenIndex> indices_;
  std::vector<Mark> marks_;
  std::vector<TokenIndex> floatPragmas_;
  std::vector<Note> saveables_;
  std::vector<Note> points_;
  std::vector<clang::SourceLocation> counterUses_;
  std::vector<clang::SourceRange> skipped_;
  /// The parser reads the words of an OpenMP pragma, but they belong to the directive.
  std::optional<std::vector<Token>> pragma_;
  std::vector<PragmaWord> pragmaWords_;
  mutable bool missed_ = false;
};

}  // namespace mn::tool
