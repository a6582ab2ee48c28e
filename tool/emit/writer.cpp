#include "emit/writer.hpp"

#include <fmt/core.h>

#include <utility>

#include "clang/Basic/CharInfo.h"

namespace mn::tool {
namespace {

/// Up to this many blank lines read better than a `#line`.
constexpr unsigned kLinesSkipped = 2;

bool IsWordCharacter(char character) {
  return clang::isAsciiIdentifierContinue(character, true) || !clang::isASCII(character);
}

unsigned CountLineEnds(llvm::StringRef text) {
  return text.count('\n') + text.count('\r') - text.count("\r\n");
}

}  // namespace

void Writer::Append(llvm::StringRef text) {
  if (atLineStart_) {
    text_.append(indent_, ' ');
  } else if (spaced_ && !clang::isWhitespace(text.front())) {
    text_ += ' ';
  }
  text_ += text;
  atLineStart_ = spaced_ = false;
  if (position_ && position_->line != 0) position_->line += CountLineEnds(text);
}

void Writer::Text(llvm::StringRef text) {
  if (text.empty()) return;
  Synchronise();
  if (atLineStart_) text = text.ltrim(' ');
  if (text.empty()) return;
  if (IsWordCharacter(LastCharacter()) && IsWordCharacter(text.front())) Space();
  Append(text);
}

void Writer::Comment(llvm::StringRef text) {
  if (!text.empty()) Append(text);
}

void Writer::Directives(llvm::StringRef lines) {
  StartLine(indent_);
  text_ += lines;
  if (!lines.ends_with("\n") && !lines.ends_with("\r")) text_ += lineEnd_;
  if (!position_) return;
  if (!wanted_ && position_->line != 0) wanted_ = position_;
  // A `#line` among them, or in a branch that is not taken, leaves no way to count.
  position_ = Position{lines.contains("line") ? "" : position_->file, 0};
}

void Writer::NewLine(unsigned indent) {
  text_ += lineEnd_;
  if (position_ && position_->line != 0) position_->line++;
  atLineStart_ = true;
  indent_ = indent;
}

void Writer::StartLine(unsigned indent) {
  if (!atLineStart_) NewLine(indent);
  indent_ = indent;
}

void Writer::Break(unsigned indent) {
  if (!wanted_ && !atLineStart_) wanted_ = position_;
  StartLine(indent);
}

void Writer::Synchronise() {
  const std::optional<Position> wanted = std::exchange(wanted_, std::nullopt);
  if (!position_ || !wanted || wanted->line == 0) return;
  const bool isSameFile = wanted->file == position_->file;
  if (isSameFile && position_->line != 0 && wanted->line >= position_->line &&
      wanted->line - position_->line <= kLinesSkipped) {
    while (position_->line < wanted->line) NewLine(indent_);
    return;
  }
  StartLine(indent_);
  if (llvm::StringRef(text_).rtrim().ends_with("\\")) NewLine(indent_);
  text_ +=
      fmt::format("#line {}{}{}", wanted->line, isSameFile ? "" : " " + Quoted(wanted->file), lineEnd_.str());
  position_ = wanted;
}

std::string Writer::Finish() && {
  Synchronise();
  if (atLineStart_) text_.append(indent_, ' ');
  return std::move(text_);
}

std::string Quoted(llvm::StringRef text) {
  std::string quoted = "\"";
  for (const char character : text) {
    // An escaped question mark cannot start a trigraph.
    if (character == '"' || character == '\\' || character == '?') quoted += '\\';
    quoted += clang::isPrintable(character) ? std::string(1, character)
                                            : fmt::format("\\{:03o}", static_cast<unsigned char>(character));
  }
  return quoted + '"';
}

}  // namespace mn::tool
