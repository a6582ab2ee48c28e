// Reports generators that outlive what they point to. A remedy must be safe wherever the message can appear,
// so none says to keep the object in a variable, which would only die a little later.
#include "analysis/class_kinds.hpp"
#include "check/checks.hpp"

namespace mn::tool {
using namespace clang;

namespace {

enum class Lent { Data, Object, Closure };

Lent WhatIsLent(const Borrow& borrow) {
  const CXXRecordDecl* record = borrow.ObjectType()->getAsCXXRecordDecl();
  if (!borrow.borrower.Exists() || borrow.borrower.parameter != nullptr) return Lent::Data;
  return record != nullptr && (record->isLambda() || IsTypeErased(borrow.ObjectType())) ? Lent::Closure
                                                                                        : Lent::Object;
}

const char* RemedyFor(Lent lent) {
  switch (lent) {
    case Lent::Closure: return "capture nothing, and pass the values as parameters by value";
    case Lent::Object: return "make the generator a static function that takes the object by value";
    case Lent::Data: break;
  }
  return "pass a copy that the generator owns, and not a reference, pointer, view or capture by reference";
}

class DanglingReporter {
 public:
  explicit DanglingReporter(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void Report(const Dangling& dangling) {
    const Borrow& borrow = dangling.borrow;
    const CXXRecordDecl* record = borrow.ObjectType()->getAsCXXRecordDecl();
    const bool hasState = record == nullptr || !record->isEmpty();
    if (!hasState || !reported_.insert({dangling.location, borrow.borrower.isCertain}).second) return;
    if (dangling.kind == Dangling::Kind::Stored) {
      ReportTemporary(dangling.location, borrow);
    } else {
      ReportLocal(dangling.location, borrow, dangling.kind == Dangling::Kind::Started);
    }
    if (const ParmVarDecl* parameter = borrow.borrower.parameter;
        parameter != nullptr && borrow.borrower.isCertain)
      diagnostics_.Note(parameter->getLocation(), "%0 is declared here as %1")
          << parameter << parameter->getType();
  }

 private:
  void ReportTemporary(SourceLocation location, const Borrow& borrow) {
    const Lent lent = WhatIsLent(borrow);
    if (!borrow.borrower.isCertain) {
      diagnostics_.Warning(
          location,
          "if a generator keeps the address of this temporary, it will dangle: the temporary "
          "dies at the end of the statement; %0")
          << RemedyFor(lent);
    } else if (lent == Lent::Data) {
      diagnostics_.Error(location,
                         "this temporary dies at the end of the statement, so the generator's parameter %0 "
                         "would dangle; %1")
          << borrow.borrower.parameter << RemedyFor(lent);
    } else {
      diagnostics_.Error(location,
                         "this temporary %select{object|closure}0 dies at the end of the statement, so the "
                         "generator's %select{'this'|captures}0 would dangle; %1")
          << (lent == Lent::Closure) << RemedyFor(lent);
    }
  }

  void ReportLocal(SourceLocation location, const Borrow& borrow, bool isStarted) {
    const Lent lent = WhatIsLent(borrow);
    if (!borrow.borrower.isCertain) {
      diagnostics_.Warning(location,
                           "if a generator keeps the address of the local %0, it will dangle: this "
                           "%select{result|coroutine}1 outlives it; %2")
          << borrow.variable << isStarted << RemedyFor(lent);
      return;
    }
    diagnostics_.Error(location,
                       "this %select{generator|coroutine}0 outlives the local %select{|closure }1%2, so "
                       "%select{its reference to that local|its captures}1 would dangle; %3"
                       "%select{|, or stop the coroutine in time by keeping its handle in a local "
                       "mn::ScopedCoroutine declared after %2}0")
        << isStarted << (lent == Lent::Closure) << borrow.variable << RemedyFor(lent);
    diagnostics_.Note(borrow.variable->getLocation(), "%0 is declared here") << borrow.variable;
  }

  Diagnostics& diagnostics_;
  llvm::DenseSet<std::pair<SourceLocation, unsigned>> reported_;
};

}  // namespace

void CheckDangling(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics) {
  DanglingReporter reporter(diagnostics);
  for (const Expr* value : findings.stored) {
    for (const Borrow& borrow : borrows.Of(*value)) {
      if (borrow.kind == Borrow::Kind::Temporary && borrow.borrower.Exists())
        reporter.Report({Dangling::Kind::Stored, borrow.borrower.argument, borrow});
    }
  }
  for (const FunctionDecl* function : findings.functions) {
    for (const Dangling& dangling : borrows.Of(*function).dangling) reporter.Report(dangling);
  }
}

}  // namespace mn::tool
