#include "schema.hpp"

#include <unordered_map>

namespace mn::detail::save {

void Complete(const std::vector<Point*>& points, std::deque<std::string>& texts) {
  std::unordered_map<std::string_view, std::size_t> tokens;
  for (const Point* point : points) ++tokens[point->tokens];
  for (std::size_t position = 0; position < points.size(); ++position) {
    Point& point = *points[position];
    point.position = position;
    point.isUnique = tokens[point.tokens] == 1;

    // All of them, so that losing the outer one does not hand its value to the inner.
    std::unordered_map<std::string_view, std::pair<std::size_t, std::size_t>> seenAndAll;
    for (const Variable& variable : point.variables) ++seenAndAll[variable.name].second;
    for (Variable& variable : point.variables) {
      auto& [seen, all] = seenAndAll[variable.name];
      if (all > 1) variable.name = texts.emplace_back(Text(variable.name, "#", std::to_string(++seen)));
    }
  }
}

}  // namespace mn::detail::save
