#include "saves/schema_check.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "llvm/ADT/STLExtras.h"
#include "save/matching.hpp"

namespace mn::tool {
namespace {

using stored::Conversion;

struct KnownForm : stored::Form {
  const TypeSchema* schema = nullptr;
};

const TypeSchema& SchemaOf(const stored::Form* form) { return *static_cast<const KnownForm*>(form)->schema; }

/// A function as the loader would see it.
class LinkedFunction {
 public:
  explicit LinkedFunction(const FunctionSchema& function)
      : forms(function.types.size()), function_(function) {
    for (const auto [form, type] : llvm::zip(forms, function.types)) {
      form.kind = type.kind;
      form.name = type.name;
      form.schema = &type;
      for (const TypeSchema::Part& part : type.parts)
        form.parts.push_back({part.name, type.kind != stored::Form::Kind::Enum ? &forms[part.type] : nullptr,
                              part.value, part.hasDefault});
    }
    AddPoint(0, stored::kStart, "", "");
    for (const PointSchema& point : function.points)
      AddPoint(static_cast<int>(stops_.size()), point.label, point.tokens, point.waitsOn);
    AddPoint(LocalSchema::kEnded, stored::kEnd, "", "");
    std::vector<stored::Point*> all;
    all.reserve(stops_.size());
    for (stored::Point& point : stops_) all.push_back(&point);
    stored::Complete(all, texts_);
    points.assign(all.begin(), all.end());
  }

  std::vector<KnownForm> forms;
  stored::Points points;

 private:
  void AddPoint(int state, std::string_view label, std::string_view tokens, std::string_view waitsOn) {
    stops_.push_back(
        {function_.name, function_.parameters, function_.fingerprint, 0, label, tokens, false, waitsOn, {}});
    for (const LocalSchema& local : function_.locals) {
      if (stored::HasLocal(state, function_.kind == "Routine", local.firstState, local.lastSaved))
        stops_.back().variables.push_back({local.name, &forms[local.type], local.isGuard});
    }
  }

  const FunctionSchema& function_;
  std::deque<stored::Point> stops_;
  std::deque<std::string> texts_;
};

bool HoldsEvery(NumberRange now, NumberRange saved) {
  if (saved.isReal) return now.isReal && now.bits >= saved.bits;
  const auto digits = [](NumberRange range) -> int {
    if (range.isReal)
      return range.bits == 32 ? std::numeric_limits<float>::digits : std::numeric_limits<double>::digits;
    return static_cast<int>(range.bits) - (range.isSigned ? 1 : 0);
  };
  return digits(now) >= digits(saved) && (now.isSigned || now.isReal || !saved.isSigned);
}

/// Finds the values that a conversion would refuse, though the types fit.
class RiskFinder {
 public:
  /// Empty if there are none. The widths are those of bit-fields.
  std::string In(const Conversion& conversion, unsigned savedBits = 0, unsigned bits = 0) {
    const TypeSchema& saved = SchemaOf(conversion.saved);
    const TypeSchema& now = SchemaOf(conversion.now);
    const auto narrowed = [](NumberRange range, unsigned width) {
      return range.bits = width != 0 ? width : range.bits, range;
    };
    const bool fits = HoldsEvery(narrowed(now.range, bits), narrowed(saved.range, savedBits));
    if (saved.kind == stored::Form::Kind::Enum) return InEnumerators(conversion, fits);
    if (!fits) return "is a number that may not fit its new type";
    if (saved.mayBeNull && !now.mayBeNull) return "may be null, and is now a reference";
    if (saved.target != now.target)
      return fmt::format("led to '{}' and now leads to '{}'", saved.target, now.target);
    if (!seen_.insert(&conversion).second) return "";
    for (const auto [step, part] : llvm::zip(conversion.steps, saved.parts)) {
      const std::string risk =
          step.conversion != nullptr ? In(*step.conversion, part.bits, now.parts[step.target].bits) : "";
      if (!risk.empty())
        return part.name.empty() ? "holds what " + risk
                                 : fmt::format("has a field '{}' that {}", part.name, risk);
    }
    return "";
  }

 private:
  static std::string InEnumerators(const Conversion& conversion, bool fits) {
    for (const stored::Form::Part& part : conversion.saved->parts) {
      if (!conversion.values.at(part.value))
        return fmt::format("may be '{}', which is gone or has been split", part.name);
    }
    return fits ? "" : "is an enum that may not fit its new type";
  }

  std::set<const Conversion*> seen_;
};

void CollectTypes(const stored::Form* form, std::set<const stored::Form*>& seen) {
  if (form == nullptr || !seen.insert(form).second) return;
  for (const stored::Form::Part& part : form->parts) CollectTypes(part.form, seen);
}

/// The types of the values that a load would leave out.
class Losses {
 public:
  template <class Saved>
  void Add(const std::vector<Conversion::Step>& steps, const std::vector<Saved>& saved) {
    for (const auto [step, each] : llvm::zip(steps, saved)) {
      if (step.conversion == nullptr) {
        CollectTypes(each.form, lost_);
      } else if (seen_.insert(step.conversion).second) {
        Add(step.conversion->steps, step.conversion->saved->parts);
      }
    }
  }

  bool MayBeTargetOf(const stored::Form* form) const {
    std::set<const stored::Form*> held;
    CollectTypes(form, held);
    return llvm::any_of(held, [this](const stored::Form* pointer) {
      return !SchemaOf(pointer).target.empty() && llvm::any_of(lost_, [&](const stored::Form* lost) {
        return MayBeNamed(SchemaOf(lost), pointer->name);
      });
    });
  }

 private:
  static bool MayBeNamed(const TypeSchema& type, llvm::StringRef name) {
    if (type.kind == stored::Form::Kind::Text) return name == "std::string" || name == "char";
    if (type.kind == stored::Form::Kind::Number)
      return llvm::is_contained({"int", "float", "bool", "char"}, name);
    return name == type.name || name.split('<').first == type.name;
  }

  std::set<const stored::Form*> lost_;
  std::set<const Conversion*> seen_;
};

class FunctionChecker {
 public:
  FunctionChecker(const FunctionSchema& shipped, const FunctionSchema& next, std::vector<std::string>& lines)
      : shipped_(shipped), next_(next), saved_(shipped), now_(next), lines_(lines) {}

  void Run() {
    for (const stored::Point* point : saved_.points) CheckPoint(*point);
    for (const TypeSchema::Part& saved : shipped_.events) {
      const auto now =
          llvm::find_if(next_.events, [&](const TypeSchema::Part& each) { return each.name == saved.name; });
      if (now == next_.events.end() || !events_.insert(saved.name).second) continue;
      const Conversion& conversion = matcher_.Match(saved_.forms[saved.type], now_.forms[now->type]);
      const std::string risk = conversion.problem.empty() ? RiskFinder().In(conversion) : conversion.problem;
      if (!risk.empty())
        Report("", "may not load",
               fmt::format("a value of its '{}' that is yet to be received {}", saved.name, risk));
    }
  }

 private:
  void CheckPoint(const stored::Point& point) {
    const std::string place = fmt::format(" at {} ({})", point.Name(), point.position);
    const stored::Resumption resumption = matcher_.Match(point, &now_.points);
    if (!resumption.problem.empty()) return Report(place, "cannot load", resumption.problem);
    Losses losses;
    losses.Add(resumption.steps, point.variables);
    for (const auto [step, variable] : llvm::zip(resumption.steps, point.variables)) {
      if (step.conversion == nullptr) continue;
      std::string risk = RiskFinder().In(*step.conversion);
      if (risk.empty() && losses.MayBeTargetOf(variable.form))
        risk = "may point at a local or a field that is gone";
      if (!risk.empty()) Report(place, "may not load", fmt::format("its local '{}' {}", variable.name, risk));
    }
  }

  void Report(std::string_view place, std::string_view verdict, std::string_view reason) {
    lines_.push_back(
        fmt::format("{}{}{}: {}: {}", shipped_.name, shipped_.parameters, place, verdict, reason));
  }

  const FunctionSchema& shipped_;
  const FunctionSchema& next_;
  const LinkedFunction saved_;
  const LinkedFunction now_;
  std::vector<std::string>& lines_;
  stored::Matcher matcher_;
  std::set<std::string> events_;
};

}  // namespace

std::vector<std::string> CheckSchemas(const Schema& shipped, const Schema& next) {
  std::vector<std::string> lines;
  for (const auto& [signature, function] : shipped) {
    const auto now = next.find(signature);
    if (now == next.end()) {
      lines.push_back(
          signature +
          ": cannot load: the new build has no MN_SAVEABLE function of that name and those parameters");
    } else if (now->second.kind != function.kind) {
      lines.push_back(fmt::format("{}: cannot load: it gave an mn::{} and now gives an mn::{}", signature,
                                  function.kind, now->second.kind));
    } else {
      FunctionChecker(function, now->second, lines).Run();
    }
  }
  return lines;
}

}  // namespace mn::tool
