// Walks objects by their types.
#pragma once

#include <optional>
#include <string>

#include "catalog.hpp"
#include "movenext/detail/frames/tracing.hpp"
#include "numbers.hpp"

namespace mn::detail::save {

inline char* At(const void* object, std::size_t offset) { return const_cast<char*>(Offset(object, offset)); }

template <class Visit>
void ForEachElement(const Type& type, const void* container, Visit visit) {
  struct Adaptor final : ElementVisitor {
    explicit Adaptor(Visit& given) : visit(given) {}
    void Element(const void* key, const void* value, const void* iterator) override {
      visit(key, value, iterator);
    }
    Visit& visit;
  } adaptor(visit);
  type.CallsAs<ContainerCalls>().each(container, adaptor);
}

/// Nothing unless it is an array, a string, or a container whose elements are side by side.
std::optional<Elements> ElementsIn(const Type& type, const void* object);
const Type& ElementTypeOf(const Type& type);
/// Whether a pointer or a view could be of a string literal.
bool LeadsToText(const Type& type);

/// What a Choice, Boxed or Flagged object holds, or null.
const void* ContentOf(const Type& type, const void* object, std::size_t& part);

/// Calls `visit(type, object)` on each thing directly in it that may hold one of `wanted`, keys aside.
template <class Visit>
void ForEachPart(const Type& type, const void* object, Holds wanted, Visit visit) {
  if (type.Is() == Layout::Record) {
    for (const Member& member : type.members) {
      if ((member.type->holds & wanted) != 0) visit(*member.type, At(object, member.offset));
    }
  } else if (type.kind == Form::Kind::Choice) {
    std::size_t part = 0;
    if (const void* const content = ContentOf(type, object, part))
      visit(*type.members[part].type, At(content, 0));
  } else if (type.kind == Form::Kind::List && (type.members.back().type->holds & wanted) != 0) {
    const Type& element = *type.members.back().type;
    if (const std::optional<Elements> elements = ElementsIn(type, object)) {
      for (std::size_t index = 0; index < elements->count; ++index)
        visit(element, At(elements->first, index * element.row.size));
      return;
    }
    ForEachElement(type, object, [&](const void* /*key*/, const void* value, const void* /*iterator*/) {
      if (value != nullptr) visit(element, At(value, 0));
    });
  }
}

/// A frame that is not running, in its block.
struct FrameAt {
  const Stop* stop = nullptr;  ///< Null if it cannot be saved.
  char* block = nullptr;
};

/// The outermost frame of an object of Kind::Frames; nothing if it is empty. `shape` is for a message.
std::optional<FrameAt> FrameIn(const Catalog& catalog, const Type& type, const void* object,
                               const Shape** shape = nullptr);
/// The frame that is yielding in its place, if any.
std::optional<FrameAt> DelegateOf(const Catalog& catalog, FrameAt frame, const Shape** shape = nullptr);

// These end what a load has built. They run no destructor that the user wrote, but for a converted object's:
// nothing has begun that one would have to undo.
void Discard(const Catalog& catalog, const Type& type, void* object) noexcept;
void DiscardFields(const Catalog& catalog, FrameAt frame) noexcept;
/// Frees its block too.
void DiscardFrame(const Catalog& catalog, FrameAt frame) noexcept;

/// Zeroed, and as `new` gives it.
void* AllocateBox(const Type& content);
void FreeBox(const Type& content, void* box) noexcept;

/// What a path calls the element that has this key. Nothing if it goes by its index.
std::optional<std::string> TextOfKey(const Type& container, const void* key);

}  // namespace mn::detail::save
