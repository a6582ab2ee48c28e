// What the user's own functions do that would make a copy wrong. Where a body is out of sight, it may.
#pragma once

#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"

namespace mn::tool {

/// Whether `type` is written as `uintptr_t` or `intptr_t`, which are there to hold addresses.
bool IsAddressInteger(clang::QualType type);

class WrittenCode {
 public:
  /// If `isShared`, only the bodies that every translation unit sees are in sight.
  explicit WrittenCode(bool isShared) : isShared_(isShared) {}

  bool IsShared() const { return isShared_; }
  /// Null if it is out of sight.
  const clang::FunctionDecl* DefinitionOf(const clang::FunctionDecl& function) const;

  /// Whether the compiler writes its copy constructor, and its destructor may free what a pointer in it leads
  /// to.
  bool FreesWhatItShares(const clang::CXXRecordDecl& record) const;
  /// Whether it has a std::function or the like, in which its own code may put an address within it.
  bool MayHideItself(const clang::CXXRecordDecl& record) const;
  /// Whether a body in sight, or one that it calls, turns an address into a number or into bytes.
  bool Disguises(const clang::FunctionDecl& function);

 private:
  /// The body as it is written, which for a member of a class template is the same whether or not it is used.
  const clang::FunctionDecl* TextOf(const clang::FunctionDecl& function) const;

  bool isShared_;
  llvm::DenseMap<const clang::FunctionDecl*, bool> disguising_;
};

/// Whether `pointer` is cast from a pointer to something that holds addresses, to one to bytes.
bool ExposesAddresses(const clang::Expr& pointer);

}  // namespace mn::tool
