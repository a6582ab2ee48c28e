#include "analysis/expressions.hpp"
#include "check/instance.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/temporaries.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class TemporaryCheck {
 public:
  explicit TemporaryCheck(const Instance& instance) : instance_(instance) {}

  void Check(const Expr& expression) {
    pending_.clear();
    Walk(expression);
  }

 private:
  /// The operand of a suspension that is copied out at once, and so needs no room.
  const Expr* ConsumedBy(const Expr& suspension) {
    const Expr* operand = OperandOf(suspension);
    if (instance_.plan.kind == GeneratorKind::Routine)
      return IsCopiedWait(operand->getType()) ? AsTemporary(operand) : nullptr;
    const bool yieldsElements = IsElementsOf(*AsWritten(operand));
    if (yieldsElements && !llvm::is_contained(instance_.plan.elementYields,
                                              instance_.tokens.IndexOf(suspension.getBeginLoc()))) {
      instance_.Refuse(operand->getBeginLoc(), "this is an ElementsOf",
                       "write mn::ElementsOf(...) right after co_yield");
    }
    const bool yieldsReferences =
        TypeArgumentsOf(instance_.function.getReturnType()).front()->isReferenceType();
    return yieldsElements || !yieldsReferences ? AsTemporary(operand) : nullptr;
  }

  void Walk(const Expr& expression) {
    if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) return WalkDefault(*defaulted);
    for (const Expr* operand : OperandsOf(expression)) {
      if (instance_.held.Has(*operand) && AsTemporary(operand) == nullptr)
        instance_.analysis.FindTemporariesBehind(*operand, instance_.function, pointedInto_);
      Walk(*operand);
    }
    const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression);
    if (temporary != nullptr && !TemporaryRules::IsExtended(expression) &&
        (instance_.escapes.MustKeep(*temporary) || pointedInto_.contains(temporary)) &&
        !instance_.HasRoom(*temporary)) {
      pending_.emplace_back(temporary, temporary->getBeginLoc());
    }
    if (!IsSuspension(&expression)) return;
    const Expr* consumed = ConsumedBy(expression);
    for (const auto& [unplanned, location] : std::exchange(pending_, {})) {
      if (unplanned == consumed) continue;
      instance_.Refuse(location, instance_.Describe(*unplanned) + " made here outlives a suspension",
                       "keep it in a local, or write the conversion out");
    }
  }

  void WalkDefault(const CXXDefaultArgExpr& argument) {
    const TokenIndex call = instance_.tokens.Find(argument.getUsedLocation()).value_or(0);
    if (llvm::any_of(instance_.plan.defaultedCalls, [&](TokenRange range) { return range.Contains(call); }))
      return;
    const std::size_t known = pending_.size();
    Walk(*argument.getExpr());
    for (auto& entry : llvm::drop_begin(pending_, known)) entry.second = argument.getUsedLocation();
  }

  const Instance& instance_;
  TemporarySet pointedInto_;
  /// Temporaries without room that have been made so far in this expression, and where to blame them.
  std::vector<std::pair<const MaterializeTemporaryExpr*, SourceLocation>> pending_;
};

}  // namespace

void CheckInstantiatedTemporaries(const Instance& instance) {
  TemporaryCheck check(instance);
  for (const Expr* expression : instance.index.suspendingExpressions) check.Check(*expression);
}

}  // namespace mn::tool
