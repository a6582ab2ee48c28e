// What a call or a destruction may do to running coroutines, through every body that is in sight.
#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/expressions.hpp"

namespace mn::tool {

using Effects = unsigned;
inline constexpr Effects kRunsFrames = 1U << 0U;
/// Stops coroutines without a handle: all of them, or by name.
inline constexpr Effects kStopsMany = 1U << 1U;
inline constexpr Effects kStopsHandle = 1U << 2U;
inline constexpr Effects kEndsOwner = 1U << 3U;
inline constexpr Effects kEndsScheduler = 1U << 4U;
inline constexpr Effects kStepsGenerator = 1U << 5U;
/// Calls code of the user's that is not in sight.
inline constexpr Effects kCallsUnknown = 1U << 6U;

bool IsNamed(const clang::NamedDecl& declaration, llvm::ArrayRef<llvm::StringRef> names);
/// Whether `record` is the class `mn::name`, or derives from it.
bool IsOrDerivesFrom(const clang::CXXRecordDecl* record, llvm::StringRef name);
/// Whether `function` is one of the runtime's StartCoroutine.
bool IsStart(const clang::FunctionDecl* function);
/// The types of the objects that a standard container, wrapper or smart pointer destroys.
llvm::SmallVector<clang::QualType, 4> OwnedTypesOf(clang::QualType type);

/// The parts of `statement` that run where it stands, without a lambda's body or a coroutine's machinery.
llvm::SmallVector<const clang::Stmt*, 4> EvaluatedPartsOf(const clang::Stmt& statement);
/// Calls `visit` on `statement` and, parents first, on all its evaluated parts.
void ForEachPart(const clang::Stmt* statement, llvm::function_ref<void(const clang::Stmt&)> visit);
template <class... Kinds>
bool HoldsAny(const clang::Stmt* statement) {
  bool holds = false;
  ForEachPart(statement, [&](const clang::Stmt& part) { holds = holds || llvm::isa<Kinds...>(part); });
  return holds;
}
/// The body as it was written, whether or not `function` is a coroutine.
const clang::Stmt* WrittenBodyOf(const clang::FunctionDecl& function);

class CallGraph {
 public:
  /// The running of a function, or the destruction of an object of a class.
  struct Node {
    Effects effects = 0;
    std::vector<Node*> callees;
    std::vector<Node*> callers;
    /// Those that its own body names.
    std::vector<const clang::FieldDecl*> fields;
  };

  const Node& Of(const clang::FunctionDecl& function);
  const Node& OfDestroying(clang::QualType type);
  /// Of the call or `delete` itself and of the callables that it is given, but not of its operands.
  Effects EffectsOf(const clang::Expr& expression);

 private:
  Node& Find(const clang::Decl* declaration);
  void Link(Node& caller, const clang::Decl* callee);
  void LinkCallable(Node& caller, clang::QualType type);
  void LinkExpression(Node& caller, const clang::Expr& expression);
  void ReadFunction(Node& node, const clang::FunctionDecl& function);
  void ReadClass(Node& node, const clang::CXXRecordDecl& record);
  void Complete();

  std::unordered_map<const clang::Decl*, Node> nodes_;
  std::vector<const clang::Decl*> unread_;
};

}  // namespace mn::tool
