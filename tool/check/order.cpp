// Work that the compiler does unwritten, ahead of a suspension. The lowered code could do it only afterwards.
#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "check/checks.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// A member that braces leave out, in or as `element` of `parent`, and whose initialisation could be noticed.
const Expr* OmittedWorkIn(const Expr& element, const Expr& parent) {
  if (!IsWritten(element)) return !isa<InitListExpr>(parent) || IsTimeless(element) ? nullptr : &element;
  const auto* list = dyn_cast<InitListExpr>(element.IgnoreParenImpCasts());
  // A temporary is kept whole.
  if (list == nullptr || isa<MaterializeTemporaryExpr>(element)) return nullptr;
  llvm::SmallVector<const Expr*, 4> parts = OperandsOf(*list);
  if (const Expr* filler = list->getArrayFiller()) parts.push_back(filler);
  for (const Expr* part : parts) {
    if (const Expr* omitted = OmittedWorkIn(*part, *list)) return omitted;
  }
  return nullptr;
}

void RefuseOmitted(const Expr& omitted, const Expr& list, Diagnostics& diagnostics) {
  diagnostics.Error(list.getBeginLoc(),
                    "braces here leave out a member of type %0, whose initialiser must run before the "
                    "suspension; write that member out, or await into a local first")
      << omitted.getType() << list.getSourceRange();
}

void CheckListAroundKept(const Expr& list, llvm::ArrayRef<TokenRange> kept, const TokenStream& tokens,
                         Diagnostics& diagnostics) {
  const Expr* omitted = nullptr;
  for (const Expr* element : OperandsOf(list)) {
    if (omitted == nullptr) {
      omitted = OmittedWorkIn(*element, list);
      continue;
    }
    const auto first = tokens.Find(element->getBeginLoc());
    const auto last = tokens.Find(element->getEndLoc());
    if (!IsWritten(*element) || !first || !last) continue;
    if (llvm::none_of(kept, [&](TokenRange each) { return TokenRange{*first, *last}.Contains(each); }))
      continue;
    diagnostics.Error(
        list.getBeginLoc(),
        "braces here leave out a member of type %0, whose initialiser must run before a temporary "
        "that outlives a suspension is made; write that member out, or keep the temporary in a local")
        << omitted->getType() << list.getSourceRange();
    return;
  }
}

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
      const bool waits = Walk(*operand);
      if (waits && omitted != nullptr)
        RefuseOmitted(*std::exchange(omitted, nullptr), expression, diagnostics_);
      if (omitted == nullptr) omitted = OmittedWorkIn(*operand, expression);
      if (!waits) continue;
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

void CheckOrderAroundKept(const Stmt* code, llvm::ArrayRef<TokenRange> kept, const TokenStream& tokens,
                          Diagnostics& diagnostics) {
  if (code == nullptr || kept.empty()) return;
  const auto* expression = dyn_cast<Expr>(code);
  if (expression == nullptr) {
    if (const auto* end = dyn_cast<CoreturnStmt>(code))
      return CheckOrderAroundKept(OperandOf(*end), kept, tokens, diagnostics);
    for (const Stmt* child : code->children()) CheckOrderAroundKept(child, kept, tokens, diagnostics);
    return;
  }
  ForEachEvaluated(*expression, [&](const Expr& part) {
    if (const auto* block = dyn_cast<StmtExpr>(&part))
      CheckOrderAroundKept(block->getSubStmt(), kept, tokens, diagnostics);
    if (!OrderIsOpen(part)) CheckListAroundKept(part, kept, tokens, diagnostics);
  });
}

}  // namespace mn::tool
