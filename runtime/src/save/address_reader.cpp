// The part of ValueReader that builds pointers, references, iterators and views.
#include "curves.hpp"
#include "value_reader.hpp"

namespace mn::detail::save {
namespace {

/// `in` is at a path.
bool LeadsIntoFrame(Decoder in) { return in.Array() != 0 && in.Is(Major::Unsigned); }

/// Those whose iterators are of one type in some library.
std::string_view FamilyOf(const Type& container) {
  return container.CallsAs<ContainerCalls>().hasKeys && !container.CallsAs<ContainerCalls>().isHashed
             ? "std::map"
             : container.name;
}

}  // namespace

bool ValueReader::ReadPointer(const Type& type, char* at) {
  const bool isView = type.kind == Form::Kind::View;
  const auto build = [&](const char* address, std::size_t count) {
    isView ? type.CallsAs<ViewCalls>().build(at, {address, count}) : StoreAddress(at, address);
    return !in_.HasFailed();
  };
  if (in_.TakeNull()) {
    // A loop's cursor is never at its end.
    const bool mayBeNull = type.Is() != Layout::Reference && type.row.count == 0;
    return mayBeNull ? build(nullptr, 0) : Refuse("was null, and now cannot be");
  }
  if (in_.IsText()) {
    const std::string_view text = in_.Text();
    if ((type.Is() != Layout::Pointer && !isView) || !LeadsToText(type) || (isView && text.empty()))
      return Refuse("was a string literal, and now cannot be");
    return build(literals.Add(text), text.size());
  }
  const char* const item = in_.Position();
  if (recent_.type == &type &&
      std::string_view(item, in_.Left()).substr(0, recent_.path.size()) == recent_.path) {
    in_.MoveTo(item + recent_.path.size());
    return build(recent_.address, 0);
  }
  Decoder path = in_;
  if (isView) path.ArrayOf(2);
  if (!LeadsIntoFrame(path)) {
    if (!Aim(in_, type, at)) return false;
    if (type.Is() == Layout::Pointer || type.Is() == Layout::Reference)
      recent_ = {&type, {item, static_cast<std::size_t>(in_.Position() - item)}, LoadAddress(at)};
    return true;
  }
  if (isApart_) return Refuse("points into a frame, which is not there yet");
  ++postponed_;
  in_.Skip();
  return build(item, 0);
}

std::optional<Spot> ValueReader::Follow(Decoder& in) {
  const std::size_t count = in.Array();
  std::optional<Spot> root;
  const std::size_t ofRoot = in.Is(Major::Unsigned) ? 2 : 1;
  if (!in.Require(count >= ofRoot)) return std::nullopt;
  if (ofRoot == 1) {
    root = resolver.Named(in);
  } else {
    const std::uint64_t coroutine = in.Unsigned();
    const std::optional<FrameAt> frame = destination_.FrameNumbered(coroutine, in.Unsigned());
    if (!frame) return Refuse("points into a coroutine that is not loaded"), std::nullopt;
    root = Spot{nullptr, nullptr, false, 1, *frame};
  }
  return root && count != ofRoot ? resolver.Follow(*root, in, count - ofRoot) : root;
}

char* ValueReader::ReadAddress(Decoder& in, const Type& target, bool changesIt, Spot* found) {
  const char* const path = in.Position();
  if (Decoder owned = in; target.Is() == Layout::Signal && owned.Array() == 2 && owned.TakeNull()) {
    in = owned;
    void* const event = target.row.calls != nullptr ? destination_.OwnedEvent(in, target) : nullptr;
    if (event == nullptr) Refuse("leads to the event of an owner that is not loaded");
    return static_cast<char*>(event);
  }
  const std::optional<Spot> spot = Follow(in);
  char* const address = spot && (found != nullptr || spot->left != 0)
                            ? resolver.AddressAs(*spot, target.id, changesIt)
                            : nullptr;
  if (spot && found != nullptr) *found = *spot;
  if (address == nullptr && !in.HasFailed()) Refuse(resolver.Problem(path));
  return address;
}

bool ValueReader::Aim(Decoder& in, const Type& type, char* at) {
  if (type.Is() == Layout::Iterator) return AimIterator(in, type, at);
  if (type.Is() == Layout::Function) return AimFunction(in, type, at);
  const bool isView = type.kind == Form::Kind::View;
  if (isView) in.ArrayOf(2);
  Spot spot;
  char* const address =
      ReadAddress(in, *type.target, type.row.changesTarget, type.Is() == Layout::Reference ? nullptr : &spot);
  if (address == nullptr) return false;
  if (IsWithin(address, file.bytes.data(), file.bytes.size()))
    return Refuse("points into the bytes of the save");
  if (!isView) return StoreAddress(at, address), true;
  const std::uint64_t count = in.Unsigned();
  const std::size_t most = spot.type != nullptr && spot.type->id == type.target->id ? spot.left : 1;
  if (!in.Require(count != 0) || count > most) return Refuse("views more elements than there are now");
  type.CallsAs<ViewCalls>().build(at, {address, static_cast<std::size_t>(count)});
  return true;
}

bool ValueReader::AimIterator(Decoder& in, const Type& type, char* at) {
  const char* const path = in.Position();
  const std::optional<Spot> spot = Follow(in);
  if (!spot) return !in.HasFailed() && Refuse(resolver.Problem(path));
  const bool fits = spot->iterator != nullptr && spot->iterator->size() == type.row.size &&
                    spot->container->inner == type.inner && FamilyOf(*spot->container) == type.name &&
                    !(spot->isConst && type.row.changesTarget);
  if (fits) spot->iterator->copy(at, type.row.size);
  return fits || Refuse("is an iterator of another kind of container");
}

bool ValueReader::AimFunction(Decoder& in, const Type& type, char* at) {
  Decoder path = in;
  const std::uint64_t name = path.Array() == 1 ? path.Head(Major::Negative) : file.names.size();
  for (const Curve& curve : kCurves) {
    if (!IsEasing(type) || path.HasFailed() || name >= file.names.size() ||
        file.names[static_cast<std::size_t>(name)] != curve.name)
      continue;
    in = path;
    return StoreAs(at, curve.function);
  }
  // A pointer that is a member is not the function that it points at.
  if (path.HasFailed() || name >= file.names.size()) return in.Fail();
  const char* const address = ReadAddress(in, type);
  return address != nullptr && StoreAs(at, address);
}

bool ValueReader::LinkObject(const Type& type, char* object) {
  if (type.kind != Form::Kind::Pointer && type.kind != Form::Kind::View) {
    bool isLinked = true;
    ForEachPart(type, object, kHoldsAddresses,
                [&](const Type& part, char* inner) { isLinked = isLinked && LinkObject(part, inner); });
    return isLinked;
  }
  const char* const item = type.kind == Form::Kind::View
                               ? static_cast<const char*>(type.CallsAs<ViewCalls>().elements(object).first)
                               : LoadAddress(object);
  if (!IsWithin(item, file.bytes.data(), file.bytes.size())) return true;
  Decoder in = file.From(item);
  return Aim(in, type, object) || (in.HasFailed() && in_.Fail());
}

bool ValueReader::Link(const Unfinished& local) {
  const Field& field = local.stop->fields[local.field];
  Blame(local.stop, local.stop->variables[local.field].name);
  return (field.type->holds & kHoldsAddresses) == 0 || LinkObject(*field.type, local.block + field.offset);
}

}  // namespace mn::detail::save
