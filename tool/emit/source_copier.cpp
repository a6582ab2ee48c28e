#include "emit/source_copier.hpp"

#include <fmt/core.h>

#include "clang/Lex/Preprocessor.h"

namespace mn::tool {
using namespace clang;

namespace {

constexpr unsigned kTabWidth = 4;
constexpr llvm::StringRef kOperatorCharacters = "+-*/%<>=!&|^:.#";

unsigned LeadingColumns(llvm::StringRef line) {
  const llvm::StringRef blanks = line.take_while([](char each) { return each == ' ' || each == '\t'; });
  return blanks.size() + blanks.count('\t') * (kTabWidth - 1);
}

}  // namespace

const Origin& SourceCopier::OriginOf(TokenIndex token) {
  if (!origin_.tokens.Contains(token)) origin_ = tokens_.OriginOf(token);
  return origin_;
}

Position SourceCopier::PositionOf(TokenIndex token) const {
  const PresumedLoc presumed = tokens_.Sources().getPresumedLoc(tokens_[token].location);
  return {presumed.getFilename(), presumed.getLine()};
}

unsigned SourceCopier::IndentOf(TokenIndex token) const {
  const SourceManager& sources = tokens_.Sources();
  const SourceLocation location = sources.getExpansionLoc(tokens_[token].location);
  const unsigned column = sources.getPresumedLoc(location).getColumn();
  return LeadingColumns(region_.Text().substr(sources.getFileOffset(location) + 1 - column));
}

llvm::StringRef SourceCopier::GapBefore(TokenIndex token) {
  const Origin before = OriginOf(token - 1);
  return before.tokens.Contains(token) ? "" : region_.Text().slice(before.end, OriginOf(token).begin);
}

bool SourceCopier::StartsLine(TokenIndex token) {
  return GapBefore(token).find_first_of("\r\n") != llvm::StringRef::npos;
}

void SourceCopier::FlushDirectives(TokenIndex token) {
  for (; nextDirectives_ != region_.Directives().end() && nextDirectives_->first <= token;
       ++nextDirectives_) {
    const auto& [next, gap] = *nextDirectives_;
    // What the pragmas of an earlier gap govern is written elsewhere, and they with it.
    const llvm::StringRef lines = next == token ? gap.lines : gap.linesWithoutThose;
    if (!lines.trim().empty()) writer_.Directives(lines);
  }
}

void SourceCopier::WriteDirectives(TokenIndex token) {
  const bool isDue = placement == Placement::InOrder && nextDirectives_ != region_.Directives().end() &&
                     nextDirectives_->first <= token;
  if (isDue) return FlushDirectives(token);
  if (const auto gap = region_.Directives().find(token); gap != region_.Directives().end()) {
    for (const llvm::StringRef pragma : gap->second.statementPragmas) writer_.Directives(pragma);
  }
}

void SourceCopier::CopyGap(TokenIndex token) {
  llvm::StringRef gap = GapBefore(token);
  if (placement == Placement::Inlined || gap.empty()) {
    const bool isApart = !gap.empty() || (tokens_[token].followsSpace && tokens_[token].location.isMacroID());
    if (isApart) writer_.Space();
    return;
  }
  WriteDirectives(token);
  const unsigned begin = gap.data() - region_.Text().data();
  // Besides comments, a gap may hold macros that expand to nothing.
  if (region_.Directives().count(token) != 0 || region_.HoldsMark(begin, begin + gap.size()) ||
      region_.HoldsCounter(begin, begin + gap.size())) {
    gap = StartsLine(token) ? "\n" : " ";
    writer_.Space();
    if (gap == "\n") writer_.StartLine(Shifted(IndentOf(token)));
    return writer_.At(PositionOf(token));
  }

  for (bool isFirst = true;; isFirst = false) {
    const llvm::StringRef line = gap.take_until([](char each) { return each == '\r' || each == '\n'; });
    const bool isLast = line.size() == gap.size();
    if (!isFirst) writer_.StartLine(Shifted(LeadingColumns(line)));
    const llvm::StringRef content = writer_.AtLineStart() ? line.ltrim(" \t") : line;
    if (!content.trim().empty()) writer_.Comment(isLast ? content : content.rtrim());
    if (isLast) {
      if (content.trim().empty() && !content.empty()) writer_.Space();
      break;
    }
    if (!isFirst || !writer_.AtLineStart()) writer_.NewLine(writer_.Indent());
    gap = gap.drop_front(line.size());
    gap = gap.drop_front(gap.starts_with("\r\n") ? 2 : 1);
  }
  writer_.At(PositionOf(token));
}

std::optional<std::string> SourceCopier::EditedCall(const Origin& call, Edits edits) const {
  if (region_.ChangesMacros() || region_.HoldsMark(call.begin, call.end) ||
      region_.HoldsCounter(call.begin, call.end)) {
    return std::nullopt;
  }
  const SourceManager& sources = tokens_.Sources();
  const llvm::StringRef written = region_.Text().slice(call.begin, call.end);
  // What `assert` makes a string of, and its line, are only for its last words.
  const bool isAssert =
      written.take_until([](char each) { return !isAsciiIdentifierContinue(each); }) == "assert";
  const bool keepsLine = placement != Placement::Inlined && writer_.WritesLineDirectives();
  if (placement == Placement::Inlined && written.find_first_of("\r\n") != llvm::StringRef::npos)
    return std::nullopt;

  std::map<unsigned, std::pair<unsigned, std::optional<std::string>>> arguments;
  bool isEdited = false;
  bool usesSpelling = false;
  for (TokenIndex token = call.tokens.first; token <= call.tokens.last; token++) {
    const SourceLocation spelling = sources.getSpellingLoc(tokens_[token].location);
    const auto [file, offset] = sources.getDecomposedLoc(spelling);
    const std::optional<std::string> edit = edits(token);
    isEdited |= edit.has_value();
    if (file == call.file && call.begin <= offset && offset < call.end) {
      const unsigned length =
          Lexer::MeasureTokenLength(spelling, sources, tokens_.Preprocessor().getLangOpts());
      if (arguments.try_emplace(offset, length, edit).first->second.second != edit) return std::nullopt;
    } else if (edit) {
      return std::nullopt;
    } else if (!isAssert && sources.isWrittenInScratchSpace(spelling)) {
      // It was pasted or made a string, or it is `__LINE__`.
      if (!keepsLine) return std::nullopt;
      usesSpelling |= !tokens_.Is(token, tok::numeric_constant);
    }
  }
  if (isEdited && usesSpelling) return std::nullopt;

  std::string text;
  unsigned copied = call.begin;
  for (const auto& [offset, argument] : arguments) {
    if (!argument.second) continue;
    // A comma would start another argument.
    if (llvm::StringRef(*argument.second).contains(',')) return std::nullopt;
    text += (region_.Text().slice(copied, offset) + *argument.second).str();
    copied = offset + argument.first;
  }
  return text + region_.Text().slice(copied, call.end).str();
}

bool SourceCopier::WouldExpand(TokenIndex token) const {
  const IdentifierInfo* name = tokens_[token].identifier;
  if (name == nullptr || !name->hadMacroDefinition()) return false;
  if (tokens_[token].location.isFileID()) return region_.IsRedefined(name->getName());
  return region_.WouldExpand(name->getName(), tokens_.Is(token + 1, tok::l_paren));
}

void SourceCopier::CopyToken(TokenIndex token, Edits edits) {
  const std::string text = edits(token).value_or(tokens_.Spelling(token));
  const bool meetsMacro = tokens_[token].location.isMacroID() || tokens_[token - 1].location.isMacroID();
  const SourceManager& sources = tokens_.Sources();
  if (meetsMacro && kOperatorCharacters.contains(writer_.LastCharacter()) &&
      kOperatorCharacters.contains(text.front()) &&
      sources.getFileID(tokens_[token].location) != sources.getFileID(tokens_[token - 1].location)) {
    writer_.Space();
  }
  WouldExpand(token) ? WriteWithout(tokens_.Spelling(token), text) : writer_.Text(text);
}

void SourceCopier::WriteWithout(llvm::ArrayRef<std::string> macros, llvm::StringRef text) {
  for (const std::string& name : macros)
    writer_.Directives(
        fmt::format("#pragma push_macro(\"{0}\"){1}#undef {0}", name, region_.LineEnd().str()));
  writer_.Text(text);
  for (const std::string& name : macros) writer_.Directives(fmt::format("#pragma pop_macro(\"{}\")", name));
}

void SourceCopier::WriteUnexpanded(llvm::StringRef text) {
  std::vector<std::string> macros;
  for (llvm::StringRef rest = text; !rest.empty();) {
    const llvm::StringRef word = rest.take_while([](char each) { return isAsciiIdentifierContinue(each); });
    rest = rest.drop_front(std::max<std::size_t>(word.size(), 1));
    const bool mayBeCalled = rest.empty() || rest.starts_with("(");
    // What a string holds needs no cover, but comes to no harm under it.
    if (!word.empty() && !word.starts_with("MN_") && !rest.starts_with("\"") &&
        region_.WouldExpand(word, mayBeCalled))
      macros.push_back(word.str());
  }
  WriteWithout(macros, text);
}

void SourceCopier::Copy(TokenRange run, Edits edits) {
  // A statement that has been put in braces comes without its gap.
  const bool isGoverned = nextDirectives_ != region_.Directives().end() &&
                          nextDirectives_->first == run.first &&
                          !nextDirectives_->second.statementPragmas.empty();
  if (isGoverned && placement == Placement::InOrder) FlushDirectives(run.first);
  for (TokenIndex token = run.first; token <= run.last; token++) {
    if (token != run.first) CopyGap(token);
    if (placement != Placement::Inlined) writer_.At(PositionOf(token));
    std::optional<std::string> call;
    if (tokens_[token].location.isMacroID() && OriginOf(token).tokens.first == token &&
        run.Contains(origin_.tokens)) {
      call = EditedCall(origin_, edits);
    }
    if (call) {
      writer_.Text(*call);
      token = origin_.tokens.last;
    } else {
      CopyToken(token, edits);
    }
  }
}

}  // namespace mn::tool
