#include "locator.hpp"

#include <algorithm>

namespace mn::detail::save {
namespace {

constexpr std::less<const char*> kIsBefore;

PathStep Named(std::string_view name) { return {PathStep::Kind::Name, 0, name}; }
PathStep Numbered(std::size_t index) { return {PathStep::Kind::Index, index}; }

/// Its end counts too.
bool Touches(const void* object, std::size_t size, const Wanted& wanted) {
  return IsWithin(wanted.address, object, size + 1);
}

bool IsWanted(const Type& type, const Wanted& wanted) {
  if (wanted.isAnySignal) return type.Is() == Layout::Signal;
  return wanted.type != nullptr ? &type == wanted.type : type.id != nullptr && type.id == wanted.id;
}

}  // namespace

Locator::Locator(const Catalog& catalog, const NamedObjects& names,
                 std::function<std::vector<RootFrame>()> listFrames)
    : catalog_(catalog), names_(names), listFrames_(std::move(listFrames)) {
  IndexNames();
}

// A search goes backwards, so it meets the innermost of those that nest first, and then the first name.
void Locator::Sort(Index& index) {
  for (std::size_t order = 0; order < index.regions.size(); ++order) index.regions[order].order = order;
  std::sort(index.regions.begin(), index.regions.end(), [](const Region& a, const Region& b) {
    return a.begin != b.begin ? kIsBefore(a.begin, b.begin)
                              : std::tie(a.size, a.order) > std::tie(b.size, b.order);
  });
  const char* reach = nullptr;
  for (Region& region : index.regions)
    region.reach = reach = std::max(reach, region.begin + region.size, kIsBefore);
  index.isBuilt = true;
}

void Locator::IndexNames() {
  for (const NamedObjects::Entry& entry : names_.All()) {
    const auto number = static_cast<std::size_t>(&entry - names_.All().data());
    const Type& type = *entry.type;
    named_.regions.push_back(
        {entry.address, type.Is() != Layout::Function ? type.row.size : 1, &type, nullptr, number});
    if (const std::optional<Elements> elements = ElementsIn(type, entry.address)) {
      named_.regions.push_back(
          {At(elements->first, 0), elements->count * ElementTypeOf(type).row.size, &type, nullptr, number});
    }
  }
  Sort(named_);
}

Locator::Index& Locator::FrameIndex() {
  if (frames_.isBuilt) return frames_;
  roots_ = listFrames_();
  for (std::size_t number = 0; number < roots_.size(); ++number) {
    const FrameAt frame = roots_[number].frame;
    frames_.regions.push_back({frame.block, frame.stop->owner->Frame().size, nullptr, nullptr, number});
    AddFrame(frames_, frame, 0);
  }
  Sort(frames_);
  return frames_;
}

Locator::Index& Locator::NamedMemoryIndex() {
  if (namedMemory_.isBuilt) return namedMemory_;
  for (const NamedObjects::Entry& entry : names_.All())
    AddMemory(namedMemory_, *entry.type, entry.address, 0);
  Sort(namedMemory_);
  return namedMemory_;
}

void Locator::AddFrame(Index& index, FrameAt frame, unsigned depth) {
  if ((frame.stop->holds & kHoldsMemory) == 0) return;
  for (const Field& field : frame.stop->fields)
    AddMemory(index, *field.type, frame.block + field.offset, depth);
}

void Locator::AddMemory(Index& index, const Type& type, const char* object, unsigned depth) {
  if ((type.holds & kHoldsMemory) == 0 || depth > kDeepest) return;
  if (type.kind == Form::Kind::Frames) {
    std::size_t number = 0;
    for (auto frame = FrameIn(catalog_, type, object); frame && frame->stop;
         frame = DelegateOf(catalog_, *frame)) {
      if (type.Is() != Layout::Machine) {
        index.regions.push_back({frame->block, frame->stop->owner->Frame().size, &type, object, number++,
                                 nullptr, nullptr, *frame});
      }
      AddFrame(index, *frame, depth + 1);
    }
    return;
  }
  const std::optional<Elements> elements = ElementsIn(type, object);
  if (!elements && type.Is() == Layout::Container) return AddNodes(index, type, object, depth);
  if (elements && elements->first != nullptr && !IsWithin(elements->first, object, type.row.size))
    index.regions.push_back(
        {At(elements->first, 0), elements->count * ElementTypeOf(type).row.size, &type, object});
  std::size_t part = 0;
  if (const void* const box = type.Is() == Layout::Boxed ? ContentOf(type, object, part) : nullptr)
    index.regions.push_back({At(box, 0), type.members.front().type->row.size, &type, object});
  ForEachPart(type, object, kHoldsMemory,
              [&](const Type& inner, const char* at) { AddMemory(index, inner, at, depth + 1); });
}

void Locator::AddNodes(Index& index, const Type& type, const char* container, unsigned depth) {
  if (type.CallsAs<ContainerCalls>().iteratorSize == 0) return;
  index.nodeContainers.emplace_back(&type, container);
  const Type& ofKey = *type.members.front().type;
  const Type& ofValue = *type.members.back().type;
  std::size_t number = 0;
  ForEachElement(type, container, [&](const void* key, const void* value, const void* /*iterator*/) {
    if (key == nullptr && value == nullptr) return;
    const char* const begin = At(key != nullptr ? key : value, 0);
    const char* const end = At(value != nullptr ? value : key, ofValue.row.size);
    index.regions.push_back(
        {begin, static_cast<std::size_t>(end - begin), &type, container, number++, key, value});
    if (key != nullptr) AddMemory(index, ofKey, At(key, 0), depth + 1);
    if (value != nullptr) AddMemory(index, ofValue, At(value, 0), depth + 1);
  });
}

const Type* Locator::Locate(const Wanted& wanted, Path& path) {
  path.clear();
  const FrameAt frame = atHand.frame;
  const Type* found = nullptr;
  if (frame.stop != nullptr && Touches(frame.block, frame.stop->owner->Frame().size, wanted))
    found = FindInRoot(atHand, wanted, path);
  if (found == nullptr) found = Search(named_, wanted, path);
  if (found == nullptr) found = Search(FrameIndex(), wanted, path);
  return found != nullptr ? found : Search(NamedMemoryIndex(), wanted, path);
}

Locator::Outcome Locator::LocateIterator(const Type& type, const void* iterator, Path& path) {
  const auto search = [&](Index& index) {
    for (const auto& each : std::exchange(index.nodeContainers, {})) {
      const Type* const ofContainer = each.first;
      const std::size_t size = ofContainer->CallsAs<ContainerCalls>().iteratorSize;
      std::size_t number = 0;
      ForEachElement(*ofContainer, each.second, [&](const void* key, const void* value, const void* bytes) {
        index.iterators.try_emplace({At(bytes, 0), size},
                                    Region{nullptr, 0, ofContainer, each.second, number++, key, value});
      });
    }
    const auto found = index.iterators.find({At(iterator, 0), type.row.size});
    if (found == index.iterators.end() || found->second.type->inner != type.inner) return Outcome::Unnamed;
    // In Microsoft's library its iterators are a list's, so only here is it known.
    if (found->second.type->CallsAs<ContainerCalls>().isHashed) return Outcome::InHashTable;
    return LocateNode(found->second, path) ? Outcome::Found : Outcome::Unnamed;
  };
  const Outcome outcome = search(FrameIndex());
  return outcome != Outcome::Unnamed ? outcome : search(NamedMemoryIndex());
}

bool Locator::HasTwoNames(const char* address, TypeId id) const {
  auto region = std::partition_point(named_.regions.begin(), named_.regions.end(),
                                     [&](const Region& each) { return kIsBefore(each.begin, address); });
  std::size_t count = 0;
  for (; region != named_.regions.end() && region->begin == address; ++region)
    count += region->type->id == id ? 1 : 0;
  return count > 1;
}

const Type* Locator::Search(const Index& index, const Wanted& wanted, Path& path) {
  auto region = std::partition_point(index.regions.begin(), index.regions.end(), [&](const Region& each) {
    return !kIsBefore(wanted.address, each.begin);
  });
  while (region != index.regions.begin() && !kIsBefore(std::prev(region)->reach, wanted.address)) {
    --region;
    // A holder lies inside a region and not at its end, so the way up cannot lead round in a circle.
    const bool mayHold = IsWithin(wanted.address, region->begin, region->size + (wanted.isEnd ? 1 : 0));
    path.clear();
    if (const Type* const found = mayHold ? FindInRegion(*region, &index == &named_, wanted, path) : nullptr)
      return found;
  }
  return nullptr;
}

const Type* Locator::FindInRegion(const Region& region, bool isNamed, const Wanted& wanted, Path& path) {
  if (isNamed) {
    const NamedObjects::Entry& entry = names_.All()[region.index];
    return FindAfter(Named(entry.name), *entry.type, entry.address, wanted, path);
  }
  if (region.holder == nullptr) return FindInRoot(roots_[region.index], wanted, path);
  if (region.key != nullptr || region.value != nullptr)
    return LocateNode(region, path) ? FindInNode(region, wanted, path) : nullptr;
  if (Locate({region.holder, region.type->id, false, region.type}, path) == nullptr) return nullptr;
  if (region.frame.stop == nullptr) return Find(*region.type, region.holder, wanted, path);
  path.push_back(Numbered(region.index));
  return FindInFrame(region.frame, wanted, path);
}

bool Locator::LocateNode(const Region& node, Path& path) {
  if (Locate({node.holder, node.type->id, false, node.type}, path) == nullptr) return false;
  std::optional<std::string> key = TextOfKey(*node.type, node.key);
  // The order of a hash table is not saved.
  if (!key && node.type->CallsAs<ContainerCalls>().isHashed) return false;
  const bool isEnd = node.key == nullptr && node.value == nullptr;
  path.push_back(key     ? PathStep{PathStep::Kind::Key, 0, {}, std::move(*key)}
                 : isEnd ? PathStep{PathStep::Kind::End}
                         : Numbered(node.index));
  return true;
}

const Type* Locator::FindInNode(const Region& node, const Wanted& wanted, Path& path) {
  const Type& ofValue = *node.type->members.back().type;
  if (node.key == nullptr || node.value == nullptr) return Find(ofValue, node.begin, wanted, path);
  if (!wanted.isEnd && wanted.address == node.begin && wanted.id == node.type->inner) return node.type;
  const Type* const found =
      FindAfter(Named("first"), *node.type->members.front().type, node.key, wanted, path);
  return found != nullptr ? found : FindAfter(Named("second"), ofValue, node.value, wanted, path);
}

const Type* Locator::FindInRoot(const RootFrame& root, const Wanted& wanted, Path& path) {
  path.push_back(Numbered(root.coroutine));
  path.push_back(Numbered(root.number));
  return FindInFrame(root.frame, wanted, path);
}

const Type* Locator::FindInFrame(FrameAt frame, const Wanted& wanted, Path& path) {
  for (std::size_t index = 0; index < frame.stop->fields.size(); ++index) {
    const Field& field = frame.stop->fields[index];
    if (!Touches(frame.block + field.offset, field.type->row.size, wanted)) continue;
    if (const Type* const found = FindAfter(Named(frame.stop->variables[index].name), *field.type,
                                            frame.block + field.offset, wanted, path))
      return found;
  }
  return nullptr;
}

const Type* Locator::FindInElements(const Type& type, const char* object, const Wanted& wanted, Path& path) {
  const Elements elements = *ElementsIn(type, object);
  const Type& element = ElementTypeOf(type);
  const std::size_t size = element.row.size;
  if (!Touches(elements.first, elements.count * size, wanted)) return nullptr;
  const auto offset = static_cast<std::size_t>(wanted.address - At(elements.first, 0));
  if (wanted.isEnd && offset == elements.count * size && IsWanted(element, wanted)) {
    path.push_back(Numbered(elements.count));
    return &element;
  }
  const std::size_t index = (offset - (wanted.isEnd ? 1 : 0)) / size;
  if (index >= elements.count || (wanted.isEnd && offset == 0)) return nullptr;
  return FindAfter(Numbered(index), element, At(elements.first, index * size), wanted, path);
}

const Type* Locator::FindAfter(PathStep step, const Type& type, const void* object, const Wanted& wanted,
                               Path& path) {
  const std::size_t size = path.size();
  path.push_back(std::move(step));
  const Type* const found = Find(type, At(object, 0), wanted, path);
  if (found == nullptr) path.resize(size);
  return found;
}

const Type* Locator::Find(const Type& type, const char* object, const Wanted& wanted, Path& path) {
  if (!wanted.isEnd) {
    // One named object may be inside another, whose tables describe it apart.
    const bool isSameHolder = wanted.type != nullptr && type.id != nullptr && type.id == wanted.id &&
                              type.Is() == wanted.type->Is();
    if (wanted.address == object && (isSameHolder || IsWanted(type, wanted))) return &type;
    const auto base = std::find_if(type.bases.begin(), type.bases.end(),
                                   [&](const Member& each) { return IsWanted(*each.type, wanted); });
    if (base != type.bases.end() && wanted.address == object + base->offset) return base->type;
  }
  if (ElementsIn(type, object)) return FindInElements(type, object, wanted, path);
  if (type.kind == Form::Kind::Choice) {
    std::size_t part = 0;
    const void* const content = ContentOf(type, object, part);
    const bool mayHold = content != nullptr && Touches(content, type.members[part].type->row.size, wanted);
    return mayHold ? FindAfter(Numbered(part), *type.members[part].type, content, wanted, path) : nullptr;
  }
  if (type.Is() == Layout::Machine) {
    const std::optional<FrameAt> frame = FrameIn(catalog_, type, object);
    path.push_back(Numbered(0));
    return frame && frame->stop != nullptr ? FindInFrame(*frame, wanted, path) : nullptr;
  }
  if (type.Is() != Layout::Record) return nullptr;
  for (const Member& member : type.members) {
    if (member.bits != 0 || !Touches(object + member.offset, member.type->row.size, wanted)) continue;
    if (const Type* const found =
            FindAfter(Named(member.name), *member.type, object + member.offset, wanted, path))
      return found;
  }
  return nullptr;
}

}  // namespace mn::detail::save
