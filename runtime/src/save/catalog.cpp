#include "catalog.hpp"

#include <algorithm>

#include "../schedule/spin_lock.hpp"
#include "movenext/detail/save/calls.hpp"
#include "namesakes.hpp"
#include "scratch.hpp"

namespace mn::detail::save {
namespace {

// Plain data, since modules register while static objects are being built and destroyed.
std::atomic<bool> isLocked{false};
Registration* latest = nullptr;
std::shared_ptr<const Catalog>* current = nullptr;

void Forget() { delete std::exchange(current, nullptr); }

void LinkPart(std::deque<Type>& types, const PartRow& part) {
  Type& whole = types[static_cast<std::size_t>(part.whole)];
  if (part.type == PartRow::kNoType) return whole.parts.push_back({part.name, nullptr, part.offset});
  const Type* const type = &types[static_cast<std::size_t>(part.type)];
  if (whole.kind == Form::Kind::Pointer || whole.kind == Form::Kind::View || whole.Is() == Layout::Signal) {
    whole.target = type;
    return;
  }
  auto offset = static_cast<std::size_t>(part.offset);
  if (part.name == nullptr) return whole.bases.push_back({{}, type, offset});
  if (whole.Is() == Layout::Record && whole.row.calls != nullptr) {
    const Scratch room(whole);
    const void* const at = whole.CallsAs<RecordCalls>().locate(room.Get(), whole.members.size());
    offset = static_cast<std::size_t>(static_cast<const char*>(at) - room.Get());
  }
  AddMember(whole, {part.name, type, part.bits != 0 ? offset / 8 : offset, part.initialise, part.bits,
                    static_cast<unsigned>(offset % 8)});
}

}  // namespace

class CatalogLinker final : public Linker {
 public:
  CatalogLinker(Catalog& catalog, Table table) : catalog_(catalog), table_(table) {}

  void Link(const FunctionRow& row, Rows<TypeRow> typeRows, Rows<PartRow> parts, Rows<WaitRow> waitRows,
            Rows<PointRow> points, Rows<LocalRow> locals) override {
    const std::deque<Type>& types = LinkTypes(typeRows, parts);
    std::vector<Awaited>& waits = catalog_.waits_.emplace_back();
    waits.reserve(waitRows.size());
    for (const WaitRow& wait : waitRows) {
      waits.push_back({wait, wait.type >= 0 ? &types[static_cast<std::size_t>(wait.type)] : nullptr,
                       IdOf(wait.result), waits.data() + wait.firstBranch});
    }

    Function& function = catalog_.functions_.emplace_back();
    function.row = row;
    function.table = table_;
    function.gives = IdOf(row.gives);
    function.signature = Text(row.name, row.parameters);
    AddStop(function, kNotStarted, {kStart, "", ""}, waits, types, locals);
    for (const PointRow& point : points)
      AddStop(function, static_cast<int>(function.stops.size()), point, waits, types, locals);
    AddStop(function, kFinished, {kEnd, "", ""}, waits, types, locals);
    std::vector<Point*> all;
    all.reserve(function.stops.size());
    for (Stop& stop : function.stops) all.push_back(&stop);
    Complete(all, catalog_.texts_);
    function.points.assign(all.begin(), all.end());
    Index(function);
  }

  void LinkOutlines(Rows<TypeRow> rows, Rows<PartRow> parts) override {
    for (const Type& type : LinkTypes(rows, parts)) {
      if (type.id != nullptr && type.Is() != Layout::Opaque) catalog_.outlines_[type.id] = &type;
    }
  }

 private:
  void LinkObject(const char* name, int type, const void* address, bool isConst) override {
    const std::string& whole =
        catalog_.texts_.emplace_back(Text(catalog_.functions_.back().signature, "::", name));
    if (whole.size() > kLongestName) return;
    catalog_.statics_[whole] = {whole, static_cast<const char*>(address),
                                &catalog_.types_.back()[static_cast<std::size_t>(type)], isConst};
  }

  const std::deque<Type>& LinkTypes(Rows<TypeRow> rows, Rows<PartRow> parts) {
    std::deque<Type>& types = catalog_.types_.emplace_back();
    for (const TypeRow& row : rows) types.push_back(TypeFrom(row));
    for (const PartRow& part : parts) LinkPart(types, part);
    CompleteTypes(types);
    return types;
  }

  void AddStop(Function& function, int state, const PointRow& row, const std::vector<Awaited>& waits,
               const std::deque<Type>& types, Rows<LocalRow> locals) {
    Stop& stop = function.stops.emplace_back();
    static_cast<Point&>(stop) = {function.row.name,
                                 function.row.parameters,
                                 function.row.fingerprint,
                                 0,
                                 row.label,
                                 row.tokens,
                                 false,
                                 row.waitsOn,
                                 {}};
    stop.owner = &function;
    stop.state = state;
    stop.awaited = row.wait >= 0 ? &waits[static_cast<std::size_t>(row.wait)] : nullptr;
    stop.awaits = stop.waitsOn.substr(0, 8) == "co_await";
    stop.number = catalog_.stopCount_++;
    static_assert(kEndedState == kFinished);
    for (const LocalRow& local : locals) {
      const bool isResult = local.firstState == LocalRow::kEnded;
      if (!HasLocal(state, function.row.routine != nullptr, local.firstState, local.lastState)) continue;
      const Type& type = types[static_cast<std::size_t>(local.type)];
      const std::size_t offset = local.offset + (isResult ? 0 : function.Frame().frameOffset);
      if (state > local.lastSaved) {
        if (type.Is() == Layout::Reference) stop.deadReferences.push_back(offset);
        continue;
      }
      stop.variables.push_back({local.name, &type, local.isGuard});
      stop.fields.push_back({&type, offset, local.flag});
      stop.holds |= type.holds;
    }
    for (const Field& field : stop.fields) {
      if (field.type->Is() == Layout::Delegation) stop.delegation = &field;
    }
  }

  void Index(Function& function) {
    catalog_.byIdentity_[reinterpret_cast<const void*>(table_)] = &function;
    if (function.row.routine != nullptr) catalog_.byIdentity_[function.row.routine] = &function;
    if (function.row.header.operations != nullptr)
      catalog_.byIdentity_[function.row.header.operations] = &function;
    const Function*& named = catalog_.bySignature_[function.signature];
    function.namesake = const_cast<Function*>(named);
    for (const Function* other = named; other != nullptr; other = other->namesake)
      function.isAmbiguous =
          function.isAmbiguous || other->isAmbiguous || !MayBeOneFunction(*other, function);
    for (Function* other = function.namesake; other != nullptr; other = other->namesake)
      other->isAmbiguous = function.isAmbiguous;
    named = &function;

    for (const Type& type : catalog_.types_.back()) {
      if (type.Is() == Layout::Signal && type.target != nullptr) {
        catalog_.eventsByKey_[IdOf(type.CallsAs<EventCalls>().ownersKey)] = &type;
        const Type*& event = catalog_.eventsByName_.try_emplace(type.name, &type).first->second;
        if (event != nullptr) event = event->id == type.id ? &type : nullptr;
      } else if (type.id != nullptr && !type.row.isOutline && type.row.count == 0) {
        catalog_.saved_[type.id] = &type;
      }
    }
  }

  Catalog& catalog_;
  Table table_;
};

std::shared_ptr<const Catalog> Catalog::Get() {
  const SpinLock lock(isLocked);
  if (current != nullptr) return *current;
  std::vector<Table> tables;
  for (const Registration* each = latest; each != nullptr; each = each->next) tables.push_back(each->table);
  auto catalog = std::make_shared<Catalog>();
  std::for_each(tables.rbegin(), tables.rend(), [&](Table table) {
    CatalogLinker linker(*catalog, table);
    table(linker);
  });
  current = new std::shared_ptr<const Catalog>(std::move(catalog));
  return *current;
}

Registration::Registration(Table given) noexcept : table(given) {
  const SpinLock lock(isLocked);
  PushFront(latest, *this);
  Forget();
}

Registration::~Registration() {
  const SpinLock lock(isLocked);
  Unlink(latest, *this);
  Forget();
}

bool HasTables() { return !Catalog::Get()->IsEmpty(); }

}  // namespace mn::detail::save
