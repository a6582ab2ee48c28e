// Whether a program could tell when a piece of code runs. The answer is "it could" unless all of the code is
// made of these, each of which is timeless for the reason given:
//
//   constant          What the compiler can evaluate reads nothing that changes, and has no effect.
//   operator          A built-in one that only computes from its operands. Following a pointer is not one.
//   own variable      A function's local or parameter, which nothing else can see meanwhile.
//   constant global   A const object with no mutable part never changes.
//   own write         An assignment to such a local, or by a constructor to the object that it builds.
//   seen body         A call of a function that is not virtual, is defined where it is first declared, and is
//                     itself made of these. Being constexpr proves nothing: such a function may write.
//   trivial member    A trivial constructor only copies bytes.
//   standard value    A constructor or const member of a string or container of inert elements, which is
//                     given only literals' addresses. The heap does not count: C++ may elide allocations.
//   standard holder   Making a smart pointer or a function that is empty, or from what needs no code to copy.
#pragma once

namespace clang {
class Expr;
class QualType;
}  // namespace clang

namespace mn::tool {

/// Whether `expression` surely has no effect, reads nothing that could change, and makes nothing whose end
/// could be noticed.
bool IsTimeless(const clang::Expr& expression);

/// The same for what a conversion, a constructor or an operator does with its operands, whatever those are.
/// It may read those that it is given by reference.
bool AppliesTimelessly(const clang::Expr& operation);

/// Whether `call` has a default argument that is not timeless.
bool HasTimedDefault(const clang::Expr& call);

/// A member that braces leave out, in or as `element` of `parent`, and that is not timeless. Null if none is.
const clang::Expr* OmittedWorkIn(const clang::Expr& element, const clang::Expr& parent);

/// Whether a default member initialiser in `type` does more with the object than read its members.
bool InitialisersMayKeepThis(clang::QualType type);

}  // namespace mn::tool
