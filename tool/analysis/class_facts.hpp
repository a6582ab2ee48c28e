// What copying a frame must know of the types in it. The runtime sees through the standard containers and
// its own classes (see detail/anatomy_choice.hpp); of every other class it knows only what is found here.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mn::tool {

/// As in the runtime's detail/layout.hpp.
enum class ClassKind { Copyable, Sealed, Uncopyable };

/// One call of OpenClass or ClosedClass in a Layout().
struct ClassFacts {
  std::string name;
  int members = 0;  ///< 0 if it is closed.
  ClassKind kind = ClassKind::Copyable;
  std::uint64_t size = 0;  ///< 0 for any.
  std::string words;
};

/// Some types, or all.
struct TypeSet {
  llvm::SetVector<const clang::Type*> types;
  bool hasAll = false;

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
  explicit TypeJudge(const clang::ASTContext& context);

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

  /// The facts of all the classes that `types` are made of, except those that the runtime guesses rightly.
  std::vector<ClassFacts> FactsFor(llvm::ArrayRef<clang::QualType> types);

 private:
  using Parts = llvm::SmallVector<clang::QualType, 8>;
  using Memo = llvm::DenseMap<const clang::Type*, bool>;
  enum class Place { Inlined, Open, Sealed, Shared };

  /// The parts that the runtime visits, or nothing if `type` is closed.
  std::optional<Parts> VisiblePartsOf(clang::QualType type);
  bool IsOpen(const clang::CXXRecordDecl& record);
  bool CopyCompiles(clang::QualType type);
  bool CopyIsBroken(clang::QualType type);
  bool HidesWhenClosed(clang::QualType type);
  void AddContents(clang::QualType type, Place place, bool isInClosed, Contents& contents);
  void AddTargets(clang::QualType type, TypeSet& targets, llvm::SmallPtrSetImpl<const clang::Type*>& seen);
  std::optional<ClassFacts> FactsOfClass(clang::QualType type);

  const clang::ASTContext& context_;
  llvm::DenseMap<const clang::Type*, bool> usersVerdicts_;
  Memo open_;
  Memo broken_;
  Memo hiding_;
  llvm::DenseMap<const clang::Type*, std::unique_ptr<Contents>> contents_;
  llvm::DenseMap<const clang::Type*, std::unique_ptr<TypeSet>> targets_;
};

}  // namespace mn::tool
