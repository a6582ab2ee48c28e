#include "plan/entity.hpp"

#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

namespace mn::tool {
using namespace clang;

bool IsField(const Entity& entity) {
  return entity.storage != Storage::Native && entity.storage != Storage::PackMember &&
         (entity.inFrame || entity.IsArgument());
}

bool MayBeUnused(const Entity& entity) {
  return entity.declaration != nullptr &&
         (entity.declaration->hasAttr<UnusedAttr>() || !entity.evaluated || entity.lostUse);
}

std::string ShownNameOf(const Entity& entity) {
  if (entity.role == Role::Self) return "this";
  if (const auto* decomposition = dyn_cast_or_null<DecompositionDecl>(entity.declaration)) {
    const auto names =
        llvm::map_range(decomposition->bindings(), [](const BindingDecl* each) { return each->getName(); });
    return "[" + llvm::join(names, ", ") + "]";
  }
  const bool isNamed = entity.declaration != nullptr && entity.declaration->getIdentifier() != nullptr;
  return isNamed ? entity.label : "(" + entity.label + ")";
}

}  // namespace mn::tool
