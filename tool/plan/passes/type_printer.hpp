// Spells a type so that it means the same inside the generated class, under any compiler. Clang's own
// printer cannot say when it has failed: it prints closures, private names and hidden ones just the same.
#pragma once

#include "clang/AST/TemplateBase.h"
#include "clang/AST/TypeOrdering.h"
#include "plan/passes/planning.hpp"

namespace mn::tool {

struct SpelledType {
  Code code;
  /// It ends in array bounds or parameters, so that nothing can simply follow it.
  bool needsWrapping = false;
};

class TypePrinter {
 public:
  enum class Names {
    Portable,
    ReservedToo,
    Global,
  };

  TypePrinter(Planning& planning, Names names);
  /// Spells them as at the end of the translation unit.
  explicit TypePrinter(clang::ASTContext& context) : context_(context), names_(Names::Global) {}

  /// Nothing if a part of the type has no name that the class can use.
  std::optional<SpelledType> Print(clang::QualType type);

 private:
  using Result = std::optional<SpelledType>;

  Result PrintQualified(clang::QualType type);
  Result PrintUnqualified(const clang::Type& type);
  Result PrintAlias(const clang::TypedefType& alias);
  Result PrintTag(const clang::TagDecl& tag);
  Result PrintArray(const clang::ConstantArrayType& array);
  Result PrintFunction(const clang::FunctionProtoType& function);
  Result PrintSpecialisation(const clang::TemplateDecl* pattern,
                             llvm::ArrayRef<clang::TemplateArgument> arguments);
  bool AppendArguments(llvm::ArrayRef<clang::TemplateArgument> arguments, std::vector<Code>& list);
  std::optional<Code> PrintArgument(const clang::TemplateArgument& argument);
  /// `type` as a name that `suffix` can follow.
  Result PrintWith(clang::QualType type, const Code& suffix);
  Result PrintName(const clang::NamedDecl& declaration);
  bool IsAccessible(const clang::NamedDecl& declaration) const;

  std::optional<EntityId> LocalFor(const clang::Decl& declaration) const {
    return planning_ != nullptr ? planning_->Find(&declaration) : std::nullopt;
  }

  clang::ASTContext& context_;
  Planning* planning_ = nullptr;
  Names names_;
  llvm::StringSet<> labels_;
  llvm::DenseMap<clang::QualType, Result> printed_;
};

}  // namespace mn::tool
