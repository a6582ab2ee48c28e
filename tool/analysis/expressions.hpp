// The shape of expressions, as the user wrote them and in the order in which they run.
#pragma once

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace mn::tool {

/// Whether `statement` is a `co_yield` or a `co_await`.
bool IsSuspension(const clang::Stmt* statement);

/// What follows `co_yield` or `co_await`, with the conversions that yielding it applies.
const clang::Expr* OperandOf(const clang::Expr& suspension);
/// What follows `co_return`, with its conversions; null if nothing does.
const clang::Expr* OperandOf(const clang::CoreturnStmt& statement);

/// The sub-expressions that evaluating `expression` evaluates, in order: left to right where the standard
/// leaves it open. A suspension has its one written operand.
llvm::SmallVector<const clang::Expr*, 4> OperandsOf(const clang::Expr& expression);

/// The children of `code`. Clang's own list leaves out the statement that an OpenMP pragma governs.
llvm::SmallVector<const clang::Stmt*, 4> ChildrenOf(const clang::Stmt& code);

/// Whether only this tool, and not the language, would put the operands in order.
bool OrderIsOpen(const clang::Expr& expression);

/// The arguments of a call or a construction, and the function that they go to where that is known.
struct CallShape {
  const clang::FunctionDecl* callee = nullptr;
  const clang::Expr* object = nullptr;  ///< Of a member function; a pointer after `->`.
  llvm::ArrayRef<const clang::Expr*> arguments;
};
std::optional<CallShape> ShapeOfCall(const clang::Expr& expression);

/// The temporary that `expression` names, seen through parentheses and casts that keep the object.
const clang::MaterializeTemporaryExpr* AsTemporary(const clang::Expr* expression);

/// `expression` as it was written: without implicit conversions, constructor calls included.
const clang::Expr* AsWritten(const clang::Expr* expression);

/// Whether the user wrote `operand`, or the compiler supplies it: a default argument, or a member that a list
/// leaves out.
bool IsWritten(const clang::Expr& operand);

/// Whether the conversions and calls that `expression` applies to its operands wait for an instantiation.
bool IsUnresolved(const clang::Expr& expression);

/// A built-in `&&`, `||` or comma. An unresolved one counts, whichever overloads are in sight.
struct Sequence {
  clang::BinaryOperatorKind kind = clang::BO_Comma;
  const clang::Expr* first = nullptr;
  const clang::Expr* second = nullptr;
};
std::optional<Sequence> AsSequence(const clang::Expr& expression);

/// The operand whose value `expression` throws away: the first of a built-in comma, or that of a cast to
/// void.
const clang::Expr* DiscardedBy(const clang::Expr& expression);

/// Whether throwing `value` away may leave an object whose end matters. Clang marks no temporary there.
bool LeavesTemporary(const clang::Expr& value);

/// Whether `expression` is `a, b` with no parentheses, so that it cannot be an argument as it stands.
bool IsBareComma(const clang::Expr& expression);

/// The braces of an array that is written `Type{...}`; null for anything else.
const clang::Expr* ListOfArray(const clang::Expr& expression);

/// Whether `expression` is a call of a consteval constructor.
bool CallsConsteval(const clang::Expr& expression);

/// Whether `expression` is a built-in or unresolved `.*` or `->*`.
bool UsesMemberPointer(const clang::Expr& expression);

/// The call of `operator->` that `expression` is. Its tokens are those of its object, and the arrow.
const clang::CXXOperatorCallExpr* AsArrowCall(const clang::Expr* expression);

/// The variable or binding that `expression` names, parentheses and implicit casts aside.
const clang::ValueDecl* NamedBy(const clang::Expr* expression);

/// Whether `expression` names the same object whenever it is evaluated, and does nothing else.
bool IsStableName(const clang::Expr* expression);

/// Calls `visit` on `expression` and all that it evaluates, default arguments included.
void ForEachEvaluated(const clang::Expr& expression, llvm::function_ref<void(const clang::Expr&)> visit);

/// The same for every expression of `code`, which may be null, in statement-expressions too.
void ForEachEvaluatedIn(const clang::Stmt* code, llvm::function_ref<void(const clang::Expr&)> visit);

/// Whether it begins as `T(x)` does, so that alone in a statement it might be read as a declaration.
bool BeginsWithCast(const clang::Expr& expression);

/// The captures by copy, such as `[x]` and `[*this]`, between the init-capture of `init` and the one before
/// it.
llvm::SmallVector<const clang::LambdaCapture*, 4> CopiesJustBefore(const clang::Expr& init,
                                                                   const clang::LambdaExpr& lambda);
/// Whether `[x]` means what `[x = x]` does.
bool CanBecomeInitCapture(const clang::LambdaCapture& capture, const clang::LambdaExpr& lambda);

/// Whether the operand of a `co_yield` is an `mn::ElementsOf`.
bool IsElementsOf(const clang::Expr& operand);

/// The iterators that the runtime keeps while it yields such an operand.
std::vector<clang::QualType> TypesKeptFor(const clang::Expr& elementsOf);

/// Whether it is `__builtin_FUNCTION()` or `__builtin_FUNCSIG()`.
bool NamesFunction(const clang::SourceLocExpr& builtin);
/// Whether `expression` is `std::source_location::current()`.
bool IsSourceLocation(const clang::Expr& expression);
/// One of those, if it is the first default argument of `call`, and writing it out could
/// not choose another function. Null otherwise.
const clang::Expr* LocationDefaultedBy(const clang::Expr& call);

}  // namespace mn::tool
