#include "value_writer.hpp"

#include <algorithm>

#include "internals.hpp"
#include "scratch.hpp"

namespace mn::detail::save {
namespace {

constexpr const char* kNeedsScheduler = "is tied to a scheduler, so it can be saved only with that";

const char* WriteNullUnless(bool isTied, Encoder& out) {
  out.Null();
  return isTied ? kNeedsScheduler : nullptr;
}

void WriteWhole(Encoder& out, const AnyNumber& number) {
  out.Head(number.kind == AnyNumber::Kind::Negative ? Major::Negative : Major::Unsigned, number.whole);
}

}  // namespace

const char* Surroundings::WriteHandle(Encoder& out, const Handle& handle, const Type& /*type*/) {
  return WriteNullUnless(handle.Status() != Status::Stopped, out);
}
const char* Surroundings::WritePause(Encoder& out, const ScopedPause& pause) {
  return WriteNullUnless(Internals::CoreOf(pause) != nullptr, out);
}
const char* Surroundings::WriteOwner(Encoder& out, const AnyOwner& /*owner*/) {
  return WriteNullUnless(true, out);
}

ValueWriter::ValueWriter(const Catalog& catalog, const NamedObjects& names, Surroundings& surroundings)
    : file([](const Form& form) { return static_cast<const Type&>(form).identity; }),
      locator(catalog, names, [&surroundings] { return surroundings.ListFrames(); }),
      catalog_(catalog),
      surroundings_(surroundings),
      numbers_(catalog.StopCount()) {}

void ValueWriter::Refuse(std::string_view reason) {
  if (!problem_.empty()) return;
  problem_ =
      Text("cannot save ", function_, ": ", local_.empty() ? "it " : Text("its '", local_, "' "), reason);
}

void ValueWriter::RefuseFrame(const Shape& shape, const void* block) {
  if (shape.lines == nullptr)
    return Refuse("holds an enumerator that is hand-written, a converted Machine, or native");
  const std::string_view outer = function_;
  const std::string held = local_.empty() ? "" : Text(", and is held by '", local_, "' of ", outer);
  Blame(shape.function - shape.scopeSize, "");
  Refuse(Text(StateOf(shape, block) == kRunning ? "is running" : "is not MN_SAVEABLE", held));
}

void ValueWriter::WriteRootFrame(Encoder& out, const RootFrame& root) {
  locator.atHand = root;
  WriteFrame(out, root.frame);
}

void ValueWriter::WriteFrame(Encoder& out, FrameAt frame) {
  const Stop& stop = *frame.stop;
  function_ = stop.function;
  habits_ = &stop.owner->row;
  std::size_t& number = numbers_[stop.number];
  if (number == 0) {
    number = file.NumberOf(stop) + 1;
    local_ = "";
    if (stop.owner->isAmbiguous)
      Refuse("has the name of a function in another file; tell them apart with MN_SAVEABLE_AS");
  }
  out.Array(1 + stop.fields.size());
  out.Unsigned(number - 1);
  const Variable* variable = stop.variables.data();
  for (const Field& field : stop.fields) {
    local_ = variable++->name;
    WriteValue(out, *field.type, frame.block + field.offset);
  }
}

template <class Visit>
std::size_t ValueWriter::ForEachFrame(const Type& type, const void* object, Visit visit) {
  std::size_t count = 0;
  const Shape* shape = nullptr;
  for (auto frame = FrameIn(catalog_, type, object, &shape); frame;
       frame = DelegateOf(catalog_, *frame, &shape)) {
    if (frame->stop == nullptr) {
      RefuseFrame(*shape, frame->block);
      break;
    }
    visit(*frame, count++);
  }
  return count;
}

std::size_t ValueWriter::WriteGenerator(Encoder& out, const Type& type, const void* generator) {
  return ForEachFrame(type, generator, [&](FrameAt frame, std::size_t number) {
    WriteRootFrame(out, {0, number, frame});
    local_ = "(elements)";
  });
}

void ValueWriter::WriteApart(Encoder& out, const Type& type, const void* object) {
  const bool wasApart = std::exchange(isApart_, true);
  WriteValue(out, type, At(object, 0));
  isApart_ = wasApart;
}

inline void ValueWriter::WriteValue(Encoder& out, const Type& type, const char* object) {
  switch (type.Is()) {
    case Layout::Signed: return out.Signed(LoadSigned(object, type.row.size));
    case Layout::Unsigned: return out.Unsigned(LoadUnsigned(object, type.row.size));
    case Layout::Bool: return out.Bool(*object != 0);
    case Layout::Real:
      return type.row.size == sizeof(float) ? out.Float(LoadAs<float>(object))
                                            : out.Double(LoadAs<double>(object));
    case Layout::Pointer:
    case Layout::Reference: return WritePointer(out, type, LoadAddress(object));
    default: break;
  }
  ++depth_ > kDeepest ? Refuse("nests more than 256 deep") : WriteCompound(out, type, object);
  --depth_;
}

void ValueWriter::WriteCompound(Encoder& out, const Type& type, const char* object) {
  const char* refusal = nullptr;
  switch (type.Is()) {
    case Layout::String: return out.Text(*reinterpret_cast<const std::string*>(object));
    case Layout::Array:
    case Layout::Container: return WriteList(out, type, object);
    case Layout::Choice:
    case Layout::Boxed:
    case Layout::Flagged: {
      std::size_t part = 0;
      const void* const content = ContentOf(type, object, part);
      if (content == nullptr) return out.Null();
      out.Array(2);
      out.Unsigned(part);
      return WriteValue(out, *type.members[part].type, At(content, 0));
    }
    case Layout::Converted: return WriteConverted(out, type, object);
    case Layout::Function: return WriteFunction(out, type, LoadAddress(object));
    case Layout::Iterator: return WriteIterator(out, type, object);
    case Layout::View: return WriteView(out, type, object);
    case Layout::Handle:
      refusal = surroundings_.WriteHandle(out, *reinterpret_cast<const Handle*>(object), type);
      break;
    case Layout::Pause:
      refusal = surroundings_.WritePause(out, *reinterpret_cast<const ScopedPause*>(object));
      break;
    case Layout::OwnerRef:
      refusal = surroundings_.WriteOwner(out, *reinterpret_cast<const OwnerRef*>(object));
      break;
    case Layout::Enumerator:
    case Layout::Enumerable:
    case Layout::Routine:
    case Layout::Machine: {
      const auto blamed = std::make_tuple(function_, local_, habits_);
      out.Array(ForEachFrame(type, object, [](FrameAt /*frame*/, std::size_t /*number*/) {}));
      ForEachFrame(type, object, [&](FrameAt frame, std::size_t /*number*/) { WriteFrame(out, frame); });
      std::tie(function_, local_, habits_) = blamed;
      return;
    }
    default: return WriteRecord(out, type, object);
  }
  if (refusal != nullptr) Refuse(refusal);
}

void ValueWriter::WriteRecord(Encoder& out, const Type& type, const char* object) {
  out.Array(type.members.size());
  for (const Member& member : type.members) {
    member.bits != 0 ? WriteWhole(out, LoadBits(member, object + member.offset))
                     : WriteValue(out, *member.type, object + member.offset);
  }
}

void ValueWriter::WriteList(Encoder& out, const Type& type, const char* object) {
  const Type& element = ElementTypeOf(type);
  if (const std::optional<Elements> elements = ElementsIn(type, object)) {
    const auto capacityOf =
        type.Is() == Layout::Container ? type.CallsAs<ContainerCalls>().capacity : nullptr;
    if (capacityOf != nullptr && capacityOf(object) > elements->count) {
      spareRoom_ += (capacityOf(object) - elements->count) * element.row.size;
      if (spareRoom_ > kMostSpareRoom)
        Refuse("brings the reserved room of the saved vectors to more than 64 MiB");
      out.Head(Major::Map, 1);
      out.Unsigned(capacityOf(object));
    }
    out.Array(elements->count);
    for (std::size_t index = 0; index < elements->count; ++index)
      WriteValue(out, element, At(elements->first, index * element.row.size));
    return;
  }
  const auto& calls = type.CallsAs<ContainerCalls>();
  out.Array(calls.size(object) * type.members.size());
  if (calls.isHashed) return WriteHashed(out, type, object);
  ForEachElement(type, object, [&](const void* key, const void* value, const void* /*iterator*/) {
    if (key != nullptr) WriteApart(out, *type.members.front().type, key);
    if (value != nullptr) WriteValue(out, element, At(value, 0));
  });
}

// By the bytes of the keys, since its own order differs between libraries and with its history.
void ValueWriter::WriteHashed(Encoder& out, const Type& type, const char* object) {
  struct Entry {
    std::size_t begin;
    std::size_t size;
    const void* value;
  };
  Encoder keys;
  std::vector<Entry> entries;
  ForEachElement(type, object, [&](const void* key, const void* value, const void* /*iterator*/) {
    if (key == nullptr) return;
    const std::size_t begin = keys.Size();
    WriteApart(keys, *type.members.front().type, key);
    entries.push_back({begin, keys.Size() - begin, value});
  });
  const auto bytesOf = [&](const Entry& entry) { return keys.Written().substr(entry.begin, entry.size); };
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
    return std::pair(bytesOf(a), a.begin) < std::pair(bytesOf(b), b.begin);
  });
  for (const Entry& entry : entries) {
    out.Raw(bytesOf(entry));
    if (entry.value != nullptr) WriteValue(out, ElementTypeOf(type), At(entry.value, 0));
  }
}

void ValueWriter::WriteConverted(Encoder& out, const Type& type, const char* object) {
  const auto& calls = type.CallsAs<ConvertedCalls>();
  const Type& stored = *type.members.front().type;
  const Scratch room(stored);
  calls.store(object, room.Get());
  const Unless destroy([&] { calls.destroyStored(room.Get()); });
  out.Array(1);
  WriteApart(out, stored, room.Get());
}

}  // namespace mn::detail::save
