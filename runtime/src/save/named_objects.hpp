// The user's Names, with what the tool has told of their types.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "movenext/names.hpp"
#include "objects.hpp"

namespace mn::detail::save {

class NamedObjects {
 public:
  using Entry = Root;

  NamedObjects(const Names& names, const Catalog& catalog);

  /// By name.
  const std::vector<Entry>& All() const { return entries_; }
  /// Null if there is none.
  const Entry* Find(std::string_view name) const;

  /// Calls `visit(type, object)` on each Owner, or each handle, that is named or is in a named object.
  template <class Visit>
  void ForEach(Layout layout, Visit visit) const {
    for (const Entry& entry : entries_) Search(*entry.type, entry.address, layout, visit, 0);
  }

 private:
  template <class Visit>
  static void Search(const Type& type, const char* object, Layout layout, Visit& visit, unsigned depth) {
    const Holds wanted = layout == Layout::Owner ? kHoldsOwners : kHoldsHandles;
    if ((type.holds & wanted) == 0 || depth > kDeepest) return;
    if (type.Is() == layout) return visit(type, object);
    for (const Member& base : type.bases) Search(*base.type, object + base.offset, layout, visit, depth + 1);
    ForEachPart(type, object, wanted,
                [&](const Type& part, const char* inner) { Search(part, inner, layout, visit, depth + 1); });
  }

  const Type& TypeOf(const NamedType& named);
  const Type& TypeOfRange(const NamedObject& range);

  const Catalog& catalog_;
  std::vector<Entry> entries_;
  std::deque<Type> made_;
  std::unordered_map<KeyOf, const Type*> byKey_;
};

}  // namespace mn::detail::save
