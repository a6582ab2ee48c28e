// What a frame's table says of one class. The runtime's detail/frames/class_facts.hpp reads it.
#pragma once

#include <cstdint>
#include <vector>

#include "clang/AST/Type.h"

namespace mn::tool {

struct ClassFact {
  enum class Kind { Class, Closure, Captures, Standard, Function };

  /// Something in it that is not plain bytes.
  struct Member {
    enum class Kind { Pointer, Reference, Pinned, Typed };

    std::int64_t offset = 0;
    Kind kind = Kind::Pointer;
    clang::QualType type{};

    bool operator==(const Member& other) const {
      return offset == other.offset && kind == other.kind && type == other.type;
    }
  };

  Kind kind = Kind::Class;
  llvm::StringRef family;  ///< Of a standard class.
  std::int64_t size = 0;
  std::vector<Member> members;

  bool isUncopyable = false;
  bool isClosed = false;    ///< It is copied by its constructor, and lists only its addresses.
  bool isWritten = false;   ///< Moving or destroying it runs the user's code.
  bool isSealed = false;    ///< It owns memory that is not listed.
  bool hides = false;       ///< It may hold addresses that are not listed.
  bool isAnchored = false;  ///< One of those may be its own.

  bool IsPlain() const {
    return kind == Kind::Class && members.empty() && !isUncopyable && !isClosed && !isWritten && !hides;
  }
};

}  // namespace mn::tool
