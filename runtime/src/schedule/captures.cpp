// Reads what is in a closure from the unstarted frame that it has made.
#include <algorithm>

#include "movenext/detail/frames/fields.hpp"
#include "movenext/detail/waits/closure_frame.hpp"

namespace mn::detail {
namespace {

/// Calls `visit(type, referent)`.
template <class Visit>
void ForEachCapture(RoutineRef made, Visit visit) {
  const Shape& shape = made.type->shape;
  ForEachLiveField(shape, kNotStarted, [&](const Field& field) {
    if (field.type->kind == Type::Kind::Capture)
      visit(*field.type, LoadAddress(AddressOfField(shape, made.block, field)));
  });
}

}  // namespace

// A closure that only calls another may hold more than that one's generator tells of.
bool TellsOfClosure(RoutineRef made, const void* closure, std::size_t size, bool isBytes) noexcept {
  bool tells = false;
  bool isOfOther = false;
  std::size_t count = 0;
  ForEachCapture(made, [&](const Type& capture, const void* referent) {
    ++count;
    tells |= isBytes || capture.parts != nullptr;
    if (capture.parts != nullptr)
      isOfOther |= !IsWithin(referent, closure, size) || (!isBytes && capture.count != size);
  });
  return tells && !isOfOther && count <= kMostCaptures;
}

// It is never called again, so the references in it need no repointing.
std::size_t ListCaptures(RoutineRef made, const void* closure, Part* captures) noexcept {
  std::size_t count = 0;
  ForEachCapture(made, [&](const Type& capture, const char* referent) {
    if (capture.parts == nullptr || capture.parts->type->traits == 0) return;
    captures[count++] = {static_cast<std::size_t>(referent - static_cast<const char*>(closure)),
                         capture.parts->type};
  });
  std::sort(captures, captures + count, [](const Part& a, const Part& b) { return a.offset < b.offset; });
  return count;
}

}  // namespace mn::detail
