// Collects output text, and keeps each piece on the line that it is said to be on.
#pragma once

#include <optional>
#include <string>

#include "llvm/ADT/StringRef.h"

namespace mn::tool {

/// As the compiler presumes it, after any `#line`. Line 0 is unknown.
struct Position {
  llvm::StringRef file;
  unsigned line = 0;
};

class Writer {
 public:
  /// The output will stand at `start`, on a line indented by `indent`. Without a `start` there is no `#line`.
  Writer(std::optional<Position> start, unsigned indent, llvm::StringRef lineEnd)
      : position_(start), lineEnd_(lineEnd), indent_(indent) {}

  /// `text` starts and ends between tokens.
  void Text(llvm::StringRef text);
  /// The same for a comment or a part of one, which no `#line` may split.
  void Comment(llvm::StringRef text);
  /// Whole lines that may hold directives.
  void Directives(llvm::StringRef lines);
  void Space() { spaced_ = true; }

  /// The next text belongs to `position`.
  void At(Position position) { wanted_ = position; }
  void NewLine(unsigned indent);
  /// Makes the next text start a line.
  void StartLine(unsigned indent);
  /// The same, for text that belongs to the same source line as this one.
  void Break(unsigned indent);

  /// Sets the depth of the present line, and of any that a `#line` starts.
  void SetIndent(unsigned indent) { indent_ = indent; }
  unsigned Indent() const { return indent_; }
  bool AtLineStart() const { return atLineStart_; }
  bool WritesLineDirectives() const { return position_.has_value(); }
  char LastCharacter() const { return text_.empty() || spaced_ ? ' ' : text_.back(); }
  std::string Finish() &&;

 private:
  void Synchronise();
  void Append(llvm::StringRef text);

  std::string text_;
  std::optional<Position> position_;
  std::optional<Position> wanted_;
  llvm::StringRef lineEnd_;
  unsigned indent_;
  bool atLineStart_ = false;
  bool spaced_ = false;
};

/// `text` as a string literal.
std::string Quoted(llvm::StringRef text);

}  // namespace mn::tool
