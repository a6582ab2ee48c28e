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

bool IsStatementPragma(llvm::StringRef first, llvm::StringRef second) {
  return IsLoopPragma(first, second) || first == "omp" || first == "STDC" || first == "float_control" ||
         (first == "clang" && second == "fp");
}

/// The directive that `tokens` start with, however many lines it takes.
llvm::StringRef TextOfDirective(llvm::ArrayRef<RawToken> tokens, llvm::StringRef file) {
  const RawToken& last =
      tokens.drop_front().take_until([](const RawToken& each) { return each.startsLine; }).back();
  return file.slice(tokens.front().offset, last.offset + last.text.size());
}

/// The rest of the line before the first directive is not part of it.
std::string WithoutFirstLineEnd(llvm::StringRef lines) {
  lines = lines.trim(" \t");
  if (!lines.consume_front("\r\n")) lines.consume_front("\n");
  return lines.str();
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
  Gap gap;
  unsigned copied = begin;
  const auto append = [&](const std::string& text) {
    gap.lines += text;
    gap.linesWithoutThose += text;
  };
  bool found = false;
  bool guarded = true;
  for (std::size_t i = 0; i < raw.size(); i++) {
    if (!raw[i].startsLine) continue;
    const auto word = [&](std::size_t at) {
      return at < raw.size() && !raw[at].startsLine ? raw[at].text : "";
    };
    const bool isSkipped = tokens_.IsSkipped(start.getLocWithOffset(raw[i].offset));
    std::string inserted;
    llvm::StringRef pragma;
    if (raw[i].text == "#") {
      inserted = NoteDirective(next, word(i + 1), word(i + 2));
      const bool isPragma = word(i + 1) == "pragma";
      if (isPragma && dropsLoopPragmas && IsLoopPragma(word(i + 2), word(i + 3))) {
        inserted = "// ";
      } else if (isPragma && !isSkipped && IsStatementPragma(word(i + 2), word(i + 3))) {
        pragma = gap.statementPragmas.emplace_back(TextOfDirective(llvm::ArrayRef(raw).drop_front(i), text_));
      }
      found = true;
      guarded = false;
    } else if (!std::exchange(guarded, true) && isSkipped) {
      inserted = (kWrongBranch + LineEnd()).str();
    }
    const llvm::StringRef before = text_.slice(copied, raw[i].offset);
    const llvm::StringRef trimmed = before.rtrim(" \t");
    append((trimmed + inserted + before.substr(trimmed.size())).str());
    gap.lines += pragma;
    copied = raw[i].offset + pragma.size();
  }
  if (!found) return;
  append(text_.slice(copied, end).str());
  gap.lines = WithoutFirstLineEnd(gap.lines);
  gap.linesWithoutThose = WithoutFirstLineEnd(gap.linesWithoutThose);
  directives_[next] = std::move(gap);
}

}  // namespace mn::tool
