// Whether, and how, what one build saved fits another.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "schema.hpp"

namespace mn::detail::save {

inline constexpr std::size_t kNowhere = ~std::size_t{0};

struct Conversion {
  /// For each saved part, or each saved variable.
  struct Step {
    std::size_t target = kNowhere;  ///< It is dropped.
    const Conversion* conversion = nullptr;
  };

  const Form* saved = nullptr;
  const Form* now = nullptr;
  std::string problem;  ///< Empty if it fits.
  std::vector<Step> steps;
  std::vector<std::size_t> defaulted;

  /// For an enumeration: what each saved value has become, and whether one with no name stays what it is.
  std::map<std::int64_t, std::optional<std::int64_t>> values;
  bool keepsUnnamed = true;

  // Each of these is of it, or of something in it.
  bool reorders = false;  ///< Enumerators now compare otherwise.
  bool reordersKeys = false;
  bool hasSortedIterator = false;
};

/// What `migrate` has said of a frame.
struct Overrides {
  std::optional<std::string> label;
  std::vector<std::string> supplied;
  std::vector<std::string> dropped;
};

/// How a saved frame resumes.
struct Resumption {
  const Point* point = nullptr;
  std::string problem;  ///< Empty if it can.
  std::vector<Conversion::Step> steps;
};

class Matcher {
 public:
  /// It lasts as long as the matcher.
  const Conversion& Match(const Form& saved, const Form& now) { return Match(saved, now, 0); }
  /// `function` is null if this build has none of that name.
  Resumption Match(const Point& saved, const Points* function, const Overrides& overrides = {});

 private:
  const Conversion& Match(const Form& saved, const Form& now, unsigned depth);
  void MatchMembers(Conversion& conversion, unsigned depth);
  void MatchVariables(const Point& saved, const Overrides& overrides, Resumption& resumption);

  std::map<std::pair<const Form*, const Form*>, Conversion> known_;
};

/// "a number", "'Item'" and the like.
std::string Describe(const Form& form);

}  // namespace mn::detail::save
