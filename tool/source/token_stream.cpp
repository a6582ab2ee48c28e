#include "source/token_stream.hpp"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"

namespace mn::tool {
using namespace clang;

namespace {

constexpr const char* kMarkMacro = "MN_DETAIL_MARK";
constexpr const char* kMarkPragma = "movenext_mark";

/// The statement whose last token is also the last of `statement`, if it ends in one.
const Stmt* TrailingStatement(const Stmt& statement) {
  if (const auto* branch = dyn_cast<IfStmt>(&statement)) {
    return branch->getElse() != nullptr ? branch->getElse() : branch->getThen();
  }
  if (const auto* loop = dyn_cast<WhileStmt>(&statement)) return loop->getBody();
  if (const auto* loop = dyn_cast<ForStmt>(&statement)) return loop->getBody();
  if (const auto* loop = dyn_cast<CXXForRangeStmt>(&statement)) return loop->getBody();
  if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) return choice->getBody();
  if (const auto* pragma = dyn_cast<OMPExecutableDirective>(&statement);
      pragma && pragma->hasAssociatedStmt()) {
    return pragma->getRawStmt();
  }
  if (const auto* label = dyn_cast<SwitchCase>(&statement)) return label->getSubStmt();
  if (const auto* label = dyn_cast<LabelStmt>(&statement)) return label->getSubStmt();
  if (const auto* attributed = dyn_cast<AttributedStmt>(&statement)) return attributed->getSubStmt();
  return nullptr;
}

bool IsFloatPragma(const clang::Token& token) {
  return token.isOneOf(tok::annot_pragma_fp, tok::annot_pragma_fp_contract, tok::annot_pragma_float_control,
                       tok::annot_pragma_fenv_access, tok::annot_pragma_fenv_access_ms,
                       tok::annot_pragma_fenv_round, tok::annot_pragma_cx_limited_range);
}

/// Those that are looked up in the scopes round them.
std::vector<Token> NamesInBrackets(llvm::ArrayRef<Token> pragma) {
  std::vector<Token> names;
  int depth = 0;
  for (const auto& [before, token] : llvm::zip(pragma, pragma.drop_front(pragma.empty() ? 0 : 1))) {
    if (before.kind == tok::l_paren) depth++;
    if (before.kind == tok::r_paren) depth--;
    if (depth > 0 && (token.kind == tok::identifier || token.kind == tok::kw_this) &&
        !llvm::is_contained({tok::period, tok::arrow, tok::coloncolon}, before.kind))
      names.push_back(token);
  }
  return names;
}

}  // namespace

/// Notes each mark as the parser reaches it.
class TokenStream::MarkHandler : public PragmaHandler {
 public:
  MarkHandler(TokenStream& stream, std::function<unsigned()> packing)
      : PragmaHandler(kMarkPragma), stream_(stream), packing_(std::move(packing)) {}

  void HandlePragma(clang::Preprocessor& /*preprocessor*/, PragmaIntroducer introducer,
                    clang::Token& /*name*/) override {
    const SourceManager& sources = stream_.Sources();
    SourceLocation location = introducer.Loc;
    while (sources.isMacroArgExpansion(location)) location = sources.getImmediateSpellingLoc(location);
    if (location.isMacroID())
      stream_.marks_.push_back(
          {sources.getImmediateExpansionRange(location).getBegin(), stream_.Size(), packing_()});
  }

 private:
  TokenStream& stream_;
  std::function<unsigned()> packing_;
};

class TokenStream::NoteHandler : public PragmaHandler {
 public:
  NoteHandler(const char* pragma, const TokenStream& stream, std::vector<Note>& notes)
      : PragmaHandler(pragma), stream_(stream), notes_(notes) {}

  void HandlePragma(clang::Preprocessor& preprocessor, PragmaIntroducer introducer,
                    clang::Token& word) override {
    Note note{stream_.Sources().getFileLoc(introducer.Loc), stream_.Size(), ""};
    if (preprocessor.LexStringLiteral(word, note.name, "MN_POINT or MN_SAVEABLE_AS", true))
      notes_.push_back(note);
  }

 private:
  const TokenStream& stream_;
  std::vector<Note>& notes_;
};

class TokenStream::MacroWatcher : public PPCallbacks {
 public:
  explicit MacroWatcher(TokenStream& stream)
      : stream_(stream),
        mark_(stream.preprocessor_.getIdentifierInfo("MN_GENERATOR")),
        counter_(stream.preprocessor_.getIdentifierInfo("__COUNTER__")) {}

  /// A macro's argument is expanded once, however often it is used, but a pragma in it runs at each use.
  void MacroDefined(const clang::Token& name, const MacroDirective* /*directive*/) override {
    clang::Preprocessor& preprocessor = stream_.preprocessor_;
    if (name.getIdentifierInfo() != mark_) return;
    preprocessor.appendDefMacroDirective(
        mark_, preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(kMarkMacro)), name.getLocation());
  }

  void MacroExpands(const clang::Token& name, const MacroDefinition& /*definition*/, SourceRange /*range*/,
                    const MacroArgs* /*arguments*/) override {
    if (name.getIdentifierInfo() == counter_) stream_.counterUses_.push_back(name.getLocation());
  }

  void SourceRangeSkipped(SourceRange range, SourceLocation /*endif*/) override {
    stream_.skipped_.push_back(range);
  }

 private:
  TokenStream& stream_;
  IdentifierInfo* mark_;
  const IdentifierInfo* counter_;
};

TokenStream::TokenStream(clang::Preprocessor& preprocessor, std::function<unsigned()> packing)
    : preprocessor_(preprocessor) {
  // A first token that stands for nothing lets every real one have a predecessor.
  tokens_.emplace_back();
  // In front, since the predefines end with the headers of -include.
  preprocessor.setPredefines(std::string("#define ") + kMarkMacro + " _Pragma(\"" + kMarkPragma + "\")\n" +
                             "#define MN_DETAIL_NOTE(words) _Pragma(#words)\n" +
                             preprocessor.getPredefines());
  preprocessor.AddPragmaHandler(std::make_unique<MarkHandler>(*this, std::move(packing)).release());
  preprocessor.AddPragmaHandler(
      std::make_unique<NoteHandler>("movenext_saveable", *this, saveables_).release());
  preprocessor.AddPragmaHandler(std::make_unique<NoteHandler>("movenext_point", *this, points_).release());
  preprocessor.addPPCallbacks(std::make_unique<MacroWatcher>(*this));
  preprocessor.setTokenWatcher([this](const clang::Token& token) { Record(token); });
}

void TokenStream::Record(const clang::Token& token) {
  if (!token.isAnnotation()) {
    (pragma_ ? *pragma_ : tokens_)
        .push_back({token.getLocation(), token.getKind(), token.hasLeadingSpace() || token.isAtStartOfLine(),
                    token.getIdentifierInfo()});
  } else if (IsFloatPragma(token)) {
    floatPragmas_.push_back(Size());
  } else if (token.is(tok::annot_pragma_openmp)) {
    pragma_.emplace();
  } else if (token.is(tok::annot_pragma_openmp_end) && pragma_) {
    for (const Token& name : NamesInBrackets(*pragma_)) pragmaWords_.push_back({name, Size()});
    pragma_.reset();
  }
}

llvm::ArrayRef<PragmaWord> TokenStream::PragmaWords(TokenRange range) const {
  return llvm::ArrayRef(pragmaWords_)
      .drop_while([&](const PragmaWord& word) { return word.next <= range.first; })
      .take_while([&](const PragmaWord& word) { return word.next <= range.last; });
}

void TokenStream::Finish() {
  preprocessor_.setTokenWatcher(nullptr);
  tokens_.push_back({{}, tok::eof, false, nullptr});
  indices_.reserve(tokens_.size());
  for (TokenIndex index = 1; index + 1 < Size(); index++)
    indices_.try_emplace(tokens_[index].location, index);

  llvm::sort(skipped_, [](SourceRange a, SourceRange b) { return a.getBegin() < b.getBegin(); });
}

bool TokenStream::IsSkipped(SourceLocation location) const {
  const auto range =
      llvm::partition_point(skipped_, [&](SourceRange each) { return each.getEnd() <= location; });
  return range != skipped_.end() && range->getBegin() <= location;
}

const SourceManager& TokenStream::Sources() const { return preprocessor_.getSourceManager(); }

std::string TokenStream::Spelling(TokenIndex index) const {
  llvm::SmallString<64> buffer;
  return preprocessor_.getSpelling(Sources().getSpellingLoc(tokens_[index].location), buffer).str();
}

std::string TokenStream::Spelling(TokenRange range) const {
  std::string text;
  for (TokenIndex index = range.first; index <= range.last; index++) {
    if (index != range.first && tokens_[index].followsSpace) text += ' ';
    text += Spelling(index);
  }
  return text;
}

std::optional<TokenIndex> TokenStream::Find(SourceLocation location) const {
  if (location.isInvalid()) return std::nullopt;
  if (const auto found = indices_.find(location); found != indices_.end()) return found->second;

  // The parser splits `>>`: the first half gets a location of its own, the second points inside the token.
  if (const auto found = indices_.find(location.getLocWithOffset(-1));
      found != indices_.end() && Is(found->second, tok::greatergreater)) {
    return found->second;
  }
  if (location.isMacroID()) {
    const CharSourceRange split = Sources().getImmediateExpansionRange(location);
    if (split.isCharRange()) return Find(split.getBegin());
  }
  return std::nullopt;
}

TokenIndex TokenStream::IndexOf(SourceLocation location) const {
  const std::optional<TokenIndex> index = Find(location);
  if (!index) missed_ = true;
  return index.value_or(1);
}

TokenRange TokenStream::RangeOf(SourceRange range) const {
  return {IndexOf(range.getBegin()), IndexOf(range.getEnd())};
}

TokenRange TokenStream::RangeOfExpression(const Expr& expression) const {
  TokenRange range = RangeOf(expression.getSourceRange());
  // The temporary of `const T& name{...}` is said to start at the name.
  const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression);
  const ValueDecl* reference = temporary != nullptr ? temporary->getExtendingDecl() : nullptr;
  if (reference != nullptr && reference->getLocation() == expression.getBeginLoc() &&
      Is(range.last, tok::r_brace)) {
    while (!Is(range.first, tok::l_brace)) range.first++;
    return range;
  }
  // In a template Clang may stretch `T{...}` to the parenthesis of a cast round it.
  const Expr* written = expression.IgnoreImplicit();
  const TypeSourceInfo* type = nullptr;
  if (const auto* object = dyn_cast<CXXTemporaryObjectExpr>(written)) type = object->getTypeSourceInfo();
  if (const auto* cast = dyn_cast<CXXFunctionalCastExpr>(written)) type = cast->getTypeInfoAsWritten();
  const TokenIndex opener = type != nullptr ? Find(type->getTypeLoc().getEndLoc()).value_or(0) + 1 : 0;
  if (opener > 1 && Is(opener, tok::l_brace) && Is(range.last, tok::r_paren)) range.last = CloserOf(opener);
  return range;
}

TokenRange TokenStream::RangeOfStatement(const Stmt& statement) const {
  // A statement may start with a `#pragma`, which has no tokens.
  const Stmt* inner = TrailingStatement(statement);
  if (inner != nullptr && !Find(statement.getBeginLoc())) return RangeOfStatement(*inner);
  const Stmt* last = &statement;
  while (const Stmt* trailing = TrailingStatement(*last)) last = trailing;
  // An alias in the head of an `if` has no end of its own.
  const auto* declarations = last->getEndLoc().isInvalid() ? dyn_cast<DeclStmt>(last) : nullptr;
  const SourceLocation end =
      declarations ? (*std::prev(declarations->decl_end()))->getEndLoc() : last->getEndLoc();
  TokenRange range{IndexOf(statement.getBeginLoc()), IndexOf(end)};
  if (isa<CompoundStmt, CXXTryStmt>(last)) return range;
  // Clang ends an alias in the head of a loop one token late.
  if (isa<DeclStmt>(last) && range.last > range.first && Is(range.last - 1, tok::semi)) range.last--;
  while (range.last + 1 < Size() && !Is(range.last, tok::semi)) range.last++;
  return range;
}

TokenIndex TokenStream::StartOfDeclaration(TokenIndex token) const {
  const auto endsAnother = [this](TokenIndex each) {
    // Not the colon of `[[using gnu: ...]]`.
    return Is(each, tok::colon)
               ? each < 2 || !Is(each - 2, tok::kw_using)
               : llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, tokens_[each].kind);
  };
  while (token > 1 && !endsAnother(token - 1)) token--;
  return token;
}

TokenIndex TokenStream::CloserOf(TokenIndex opener) const {
  int depth = 0;
  for (TokenIndex index = opener; index < Size(); index++) {
    const tok::TokenKind kind = tokens_[index].kind;
    if (kind == tok::l_paren || kind == tok::l_square || kind == tok::l_brace) depth++;
    if (kind == tok::r_paren || kind == tok::r_square || kind == tok::r_brace) depth--;
    if (depth <= 0) return index;
  }
  missed_ = true;
  return opener;
}

Origin TokenStream::OriginOf(TokenIndex index) const {
  const SourceManager& sources = Sources();
  const SourceLocation begin = sources.getExpansionLoc(tokens_[index].location);
  SourceLocation end = begin;
  TokenRange range{index, index};
  if (tokens_[index].location.isMacroID()) {
    const auto belongs = [&](TokenIndex other) {
      return tokens_[other].location.isMacroID() && sources.getExpansionLoc(tokens_[other].location) == begin;
    };
    while (belongs(range.first - 1)) range.first--;
    while (belongs(range.last + 1)) range.last++;
    end = sources.getExpansionRange(tokens_[range.last].location).getEnd();
  }
  const auto [file, offset] = sources.getDecomposedLoc(begin);
  const unsigned length = Lexer::MeasureTokenLength(end, sources, preprocessor_.getLangOpts());
  return {file, offset, sources.getFileOffset(end) + length, range};
}

Lexer TokenStream::RawLexerAt(FileID file, unsigned offset) const {
  const llvm::StringRef text = Sources().getBufferData(file);
  return {Sources().getLocForStartOfFile(file), preprocessor_.getLangOpts(), text.begin(),
          text.begin() + offset, text.end()};
}

}  // namespace mn::tool
