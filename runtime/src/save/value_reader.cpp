#include "value_reader.hpp"

#include "internals.hpp"
#include "scratch.hpp"

namespace mn::detail::save {
namespace {

constexpr std::size_t kLongestRefusal = 600;

const Type& TypeOf(const Conversion& conversion) { return static_cast<const Type&>(*conversion.now); }

}  // namespace

ValueReader::ValueReader(const Catalog& known, const NamedObjects& names, File& opened,
                         const LoadOptions& options, Destination& destination)
    : catalog(known),
      file(opened),
      resolver(known, names, opened),
      options_(options),
      destination_(destination),
      resumptions_(opened.points.size()) {}

bool ValueReader::Refuse(std::string_view reason) {
  if (!problem_.empty()) return false;
  if (point_ != nullptr)
    problem_ = Text(point_->function, " at '", point_->Name().substr(0, kLongestRefusal / 8), "': ");
  problem_ += Text(local_.empty() ? "" : Text("its '", local_, "' "), reason);
  problem_.resize(std::min(problem_.size(), kLongestRefusal));
  return false;
}

bool ValueReader::ReadApart(const Form& saved, const Type& type, void* at) {
  const bool wasApart = std::exchange(isApart_, true);
  const Unless restore([&] { isApart_ = wasApart; });
  return Read(matcher_.Match(saved, type), static_cast<char*>(at));
}

bool ValueReader::ReadAny(const Conversion& conversion, const Type& type, char* at) {
  if (MN_DETAIL_UNLIKELY(!conversion.problem.empty())) return Refuse(conversion.problem);
  if (type.Is() <= Layout::Real) {
    AnyNumber number = in_.Number();
    if (type.row.isEnum && !Renumber(conversion, number)) return false;
    return (StoreNumber(type.row, at, number) || Refuse(kDoesNotFit)) && !in_.HasFailed();
  }
  if (type.kind == Form::Kind::Pointer || type.kind == Form::Kind::View) return ReadPointer(type, at);
  const Unless leave([this] { --depth_; });
  return in_.Require(++depth_ <= kDeepest) && ReadCompound(conversion, type, at);
}

bool ValueReader::Renumber(const Conversion& conversion, AnyNumber& number) {
  if (!in_.Require(number.kind != AnyNumber::Kind::Real)) return false;
  const auto named = conversion.values.find(static_cast<std::int64_t>(number.Bits()));
  if (named == conversion.values.end())
    return conversion.keepsUnnamed ||
           Refuse("has a value with no name, of an enumeration that has been renumbered");
  if (!named->second) return Refuse("is an enumerator that this build lacks, or has split in two");
  const bool isSigned = TypeOf(conversion).Is() == Layout::Signed;
  number = isSigned ? AnyNumber::Of(*named->second)
                    : AnyNumber{AnyNumber::Kind::Unsigned, static_cast<std::uint64_t>(*named->second)};
  return true;
}

bool ValueReader::ReadCompound(const Conversion& conversion, const Type& type, char* at) {
  constexpr const char* kNeedsScheduler = "can be loaded only with a scheduler, and not by migrate";
  switch (type.Is()) {
    case Layout::String: {
      const std::string_view text = in_.Text();
      return !in_.HasFailed() && ::new (at) std::string(text) != nullptr;
    }
    case Layout::Array: return ReadArray(conversion, type, at);
    case Layout::Container: return ReadContainer(conversion, type, at);
    case Layout::Choice:
    case Layout::Boxed:
    case Layout::Flagged: return ReadChoice(conversion, type, at);
    case Layout::Converted: return ReadConverted(conversion, type, at);
    case Layout::Handle:
      if (in_.TakeNull()) return ::new (at) Handle() != nullptr;
      ++postponed_;
      return (!isApart_ && destination_.StageHandle(at, type)) || Refuse(kNeedsScheduler);
    case Layout::Pause:
      if (in_.TakeNull()) return Internals::StagePause(at, kNone), true;
      ++postponed_;
      return (!isApart_ && destination_.StagePause(at)) || Refuse(kNeedsScheduler);
    case Layout::OwnerRef: return destination_.BuildOwner(at) || Refuse(kNeedsScheduler);
    case Layout::Signal: return in_.ArrayOf(0) && ::new (at) Signal() != nullptr;
    case Layout::Delegation: type.CallsAs<RecordCalls>().build(at); return in_.ArrayOf(0);
    case Layout::Record: return ReadRecord(conversion, type, at);
    default:
      if (isApart_ || type.kind != Form::Kind::Frames) return Refuse(kNeedsScheduler);
      return ReadFrames(type, in_.Array(), at);
  }
}

bool ValueReader::ReadRecord(const Conversion& conversion, const Type& type, char* at) {
  if (!in_.ArrayOf(conversion.steps.size())) return false;
  std::size_t read = 0;
  std::size_t defaulted = 0;
  Unless undo([&] {
    const auto discard = [&](std::size_t index) {
      if (index != kNowhere) Discard(catalog, *type.members[index].type, at + type.members[index].offset);
    };
    while (defaulted != 0) discard(conversion.defaulted[--defaulted]);
    while (read != 0) discard(conversion.steps[--read].target);
  });
  for (; read < conversion.steps.size(); ++read) {
    const auto [target, inner] = conversion.steps[read];
    if (target == kNowhere) {
      in_.Skip();
      continue;
    }
    const Member& member = type.members[target];
    std::uint64_t whole = 0;
    if (!Read(*inner, member.bits != 0 ? At(&whole, 0) : at + member.offset)) return false;
    if (member.bits != 0 && !StoreBits(member, at + member.offset, LoadNumber(member.type->row, &whole)))
      return Refuse(kDoesNotFit);
  }
  for (; defaulted < conversion.defaulted.size(); ++defaulted) {
    const Member& member = type.members[conversion.defaulted[defaulted]];
    std::uint64_t whole = 0;
    member.initialise(member.bits != 0 ? At(&whole, 0) : at + member.offset);
    if (member.bits != 0) StoreBits(member, at + member.offset, LoadNumber(member.type->row, &whole));
  }
  return !in_.HasFailed() && undo.Keep();
}

bool ValueReader::ReadArray(const Conversion& conversion, const Type& type, char* at) {
  const Type& element = ElementTypeOf(type);
  if (!in_.ArrayOf(type.row.count)) return false;
  std::size_t read = 0;
  Unless undo([&] {
    while (read != 0) Discard(catalog, element, at + (--read * element.row.size));
  });
  for (; read < type.row.count; ++read) {
    if (!Read(*conversion.steps.front().conversion, at + (read * element.row.size))) return false;
  }
  return undo.Keep();
}

bool ValueReader::ReadContainer(const Conversion& conversion, const Type& type, char* at) {
  const auto& calls = type.CallsAs<ContainerCalls>();
  const Type& ofKey = *type.members.front().type;
  const Type& ofValue = *type.members.back().type;
  const std::uint64_t capacity =
      in_.Is(Major::Map) && in_.Require(in_.Head(Major::Map) == 1) ? in_.Unsigned() : 0;
  const std::size_t items = in_.Array();
  const std::size_t count = items / type.members.size();
  const std::uint64_t spare = capacity > count && calls.data != nullptr ? capacity - count : 0;
  // Nested containers could otherwise each claim all that is left of the file.
  promised_ += items;
  if (!in_.Require(items % type.members.size() == 0 && promised_ <= file.bytes.size())) return false;
  if (spare > (kMostSpareRoom - spareRoom_) / ofValue.row.size)
    return Refuse("reserves more room than the limit");
  spareRoom_ += static_cast<std::size_t>(spare) * ofValue.row.size;

  calls.build(at, count + static_cast<std::size_t>(spare));
  Unless undo([&] { Discard(catalog, type, at); });
  if (calls.resize != nullptr) {
    const Conversion& inner = *conversion.steps.back().conversion;
    char* next = static_cast<char*>(calls.resize(at, count));
    for (std::size_t left = count; left != 0; --left, next += ofValue.row.size) {
      if (!Read(inner, next)) return false;
    }
    return !in_.HasFailed() && undo.Keep();
  }
  const bool hasValues = !calls.hasKeys || type.members.size() == 2;
  const Scratch key(ofKey);
  const Scratch value(ofValue);
  for (std::size_t index = 0; index < count; ++index) {
    if (calls.hasKeys && !ReadApart(*conversion.saved->parts.front().form, ofKey, key.Get())) return false;
    const Unless dropKey([&] {
      if (calls.hasKeys) Discard(catalog, ofKey, key.Get());
      key.Clear();
    });
    if (hasValues && !Read(*conversion.steps.back().conversion, value.Get())) return false;
    const Unless dropValue([&] {
      if (hasValues) Discard(catalog, ofValue, value.Get());
      value.Clear();
    });
    if (!calls.append(at, key.Get(), value.Get()))
      return Refuse("has keys that are equal, or hash alike, in this build");
  }
  if (calls.finish != nullptr) calls.finish(at);
  return undo.Keep();
}

bool ValueReader::ReadChoice(const Conversion& conversion, const Type& type, char* at) {
  const bool isFlagged = type.Is() == Layout::Flagged;
  if (in_.TakeNull())
    return isFlagged || in_.Require(type.CallsAs<ChoiceCalls>().build(at, ChoiceCalls::kEmpty, nullptr));
  in_.ArrayOf(2);
  const std::size_t part = in_.Below(type.members.size());
  if (in_.HasFailed()) return false;
  const Conversion& inner = *conversion.steps[part].conversion;
  const Type& content = *type.members[part].type;
  if (isFlagged) return Read(inner, at) && StoreAs(at + type.row.count, true);
  if (type.Is() == Layout::Boxed) {
    void* const box = AllocateBox(content);
    Unless undo([&] { FreeBox(content, box); });
    return Read(inner, At(box, 0)) && undo.Keep() && type.CallsAs<ChoiceCalls>().build(at, part, box);
  }
  const Scratch room(content);
  if (!Read(inner, room.Get())) return false;
  const Unless drop([&] { Discard(catalog, content, room.Get()); });
  return type.CallsAs<ChoiceCalls>().build(at, part, room.Get());
}

bool ValueReader::ReadConverted(const Conversion& conversion, const Type& type, char* at) {
  const auto& calls = type.CallsAs<ConvertedCalls>();
  const Type& stored = *type.members.front().type;
  const Scratch room(stored);
  if (!in_.Require(conversion.steps.size() == 1) || !in_.ArrayOf(1) ||
      !ReadApart(*conversion.saved->parts.front().form, stored, room.Get()))
    return false;
  const Unless drop([&] { Discard(catalog, stored, room.Get()); });
  return calls.build(at, room.Get()) || Refuse("is a random engine that this standard library cannot read");
}

}  // namespace mn::detail::save
