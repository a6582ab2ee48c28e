#include "objects.hpp"

#include <new>

#include "movenext/detail/save/language_rows.hpp"

namespace mn::detail::save {
namespace {

const Type& Character() {
  static const Type kCharacter = TypeFrom(rows::Number<char>());
  return kCharacter;
}

FrameAt FrameOfBlock(const Catalog& catalog, Block& block, const Shape** shape) {
  if (shape != nullptr) *shape = &block.operations->shape;
  const Function* const function = catalog.FunctionOf(block.operations);
  return {function != nullptr ? function->StopAt(block.operations->state(block)) : nullptr, At(&block, 0)};
}

Block** BlockIn(const Type& type, const void* object) {
  return type.Is() == Layout::Enumerator ? reinterpret_cast<Block**>(At(object, 0))
                                         : type.CallsAs<RecipeCalls>().block(object);
}

/// Leaves them empty, so that the destructor of what holds them runs none of theirs.
void EmptyFrames(const Catalog& catalog, const Type& type, void* object) {
  if (type.kind != Form::Kind::Frames) {
    return ForEachPart(type, object, kHoldsFrames,
                       [&](const Type& part, void* inner) { EmptyFrames(catalog, part, inner); });
  }
  std::optional<FrameAt> frame = FrameIn(catalog, type, object);
  if (!frame) return;
  if (type.Is() == Layout::Machine) return DiscardFields(catalog, *frame);
  while (frame) DiscardFrame(catalog, *std::exchange(frame, DelegateOf(catalog, *frame)));
  if (type.Is() == Layout::Routine) {
    *static_cast<RoutineRef*>(object) = {};
  } else {
    *BlockIn(type, object) = nullptr;
  }
}

}  // namespace

std::optional<Elements> ElementsIn(const Type& type, const void* object) {
  if (type.elements != nullptr) return type.elements(object);
  if (type.Is() == Layout::Array) return Elements{object, type.row.count};
  if (type.Is() == Layout::String) {
    const auto& text = *static_cast<const std::string*>(object);
    return Elements{text.data(), text.size()};
  }
  if (type.Is() != Layout::Container || type.CallsAs<ContainerCalls>().data == nullptr) return std::nullopt;
  return Elements{type.CallsAs<ContainerCalls>().data(object), type.CallsAs<ContainerCalls>().size(object)};
}

const Type& ElementTypeOf(const Type& type) {
  return type.Is() == Layout::String ? Character() : *type.members.back().type;
}

bool LeadsToText(const Type& type) { return !type.row.changesTarget && type.target->id == Character().id; }

const void* ContentOf(const Type& type, const void* object, std::size_t& part) {
  if (type.Is() != Layout::Flagged) return type.CallsAs<ChoiceCalls>().content(object, part);
  part = 0;
  return *At(object, type.row.count) != 0 ? object : nullptr;
}

std::optional<FrameAt> FrameIn(const Catalog& catalog, const Type& type, const void* object,
                               const Shape** shape) {
  const auto frameOf = [&](const void* identity, const Shape& own, const void* block) {
    if (shape != nullptr) *shape = &own;
    const Function* const function = catalog.FunctionOf(identity);
    return FrameAt{function != nullptr ? function->StopAt(StateOf(own, block)) : nullptr, At(block, 0)};
  };
  if (type.Is() == Layout::Routine) {
    const auto [routine, block] = *static_cast<const RoutineRef*>(object);
    return block != nullptr ? std::optional(frameOf(routine, routine->shape, block)) : std::nullopt;
  }
  if (type.Is() == Layout::Machine) {
    const auto& calls = type.CallsAs<MachineCalls>();
    if (calls.flag != 0 && *At(object, calls.flag) == 0) return std::nullopt;
    return frameOf(reinterpret_cast<const void*>(calls.table), *calls.shape, object);
  }
  Block* const* const block = BlockIn(type, object);
  if (block == nullptr || *block == nullptr) return std::nullopt;
  return FrameOfBlock(catalog, **block, shape);
}

std::optional<FrameAt> DelegateOf(const Catalog& catalog, FrameAt frame, const Shape** shape) {
  if (frame.stop == nullptr || frame.stop->delegation == nullptr) return std::nullopt;
  Block* const child = reinterpret_cast<Delegation*>(frame.block + frame.stop->delegation->offset)->child;
  return child != nullptr ? std::optional(FrameOfBlock(catalog, *child, shape)) : std::nullopt;
}

void Discard(const Catalog& catalog, const Type& type, void* object) noexcept {
  if ((type.holds & kHoldsDestructors) == 0) return;
  if (type.row.destroy != nullptr) {
    if ((type.holds & kHoldsFrames) != 0) EmptyFrames(catalog, type, object);
    if (type.Is() != Layout::Machine) type.row.destroy(object);
    return;
  }
  ForEachPart(type, object, kHoldsDestructors, [&](const Type& part, void* inner) {
    Discard(catalog, part, inner);
    if (type.Is() == Layout::Boxed) FreeBox(part, inner);
  });
}

void DiscardFields(const Catalog& catalog, FrameAt frame) noexcept {
  for (const Field& field : frame.stop->fields) Discard(catalog, *field.type, frame.block + field.offset);
}

void DiscardFrame(const Catalog& catalog, FrameAt frame) noexcept {
  DiscardFields(catalog, frame);
  FreeBlock(frame.block, frame.stop->owner->Frame().size, frame.stop->owner->row.alignment);
}

void* AllocateBox(const Type& content) {
  const TypeRow& row = content.row;
  void* const box = row.alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__
                        ? ::operator new(row.size, std::align_val_t{row.alignment})
                        : ::operator new(row.size);
  return std::memset(box, 0, row.size);
}

void FreeBox(const Type& content, void* box) noexcept {
  const std::size_t alignment = content.row.alignment;
  // Of a ?: here, Clang 19 would run both sides.
  if (alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
    return ::operator delete(box, std::align_val_t{alignment});
  ::operator delete(box);
}

std::optional<std::string> TextOfKey(const Type& container, const void* key) {
  if (key == nullptr || !container.CallsAs<ContainerCalls>().isUnique) return std::nullopt;
  const Type& type = *container.members.front().type;
  if (type.Is() == Layout::String) return *static_cast<const std::string*>(key);
  if (type.Is() == Layout::Converted && type.members.front().type->Is() == Layout::Unsigned) {
    const Type& stored = *type.members.front().type;
    std::uint64_t room = 0;
    type.CallsAs<ConvertedCalls>().store(key, &room);
    return std::to_string(LoadNumber(stored.row, &room).whole);
  }
  if (type.Is() != Layout::Signed && type.Is() != Layout::Unsigned && type.Is() != Layout::Bool)
    return std::nullopt;
  const AnyNumber number = LoadNumber(type.row, key);
  for (const Form::Part& enumerator : type.parts) {
    if (static_cast<std::uint64_t>(enumerator.value) == number.Bits()) return std::string(enumerator.name);
  }
  return number.kind == AnyNumber::Kind::Negative ? std::to_string(static_cast<std::int64_t>(number.Bits()))
                                                  : std::to_string(number.whole);
}

}  // namespace mn::detail::save
