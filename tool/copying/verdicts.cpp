// The part of TypeJudge that reads the user's specialisations of mn::IsCopyable.
#include "analysis/class_kinds.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "copying/class_facts.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The value of a class that derives from std::true_type or std::false_type, or has a `value` of its own.
std::optional<bool> ValueOfTrait(const CXXRecordDecl& trait) {
  for (const NamedDecl* member : trait.lookup(&trait.getASTContext().Idents.get("value"))) {
    const auto* value = dyn_cast<VarDecl>(member);
    const APValue* constant = value != nullptr && value->hasInit() ? value->evaluateValue() : nullptr;
    if (constant != nullptr && constant->isInt()) return constant->getInt().getBoolValue();
  }
  for (const CXXBaseSpecifier& base : trait.bases()) {
    const auto* record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(RecordOf(base.getType()));
    if (record != nullptr && IsStandardClass(base.getType(), {"integral_constant"})) {
      return record->getTemplateArgs()[1].getAsIntegral().getBoolValue();
    }
  }
  return std::nullopt;
}

}  // namespace

void TypeJudge::FindVerdicts() {
  for (const NamedDecl* space : context_.getTranslationUnitDecl()->lookup(&context_.Idents.get("mn"))) {
    if (!isa<NamespaceDecl>(space)) continue;
    for (NamedDecl* found : cast<NamespaceDecl>(space)->lookup(&context_.Idents.get("IsCopyable"))) {
      auto* trait = dyn_cast<ClassTemplateDecl>(found);
      if (trait == nullptr) continue;
      for (const ClassTemplateSpecializationDecl* each : trait->specializations()) {
        const std::optional<bool> verdict = each->isExplicitSpecialization() && each->hasDefinition()
                                                ? ValueOfTrait(*each->getDefinition())
                                                : std::nullopt;
        if (verdict)
          usersVerdicts_[ElementOf(each->getTemplateArgs()[0].getAsType()).getTypePtr()] = *verdict;
      }
      llvm::SmallVector<ClassTemplatePartialSpecializationDecl*> partials;
      trait->getPartialSpecializations(partials);
      for (const ClassTemplatePartialSpecializationDecl* each : partials) {
        const NamedDecl* judged = ClassOf(each->getTemplateArgs()[0].getAsType());
        judgedTemplates_.insert(isa_and_nonnull<ClassTemplateDecl>(judged) ? judged->getCanonicalDecl()
                                                                           : nullptr);
      }
    }
  }
}

std::optional<bool> TypeJudge::VerdictOf(QualType type) const {
  const auto verdict = usersVerdicts_.find(ElementOf(type).getTypePtr());
  return verdict != usersVerdicts_.end() ? std::optional(verdict->second) : std::nullopt;
}

bool TypeJudge::HasVerdict(QualType type) const {
  const auto* specialisation = dyn_cast_or_null<ClassTemplateSpecializationDecl>(RecordOf(type));
  return VerdictOf(type).has_value() ||
         (specialisation != nullptr && !IsInStandardLibrary(*specialisation) &&
          (judgedTemplates_.contains(nullptr) ||
           judgedTemplates_.contains(specialisation->getSpecializedTemplate()->getCanonicalDecl())));
}

}  // namespace mn::tool
