// A stretch of one file that is written anew, and what the preprocessor does inside it.
#pragma once

#include <map>
#include <string>

#include "llvm/ADT/StringSet.h"
#include "source/token_stream.hpp"

namespace mn::tool {

/// The lines between two tokens, where they hold directives.
struct Gap {
  std::string lines;
  /// Those of its pragmas that govern the next statement, or the rest of their block, and that no `#if`
  /// hides.
  std::vector<llvm::StringRef> statementPragmas;
  std::string linesWithoutThose;
};

class Region {
 public:
  /// `range` starts and ends with a whole macro call or a written token. A loop that a resume jumps into is
  /// no loop to a compiler, so those that start at `resumedLoops` lose their pragmas.
  Region(const TokenStream& tokens, TokenRange range, llvm::ArrayRef<TokenIndex> resumedLoops);

  clang::FileID File() const { return file_; }
  unsigned Begin() const { return begin_; }
  unsigned End() const { return end_; }
  /// Of the whole file.
  llvm::StringRef Text() const { return text_; }
  llvm::StringRef LineEnd() const;

  /// By the token after them. Each branch of an `#if` that was not lowered gets an `#error`, since the real
  /// compiler may take another than Clang did.
  const std::map<TokenIndex, Gap>& Directives() const { return directives_; }
  /// Whether a macro could mean something else at another place in the region.
  bool ChangesMacros() const { return changesMacros_; }
  bool IsRedefined(llvm::StringRef name) const { return redefined_.contains(name); }
  /// Whether a macro could replace `word` somewhere in the region.
  bool WouldExpand(llvm::StringRef word, bool isCalled) const;

  bool HoldsMark(unsigned begin, unsigned end) const { return AnyBetween(marks_, begin, end); }
  bool HoldsCounter(unsigned begin, unsigned end) const { return AnyBetween(counters_, begin, end); }
  std::size_t CounterUses() const { return counters_.size(); }

 private:
  struct Conditional {
    TokenIndex opened = 0;
    bool hasElse = false;
  };

  void NoteOffset(clang::SourceLocation location, std::vector<unsigned>& offsets) const;
  void ScanGap(TokenIndex next, unsigned begin, unsigned end, bool dropsLoopPragmas);
  /// Gives the lines to put in front of the directive.
  std::string NoteDirective(TokenIndex next, llvm::StringRef keyword, llvm::StringRef operand);

  const TokenStream& tokens_;
  clang::FileID file_;
  unsigned begin_ = 0;
  unsigned end_ = 0;
  llvm::StringRef text_;

  std::map<TokenIndex, Gap> directives_;
  std::vector<Conditional> conditionals_;
  llvm::StringSet<> redefined_;
  bool changesMacros_ = false;
  std::vector<unsigned> marks_;
  std::vector<unsigned> counters_;
};

}  // namespace mn::tool
