// The part of ValueWriter that writes pointers, references, iterators and views.
#include <algorithm>

#include "curves.hpp"
#include "value_writer.hpp"

namespace mn::detail::save {
namespace {

constexpr const char* kUnnamed = "holds an address that has no name; give its object one in mn::Names";

/// Whether the two differ only in which rows of one array they count from.
bool AreInOneArray(const Path& first, const Path& second) {
  const auto [one, other] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  const auto isIndex = [](const PathStep& step) { return step.kind == PathStep::Kind::Index; };
  const std::ptrdiff_t ofRoot = isIndex(first.front()) ? 3 : 1;
  return one - first.begin() >= ofRoot && std::all_of(one, first.end(), isIndex) &&
         std::all_of(other, second.end(), isIndex);
}

}  // namespace

void ValueWriter::WritePath(Encoder& out, const Path& path) {
  out.Array(path.size());
  for (const PathStep& step : path) {
    switch (step.kind) {
      case PathStep::Kind::Index: out.Unsigned(step.index); break;
      case PathStep::Kind::Name: out.Head(Major::Negative, file.NumberOf(step.name)); break;
      case PathStep::Kind::Key: out.Text(step.key); break;
      case PathStep::Kind::End: out.Null(); break;
    }
  }
}

void ValueWriter::WriteFound(Encoder& out) {
  if (isApart_ && path_.front().kind != PathStep::Kind::Name)
    Refuse("points into a frame from a key, an event's value or a SavedAs, where it could not be put back");
  WritePath(out, path_);
}

void ValueWriter::WriteAddress(Encoder& out, const Type& target, const void* address) {
  if (target.Is() == Layout::Signal && surroundings_.WriteOwnedEvent(out, address)) return;
  locator.Locate({At(address, 0), target.id}, path_) != nullptr ? WriteFound(out) : Refuse(kUnnamed);
}

bool ValueWriter::LocatePointer(const Type& type, const char* address) {
  const bool isInside = locator.Locate({address, type.target->id}, path_) != nullptr;
  if (type.Is() == Layout::Reference || (isInside && !MayBeEnd(type))) return isInside;
  Path asEnd;
  if (locator.Locate({address, type.target->id, true}, asEnd) == nullptr) return isInside;
  if (!isInside) {
    path_ = std::move(asEnd);
  } else if (!AreInOneArray(path_, asEnd)) {
    Refuse("holds an address that may be the end of one array, or the object behind it; keep an index");
  }
  return true;
}

void ValueWriter::WritePointer(Encoder& out, const Type& type, const char* address) {
  if (address == nullptr) return out.Null();
  const Type& target = *type.target;
  Recent& recent = recent_[(reinterpret_cast<std::uintptr_t>(address) * 0x9E3779B1U >> 16U) % recent_.size()];
  if (recent.address == address && recent.id == target.id && !MayBeEnd(type)) return out.Raw(recent.bytes);
  if (target.Is() == Layout::Signal && surroundings_.WriteOwnedEvent(out, address)) return;

  // A literal is the likelier, and costs no search through every frame.
  const std::string_view constant =
      type.Is() == Layout::Pointer && LeadsToText(type) ? constants_.From(address) : "";
  if (const std::size_t size = constant.find('\0'); size != std::string_view::npos) {
    if (habits_ != nullptr && habits_->comparesText)
      Refuse("points into a string literal, and its function compares such pointers; use a std::string_view");
    return out.Text(constant.substr(0, size));
  }
  if (!LocatePointer(type, address)) return Refuse(kUnnamed);
  const std::size_t begin = out.Size();
  WriteFound(out);
  if (path_.front().kind != PathStep::Kind::Name || MayBeEnd(type)) return;
  recent.address = address;
  recent.id = target.id;
  recent.bytes = out.Written().substr(begin);
}

void ValueWriter::WriteFunction(Encoder& out, const Type& type, const char* address) {
  if (address == nullptr) return out.Null();
  for (const Curve& curve : kCurves) {
    if (IsEasing(type) && address == reinterpret_cast<const char*>(curve.function))
      return WritePath(out, {{PathStep::Kind::Name, 0, curve.name}});
  }
  if (locator.HasTwoNames(address, type.id))
    return Refuse(
        "points at a function with two names, or at two named functions that the linker has merged; name it "
        "once, or link with /OPT:NOICF or --icf=none");
  WriteAddress(out, type, address);
}

void ValueWriter::WriteIterator(Encoder& out, const Type& type, const char* object) {
  if (std::all_of(object, object + type.row.size, [](char byte) { return byte == 0; })) return out.Null();
  switch (locator.LocateIterator(type, object, path_)) {
    case Locator::Outcome::Found: return WriteFound(out);
    case Locator::Outcome::Unnamed: return Refuse(kUnnamed);
    case Locator::Outcome::InHashTable:
      return Refuse(
          "is a place in a hash table, whose order a save does not keep; go through a std::vector of its "
          "keys");
  }
}

void ValueWriter::WriteView(Encoder& out, const Type& type, const char* object) {
  const Elements elements = type.CallsAs<ViewCalls>().elements(object);
  if (elements.count == 0) return out.Null();
  const std::string_view constant = LeadsToText(type) ? constants_.From(At(elements.first, 0)) : "";
  if (constant.size() >= elements.count) return out.Text(constant.substr(0, elements.count));
  out.Array(2);
  WriteAddress(out, *type.target, elements.first);
  out.Unsigned(elements.count);
}

}  // namespace mn::detail::save
