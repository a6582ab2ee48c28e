#include "resolver.hpp"

#include <algorithm>

namespace mn::detail::save {
namespace {

constexpr const char* kIsNotThere = "which is not there in this build";

Spot Inside(const Spot& whole, const Type& type, const void* address, std::size_t left = 1) {
  return {&type, At(address, 0), whole.isConst, left};
}

}  // namespace

Resolver::Resolver(const Catalog& catalog, const NamedObjects& names, const File& file)
    : catalog_(catalog), names_(names), file_(file), entries_(file.names.size()) {}

std::string Resolver::Problem(const char* path) const {
  return Text("leads to '", file_.TextOfPath(path, kLongestInMessage), "', ", reason_);
}

std::optional<Spot> Resolver::Named(Decoder& in) {
  const std::uint64_t number = in.Head(Major::Negative);
  if (!in.Require(number < entries_.size())) return std::nullopt;
  const NamedObjects::Entry*& entry = entries_[static_cast<std::size_t>(number)];
  if (entry == nullptr) entry = names_.Find(file_.names[static_cast<std::size_t>(number)]);
  if (entry != nullptr) return Spot{entry->type, At(entry->address, 0), entry->isConst};
  reason_ = "and no object has that name";
  return std::nullopt;
}

std::optional<Spot> Resolver::Follow(Spot spot, Decoder& in, std::size_t count) {
  reason_ = kIsNotThere;
  for (; count != 0; --count) {
    std::optional<Spot> next;
    if (spot.left == 0) return std::nullopt;
    if (in.Is(Major::Negative)) {
      const std::uint64_t number = in.Head(Major::Negative);
      if (in.Require(number < file_.names.size()))
        next = ToMember(spot, file_.names[static_cast<std::size_t>(number)]);
    } else if (spot.type != nullptr && spot.type->Is() == Layout::Container &&
               !ElementsIn(*spot.type, spot.address)) {
      next = ToNode(spot, in);
    } else if (spot.type != nullptr && in.Is(Major::Unsigned)) {
      next = ToElement(spot, in.Unsigned());
    }
    if (!next || in.HasFailed()) return std::nullopt;
    spot = *next;
  }
  return spot;
}

std::optional<Spot> Resolver::ToMember(const Spot& spot, std::string_view name) {
  if (const Stop* const stop = spot.frame.stop) {
    for (std::size_t index = 0; index < stop->fields.size(); ++index) {
      if (stop->variables[index].name == name)
        return Inside(spot, *stop->fields[index].type, spot.frame.block + stop->fields[index].offset);
    }
  } else if (spot.mapped != nullptr) {
    if (name == "first") return Spot{spot.container->members.front().type, spot.address, true};
    if (name == "second") return Inside(spot, *spot.container->members.back().type, spot.mapped);
  } else if (spot.type->Is() == Layout::Record) {
    for (const Member& member : spot.type->members) {
      if (member.name == name && member.bits == 0)
        return Inside(spot, *member.type, spot.address + member.offset);
    }
  }
  return std::nullopt;
}

std::optional<Spot> Resolver::ToElement(const Spot& spot, std::uint64_t wanted) {
  const Type& type = *spot.type;
  if (wanted > kLargestFile * 2 - 1) return std::nullopt;
  const auto index = static_cast<std::size_t>(wanted);
  if (const std::optional<Elements> elements = ElementsIn(type, spot.address)) {
    const Type& element = ElementTypeOf(type);
    if (index > elements->count) return std::nullopt;
    return Inside(spot, element, At(elements->first, index * element.row.size), elements->count - index);
  }
  if (type.kind == Form::Kind::Choice) {
    std::size_t part = 0;
    const void* const content = ContentOf(type, spot.address, part);
    if (content == nullptr || part != index) return std::nullopt;
    return Spot{type.members[part].type, At(content, 0), spot.isConst && type.Is() != Layout::Boxed};
  }
  if (type.kind != Form::Kind::Frames) return std::nullopt;
  std::optional<FrameAt> frame = FrameIn(catalog_, type, spot.address);
  if (index != 0 && frame) {
    const auto [chain, isNew] = chains_.try_emplace(frame->block);
    for (; isNew && frame; frame = DelegateOf(catalog_, *frame)) chain->second.push_back(*frame);
    frame = index < chain->second.size() ? std::optional(chain->second[index]) : std::nullopt;
  }
  return frame && frame->stop != nullptr ? std::optional(Spot{nullptr, nullptr, false, 1, *frame})
                                         : std::nullopt;
}

const Resolver::Nodes& Resolver::NodesOf(const Spot& spot) {
  const auto [known, isNew] = nodes_.try_emplace({spot.address, spot.type});
  Nodes& nodes = known->second;
  if (!isNew) return nodes;
  const std::size_t size = spot.type->CallsAs<ContainerCalls>().iteratorSize;
  ForEachElement(*spot.type, spot.address, [&](const void* key, const void* value, const void* iterator) {
    if (std::optional<std::string> text = TextOfKey(*spot.type, key))
      nodes.byKey.emplace(std::move(*text), nodes.all.size());
    nodes.all.push_back({static_cast<char*>(const_cast<void*>(key)),
                         static_cast<char*>(const_cast<void*>(value)),
                         {At(iterator, 0), size}});
  });
  return nodes;
}

std::optional<Spot> Resolver::ToNode(const Spot& spot, Decoder& in) {
  if (spot.type->CallsAs<ContainerCalls>().iteratorSize == 0) return std::nullopt;
  const Nodes& nodes = NodesOf(spot);
  const std::size_t end = nodes.all.size() - 1;
  std::uint64_t index = end;
  if (in.IsText()) {
    const auto found = nodes.byKey.find(std::string(in.Text()));
    if (found == nodes.byKey.end()) return std::nullopt;
    index = found->second;
  } else if (!in.TakeNull()) {
    index = in.Unsigned();
    if (index >= end) return std::nullopt;
  }
  const Node& node = nodes.all[static_cast<std::size_t>(index)];
  const bool isPair = node.key != nullptr && node.value != nullptr;
  return Spot{isPair ? nullptr : spot.type->members.back().type,
              node.key != nullptr ? node.key : node.value,
              spot.isConst || (node.key != nullptr && !isPair),
              index != end ? 1U : 0U,
              {},
              spot.type,
              &node.iterator,
              isPair ? node.value : nullptr};
}

char* Resolver::AddressAs(const Spot& spot, TypeId target, bool changesIt) {
  reason_ = spot.isConst && changesIt ? "which is const here" : "which is of another type here";
  if ((spot.isConst && changesIt) || target == nullptr) return nullptr;
  if (spot.mapped != nullptr) return spot.container->inner == target ? spot.address : nullptr;
  if (spot.type == nullptr) return nullptr;
  if (spot.type->id == target) return spot.address;
  for (const Member& base : spot.type->bases) {
    if (base.type->id == target && spot.left != 0) return spot.address + base.offset;
  }
  return nullptr;
}

}  // namespace mn::detail::save
