// The body moves to MoveNext(), so the attributes that say how to compile it, and where to put it, go too.
//
//     [[nodiscard, gnu::target("avx2")]] Walk()      [[gnu::target("avx2")]] bool MoveNext()
//
// They are read from the tokens, since Clang drops those that only GCC knows.
#include <set>

#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool PlacesCode(llvm::StringRef name) { return name == "section" || name == "code_seg"; }

bool GovernsCode(llvm::StringRef name) {
  return PlacesCode(name) || name.starts_with("no_sanitize") ||
         llvm::is_contained<std::initializer_list<llvm::StringRef>>(
             {"target", "optimize", "optnone", "no_instrument_function", "no_stack_protector",
              "no_thread_safety_analysis"},
             name);
}

class AttributeCollector {
 public:
  explicit AttributeCollector(const TokenStream& tokens) : tokens_(tokens) {}

  /// Reads from `token` to the end of the declaration of `function`, or to its body.
  void ReadHead(TokenIndex token, const FunctionDecl& function) {
    const TokenIndex name = tokens_.Find(function.getLocation()).value_or(token);
    for (; token < name || !llvm::is_contained({tok::semi, tok::l_brace, tok::eof}, tokens_[token].kind);
         token++) {
      if (!tokens_.Is(token, tok::l_paren) && !tokens_.Is(token, tok::l_square)) continue;
      const TokenIndex closer = tokens_.CloserOf(token);
      if (tokens_.Is(token, tok::l_square) && tokens_.Is(token + 1, tok::l_square)) {
        ReadList(Form::Attribute, {token + 2, closer - 2});
      } else if (tokens_.Is(token - 1, tok::kw___attribute)) {
        ReadList(Form::GnuAttribute, {token + 2, closer - 2});
      } else if (tokens_.Is(token - 1, tok::kw___declspec)) {
        ReadList(Form::Declspec, {token + 1, closer - 1});
      }
      token = closer;
    }
  }

  Code Take() const {
    Code all;
    for (const auto& [form, text] : found_) all = Spaced(all, Code(form, Word(text)));
    return all;
  }

 private:
  void ReadList(Form form, TokenRange list) {
    const bool hasUsing = tokens_.Is(list.first, tok::kw_using);
    const std::string common = hasUsing ? tokens_.Spelling(list.first + 1) + "::" : "";
    for (TokenIndex token = list.first + (hasUsing ? 3 : 0); token <= list.last; token++) {
      const TokenIndex first = token;
      if (tokens_.Is(token + 1, tok::coloncolon)) token += 2;
      const IdentifierInfo* const identifier = tokens_[token].identifier;
      if (identifier == nullptr) continue;
      if (tokens_.Is(token + 1, tok::l_paren)) token = tokens_.CloserOf(token + 1);
      const llvm::StringRef name = identifier->getName().trim('_');
      if (GovernsCode(name)) found_.insert({form, common + tokens_.Spelling({first, token})});
      // Inlined, it would end up wherever its caller is.
      if (PlacesCode(name)) found_.insert({form, form == Form::Attribute ? "gnu::noinline" : "noinline"});
    }
  }

  const TokenStream& tokens_;
  /// In the order of the forms, which is the one that compilers accept.
  std::set<std::pair<Form, std::string>> found_;
};

}  // namespace

void PlanAttributes(Planning& planning) {
  AttributeCollector collector(planning.tokens);
  collector.ReadHead(planning.generator.tokens.first, planning.Function());
  for (const FunctionDecl* earlier = planning.Function().getPreviousDecl(); earlier != nullptr;
       earlier = earlier->getPreviousDecl()) {
    if (const std::optional<TokenIndex> start = planning.tokens.Find(earlier->getOuterLocStart()))
      collector.ReadHead(planning.tokens.StartOfDeclaration(*start), *earlier);
  }
  planning.plan.attributes = collector.Take();
}

}  // namespace mn::tool
