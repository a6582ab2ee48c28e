#include "migration.hpp"

#include <algorithm>

#include "scratch.hpp"

namespace mn::detail::save {

Migration::Migration(ValueReader& reader, const Point& point)
    : saved(point), reader_(reader), values_(reader.in_) {}

void Migration::Run(const LoadOptions& options) {
  SavedFrame frame(*this);
  options.migrate(frame);
}

const Form* Migration::Find(std::string_view name, Decoder& in) const {
  in = values_;
  // A local's own name may have dots in it.
  const auto takeStep = [&](std::string_view step) {
    if (name.substr(0, step.size()) != step || (name.size() > step.size() && name[step.size()] != '.')) {
      in.Skip();
      return false;
    }
    name.remove_prefix(std::min(name.size(), step.size() + 1));
    return true;
  };
  const auto variable = std::find_if(saved.variables.begin(), saved.variables.end(),
                                     [&](const Variable& each) { return takeStep(each.name); });
  const Form* form = variable != saved.variables.end() ? variable->form : nullptr;
  while (form != nullptr && !name.empty()) {
    if (form->kind != Form::Kind::Record || !in.ArrayOf(form->parts.size())) return nullptr;
    const auto part = std::find_if(form->parts.begin(), form->parts.end(),
                                   [&](const Form::Part& each) { return takeStep(each.name); });
    form = part != form->parts.end() ? part->form : nullptr;
  }
  return in.HasFailed() ? nullptr : form;
}

std::string Migration::Fetch(std::string_view name, const TypeRow& row, const TypeRow& element, void* at) {
  Decoder in{{}};
  const Form* const form = Find(name, in);
  if (form == nullptr) return Text("the saved frame of ", saved.function, " has no '", name, "'");
  const Type* type = reader_.catalog.SavedType(IdOf(row.key));
  if (type == nullptr && (row.isOutline || element.isOutline))
    return Text("'", name, "' cannot be read as a type that no saveable generator keeps");
  if (type == nullptr) {
    // The matcher remembers a type by its address.
    std::deque<Type>& types = reader_.migrated_[row.key];
    if (types.empty()) {
      types.push_back(TypeFrom(row));
      if (row.layout == Layout::Container)
        AddMember(types.front(), {{}, &types.emplace_back(TypeFrom(element))});
      CompleteTypes(types);
    }
    type = &types.front();
  }
  std::memset(at, 0, type->row.size);
  const std::size_t promised = reader_.promised_;
  const Unless goBack([&, outer = std::exchange(reader_.in_, in)] {
    reader_.in_ = outer;
    reader_.promised_ = promised;
  });
  reader_.Blame(&saved, name);
  if (reader_.ReadApart(*form, *type, at)) return "";
  return reader_.in_.HasFailed() ? (reader_.TakeProblem(), std::string(kDamaged)) : reader_.TakeProblem();
}

bool Migration::Supply(std::string_view name, const Type& type, char* at) {
  const auto found = std::find(overrides.supplied.rbegin(), overrides.supplied.rend(), name);
  const Supplied& given = supplied_[static_cast<std::size_t>(overrides.supplied.rend() - found) - 1];
  if (type.id != nullptr && type.id == IdOf(given.row.key) && type.row.count == 0) {
    given.moveTo(at, given.object.get());
    return true;
  }
  const auto isNumber = [](Layout layout) { return layout >= Layout::Bool && layout <= Layout::Real; };
  if (isNumber(type.Is()) && isNumber(given.row.layout) && !type.row.isEnum)
    return StoreNumber(type.row, at, LoadNumber(given.row, given.object.get())) ||
           reader_.Refuse("cannot hold what migrate set");
  const bool isAddress = type.Is() == Layout::Pointer || type.Is() == Layout::Reference;
  if (isAddress && given.row.layout == Layout::String && type.Is() == Layout::Pointer && LeadsToText(type))
    return StoreAs(at, reader_.literals.Add(*static_cast<const std::string*>(given.object.get())));
  if (isAddress && given.target != nullptr && IdOf(given.target) == type.target->id &&
      (given.row.changesTarget || !type.row.changesTarget)) {
    const char* const address = LoadAddress(given.object.get());
    if (address != nullptr || type.Is() == Layout::Pointer) return StoreAs(at, address);
  }
  return reader_.Refuse("is not of the type that migrate set");
}

}  // namespace mn::detail::save

namespace mn {

std::string_view SavedFrame::Function() const noexcept { return migration_.saved.function; }
std::string_view SavedFrame::Parameters() const noexcept { return migration_.saved.parameters; }
std::string_view SavedFrame::Point() const noexcept {
  return migration_.overrides.label ? *migration_.overrides.label : migration_.saved.Name();
}

bool SavedFrame::Has(std::string_view name) const {
  detail::save::Decoder in{{}};
  return migration_.Find(name, in) != nullptr;
}

void SavedFrame::SetPoint(std::string_view name) { migration_.overrides.label = name; }
void SavedFrame::Drop(std::string_view name) { migration_.overrides.dropped.emplace_back(name); }

std::string SavedFrame::Fetch(std::string_view name, const detail::save::TypeRow& type,
                              const detail::save::TypeRow& element, void* at) const {
  return migration_.Fetch(name, type, element, at);
}

void SavedFrame::Supply(std::string_view name, detail::save::Supplied value) {
  migration_.supplied_.resize(migration_.overrides.supplied.size());
  migration_.supplied_.push_back(std::move(value));
  migration_.overrides.supplied.emplace_back(name);
}

}  // namespace mn
