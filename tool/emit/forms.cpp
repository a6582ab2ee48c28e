#include "emit/forms.hpp"

namespace mn::tool {

void SpellForm(const Piece& form, llvm::function_ref<void(llvm::StringRef)> onText,
               llvm::function_ref<void(const Code&)> onOperand) {
  static constexpr llvm::StringRef kSpellings[] = {
#define FORM(name, spelling) llvm::StringLiteral(spelling),
#include "plan/forms.def"
#undef FORM
  };
  for (llvm::StringRef rest = kSpellings[form.id]; !rest.empty();) {
    const auto [text, after] = rest.split('$');
    onText(text);
    if (after.starts_with("*")) {
      llvm::interleave(form.operands, onOperand, [&] { onText(", "); });
    } else if (!after.empty()) {
      onOperand(form.operands.at(after.front() - '0'));
    }
    rest = after.substr(1);
  }
}

}  // namespace mn::tool
