#include "named_objects.hpp"

#include <algorithm>

namespace mn::detail::save {

struct NamesAccess {
  static const auto& ObjectsOf(const Names& names) { return names.objects_; }
};

NamedObjects::NamedObjects(const Names& names, const Catalog& catalog) : catalog_(catalog) {
  entries_.reserve(NamesAccess::ObjectsOf(names).size());
  for (const auto& [name, object] : NamesAccess::ObjectsOf(names)) {
    entries_.push_back({name, static_cast<const char*>(object.address),
                        object.elements != nullptr ? &TypeOfRange(object) : &TypeOf(object.type),
                        object.isConst});
  }
  CompleteTypes(made_);
  if (catalog.Statics().empty()) return;
  for (const auto& [name, root] : catalog.Statics()) {
    const Type* const outline = catalog.OutlineOf(root.type->id);
    entries_.push_back({name, root.address, outline != nullptr ? outline : root.type, root.isConst});
  }
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
}

const NamedObjects::Entry* NamedObjects::Find(std::string_view name) const {
  const auto found = std::partition_point(entries_.begin(), entries_.end(),
                                          [&](const Entry& each) { return each.name < name; });
  return found != entries_.end() && found->name == name ? &*found : nullptr;
}

const Type& NamedObjects::TypeOf(const NamedType& named) {
  const Type*& known = byKey_[named.row.key];
  if (known != nullptr) return *known;
  if (named.row.layout == Layout::Opaque) {
    const TypeId id = IdOf(named.row.key);
    known = catalog_.OutlineOf(id);
    if (known == nullptr) known = catalog_.SavedType(id);
    if (known != nullptr && known->row.size == named.row.size) return *known;
  }
  Type& type = made_.emplace_back(TypeFrom(named.row));
  if (named.isOwner) {
    type.row.layout = Layout::Record;
    type.bases.push_back(
        {{}, &made_.emplace_back(TypeFrom(rows::OwnerObject<Owner>(""))), named.ownerOffset});
  }
  return *(known = &type);
}

const Type& NamedObjects::TypeOfRange(const NamedObject& range) {
  const Type& element = TypeOf(range.element);
  TypeRow row = range.type.row;
  row.layout = Layout::Array;
  Type& type = made_.emplace_back(TypeFrom(row));
  type.elements = range.elements;
  AddMember(type, {{}, &element});
  return type;
}

}  // namespace mn::detail::save
