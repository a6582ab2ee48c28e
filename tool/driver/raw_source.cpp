#include "driver/raw_source.hpp"

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Lex/Lexer.h"
#include "llvm/TargetParser/Triple.h"

namespace mn::tool {
namespace {

class RawTokens {
 public:
  explicit RawTokens(const std::string& text)
      : text_(text), lexer_({}, language_, text.data(), text.data(), text.data() + text.size()) {}

  /// False at the end of the file. A directive ends with a tok::eod.
  bool Next() {
    lexer_.LexFromRawLexer(token_);
    if (AtDirective()) lexer_.setParsingPreprocessorDirective(true);
    return !Is(clang::tok::eof);
  }

  /// Reads <a//b.h> or "a\" as one token.
  void NextFileName() { lexer_.LexIncludeFilename(token_); }

  bool Is(clang::tok::TokenKind kind) const { return token_.is(kind); }
  bool AtDirective() const { return Is(clang::tok::hash) && token_.isAtStartOfLine(); }
  bool AtDirectiveEnd() const { return Is(clang::tok::eod) || Is(clang::tok::eof); }
  llvm::StringRef Text() const { return text_.slice(Range().begin, Range().end); }

  ByteRange Range() const {
    const auto end = static_cast<unsigned>(lexer_.getBufferLocation() - text_.data());
    return {end - token_.getLength(), end};
  }

 private:
  static clang::LangOptions Cxx17() {
    clang::LangOptions language;
    std::vector<std::string> impliedIncludes;
    clang::LangOptions::setLangDefaults(language, clang::Language::CXX, llvm::Triple(), impliedIncludes,
                                        clang::LangStandard::lang_cxx17);
    return language;
  }

  llvm::StringRef text_;
  clang::LangOptions language_ = Cxx17();
  clang::Lexer lexer_;
  clang::Token token_{};
};

FileMention ReadFileName(RawTokens& tokens, unsigned hashOffset, ByteRange keyword) {
  tokens.NextFileName();
  FileMention mention{hashOffset, keyword, tokens.Range(), "", false};
  const llvm::StringRef name = tokens.Text();
  if (name.size() > 2 && name.starts_with("\"")) mention.quotedName = name.drop_front().drop_back().str();
  return mention;
}

void ReadDirective(RawTokens& tokens, std::vector<FileMention>& mentions) {
  const unsigned hashOffset = tokens.Range().begin;
  tokens.Next();
  const llvm::StringRef keyword = tokens.Text();
  if (keyword == "include" || keyword == "include_next" || keyword == "import") {
    FileMention& mention = mentions.emplace_back(ReadFileName(tokens, hashOffset, tokens.Range()));
    mention.isInclude = true;
    for (; !tokens.AtDirectiveEnd(); tokens.Next()) mention.operand.end = tokens.Range().end;
  } else if (keyword == "embed") {
    mentions.push_back(ReadFileName(tokens, hashOffset, tokens.Range()));
  }
  while (!tokens.AtDirectiveEnd()) {
    const bool isQuery = tokens.Text() == "__has_include" || tokens.Text() == "__has_embed";
    const ByteRange query = tokens.Range();
    tokens.Next();
    if (isQuery && tokens.Is(clang::tok::l_paren))
      mentions.push_back(ReadFileName(tokens, hashOffset, query));
  }
}

}  // namespace

std::vector<FileMention> FindFileMentions(const std::string& text) {
  std::vector<FileMention> mentions;
  RawTokens tokens(text);
  while (tokens.Next()) {
    if (tokens.AtDirective()) ReadDirective(tokens, mentions);
  }
  return mentions;
}

bool PlainlyHoldsMark(const std::string& text) {
  RawTokens tokens(text);
  bool isInDirective = false;
  while (tokens.Next()) {
    isInDirective = tokens.AtDirective() || (isInDirective && !tokens.AtDirectiveEnd());
    if (!isInDirective && tokens.Text() == "MN_GENERATOR") return true;
  }
  return false;
}

}  // namespace mn::tool
