// Work that the compiler does unwritten, ahead of a suspension. The lowered code could do it only afterwards.
#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "check/checks.hpp"

namespace mn::tool {
using namespace clang;

namespace {

void CheckList(const Expr& list, const EarlyWork& early, const TokenStream& tokens,
               Diagnostics& diagnostics) {
  const Expr* omitted = nullptr;
  for (const Expr* element : OperandsOf(list)) {
    const auto first = tokens.Find(element->getBeginLoc());
    const auto last = tokens.Find(element->getEndLoc());
    const TokenRange range = IsWritten(*element) && first && last ? TokenRange{*first, *last} : TokenRange();
    if (omitted != nullptr &&
        llvm::any_of(early.steps, [&](TokenRange each) { return range.Contains(each); })) {
      diagnostics.Error(list.getBeginLoc(),
                        "braces here leave out a member of type %0, whose initialiser must run before a "
                        "suspension, or a temporary that outlives one; write that member out, or keep what "
                        "follows it in a local")
          << omitted->getType() << list.getSourceRange();
      return;
    }
    if (omitted == nullptr && !llvm::is_contained(early.wholeLists, range))
      omitted = OmittedWorkIn(*element, list);
  }
}

class OrderCheck {
 public:
  explicit OrderCheck(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Gives whether `expression` suspends.
  bool Walk(const Expr& expression) {
    bool suspends = IsSuspension(&expression);
    const auto* lambda = dyn_cast<LambdaExpr>(&expression);
    llvm::SmallVector<const LambdaCapture*, 4> copies;
    for (const Expr* operand : OperandsOf(expression)) {
      if (lambda != nullptr) copies.append(CopiesJustBefore(*operand, *lambda));
      if (!Walk(*operand)) continue;
      suspends = true;
      const auto* creation = dyn_cast<CXXNewExpr>(&expression);
      if (creation != nullptr && operand == creation->getInitializer()) CheckAllocation(*creation);
      if (lambda != nullptr) CheckCopies(std::exchange(copies, {}), *lambda);
    }
    return suspends;
  }

 private:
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

void CheckOmittedMembers(const Stmt* code, const EarlyWork& early, const TokenStream& tokens,
                         Diagnostics& diagnostics) {
  ForEachEvaluatedIn(code, [&](const Expr& part) { CheckList(part, early, tokens, diagnostics); });
}

}  // namespace mn::tool
