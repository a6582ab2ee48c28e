#include "matching.hpp"

#include <algorithm>

namespace mn::detail::save {
namespace {

constexpr std::size_t kLongestProblem = 400;

template <class Named>
std::size_t IndexOf(const std::vector<Named>& all, std::string_view name) {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Named& each) { return each.name == name; });
  return found != all.end() ? static_cast<std::size_t>(found - all.begin()) : kNowhere;
}

bool Lists(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void MatchEnumerators(Conversion& conversion) {
  std::vector<std::int64_t> parted;
  for (const Form::Part& saved : conversion.saved->parts) {
    const std::size_t index = IndexOf(conversion.now->parts, saved.name);
    const auto value = index != kNowhere ? std::optional(conversion.now->parts[index].value) : std::nullopt;
    conversion.keepsUnnamed = conversion.keepsUnnamed && value == saved.value;
    // Of two names for one value, one that is left will do, but not two that have parted.
    std::optional<std::int64_t>& known = conversion.values[saved.value];
    if (known && value && known != value) parted.push_back(saved.value);
    if (!known) known = value;
  }
  for (const std::int64_t value : parted) conversion.values[value].reset();
  std::optional<std::int64_t> last;
  for (const auto& [saved, now] : conversion.values) {
    conversion.reorders = conversion.reorders || (now && now < last);
    last = std::max(last, now);
  }
}

std::string_view StemOf(std::string_view name) { return name.substr(0, name.find('#')); }

/// Why a record cannot do without this saved part; null if it can.
const char* ObstacleToDropping(const Form::Part& saved, const Form& now) {
  if (saved.name.substr(0, 1) == "(") return "has lost its mn::SavedAs, or a base";
  const auto isNamesake = [&](const Form::Part& part) { return StemOf(part.name) == StemOf(saved.name); };
  return std::any_of(now.parts.begin(), now.parts.end(), isNamesake)
             ? "has gained or lost a field that has the name of a base's"
             : nullptr;
}

const Point* FindPoint(const Point& saved, const Points& now, std::string_view label, std::string& problem) {
  const auto find = [&](auto isWanted) -> const Point* {
    const auto found = std::find_if(now.begin(), now.end(), isWanted);
    return found != now.end() ? *found : nullptr;
  };
  if (!label.empty()) {
    const Point* const named = find([&](const Point* each) { return each->label == label; });
    if (named == nullptr) problem = Text("it has no MN_POINT(\"", label, "\")");
    return named;
  }
  const Point* const alike =
      find([&](const Point* each) { return each->isUnique && each->tokens == saved.tokens; });
  const bool isRetuned = saved.fingerprint == now.front()->fingerprint && saved.position < now.size();
  const Point* const byPosition = isRetuned ? now[saved.position] : nullptr;
  const Point* const byTokens = saved.isUnique && alike != nullptr ? alike : byPosition;
  // Where the two differ, either waits have changed places or one has been given the other's literals.
  if (byTokens != nullptr && (byPosition == nullptr || byPosition == byTokens)) return byTokens;
  problem = "the function has changed, and no one suspension is surely that one; name it with MN_POINT";
  return nullptr;
}

}  // namespace

std::string Describe(const Form& form) {
  if (form.name.empty()) return form.kind == Form::Kind::Text ? "a string" : "a number";
  const bool leads = form.kind == Form::Kind::Pointer || form.kind == Form::Kind::View;
  return Text(leads ? Text("a ", Form::kKindNames[static_cast<std::size_t>(form.kind)], " to '") : "'",
              form.name, "'");
}

const Conversion& Matcher::Match(const Form& saved, const Form& now, unsigned depth) {
  // A type that holds itself is taken to fit until the rest is known.
  const auto [known, isNew] = known_.try_emplace({&saved, &now});
  Conversion& conversion = known->second;
  if (!isNew) return conversion;
  conversion.saved = &saved;
  conversion.now = &now;
  const bool goesByName = saved.kind == Form::Kind::Record || saved.kind == Form::Kind::Enum;
  if (depth > kDeepest) {
    conversion.problem = "nests too deeply";
  } else if (saved.kind != now.kind || saved.name != now.name ||
             (!goesByName && saved.parts.size() != now.parts.size())) {
    conversion.problem = Text("was ", Describe(saved), " and is now ", Describe(now));
  } else if (saved.kind == Form::Kind::Enum) {
    MatchEnumerators(conversion);
  } else {
    MatchMembers(conversion, depth);
  }
  conversion.hasSortedIterator |= now.kind == Form::Kind::Pointer && now.name == "std::map";
  if (conversion.reorders && now.name == "std::priority_queue")
    conversion.problem = "is a heap of enumerators that now compare otherwise";
  conversion.problem.resize(std::min(conversion.problem.size(), kLongestProblem));
  return conversion;
}

void Matcher::MatchMembers(Conversion& conversion, unsigned depth) {
  const std::vector<Form::Part>& now = conversion.now->parts;
  const bool isRecord = conversion.saved->kind == Form::Kind::Record;
  std::vector<bool> isGiven(now.size());
  for (const Form::Part& saved : conversion.saved->parts) {
    const std::size_t target = isRecord ? IndexOf(now, saved.name) : conversion.steps.size();
    if (target == kNowhere || isGiven[target]) {
      conversion.steps.emplace_back();
      const char* const obstacle = ObstacleToDropping(saved, *conversion.now);
      if (obstacle == nullptr) continue;
      conversion.problem = obstacle;
      return;
    }
    if (saved.name != now[target].name) {
      conversion.problem = "has its alternatives in another order";
      return;
    }
    isGiven[target] = true;
    const Conversion& inner = Match(*saved.form, *now[target].form, depth + 1);
    const bool isKey = target == 0 && Lists({"std::map", "std::multimap", "std::set", "std::multiset"},
                                            conversion.now->name);
    conversion.reorders |= inner.reorders;
    conversion.reordersKeys |= inner.reordersKeys || (isKey && inner.reorders);
    conversion.hasSortedIterator |= inner.hasSortedIterator;
    conversion.steps.push_back({target, &inner});
    if (inner.problem.empty()) continue;
    conversion.problem = isRecord ? Text("has a field '", saved.name, "' that ", inner.problem)
                                  : Text("holds what ", inner.problem);
    return;
  }
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (isGiven[index]) continue;
    if (!now[index].hasDefault) {
      conversion.problem = Text("has a new field '", now[index].name, "' with no default member initialiser");
      return;
    }
    conversion.defaulted.push_back(index);
  }
}

Resumption Matcher::Match(const Point& saved, const Points* function, const Overrides& overrides) {
  Resumption resumption;
  if (function == nullptr) {
    resumption.problem = "this build has no MN_SAVEABLE function of that name and those parameters";
    return resumption;
  }
  resumption.point =
      FindPoint(saved, *function, overrides.label ? *overrides.label : saved.label, resumption.problem);
  if (resumption.point == nullptr) return resumption;
  if (resumption.point->waitsOn != saved.waitsOn) {
    resumption.problem =
        Text("it was a '", saved.waitsOn, "' and is now a '", resumption.point->waitsOn, "'");
  } else {
    MatchVariables(saved, overrides, resumption);
  }
  return resumption;
}

void Matcher::MatchVariables(const Point& saved, const Overrides& overrides, Resumption& resumption) {
  const std::vector<Variable>& now = resumption.point->variables;
  std::vector<bool> isGiven(now.size());
  for (std::size_t index = 0; index < now.size(); ++index)
    isGiven[index] = Lists(overrides.supplied, now[index].name);
  for (const Variable& variable : saved.variables) {
    const std::size_t target = IndexOf(now, variable.name);
    if (target == kNowhere && variable.isGuard && !Lists(overrides.dropped, variable.name)) {
      resumption.problem =
          Text("it is no longer in the scope of '", variable.name, "', whose destructor would not run");
      return;
    }
    if (target == kNowhere || isGiven[target]) {
      resumption.steps.emplace_back();
      continue;
    }
    isGiven[target] = true;
    const Conversion& conversion = Match(*variable.form, *now[target].form);
    resumption.steps.push_back({target, &conversion});
    if (conversion.problem.empty()) continue;
    resumption.problem = Text("its local '", variable.name, "' ", conversion.problem);
    return;
  }
  const auto anyHas = [&](bool Conversion::* flag) {
    return std::any_of(resumption.steps.begin(), resumption.steps.end(), [&](const Conversion::Step& step) {
      return step.conversion != nullptr && step.conversion->*flag;
    });
  };
  if (anyHas(&Conversion::reordersKeys) && anyHas(&Conversion::hasSortedIterator))
    resumption.problem = "it is going through a map or a set, and has one whose keys now compare otherwise";
  const auto missing = std::find(isGiven.begin(), isGiven.end(), false);
  if (missing != isGiven.end()) {
    resumption.problem = Text("its local '", now[static_cast<std::size_t>(missing - isGiven.begin())].name,
                              "' is live there, and the save has no value for it");
  }
}

}  // namespace mn::detail::save
