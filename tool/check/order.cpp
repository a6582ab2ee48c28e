// Work that the compiler does unwritten, ahead of a suspension. The lowered code could do it only afterwards.
#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "check/checks.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class OrderCheck {
 public:
  explicit OrderCheck(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Gives whether `expression` suspends.
  bool Walk(const Expr& expression) {
    bool suspends = IsSuspension(&expression);
    const Expr* omitted = nullptr;
    const auto* lambda = dyn_cast<LambdaExpr>(&expression);
    llvm::SmallVector<const LambdaCapture*, 4> copies;
    for (const Expr* operand : OperandsOf(expression)) {
      if (lambda != nullptr) copies.append(CopiesJustBefore(*operand, *lambda));
      if (!Walk(*operand)) {
        if (omitted == nullptr) omitted = OmittedWorkIn(*operand, expression);
        continue;
      }
      suspends = true;
      if (omitted != nullptr) RefuseOmitted(*std::exchange(omitted, nullptr), expression);
      const auto* creation = dyn_cast<CXXNewExpr>(&expression);
      if (creation != nullptr && operand == creation->getInitializer()) CheckAllocation(*creation);
      if (lambda != nullptr) CheckCopies(std::exchange(copies, {}), *lambda);
    }
    return suspends;
  }

 private:
  /// A member that braces leave out, in or as `element` of `parent`, and whose initialisation could be
  /// noticed.
  static const Expr* OmittedWorkIn(const Expr& element, const Expr& parent) {
    if (!IsWritten(element)) return !isa<InitListExpr>(parent) || IsTimeless(element) ? nullptr : &element;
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
                       "braces here leave out a member of type %0, whose initialiser must run before the "
                       "suspension; write that member out, or await into a local first")
        << omitted.getType() << list.getSourceRange();
  }

  void CheckAllocation(const CXXNewExpr& creation) {
    const FunctionDecl* allocator = creation.getOperatorNew();
    if (allocator == nullptr || allocator->isReservedGlobalPlacementOperator()) return;
    // The frame can keep what the usual global function gives.
    if (allocator->isReplaceableGlobalAllocationFunction() && creation.getNumPlacementArgs() == 0 &&
        !creation.isArray() && !isa_and_nonnull<CXXMethodDecl>(creation.getOperatorDelete()))
      return;
    diagnostics_.Error(
        creation.getBeginLoc(),
        "%q0 must be called before the suspension in this initialiser; await into a local first")
        << allocator << creation.getSourceRange();
  }

  void CheckCopies(llvm::ArrayRef<const LambdaCapture*> copies, const LambdaExpr& lambda) {
    for (const LambdaCapture* capture : copies) {
      if (CanBecomeInitCapture(*capture, lambda)) continue;
      diagnostics_.Error(
          capture->getLocation(),
          "this must be copied before the suspension that follows; write the capture as 'name = "
          "value', or await into a local first");
    }
  }

  Diagnostics& diagnostics_;
};

}  // namespace

void CheckOrder(const BodyIndex& index, Diagnostics& diagnostics) {
  for (const Expr* expression : index.suspendingExpressions) OrderCheck(diagnostics).Walk(*expression);
}

}  // namespace mn::tool
