// The facts about the classes that the instantiations of a translation unit hold. They stand at its end,
// since the text of a template, which may be in a header, must not depend on them.
#pragma once

#include <map>
#include <string>

#include "plan/copy_facts.hpp"
#include "plan/save_facts.hpp"

namespace mn::tool {

class UnitFacts {
 public:
  void Add(const CopyFacts& facts);
  void SetOutlines(const SavedTypes& outlines);
  /// Empty if there are none.
  std::string Text() const;

 private:
  /// By the name of the class.
  std::map<std::string, std::string> named_;
  std::map<std::pair<std::int64_t, bool>, UnnamedFact> unnamed_;
  std::string outlines_;
};

}  // namespace mn::tool
