#include "plan/passes/saving/stored_names.hpp"

#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang_compat.hpp"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "save/schema.hpp"
#include "save/sums.hpp"

namespace mn::tool {
using namespace clang;

namespace {

constexpr std::size_t kLongestStoredName = detail::save::kLongestName - 24;

class NamePrinter {
 public:
  NamePrinter(const ASTContext& context, Numbers numbers) : context_(context), numbers_(numbers) {}

  std::string Print(QualType type) const {
    std::string bare = PrintBare(*type.getTypePtr());
    if (!type.isLocalConstQualified()) return bare;
    return type->isPointerType() ? bare + " const" : "const " + bare;
  }

  std::string PrintList(llvm::ArrayRef<QualType> types) const {
    return llvm::join(
        llvm::map_range(types, [this](QualType each) { return Print(each.getUnqualifiedType()); }), ", ");
  }

 private:
  std::string PrintBare(const Type& type) const {
    if (numbers_ == Numbers::AsWritten) {
      static const llvm::Regex kSized("^(size|ptrdiff|u?int(_fast|_least)?[0-9]+|u?int(ptr|max))_t$");
      const auto* alias = dyn_cast<TypedefType>(&type);
      if (alias != nullptr && kSized.match(alias->getDecl()->getName()))
        return alias->getDecl()->getName().str();
      const auto* written = dyn_cast<TemplateSpecializationType>(&type);
      if (written != nullptr && !written->isTypeAlias() &&
          written->getTemplateName().getAsTemplateDecl() != nullptr)
        return PrintSpecialisation(*written->getTemplateName().getAsTemplateDecl(),
                                   written->template_arguments());
    }
    if (const QualType plainer = type.getLocallyUnqualifiedSingleStepDesugaredType();
        plainer != QualType(&type, 0))
      return Print(plainer);
    if (const auto* tag = dyn_cast<TagType>(&type)) return PrintTag(*tag->getDecl());
    if (type.isPointerType()) return Print(type.getPointeeType()) + "*";
    if (type.isReferenceType())
      return Print(type.getPointeeType()) + (type.isLValueReferenceType() ? "&" : "&&");
    if (const auto* array = dyn_cast<ConstantArrayType>(&type))
      return Print(array->getElementType()) + "[" + std::to_string(array->getSize().getZExtValue()) + "]";
    if (const auto* function = dyn_cast<FunctionProtoType>(&type))
      return Print(function->getReturnType()) + "(" + PrintList(function->getParamTypes()) + ")";
    if (type.isNullPtrType()) return "nullptr";
    if (type.isBooleanType()) return "bool";
    if (numbers_ == Numbers::Alike && type.isRealFloatingType()) return "float";
    const bool isPlainCharacter =
        type.isSpecificBuiltinType(BuiltinType::Char_S) || type.isSpecificBuiltinType(BuiltinType::Char_U);
    if (!type.isIntegerType() || isPlainCharacter || numbers_ == Numbers::AsWritten)
      return QualType(&type, 0).getAsString();
    if (numbers_ == Numbers::Alike) return "int";
    return (type.isSignedIntegerType() ? "int" : "uint") + std::to_string(context_.getTypeSize(&type));
  }

  std::string PrintTag(const TagDecl& tag) const {
    const auto* specialisation = dyn_cast<ClassTemplateSpecializationDecl>(&tag);
    if (specialisation == nullptr) return StoredNameOf(tag);
    return PrintSpecialisation(*specialisation->getSpecializedTemplate(), NeededArgumentsOf(*specialisation));
  }

  std::string PrintArguments(llvm::ArrayRef<TemplateArgument> arguments) const {
    const auto print = [this](const TemplateArgument& argument) -> std::string {
      switch (argument.getKind()) {
        case TemplateArgument::Type: return Print(argument.getAsType());
        case TemplateArgument::Pack: return PrintArguments(argument.pack_elements());
        case TemplateArgument::Integral: return llvm::toString(argument.getAsIntegral(), 10);
        case TemplateArgument::Expression: {
          const std::optional<llvm::APSInt> value = argument.getAsExpr()->getIntegerConstantExpr(context_);
          return value ? llvm::toString(*value, 10) : "?";
        }
        default: return "?";
      }
    };
    return llvm::join(llvm::map_range(arguments, print), ", ");
  }

  std::string PrintSpecialisation(const TemplateDecl& pattern,
                                  llvm::ArrayRef<TemplateArgument> arguments) const {
    const std::string name = StoredNameOf(pattern) + "<" + PrintArguments(arguments) + ">";
    if (name == "std::basic_string<char>") return "std::string";
    return name == "std::basic_string_view<char>" ? "std::string_view" : name;
  }

  const ASTContext& context_;
  Numbers numbers_;
};

/// One space only where two words would otherwise run together.
void AppendWord(std::string& text, llvm::StringRef word, bool isLiteral, Literals literals) {
  if (isLiteral && literals == Literals::Masked) word = "#";
  const auto isWordy = [](char each) { return llvm::isAlnum(each) || each == '_' || each == '#'; };
  if (!text.empty() && !word.empty() &&
      (text.back() == ',' || (isWordy(text.back()) && isWordy(word.front()))))
    text += ' ';
  text += word;
}

void AppendAsWritten(std::string& text, const TokenStream& tokens, const Origin& call, Literals literals) {
  const llvm::StringRef file = tokens.Sources().getBufferData(call.file);
  Lexer lexer = tokens.RawLexerAt(call.file, call.begin);
  for (clang::Token token{}; lexer.getBufferLocation() < file.begin() + call.end;) {
    lexer.LexFromRawLexer(token);
    AppendWord(text, tokens.Preprocessor().getSpelling(token), token.isLiteral(), literals);
  }
}

}  // namespace

std::string StoredNameOf(QualType type, const ASTContext& context, Numbers numbers) {
  Qualifiers dropped;
  const QualType bare = numbers == Numbers::AsWritten
                            ? type
                            : context.getUnqualifiedArrayType(type.getCanonicalType(), dropped);
  return Shortened(NamePrinter(context, numbers).Print(bare), kLongestStoredName);
}

std::string StoredNameOf(const NamedDecl& declaration) {
  const auto* record = dyn_cast<CXXRecordDecl>(&declaration);
  if (record != nullptr && record->isLambda()) return "(closure)";
  const auto* tag = dyn_cast<TagDecl>(&declaration);
  const NamedDecl& named = tag != nullptr && tag->getTypedefNameForAnonDecl() != nullptr
                               ? *tag->getTypedefNameForAnonDecl()
                               : declaration;
  std::string name = named.getDeclName().isEmpty() ? "(unnamed)" : named.getNameAsString();
  for (const DeclContext* scope = declaration.getDeclContext();
       !scope->isFunctionOrMethod() && !scope->isTranslationUnit(); scope = scope->getParent()) {
    const auto* space = dyn_cast<NamespaceDecl>(scope);
    if (const auto* outer = dyn_cast<TagDecl>(scope))
      return StoredNameOf(TypeDeclaredBy(*outer), declaration.getASTContext()) + "::" + name;
    if (space != nullptr && !space->isInline() && !space->isAnonymousNamespace())
      return StoredNameOf(*space) + "::" + name;
  }
  return name;
}

std::string StoredParametersOf(const FunctionDecl& function) {
  const auto& prototype = *function.getType()->castAs<FunctionProtoType>();
  std::vector<QualType> types;
  for (const ParmVarDecl* parameter : function.parameters()) types.push_back(parameter->getType());
  const RefQualifierKind reference = prototype.getRefQualifier();
  return Shortened("(" + NamePrinter(function.getASTContext(), Numbers::AsWritten).PrintList(types) + ")" +
                       (prototype.isConst() ? " const" : "") +
                       (reference == RQ_None     ? ""
                        : reference == RQ_LValue ? " &"
                                                 : " &&"),
                   kLongestStoredName);
}

std::string StoredTextOf(const TokenStream& tokens, TokenRange range,
                         const std::vector<TokenIndex>& suspensions, Literals literals) {
  std::string text;
  for (TokenIndex token = range.first; token <= range.last;) {
    const bool isOfMacro = tokens[token].location.isMacroID();
    const Origin call = isOfMacro ? tokens.OriginOf(token) : Origin{{}, 0, 0, {token, token}};
    if (isOfMacro && range.Contains(call.tokens) && !AnyWithin(suspensions, call.tokens)) {
      AppendAsWritten(text, tokens, call, literals);
      token = call.tokens.last + 1;
      continue;
    }
    for (; token <= std::min(call.tokens.last, range.last); token++) {
      const tok::TokenKind kind = tokens[token].kind;
      AppendWord(text, tokens.Spelling(token),
                 tok::isLiteral(kind) || kind == tok::kw_true || kind == tok::kw_false, literals);
    }
  }
  return text;
}

std::string Shortened(std::string text, std::size_t limit) {
  constexpr std::size_t kSuffix = 20;
  if (text.size() <= limit) return text;
  const std::uint64_t hash = detail::save::Hash64(text);
  std::size_t size = limit - kSuffix;
  while (size != 0 && !llvm::isASCII(text[size])) size--;
  text.resize(size);
  return text + "... " + llvm::utohexstr(hash, true, 16);
}

}  // namespace mn::tool
