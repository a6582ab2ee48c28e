// Follows the addresses that a generator derives from its locals and parameters, to find those that a copy of
// its frame could not repoint. The order of statements is ignored, and a callee may keep or return whatever
// the types of a call have room for.
#pragma once

#include <vector>

#include "analysis/escape.hpp"
#include "clang/AST/Expr.h"
#include "copying/class_facts.hpp"

namespace mn::tool {

/// A variable, a temporary, what a parameter points to, or an operand that is kept across a suspension.
struct FlowNode {
  enum class Kind {
    Variable,
    Temporary,
    Target,
    Operand,
    Started,
    Unbuilt,
    Outside,  ///< Stands for all that is neither a local nor reached through a parameter.
    Child,    ///< The generator that the call `during` makes. It holds what that was given.
  };

  Kind kind = Kind::Variable;
  clang::QualType type;  ///< Of a Target, that of its parameter.
  /// Whose lifetime it has, or whose target it is. Null for the target of `this`.
  const clang::ValueDecl* variable = nullptr;
  /// Otherwise, the code throughout which it lives.
  const clang::Stmt* during = nullptr;
};

struct FlowAddress {
  enum class Depth : unsigned char {
    Storage,        ///< The node's own bytes.
    ClosedStorage,  ///< The same, inside a closed class.
    Buffer,         ///< Memory that it owns.
    ClosedBuffer,   ///< The same, inside a closed class that is in sight.
    SealedBuffer,   ///< The same, where the runtime cannot find it.
    Beyond,         ///< Memory that it only points to or shares.
  };

  enum class Cover : unsigned char {
    None,
    Hidden,     ///< It is kept in something that the runtime knows it cannot look into.
    Suspected,  ///< Code out of sight may have made a number of it.
    Disguised,  ///< It has been made a number, or bytes.
  };

  unsigned node = 0;
  Depth depth = Depth::Storage;
  Cover cover = Cover::None;

  auto Key() const { return std::tuple(node, depth, cover); }
  bool operator<(const FlowAddress& other) const { return Key() < other.Key(); }
  bool operator==(const FlowAddress& other) const { return Key() == other.Key(); }
};

/// Sorted.
using FlowAddresses = llvm::SmallVector<FlowAddress, 2>;

struct AddressFlow {
  std::vector<FlowNode> nodes;
  std::vector<FlowAddresses> held;  ///< By each node.
};

/// In a template, what depends on an argument may lead to, own and keep anything.
AddressFlow FollowAddresses(const clang::FunctionDecl& generator, TypeJudge& judge, EscapeAnalysis& escapes);

}  // namespace mn::tool
