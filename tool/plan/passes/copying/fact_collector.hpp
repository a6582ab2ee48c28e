// Gathers the facts about all the classes that some types are made of, as code.
#pragma once

#include "copying/class_facts.hpp"
#include "plan/passes/type_printer.hpp"

namespace mn::tool {

class FactCollector {
 public:
  struct Found {
    clang::QualType type;
    Code name;
    Code fact;
  };

  FactCollector(TypeJudge& judge, TypePrinter& printer) : judge_(judge), printer_(printer) {}

  /// `path` names `type` by what holds it, if the printer cannot. It may be empty.
  void Add(clang::QualType type, const Code& path = {});

  /// Gives the types of the closures that a std::function may hold.
  std::function<std::vector<clang::QualType>(clang::QualType function)> closuresFor;
  /// Set if no frame has loans for what these types may point at within themselves.
  bool lacksLoans = false;
  std::vector<Found> found;
  std::vector<clang::QualType> unnamed;

 private:
  Code FactCode(clang::QualType type, const ClassFact& fact, const Code& name);
  void AddParts(clang::QualType type, const Code& name);

  TypeJudge& judge_;
  TypePrinter& printer_;
  llvm::SmallPtrSet<const clang::Type*, 8> seen_;
};

}  // namespace mn::tool
