// Every difference between the supported versions of Clang's libraries, 19 to 22.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/Version.h"
#include "clang/Sema/Sema.h"
#include "llvm/Option/OptTable.h"

#if CLANG_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
#else
#include "clang/Driver/Options.h"
#endif

namespace mn::tool {

#if CLANG_VERSION_MAJOR >= 22
namespace driver_options = clang::options;
inline const llvm::opt::OptTable& DriverOptionTable() { return clang::getDriverOptTable(); }
#else
namespace driver_options = clang::driver::options;
inline const llvm::opt::OptTable& DriverOptionTable() { return clang::driver::getDriverOptTable(); }
#endif

struct SilentDiagnostics {
  clang::IgnoringDiagConsumer consumer;
#if CLANG_VERSION_MAJOR >= 21
  clang::DiagnosticOptions options;
#else
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options{new clang::DiagnosticOptions};
#endif
  clang::DiagnosticsEngine engine{llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), options, &consumer,
                                  false};
};

/// The class, enumeration or alias that `type` names, and where; null if it is another kind of type.
inline std::pair<const clang::NamedDecl*, clang::SourceLocation> DeclarationNamedBy(clang::TypeLoc type) {
  if (const auto tag = type.getAs<clang::TagTypeLoc>()) return {tag.getDecl(), tag.getNameLoc()};
  if (const auto alias = type.getAs<clang::TypedefTypeLoc>()) {
    return {alias.getTypePtr()->getDecl(), alias.getNameLoc()};
  }
  return {};
}

/// `pattern<argument>`, which is not instantiated.
inline clang::QualType Specialise(clang::Sema& sema, clang::ClassTemplateDecl& pattern,
                                  clang::QualType argument) {
  const clang::SourceLocation at = pattern.getLocation();
  clang::TemplateArgumentListInfo arguments(at, at);
  arguments.addArgument(sema.getTrivialTemplateArgumentLoc(argument, clang::QualType(), at));
#if CLANG_VERSION_MAJOR >= 22
  return sema.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName(&pattern), at,
                                  arguments, nullptr, false);
#else
  return sema.CheckTemplateIdType(clang::TemplateName(&pattern), at, arguments);
#endif
}

/// The type before the last `::` of `qualifier`; null if there is none.
#if CLANG_VERSION_MAJOR >= 22
inline const clang::Type* TypeNamedBy(clang::NestedNameSpecifier qualifier) {
  return qualifier.getKind() == clang::NestedNameSpecifier::Kind::Type ? qualifier.getAsType() : nullptr;
}
#else
inline const clang::Type* TypeNamedBy(const clang::NestedNameSpecifier* qualifier) {
  return qualifier != nullptr ? qualifier->getAsType() : nullptr;
}
#endif

inline clang::QualType TypeDeclaredBy(const clang::TagDecl& tag) {
#if CLANG_VERSION_MAJOR >= 22
  return tag.getASTContext().getCanonicalTagType(&tag);
#else
  return tag.getASTContext().getTypeDeclType(&tag);
#endif
}

inline clang::QualType OwnerOf(const clang::MemberPointerType& pointer) {
#if CLANG_VERSION_MAJOR >= 22
  return {pointer.getQualifier().getAsType(), 0};
#elif CLANG_VERSION_MAJOR >= 21
  return {pointer.getQualifier()->getAsType(), 0};
#else
  return {pointer.getClass(), 0};
#endif
}

inline clang::PrintingPolicy QualifiedPrintingPolicy(const clang::ASTContext& context) {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.FullyQualifiedName = true;
  policy.SuppressUnwrittenScope = true;
#if CLANG_VERSION_MAJOR >= 21
  policy.PrintAsCanonical = true;
#else
  policy.PrintCanonicalTypes = true;
#endif
  return policy;
}

}  // namespace mn::tool
