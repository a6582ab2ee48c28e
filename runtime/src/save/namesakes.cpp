#include "namesakes.hpp"

#include <algorithm>

#include "../frames/literals.hpp"

namespace mn::detail::save {
namespace {

using PathParts = std::vector<std::string_view>;

/// Without `.` and `..`, so that a relative path is the end of the absolute one.
PathParts PartsOfPath(std::string_view path) {
  PathParts parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    if (part == ".." && !parts.empty()) parts.pop_back();
    if (!part.empty() && part != "." && part != "..") parts.push_back(part);
  }
  if (parts.empty()) parts.emplace_back();
  return parts;
}

bool IsSourceFile(std::string_view name) {
  constexpr std::array<std::string_view, 6> kEndings = {"cpp", "cc", "cxx", "c++", "C", "mm"};
  return std::find(kEndings.begin(), kEndings.end(), name.substr(name.rfind('.') + 1)) != kEndings.end();
}

/// As far as the tables show: they have no literals but those of the suspensions.
bool HaveOneText(const Function& first, const Function& second) {
  return first.row.fingerprint == second.row.fingerprint &&
         std::equal(
             first.points.begin(), first.points.end(), second.points.begin(), second.points.end(),
             [](const Point* a, const Point* b) { return a->label == b->label && a->tokens == b->tokens; });
}

/// False where the platform does not tell. A module's literals all lie in one stretch of memory.
bool AreInOneModule(const Function& first, const Function& second) {
  StaticMemory memory;
  const std::string_view one = memory.From(first.row.name);
  const std::string_view other = memory.From(second.row.name);
  return !one.empty() && one.data() + one.size() == other.data() + other.size();
}

}  // namespace

bool MayBeOneFunction(const Function& first, const Function& second) {
  if (first.table == second.table) return true;
  const PathParts one = PartsOfPath(first.Frame().file);
  const PathParts other = PartsOfPath(second.Frame().file);
  if (one.back() != other.back()) return false;
  // A link may give a header paths that have nothing else in common.
  if (!IsSourceFile(one.back()) && HaveOneText(first, second)) return true;
  const auto [left, otherLeft] = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend());
  return (left == one.rend() || otherLeft == other.rend()) && !AreInOneModule(first, second);
}

}  // namespace mn::detail::save
