// Everything in a generator's body that lowering must know the place of, gathered in one walk.
#pragma once

#include <vector>

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "source/token_stream.hpp"

namespace mn::tool {

/// Bodies whose statements and expressions nest deeper than this are refused.
inline constexpr unsigned kNestingLimit = 2000;

/// Something that changes what the code after it means, and must go wherever that code is copied.
struct Context {
  enum class Kind { Declaration, IfConstexpr, ElseConstexpr };
  Kind kind = Kind::Declaration;
  /// A using-declaration or the like, or the condition of an `if constexpr` that may discard it.
  TokenRange tokens;
  /// The code that it governs.
  TokenRange scope;
};

/// A variable, binding, type or enumerator that the body declares, outside any lambda or class.
struct LocalDeclaration {
  const clang::NamedDecl* declaration = nullptr;
  const clang::DeclStmt* statement = nullptr;
  TokenIndex scopeEnd = 0;
  /// Where it gets its value, if that is not where it is written: a loop's own variable.
  std::optional<TokenIndex> initialisedAt;
};

/// A token that names something declared in a function: this one, or one that encloses it.
struct NameUse {
  const clang::NamedDecl* declaration = nullptr;
  TokenIndex token = 0;
  /// Or in an OpenMP construct, which captures as a lambda does.
  bool inLambda = false;
  bool unevaluated = false;
  /// It is read where only a constant may be: as a template argument, say.
  bool mustBeConstant = false;
  /// Only its value is taken, so nothing can tell whether it is const.
  bool isOnlyRead = false;
  /// It is in an array's bound, which compilers let be variable.
  bool mayVary = false;
  /// The name is a word of the OpenMP pragma in front of `token`.
  bool inPragma = false;
};

struct ThisUse {
  /// The keyword, or the first token of a member's name.
  TokenIndex token = 0;
  bool implicit = false;
  /// For a member template, the token before which `template` may be needed.
  std::optional<TokenIndex> templateName;
  /// The innermost lambda round it that captured `*this`.
  const clang::LambdaExpr* copier = nullptr;
  /// It may be bound to a reference, which could tell a variable from the value that `this` is.
  bool mustBeValue = false;
  /// The `Bases` of `Bases::member`, where that holds a pack.
  TokenRange packQualifier;
};

struct LambdaUse {
  const clang::LambdaExpr* lambda = nullptr;
  const clang::LambdaExpr* copier = nullptr;  ///< As in ThisUse, but never the lambda itself.
  bool outermost = false;                     ///< It is in no other lambda, and in no class.
};

/// `decltype(name)`, `decltype(this)`, or a `decltype(auto)` that is deduced from a bare name: a variable's,
/// or a lambda's result.
struct DecltypeUse {
  TokenRange tokens;
  const clang::ValueDecl* declaration = nullptr;  ///< Null for `this`.
};

/// A statement that is nothing but `variable = value;`.
struct Assignment {
  const clang::ValueDecl* variable = nullptr;
  TokenRange statement;
  TokenIndex blockEnd = 0;
};

struct JumpLabel {
  TokenIndex token = 0;
  /// Where its `switch` starts; zero for a label of `goto`, which may be reached from anywhere.
  TokenIndex source = 0;
};

struct BodyIndex {
  const clang::Stmt* body = nullptr;
  TokenRange tokens;

  std::vector<LocalDeclaration> locals;
  std::vector<NameUse> names;
  std::vector<ThisUse> thisUses;
  std::vector<LambdaUse> lambdas;
  std::vector<DecltypeUse> decltypes;
  std::vector<Context> contexts;
  std::vector<Assignment> assignments;
  std::vector<JumpLabel> labels;
  /// The parts of loops that can run again.
  std::vector<TokenRange> loops;
  std::vector<const clang::CXXForRangeStmt*> rangeLoops;
  /// The two branches of each `if constexpr` that has an `else`.
  std::vector<std::pair<TokenRange, TokenRange>> constantBranches;

  /// The keywords, in order.
  std::vector<TokenIndex> suspensions;
  /// The full-expressions that hold them.
  std::vector<const clang::Expr*> suspendingExpressions;
  std::vector<const clang::CoreturnStmt*> returns;
  std::vector<const clang::CXXThrowExpr*> throws;
  /// `__func__`, `std::source_location::current()` and their kin.
  std::vector<const clang::Expr*> functionNames;
  /// Those that Microsoft's extensions have made part of a string literal: `"in " __FUNCTION__`.
  std::vector<TokenIndex> joinedFunctionNames;
  /// Calls that are handed one of those as a default argument.
  std::vector<const clang::Expr*> locatedCalls;
  /// GNU's `alignof(variable)`, where the variable has an alignment of its own.
  std::vector<const clang::Expr*> alignmentQueries;
  /// Calls that tie a function to its native stack frame: `alloca` and `setjmp`.
  std::vector<const clang::CallExpr*> stackCalls;
  /// The names of the variables and parameters in local classes.
  llvm::DenseSet<const clang::IdentifierInfo*> declaredInClasses;
  /// The words of OpenMP pragmas that mean `this` or one of its members.
  std::vector<clang::SourceLocation> membersInPragmas;
  /// Apple's blocks that capture something.
  std::vector<const clang::Expr*> capturingBlocks;

  bool hasErrors = false;
  /// Where the nesting limit was passed, if it was.
  clang::SourceLocation tooDeep;

  bool Suspends(TokenRange range) const { return AnyWithin(suspensions, range); }
};

BodyIndex IndexBody(const TokenStream& tokens, const clang::FunctionDecl& generator);

}  // namespace mn::tool
