// Statements, and expressions other than calls.
#include "lifetime/borrow_walker.hpp"

#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using namespace clang;

namespace {

Borrow BorrowOf(Borrow::Kind kind, const ValueDecl* variable) {
  Borrow borrow;
  borrow.kind = kind;
  borrow.variable = variable;
  return borrow;
}

const void* HolderOf(const Borrow& place) {
  if (place.temporary != nullptr) return place.temporary;
  return place.variable;
}

const CXXRecordDecl* ClosureOf(const FunctionDecl* function) {
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(function);
  return method != nullptr && method->getParent()->isLambda() ? method->getParent() : nullptr;
}

bool EndsInJump(const Stmt* statement) {
  if (const auto* block = dyn_cast_or_null<CompoundStmt>(statement)) return EndsInJump(block->body_back());
  return isa_and_nonnull<ReturnStmt, CoreturnStmt, BreakStmt, ContinueStmt, GotoStmt>(statement);
}

}  // namespace

void BorrowWalker::WalkFunction() {
  if (const CXXRecordDecl* closure = ClosureOf(function_)) {
    for (const LambdaCapture& capture : closure->captures()) {
      if (capture.getCaptureKind() == LCK_ByCopy) copies_.insert(capture.getCapturedVar());
      if (capture.getCaptureKind() == LCK_StarThis) copies_.insert(nullptr);
    }
  }
  for (const ParmVarDecl* parameter : function_->parameters()) {
    Borrow given = BorrowOf(Borrow::Kind::Argument, parameter);
    given.isIndirect = !parameter->getType()->isReferenceType();
    (given.isIndirect ? contents_[parameter] : references_[parameter]) = {given};
    found_.locals[parameter] = {given};
  }
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function_)) {
    for (const CXXCtorInitializer* init : constructor->inits())
      Write(PartsOf(This()), Evaluate(init->getInit()), false);
  }
  Walk(WrittenBodyOf(*function_));
  // A function that runs a generator which it has stored may well be done with it.
  if (!found_.stores.empty() &&
      (analysis_.Calls().Of(*function_).effects & (kStepsGenerator | kRunsFrames)) != 0)
    found_.stores.clear();
  llvm::copy_if(returned_, std::back_inserter(found_.dangling),
                [&](const Dangling& each) { return Dies(each.borrow); });
  JudgeStarts();
}

void BorrowWalker::Walk(const Stmt* statement) {
  if (statement == nullptr) return;
  if (const auto* expression = dyn_cast<Expr>(statement)) {
    Evaluate(expression);
  } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
    for (const Decl* each : declarations->decls()) {
      if (const auto* variable = dyn_cast<VarDecl>(each)) Declare(*variable);
    }
  } else if (const auto* branch = dyn_cast<IfStmt>(statement)) {
    WalkBranches(*branch);
  } else if (const auto* result = dyn_cast<ReturnStmt>(statement)) {
    Return(result->getRetValue());
  } else if (const auto* end = dyn_cast<CoreturnStmt>(statement)) {
    Return(OperandOf(*end));
  } else {
    for (const Stmt* part : EvaluatedPartsOf(*statement)) Walk(part);
  }
}

void BorrowWalker::WalkBranches(const IfStmt& branch) {
  Walk(branch.getInit());
  Walk(branch.getConditionVariableDeclStmt());
  Walk(branch.getCond());
  const std::size_t before = history_.size();
  Walk(branch.getThen());
  llvm::MapVector<Holder, Borrows> changed;
  for (; history_.size() > before; history_.pop_back()) {
    auto& [holder, earlier] = history_.back();
    changed.insert({holder, std::exchange(contents_[holder], std::move(earlier))});
  }
  Walk(branch.getElse());
  if (EndsInJump(branch.getThen())) return;
  for (auto& [holder, borrows] : changed) {
    if (!EndsInJump(branch.getElse())) AddBorrows(borrows, contents_.lookup(holder));
    Set(holder, std::move(borrows));
  }
}

void BorrowWalker::Declare(const VarDecl& variable) {
  if (variable.getInit() == nullptr) return;
  if (variable.hasLocalStorage()) constructed_ = {variable.getInit()->IgnoreImplicit(), &variable};
  Borrows borrows = Evaluate(variable.getInit());
  if (borrows.empty() || !variable.hasLocalStorage()) return;
  found_.locals[&variable] = borrows;
  (variable.getType()->isReferenceType() ? references_[&variable] : contents_[&variable]) =
      std::move(borrows);
}

void BorrowWalker::Return(const Expr* value) {
  for (const Borrow& borrow : Evaluate(value)) {
    if (borrow.IsOutside() || borrow.kind == Borrow::Kind::Static) AddBorrows(found_.result, {borrow});
    if (borrow.kind == Borrow::Kind::Local && borrow.borrower.Exists())
      returned_.push_back({Dangling::Kind::Returned, value->getBeginLoc(), borrow});
  }
}

Borrows BorrowWalker::Evaluate(const Expr* expression) {
  if (expression == nullptr || expression->getType().isNull() || expression->isTypeDependent()) return {};
  Borrows borrows = EvaluateForm(*expression);
  if (!borrows.empty() && expression->isPRValue() && !analysis_.CanPoint(expression->getType())) return {};
  return borrows;
}

Borrows BorrowWalker::EvaluateForm(const Expr& expression) {
  if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) return PlacesOf(name->getDecl());
  if (isa<CXXThisExpr>(expression)) return This();
  if (const auto* conversion = dyn_cast<CastExpr>(&expression)) {
    const Borrows borrows = Evaluate(conversion->getSubExpr());
    if (conversion->getCastKind() == CK_LValueToRValue) return Load(borrows, expression.getType());
    return conversion->getCastKind() == CK_ArrayToPointerDecay ? PartsOf(borrows) : borrows;
  }
  if (const auto* member = dyn_cast<MemberExpr>(&expression)) {
    Borrows borrows = Evaluate(member->getBase());
    const auto* field = dyn_cast<FieldDecl>(member->getMemberDecl());
    if (field == nullptr || field->getType()->isReferenceType()) return {};
    for (Borrow& borrow : borrows) {
      if (!borrow.isPart) borrow.field = field;
    }
    return PartsOf(borrows);
  }
  if (const auto* element = dyn_cast<ArraySubscriptExpr>(&expression)) {
    Evaluate(element->getIdx());
    return PartsOf(Evaluate(element->getBase()));
  }
  if (const auto* choice = dyn_cast<ConditionalOperator>(&expression)) {
    Evaluate(choice->getCond());
    Borrows borrows = Evaluate(choice->getTrueExpr());
    AddBorrows(borrows, Evaluate(choice->getFalseExpr()));
    return borrows;
  }
  if (const auto* operation = dyn_cast<BinaryOperator>(&expression)) return EvaluateOperator(*operation);
  if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression))
    return EvaluateTemporary(*temporary);
  if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) return EvaluateLambda(*lambda);
  if (const std::optional<CallShape> call = ShapeOfCall(expression)) return EvaluateCall(expression, *call);
  if (const auto* creation = dyn_cast<CXXNewExpr>(&expression)) {
    // The pointer stands for the generators in the new object, which is itself no borrow.
    Borrows borrows = Evaluate(creation->getInitializer());
    llvm::erase_if(borrows, [](const Borrow& borrow) { return !borrow.borrower.Exists(); });
    return borrows;
  }

  const llvm::SaveAndRestore depth(suspensionDepth_, suspensionDepth_ + (IsSuspension(&expression) ? 1 : 0));
  const auto* unary = dyn_cast<UnaryOperator>(&expression);
  const bool joinsParts =
      (unary != nullptr && !unary->isPostfix()) ||
      isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, CXXDefaultArgExpr, CXXDefaultInitExpr, InitListExpr,
          CXXParenListInitExpr, CXXStdInitializerListExpr>(expression);
  Borrows borrows;
  for (const Stmt* part : EvaluatedPartsOf(expression))
    joinsParts ? AddBorrows(borrows, Evaluate(cast<Expr>(part))) : Walk(part);
  return borrows;
}

Borrows BorrowWalker::EvaluateOperator(const BinaryOperator& operation) {
  Borrows left = Evaluate(operation.getLHS());
  Borrows right = Evaluate(operation.getRHS());
  if (operation.getOpcode() == BO_Assign) Write(left, right, true);
  if (operation.isAssignmentOp()) return left;
  if (operation.isCommaOp()) return right;
  if (!operation.isAdditiveOp()) return {};
  AddBorrows(left, right);
  return left;
}

Borrows BorrowWalker::EvaluateTemporary(const MaterializeTemporaryExpr& temporary) {
  if (Borrows held = Evaluate(temporary.getSubExpr()); !held.empty()) contents_[&temporary] = std::move(held);
  const bool dies = temporary.getStorageDuration() == SD_FullExpression;
  const auto* keeper = dyn_cast_or_null<VarDecl>(temporary.getExtendingDecl());
  if (!dies && (keeper == nullptr || !keeper->hasLocalStorage())) return {Borrow()};
  Borrow place = BorrowOf(dies ? Borrow::Kind::Temporary : Borrow::Kind::Local, keeper);
  place.temporary = &temporary;
  return {place};
}

Borrows BorrowWalker::EvaluateLambda(const LambdaExpr& lambda) {
  Borrows held;
  for (const auto [capture, init] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
    const Borrows borrows = Evaluate(init);
    if (lambda.isInitCapture(&capture) && capture.getCaptureKind() == LCK_ByRef)
      references_[capture.getCapturedVar()] = borrows;
    AddBorrows(held, borrows);
  }
  return held;
}

Borrows BorrowWalker::PlacesOf(const ValueDecl* variable) {
  if (const auto bound = references_.find(variable); bound != references_.end()) return bound->second;
  if (copies_.contains(variable)) return PartsOf({BorrowOf(Borrow::Kind::Argument, nullptr)});
  if (const auto* binding = dyn_cast<BindingDecl>(variable)) {
    // The `get` of a tuple may give a reference to something else.
    const bool isMember = binding->getHoldingVar() == nullptr;
    const auto isReference = [](QualType part) { return part->isReferenceType(); };
    const ValueDecl* whole = binding->getDecomposedDecl();
    if (whole == nullptr) return {};
    const QualType type = whole->getType().getNonReferenceType();
    if (isMember) return Evaluate(binding->getBinding());
    const bool ownsParts = IsStandardOwner(type) && llvm::none_of(TypeArgumentsOf(type), isReference);
    return ownsParts ? PartsOf(PlacesOf(whole)) : Borrows();
  }
  const auto* object = dyn_cast<VarDecl>(variable);
  if (object == nullptr) return {};
  if (!object->hasLocalStorage()) return {Borrow()};
  if (function_ == nullptr) return {};
  if (object->isInitCapture() || object->getDeclContext() != function_)
    return ClosureOf(function_) != nullptr ? Borrows{BorrowOf(Borrow::Kind::Captured, object)} : Borrows();
  return object->getType()->isReferenceType() ? Borrows() : Borrows{BorrowOf(Borrow::Kind::Local, object)};
}

Borrows BorrowWalker::This() const {
  if (copies_.contains(nullptr)) return PartsOf({BorrowOf(Borrow::Kind::Argument, nullptr)});
  return {
      BorrowOf(ClosureOf(function_) != nullptr ? Borrow::Kind::Captured : Borrow::Kind::Argument, nullptr)};
}

/// Parts are not told apart, so from a part nothing is read but a generator.
Borrows BorrowWalker::Load(const Borrows& places, QualType type) {
  Borrows borrows;
  for (const Borrow& place : places) {
    if (place.isIndirect || place.kind == Borrow::Kind::Static || (place.isPart && !HoldsGenerator(type)))
      continue;
    if (place.borrower.Exists()) {
      if (HoldsGenerator(type)) AddBorrows(borrows, {place});
      continue;
    }
    Borrows held = contents_.lookup(HolderOf(place));
    if (place.IsOutside()) {
      held = {BorrowOf(place.kind, place.variable)};
      held.front().isIndirect = true;
    }
    if (place.isPart) {
      for (Borrow& borrow : held) borrow.needsBorrower = borrow.isIndirect && !borrow.borrower.Exists();
      llvm::erase_if(held,
                     [](const Borrow& borrow) { return !borrow.needsBorrower && !borrow.borrower.Exists(); });
    }
    AddBorrows(borrows, held);
  }
  return borrows;
}

void BorrowWalker::Set(Holder holder, Borrows borrows) {
  if (borrows.empty() && !contents_.contains(holder)) return;
  history_.emplace_back(holder, std::exchange(contents_[holder], std::move(borrows)));
}

void BorrowWalker::Write(const Borrows& places, const Borrows& value, bool replaces) {
  Borrows fromCaller;
  llvm::copy_if(value, std::back_inserter(fromCaller),
                [](const Borrow& borrow) { return borrow.IsOutside(); });
  for (const Borrow& place : places) {
    if (place.kind == Borrow::Kind::Local || place.kind == Borrow::Kind::Temporary) {
      Borrows held = replaces ? Borrows() : contents_.lookup(HolderOf(place));
      AddBorrows(held, value);
      Set(HolderOf(place), std::move(held));
    } else if (!fromCaller.empty() && found_.stores.size() < kMostBorrows) {
      found_.stores.push_back({{place}, fromCaller});
    }
    if (place.kind == Borrow::Kind::Temporary || suspensionDepth_ > 0) continue;
    for (const Borrow& borrow : value) {
      if (borrow.kind == Borrow::Kind::Temporary && borrow.borrower.Exists())
        found_.dangling.push_back({Dangling::Kind::Stored, borrow.borrower.argument, borrow});
    }
  }
}

}  // namespace mn::tool
