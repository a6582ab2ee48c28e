// One walk over the user's code, which finds the generators and all that the checks look at.
#pragma once

#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "find/generator.hpp"

namespace mn::tool {

/// A function whose body is a coroutine.
struct Coroutine {
  const clang::FunctionDecl* function = nullptr;
  const clang::LambdaExpr* lambda = nullptr;
  /// The whole definition.
  TokenRange tokens;
  bool isMarked = false;
  const Note* saveable = nullptr;
  std::vector<const clang::FunctionDecl*> instantiations;
};

struct MachineUse {
  const clang::FunctionDecl* function = nullptr;
  clang::SourceLocation location;
  bool isInstantiated = false;
};

struct Findings {
  /// As written, in the order of the text.
  std::vector<Coroutine> coroutines;
  /// Each `mn::Machine` that the user wrote.
  std::vector<clang::SourceLocation> machineSpellings;
  /// Each written declaration of a function that returns one, and each use of such a function.
  std::vector<const clang::FunctionDecl*> machineFunctions;
  std::vector<MachineUse> machineUses;
  /// Marked functions that have none of the three keywords, and then their instantiations.
  std::vector<const clang::FunctionDecl*> markedPlain;

  /// Expressions whose value outlives their statement, and that may be generators.
  std::vector<const clang::Expr*> stored;
  /// The definitions that depend on no template argument: instantiations stand for their templates.
  std::vector<const clang::FunctionDecl*> functions;
  std::vector<const clang::CXXRecordDecl*> classes;
  /// Calls of StartCoroutine, and of functions that return a generator.
  std::vector<const clang::CallExpr*> starts;
  std::vector<const clang::CallExpr*> generatorCalls;
  /// Of the objects that are added to an `mn::Names`.
  std::vector<clang::QualType> namedTypes;
};

Findings FindInUnit(clang::ASTContext& context, const TokenStream& tokens);

}  // namespace mn::tool
