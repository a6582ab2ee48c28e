// Questions about types. Where a type depends on a template argument the answer is the cautious one.
#pragma once

#include <optional>

#include "clang/AST/Type.h"

namespace clang {
class ClassTemplateSpecializationDecl;
class Decl;
class Expr;
class NamedDecl;
class RecordDecl;
}  // namespace clang

namespace mn::tool {

enum class GeneratorKind { Enumerator, Enumerable, Machine, Routine };

/// The class or class template that `type` names, if any.
const clang::NamedDecl* ClassOf(clang::QualType type);
/// Empty for what is in no namespace.
llvm::StringRef OutermostNamespaceOf(const clang::Decl& declaration);
bool IsInLibrary(const clang::NamedDecl* declaration);
/// Whether `type` is `mn::name` or a specialisation of it.
bool IsLibraryClass(clang::QualType type, llvm::StringRef name);
/// Whether `type` is one of these classes of namespace std, or a specialisation of one.
bool IsStandardClass(clang::QualType type, llvm::ArrayRef<llvm::StringRef> names);

std::optional<GeneratorKind> GeneratorKindOf(clang::QualType type);
/// The type arguments of a class template's specialisation, with packs flattened.
llvm::SmallVector<clang::QualType, 4> TypeArgumentsOf(clang::QualType type);
/// Its arguments, without the last ones that are the template's defaults.
llvm::ArrayRef<clang::TemplateArgument> NeededArgumentsOf(
    const clang::ClassTemplateSpecializationDecl& specialisation);
/// The types of a class's direct bases and fields.
llvm::SmallVector<clang::QualType, 8> PartsOf(const clang::CXXRecordDecl& record);
/// The `#pragma pack` that `record` was defined under; zero if none.
unsigned PackingOf(const clang::RecordDecl& record);
/// `type` without array bounds, sugar or qualifiers.
clang::QualType ElementOf(clang::QualType type);

/// Whether `type` is or holds a Machine<T>, whose real type is known only after lowering.
bool InvolvesMachine(clang::QualType type);
/// Whether a destructor must be called.
bool NeedsDestruction(clang::QualType type);
/// Whether a program can tell when an object is destroyed. It can, unless one of these holds:
///
///   trivial          No destructor runs.
///   standard value   One only destroys its elements and frees memory, and the elements pass too.
///   implicit         No destructor was written for it, and its bases and fields pass too.
bool DestructionIsObservable(clang::QualType type);
/// Whether a standard container or wrapper, such as a vector, by its name alone.
bool IsStandardOwner(clang::QualType type);
/// Whether such a class whose allocator, comparison and hash are the standard's too. Only then does it own
/// exactly what its elements do, and run no code but theirs.
bool IsStandardValue(clang::QualType type);
/// Whether building or copying an object runs none of the user's code: a scalar, a trivial class, or a
/// standard class of those.
bool IsInert(clang::QualType type);
/// Whether a value could hold the address of another object.
bool CanHoldAddress(clang::QualType type);
/// Whether it could be destroyed by throwing.
bool DestructorMayThrow(clang::QualType type);

/// A scalar that is one in every instantiation, and so can be a plain field.
bool IsPlainScalar(clang::QualType type);
/// Whether a type that is not written as a reference could be one in some instantiation.
bool MayBeReference(clang::QualType type);
/// Whether the scheduler takes a copy of this wait, so that the frame need not keep it.
bool IsCopiedWait(clang::QualType type);
/// Whether awaiting such a wait gives the time by which it overshot, and not nothing.
bool GivesOvershoot(clang::QualType type);
/// Whether it is a copied wait, or a routine that has just been made, which the scheduler takes over.
bool IsHandedOverWait(const clang::Expr& operand);

}  // namespace mn::tool
