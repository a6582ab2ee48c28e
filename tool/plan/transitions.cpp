#include "plan/transitions.hpp"

#include <set>

#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "clang/Analysis/CFG.h"
#include "plan/summary.hpp"

namespace mn::tool {
using namespace clang;

namespace {

class TransitionFinder {
 public:
  explicit TransitionFinder(llvm::ArrayRef<const Expr*> suspensions) : next(suspensions.size() + 1) {
    for (const auto [position, suspension] : llvm::enumerate(suspensions)) {
      states_[suspension->getBeginLoc()] = static_cast<int>(position) + 1;
    }
  }

  void Add(const FunctionDecl& function) {
    CFG::BuildOptions options;
    options.setAllAlwaysAdd();
    const std::unique_ptr<CFG> graph = CFG::buildCFG(&function, const_cast<Stmt*>(CoroutineBodyOf(function)),
                                                     &function.getASTContext(), options);
    if (graph == nullptr) return;
    Search(graph->getEntry(), 0, next[0]);
    for (const CFGBlock* block : *graph) {
      for (std::size_t position = 0; position < block->size(); position++) {
        const Expr* suspension = SuspensionAt(*block, position);
        if (suspension == nullptr) continue;
        const int state = states_.lookup(suspension->getBeginLoc());
        if (YieldsElements(*suspension)) next[state].insert(state);
        Search(*block, position + 1, next[state]);
      }
    }
  }

  std::vector<std::set<int>> next;

 private:
  static bool YieldsElements(const Expr& suspension) {
    return IsElementsOf(*AsWritten(OperandOf(suspension)));
  }

  static const Expr* SuspensionAt(const CFGBlock& block, std::size_t position) {
    const std::optional<CFGStmt> element = block[position].getAs<CFGStmt>();
    return element && IsSuspension(element->getStmt()) ? cast<Expr>(element->getStmt()) : nullptr;
  }

  void Search(const CFGBlock& start, std::size_t from, std::set<int>& found) const {
    std::vector<std::pair<const CFGBlock*, std::size_t>> work{{&start, from}};
    llvm::DenseSet<const CFGBlock*> seen;
    while (!work.empty()) {
      auto [block, position] = work.back();
      work.pop_back();
      for (; position < block->size(); position++) {
        const Expr* suspension = SuspensionAt(*block, position);
        if (suspension == nullptr) continue;
        found.insert(states_.lookup(suspension->getBeginLoc()));
        // An ElementsOf may have no elements.
        if (!YieldsElements(*suspension)) break;
      }
      if (position < block->size() || block->hasNoReturnElement()) continue;
      if (block == &block->getParent()->getExit()) found.insert(kFinishedState);
      for (const CFGBlock* successor : block->succs()) {
        if (successor != nullptr && seen.insert(successor).second) work.emplace_back(successor, 0);
      }
    }
  }

  llvm::DenseMap<SourceLocation, int> states_;
};

}  // namespace

std::vector<std::vector<int>> TransitionsOf(const Generator& generator,
                                            llvm::ArrayRef<const Expr*> suspensions) {
  TransitionFinder finder(suspensions);
  if (generator.instantiations.empty()) finder.Add(*generator.function);
  for (const FunctionDecl* instantiation : generator.instantiations) finder.Add(*instantiation);

  std::vector<std::vector<int>> transitions;
  for (const std::set<int>& states : finder.next) {
    std::vector<int>& next = transitions.emplace_back(states.begin(), states.end());
    if (!next.empty() && next.front() == kFinishedState)
      std::rotate(next.begin(), next.begin() + 1, next.end());
  }
  return transitions;
}

}  // namespace mn::tool
