// What copying a frame must know of the types in it. The runtime sees through its own classes; of every other
// it knows only the fact that is found here.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "copying/class_fact.hpp"
#include "copying/written_code.hpp"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mn::tool {

/// Some types, or all.
struct TypeSet {
  llvm::SetVector<const clang::Type*> types;
  bool hasAll = false;

  bool Empty() const { return !hasAll && types.empty(); }
  bool Meets(const TypeSet& other) const;
};

/// The types of the objects that an object consists of and owns, by how a copy of it finds them.
struct Contents {
  TypeSet inlined;
  TypeSet open;    ///< In buffers that the runtime can see.
  TypeSet sealed;  ///< In buffers that it cannot.
  TypeSet shared;  ///< Behind a smart pointer, where they stay.
};

class TypeJudge {
 public:
  using Parts = llvm::SmallVector<clang::QualType, 8>;

  /// A class with a member whose type `canName` refuses is closed.
  TypeJudge(const clang::ASTContext& context, bool isShared, std::function<bool(clang::QualType)> canName);

  /// Whether the answers must be the same in other translation units, where a class that is only pointed to
  /// may be incomplete, and a function may be out of sight.
  bool IsShared() const { return code.IsShared(); }

  /// Whether the runtime can copy a field of this type.
  bool CanCopy(clang::QualType type);
  /// Whether it can hold an address where the runtime cannot find it, as a std::function can.
  bool Hides(clang::QualType type);
  /// Whether it can hold an address that the runtime finds but cannot change.
  bool Pins(clang::QualType type);
  /// Whether it is or holds a generator or a routine, whose type says nothing of its frame.
  bool HoldsFrame(clang::QualType type);
  /// Whether it is a class that the runtime cannot look into.
  bool IsClosed(clang::QualType type);

  const Contents& ContentsOf(clang::QualType type);
  /// What a value of this type can point at.
  const TypeSet& TargetsOf(clang::QualType type);

  /// What the classes in it could point at within themselves, unknown to the compiler's copy of them.
  TypeSet InnerTargetsOf(clang::QualType type);

  /// Whether a part of a closed class could point into memory that the runtime cannot find in its copy.
  bool MayPointIntoOwnSealed(clang::QualType type);

  /// Nothing for what is no class, or is one that the runtime knows by itself.
  std::optional<ClassFact> FactOf(clang::QualType type);
  /// The parts that the runtime visits, or nothing if `type` is closed.
  std::optional<Parts> VisiblePartsOf(clang::QualType type);
  /// Whether its own copy constructor would compile, and make a right copy.
  bool CopyCompiles(clang::QualType type);
  /// The fact about `record` that does not rely on naming its members.
  ClassFact ClosedFactOf(const clang::CXXRecordDecl& record);

  WrittenCode code;

 private:
  using Memo = llvm::DenseMap<const clang::Type*, bool>;
  enum class Place { Inlined, Open, Sealed, Shared };

  bool CopyIsBroken(clang::QualType type);
  void AddContents(clang::QualType type, Place place, bool isInClosed, Contents& contents);
  void AddTargets(clang::QualType type, TypeSet& targets, llvm::SmallPtrSetImpl<const clang::Type*>& seen);
  /// Whether a `pointee` may have room for an address.
  bool HasRoom(clang::QualType pointee) const;

  // In verdicts.cpp.
  void FindVerdicts();
  std::optional<bool> VerdictOf(clang::QualType type) const;
  /// Whether the user's IsCopyable may say anything of it.
  bool HasVerdict(clang::QualType type) const;

  // In class_members.cpp.
  /// Null if it cannot be copied member by member.
  const ClassFact* OpenFactOf(const clang::CXXRecordDecl& record);
  bool ListMembers(const clang::CXXRecordDecl& record, ClassFact& fact);
  bool ListMember(clang::QualType type, std::int64_t offset, bool isBase, ClassFact& fact);
  void ListAddresses(clang::QualType type, std::int64_t offset, bool isPinned, ClassFact& fact);
  ClassFact FactOfClosure(const clang::CXXRecordDecl& closure);
  std::optional<ClassFact> FactOfStandard(clang::QualType type);

  const clang::ASTContext& context_;
  std::function<bool(clang::QualType)> canName_;
  llvm::DenseMap<const clang::Type*, bool> usersVerdicts_;
  /// The templates that IsCopyable is partly specialised for. Null stands for any class.
  llvm::SmallPtrSet<const clang::Decl*, 4> judgedTemplates_;
  llvm::DenseMap<const clang::CXXRecordDecl*, std::unique_ptr<ClassFact>> open_;
  Memo broken_;
  Memo hiding_;
  llvm::DenseMap<const clang::Type*, std::unique_ptr<Contents>> contents_;
  llvm::DenseMap<const clang::Type*, std::unique_ptr<TypeSet>> targets_;
};

}  // namespace mn::tool
