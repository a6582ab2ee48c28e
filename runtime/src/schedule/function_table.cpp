#include "function_table.hpp"

#include <cstdint>
#include <tuple>

namespace mn::detail {
namespace {

Function Describe(RoutineRef routine) {
  const RoutineType& type = *routine.type;
  return {type.resume,
          &type,
          IdOf(routine),
          type.destroyResult,
          type.shape.size,
          type.alignment,
          type.shape.traits | type.resultTraits,
          type.resultTraits,
          type.emptyResult != nullptr};
}

// All of it, since a module that is rebuilt and loaded again can have another function at the same address.
auto KeyOf(const Function& function) {
  return std::tie(function.resume, function.type, function.id.name, function.id.line, function.destroyResult,
                  function.size, function.alignment, function.traits, function.resultTraits,
                  function.hasResult);
}

}  // namespace

Index FunctionTable::Intern(RoutineRef routine) {
  const Function function = Describe(routine);
  const std::size_t hash = reinterpret_cast<std::uintptr_t>(function.type) ^
                           (reinterpret_cast<std::uintptr_t>(function.id.name) * 31U) ^
                           static_cast<std::size_t>(function.id.line);
  const auto matches = [&](Index row) { return KeyOf(rows_[row]) == KeyOf(function); };
  const Index known = contents_ != nullptr ? contents_->index.Find(hash, matches) : kNone;
  const Index row = known != kNone ? known : Add(hash, function);
  if (MN_DETAIL_UNLIKELY(rows_[row].rank == 0)) Rank(row);
  return row;
}

void FunctionTable::Unshare() {
  if (contents_.use_count() == 1) return;
  contents_ = contents_ != nullptr ? std::make_shared<Rows>(*contents_) : std::make_shared<Rows>();
  rows_ = contents_->rows.data();
}

void FunctionTable::Rank(Index function) {
  Unshare();
  contents_->rows[function].rank = ++contents_->lastRank;
}

void FunctionTable::RankOnly(const std::vector<Index>& functions) {
  Unshare();
  for (Function& row : contents_->rows) row.rank = 0;
  contents_->lastRank = 0;
  for (const Index function : functions) {
    if (function != kNone && rows_[function].rank == 0) Rank(function);
  }
}

Index FunctionTable::Add(std::size_t hash, const Function& function) {
  Unshare();
  contents_->index.ReserveOne();
  contents_->rows.push_back(function);
  contents_->rows.back().plainSizes = {IsPlain(function.resultTraits) ? function.size : 0,
                                       IsPlain(function.traits) ? function.size : 0};
  rows_ = contents_->rows.data();
  const auto added = static_cast<Index>(contents_->rows.size() - 1);
  contents_->index.Add(hash, added);
  contents_->areAllPlain = contents_->areAllPlain && IsPlain(function.traits);
  return added;
}

std::string_view FunctionTable::Name(Index function) const {
  const std::string_view name = rows_[function].id.name;
  // In native mode g++ adds a template's arguments.
  return name.rfind("operator", 0) == 0 ? name : name.substr(0, name.find('<'));
}

}  // namespace mn::detail
