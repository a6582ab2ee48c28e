#include "emit/region.hpp"

#include "clang/Lex/Preprocessor.h"

namespace mn::tool {
using namespace clang;

namespace {

constexpr llvm::StringRef kWrongBranch =
    "#error \"movenext could not lower this branch of the #if; move the test outside the generator\"";

struct RawToken {
  unsigned offset = 0;
  bool startsLine = false;
  llvm::StringRef text;
};

std::vector<RawToken> LexRaw(const TokenStream& tokens, FileID file, unsigned begin, unsigned end) {
  const SourceManager& sources = tokens.Sources();
  const llvm::StringRef text = sources.getBufferData(file);
  Lexer lexer = tokens.RawLexerAt(file, begin);
  std::vector<RawToken> found;
  for (;;) {
    clang::Token token;
    lexer.LexFromRawLexer(token);
    const unsigned offset = sources.getFileOffset(token.getLocation());
    if (token.is(tok::eof) || offset >= end) return found;
    found.push_back({offset, token.isAtStartOfLine(),
                     token.is(tok::hash) ? "#" : text.substr(offset, token.getLength())});
  }
}

bool IsLoopPragma(llvm::StringRef first, llvm::StringRef second) {
  const llvm::StringRef name = first == "GCC" || first == "clang" ? second : first;
  return name.contains("unroll") || name == "ivdep" || name == "novector" || name == "loop";
}

}  // namespace

Region::Region(const TokenStream& tokens, TokenRange range, llvm::ArrayRef<TokenIndex> resumedLoops)
    : tokens_(tokens) {
  Origin origin = tokens.OriginOf(range.first);
  file_ = origin.file;
  begin_ = origin.begin;
  end_ = tokens.OriginOf(range.last).end;
  text_ = tokens.Sources().getBufferData(file_);

  const std::vector<Mark>& marks = tokens.Marks();
  auto mark = llvm::partition_point(marks, [&](const Mark& each) { return each.next < range.first; });
  for (; mark != marks.end() && mark->next <= range.last + 1; ++mark) NoteOffset(mark->location, marks_);
  for (const SourceLocation use : tokens.CounterUses()) NoteOffset(use, counters_);
  llvm::sort(marks_);
  llvm::sort(counters_);

  if (text_.slice(begin_, end_).find_first_of("#%") == llvm::StringRef::npos) return;
  while (origin.tokens.last < range.last) {
    const Origin next = tokens.OriginOf(origin.tokens.last + 1);
    if (text_.slice(origin.end, next.begin).find_first_of("#%") != llvm::StringRef::npos) {
      ScanGap(next.tokens.first, origin.end, next.begin, llvm::is_contained(resumedLoops, next.tokens.first));
    }
    origin = next;
  }
}

llvm::StringRef Region::LineEnd() const {
  const std::size_t first = text_.find_first_of("\r\n", begin_);
  return text_.substr(first).starts_with("\r\n") ? "\r\n" : "\n";
}

bool Region::WouldExpand(llvm::StringRef word, bool isCalled) const {
  Preprocessor& preprocessor = tokens_.Preprocessor();
  const auto known = preprocessor.getIdentifierTable().find(word);
  if (known == preprocessor.getIdentifierTable().end() || !known->second->hadMacroDefinition()) return false;
  if (IsRedefined(word)) return true;
  const SourceLocation start = tokens_.Sources().getComposedLoc(file_, begin_);
  const MacroInfo* macro = preprocessor.getMacroDefinitionAtLoc(known->second, start).getMacroInfo();
  if (macro == nullptr) return false;
  if (macro->isFunctionLike()) return isCalled;
  return macro->getNumTokens() != 1 || macro->getReplacementToken(0).getIdentifierInfo() != known->second;
}

void Region::NoteOffset(SourceLocation location, std::vector<unsigned>& offsets) const {
  const auto [file, offset] = tokens_.Sources().getDecomposedExpansionLoc(location);
  if (file == file_ && begin_ <= offset && offset < end_) offsets.push_back(offset);
}

std::string Region::NoteDirective(TokenIndex next, llvm::StringRef keyword, llvm::StringRef operand) {
  if (keyword == "define" || keyword == "undef") redefined_.insert(operand);
  changesMacros_ |=
      keyword == "define" || keyword == "undef" || keyword == "include" || operand == "pop_macro";
  if (keyword.starts_with("if")) conditionals_.push_back({next, false});
  if (conditionals_.empty()) return "";
  conditionals_.back().hasElse |= keyword == "else";
  if (keyword != "endif") return "";
  const Conditional closed = conditionals_.back();
  conditionals_.pop_back();
  if (closed.hasElse || closed.opened == next) return "";
  return ("#else" + LineEnd() + kWrongBranch + LineEnd()).str();
}

void Region::ScanGap(TokenIndex next, unsigned begin, unsigned end, bool dropsLoopPragmas) {
  const std::vector<RawToken> raw = LexRaw(tokens_, file_, begin, end);
  const SourceLocation start = tokens_.Sources().getLocForStartOfFile(file_);
  std::string lines;
  unsigned copied = begin;
  bool found = false;
  bool guarded = true;
  for (std::size_t i = 0; i < raw.size(); i++) {
    if (!raw[i].startsLine) continue;
    const auto word = [&](std::size_t at) {
      return at < raw.size() && !raw[at].startsLine ? raw[at].text : "";
    };
    std::string inserted;
    if (raw[i].text == "#") {
      inserted = NoteDirective(next, word(i + 1), word(i + 2));
      if (dropsLoopPragmas && word(i + 1) == "pragma" && IsLoopPragma(word(i + 2), word(i + 3)))
        inserted = "// ";
      found = true;
      guarded = false;
    } else if (!std::exchange(guarded, true) && tokens_.IsSkipped(start.getLocWithOffset(raw[i].offset))) {
      inserted = (kWrongBranch + LineEnd()).str();
    }
    if (inserted.empty()) continue;
    const llvm::StringRef before = text_.slice(copied, raw[i].offset);
    const llvm::StringRef trimmed = before.rtrim(" \t");
    lines += (trimmed + inserted + before.substr(trimmed.size())).str();
    copied = raw[i].offset;
  }
  if (!found) return;
  lines += text_.slice(copied, end).rtrim(" \t");
  // The rest of the line before the first directive is not part of it.
  const llvm::StringRef whole = llvm::StringRef(lines).ltrim(" \t");
  directives_[next] =
      (whole.starts_with("\r\n") ? whole.drop_front(2) : whole.drop_front(whole.starts_with("\n") ? 1 : 0))
          .str();
}

}  // namespace mn::tool
