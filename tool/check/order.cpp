// Work that the compiler does unwritten, ahead of a suspension. The lowered code could do it only afterwards.
#include "analysis/expressions.hpp"
#include "analysis/timing.hpp"
#include "check/checks.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class OrderCheck {
 public:
  OrderCheck(const Expr& root, const Escapes& escapes, Diagnostics& diagnostics)
      : root_(root), escapes_(escapes), diagnostics_(diagnostics) {}

  /// Gives whether `expression` suspends.
  bool Walk(const Expr& expression) {
    bool suspends = IsSuspension(&expression);
    const Expr* omitted = nullptr;
    for (const Expr* operand : OperandsOf(expression)) {
      if (!Walk(*operand)) {
        if (omitted == nullptr) omitted = OmittedWorkIn(*operand, expression);
        continue;
      }
      suspends = true;
      if (omitted != nullptr) RefuseOmitted(*std::exchange(omitted, nullptr), expression);
      const auto* creation = dyn_cast<CXXNewExpr>(&expression);
      if (creation != nullptr && operand == creation->getInitializer()) CheckAllocation(*creation);
      if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) CheckCopiesBefore(*operand, *lambda);
    }
    return suspends;
  }

 private:
  /// An element that `list` leaves out, in or as `element`, and whose initialisation could be noticed.
  static const Expr* OmittedWorkIn(const Expr& element, const Expr& list) {
    if (!isa<InitListExpr>(list)) return nullptr;
    if (!IsWritten(element)) return IsTimeless(element) ? nullptr : &element;
    if (!isa<InitListExpr>(element)) return nullptr;
    llvm::SmallVector<const Expr*, 4> parts = OperandsOf(element);
    if (const Expr* filler = cast<InitListExpr>(element).getArrayFiller()) parts.push_back(filler);
    for (const Expr* part : parts) {
      if (const Expr* omitted = OmittedWorkIn(*part, element)) return omitted;
    }
    return nullptr;
  }

  void RefuseOmitted(const Expr& omitted, const Expr& list) {
    diagnostics_.Error(list.getBeginLoc(),
                       "this list leaves out a member of type %0, whose initialiser must run before the "
                       "suspension; write that member out, or await into a local first")
        << omitted.getType() << list.getSourceRange();
  }

  void CheckAllocation(const CXXNewExpr& creation) {
    const FunctionDecl* allocator = creation.getOperatorNew();
    if (allocator == nullptr || allocator->isReplaceableGlobalAllocationFunction() ||
        allocator->isReservedGlobalPlacementOperator()) {
      return;
    }
    diagnostics_.Error(
        creation.getBeginLoc(),
        "%q0 must be called before the suspension in this initialiser; await into a local first")
        << allocator << creation.getSourceRange();
  }

  void CheckCopiesBefore(const Expr& suspending, const LambdaExpr& lambda) {
    if (lambda.getLambdaClass()->isDependentContext()) return;
    for (const auto [capture, init] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
      if (lambda.isInitCapture(&capture)) {
        if (cast<VarDecl>(capture.getCapturedVar())->getInit() == &suspending) return;
        continue;
      }
      const bool copies = capture.getCaptureKind() == LCK_ByCopy || capture.getCaptureKind() == LCK_StarThis;
      if (!copies || (escapes_.IsSteady(*AsWritten(init), root_) && AppliesTimelessly(*init))) continue;
      diagnostics_.Error(
          capture.getLocation(),
          "this is copied before a suspension that may change it; write the capture as 'name = "
          "value', or await into a local first");
    }
  }

  const Expr& root_;
  const Escapes& escapes_;
  Diagnostics& diagnostics_;
};

}  // namespace

void CheckOrder(const BodyIndex& index, const Escapes& escapes, Diagnostics& diagnostics) {
  for (const Expr* expression : index.suspendingExpressions)
    OrderCheck(*expression, escapes, diagnostics).Walk(*expression);
}

}  // namespace mn::tool
