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
