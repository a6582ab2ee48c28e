// Decides which of a function's starts outlive what they were lent, and which are for its callers to judge.
#include "analysis/class_kinds.hpp"
#include "analysis/types.hpp"
#include "lifetime/borrow_walker.hpp"
#include "lifetime/timeline.hpp"

namespace mn::tool {
using namespace clang;

bool BorrowWalker::Dies(const Borrow& borrow) const {
  // A coroutine that waits on one of these is told when it is destroyed.
  const QualType type = borrow.ObjectType();
  if (IsLibraryClass(type, "Signal") || IsLibraryClass(type, "Event")) return false;
  return borrow.kind == Borrow::Kind::Temporary || !borrow.isOnHeap || !givenAway_.contains(borrow.variable);
}

void BorrowWalker::JudgeStarts() {
  for (Start& start : starts_) {
    llvm::erase_if(start.routine, [&](const Borrow& borrow) {
      const bool isOverInTime = borrow.borrower.isBrief && !start.mayQueue;
      return borrow.kind == Borrow::Kind::Static || isOverInTime || (!borrow.IsOutside() && !Dies(borrow));
    });
  }
  llvm::erase_if(starts_, [](const Start& start) { return start.routine.empty(); });
  if (starts_.empty()) return;

  const Timeline timeline(*function_, analysis_.Calls());
  for (Start& start : starts_) {
    if (IsStart(ShapeOfCall(*start.call)->callee)) start.keepsHandle = !timeline.IsDiscarded(*start.call);
    const auto isLocal = [](const Borrow& owner) { return owner.kind == Borrow::Kind::Local; };
    const Effects endsWith = start.owner.empty()                  ? kEndsOwner | kEndsScheduler
                             : llvm::any_of(start.owner, isLocal) ? kEndsScheduler
                                                                  : 0;
    const auto isAttended = [&](const VarDecl* local, Duration leastDuration) {
      const auto endsInTime = [&](const Borrow& owner) {
        if (owner.kind != Borrow::Kind::Local) return owner.kind == Borrow::Kind::Temporary;
        return Dies(owner) && timeline.EndsWithin(*cast<VarDecl>(owner.variable), local);
      };
      return llvm::any_of(start.owner, endsInTime) ||
             timeline.Attends({start.call, local, start.keepsHandle, endsWith, leastDuration});
    };
    Borrows fromCaller;
    for (const Borrow& borrow : start.routine) {
      if (borrow.kind == Borrow::Kind::Temporary) {
        if (!start.isAwaited && borrow.borrower.Exists())
          found_.dangling.push_back({Dangling::Kind::Stored, borrow.borrower.argument, borrow});
      } else if (borrow.kind == Borrow::Kind::Local) {
        const auto* local = cast<VarDecl>(borrow.variable);
        const bool readsAnswer =
            borrow.borrower.mayAnswerAtOnce && timeline.IsNamedAfter(*local, *start.call);
        if (!readsAnswer && !isAttended(local, borrow.borrower.leastDuration))
          found_.dangling.push_back({Dangling::Kind::Started, start.call->getExprLoc(), borrow});
      } else {
        fromCaller.push_back(borrow);
      }
    }
    if (fromCaller.empty() || found_.starts.size() >= kMostBorrows || isAttended(nullptr, {})) continue;
    start.routine = std::move(fromCaller);
    llvm::erase_if(start.owner, isLocal);
    found_.starts.push_back(std::move(start));
  }
}

}  // namespace mn::tool
