// Sorts classes by how they keep what they hold.
#pragma once

#include <optional>
#include <string>

#include "clang/AST/DeclCXX.h"

namespace mn::tool {

/// The class that `type`, or an array of it, is. Null if there is none or it is incomplete.
const clang::CXXRecordDecl* RecordOf(clang::QualType type);

bool IsInStandardLibrary(const clang::Decl& declaration);
/// In `mn`, or in any namespace inside it.
bool IsInRuntime(const clang::Decl& declaration);

/// A standard class that keeps its elements on the heap.
bool IsStandardContainer(clang::QualType type);
/// A queue or a stack.
bool IsStandardAdaptor(clang::QualType type);
/// A standard class that keeps its type arguments within itself, or in a container that it is given.
bool IsStandardWrapper(clang::QualType type);
/// The standard allocator, character traits, comparison or hash.
bool IsStandardPolicy(clang::QualType type);
/// A standard view or iterator.
bool IsStandardView(clang::QualType type);
/// An iterator of Microsoft's library that reaches its container through a proxy, which no copy of a frame
/// can find.
bool IsProxiedIterator(const clang::CXXRecordDecl& record);
/// Whether it is or holds such an iterator that is also on a list of its container's, as under
/// _ITERATOR_DEBUG_LEVEL=2. A copy would be on the original container's list.
bool HoldsLinkedIterator(clang::QualType type);
/// The typedef `name` of `record` or of a base. Null if there is none.
clang::QualType MemberTypeOf(const clang::CXXRecordDecl& record, llvm::StringRef name);
bool IsSmartPointer(clang::QualType type);
/// A standard class that can hold a value of any type.
bool IsTypeErased(clang::QualType type);
/// One of the library's classes that holds no address of a local: a handle, a lock, a signal.
bool IsSelfContainedHandle(clang::QualType type);

/// The types that a standard container or wrapper stores, its comparison and hash included.
llvm::SmallVector<clang::QualType, 8> StoredTypesOf(clang::QualType type);

/// Whether `std::is_copy_constructible` says yes.
bool ClaimsCopy(const clang::CXXRecordDecl& record);
/// Whether a copy of its bytes is a copy of it.
bool IsBytes(const clang::CXXRecordDecl& record);
/// The copy constructor, if somebody wrote its body.
const clang::CXXConstructorDecl* WrittenCopyOf(const clang::CXXRecordDecl& record);

/// Whether a field is bytes in which objects of any type may be built.
bool IsRawStorage(const clang::FieldDecl& field);

bool IsNamed(const clang::NamedDecl& declaration, llvm::ArrayRef<llvm::StringRef> names);
/// Whether `record` is the class `mn::name`, or derives from it.
bool IsOrDerivesFrom(const clang::CXXRecordDecl* record, llvm::StringRef name);
/// Whether `function` is one of the runtime's StartCoroutine.
bool IsStart(const clang::FunctionDecl* function);
/// The types of the objects that a standard container, wrapper or smart pointer destroys.
llvm::SmallVector<clang::QualType, 4> OwnedTypesOf(clang::QualType type);
/// Whether `function` has the name of a standard call that adds to a container.
bool IsInsertion(const clang::FunctionDecl& function);

}  // namespace mn::tool
