// Finds the fields of a frame by its shape.
#pragma once

#include "../generated/state.hpp"
#include "shape.hpp"

namespace mn::detail {

inline const char* Offset(const void* object, std::size_t offset) {
  return static_cast<const char*>(object) + offset;
}

inline const void* AddressOfField(const Shape& shape, const void* block, const Field& field) {
  return Offset(block, shape.frameOffset + field.offset);
}

inline int StateOf(const Shape& shape, const void* block) {
  if (shape.lines == nullptr) return kNativeState;
  return *reinterpret_cast<const int*>(Offset(block, shape.frameOffset + shape.stateOffset));
}

/// Whether a Flagged type or a Machine holds anything.
inline bool IsFilled(const Type& type, const void* object) {
  return type.count == 0 || *Offset(object, type.count) != 0;
}

/// Calls `visit` on each live field. While a child yields in a generator's place, its `current` is not one.
template <class Visit>
void ForEachLiveField(const Shape& shape, int state, Visit visit) {
  bool delegates = false;
  for (const Field* field = shape.fields; field != shape.fields + shape.fieldCount; ++field) {
    if (!field->IsLiveIn(state) || (delegates && field->role == Field::Role::Current)) continue;
    delegates = delegates || field->type->kind == Type::Kind::Delegation;
    visit(*field);
  }
}

}  // namespace mn::detail
