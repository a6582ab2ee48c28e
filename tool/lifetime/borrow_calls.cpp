// Calls: the runtime's and the standard library's by what they are known to do, the user's by their bodies.
#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "lifetime/borrow_walker.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Whether a value of this type is an address and little else.
bool IsHandleToMemory(QualType type) {
  return type->isPointerType() || IsStandardView(type) || IsStandardClass(type, {"reference_wrapper"});
}

/// Whether the object that a smart pointer points to dies with it, as long as the pointer is not given away.
bool IsSoleOwner(const Expr& pointer) {
  const Expr* written = pointer.IgnoreParenImpCasts();
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(written->getType());
  if (IsStandardClass(written->getType(), {"unique_ptr"}))
    return IsStandardClass(arguments.back(), {"default_delete"});
  const auto* variable = dyn_cast_or_null<VarDecl>(NamedBy(written));
  if (variable != nullptr && variable->getInit() != nullptr && !isa<ParmVarDecl>(variable))
    written = variable->getInit();
  const auto* call = dyn_cast<CallExpr>(written->IgnoreImplicit());
  if (call == nullptr || call->getDirectCallee() == nullptr ||
      !IsNamed(*call->getDirectCallee(), {"make_shared"}) || arguments.empty()) {
    return false;
  }
  const CXXRecordDecl* record = RecordOf(arguments.front());
  return record == nullptr || record->forallBases([](const CXXRecordDecl* base) {
    return !IsNamed(*base, {"enable_shared_from_this"});
  });
}

/// A string copies what it is built from, so an address beside one may not be kept.
bool KeepsAddresses(QualType wrapper) {
  return llvm::none_of(TypeArgumentsOf(wrapper), [](QualType part) {
    return part->isRecordType() && !IsHandleToMemory(part) && !IsStandardClass(part, {"allocator"});
  });
}

/// The function that `call` leads to through a std::function or a pointer that was initialised with it.
const FunctionDecl* GeneratorBehind(const Expr& call, const CallShape& shape) {
  const bool isErased = shape.object != nullptr && IsTypeErased(shape.object->getType());
  if (!GeneratorKindOf(call.getType()) || (shape.callee != nullptr && !isErased)) return nullptr;
  const auto* variable =
      dyn_cast_or_null<VarDecl>(NamedBy(isErased ? shape.object : cast<CallExpr>(call).getCallee()));
  if (variable == nullptr || !variable->hasLocalStorage() || isa<ParmVarDecl>(variable) ||
      !variable->hasInit())
    return nullptr;
  const Expr* target = AsWritten(variable->getInit());
  if (const auto* address = dyn_cast<UnaryOperator>(target)) target = address->getSubExpr();
  const auto* lambda = dyn_cast<LambdaExpr>(target);
  if (lambda != nullptr)
    return lambda->capture_size() > 0 && !lambda->isGenericLambda() ? lambda->getCallOperator() : nullptr;
  return dyn_cast_or_null<FunctionDecl>(NamedBy(target));
}

bool IsCopyOrMove(const FunctionDecl& function) {
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function))
    return constructor->isCopyOrMoveConstructor();
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  return method != nullptr && (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator());
}

}  // namespace

Borrows BorrowWalker::EvaluateCall(const Expr& expression, const CallShape& shape) {
  Call call{shape, &expression, {}, {}};
  if (constructed_.first == &expression && isa<CXXConstructExpr>(expression))
    call.self = PlacesOf(constructed_.second);
  if (call.object != nullptr) call.self = Evaluate(call.object);
  for (const Expr* argument : call.arguments) call.values.push_back(Evaluate(argument));
  if (const FunctionDecl* target = GeneratorBehind(expression, shape)) call.callee = target;
  if (call.callee == nullptr) return {};

  const auto giveAway = [&](const Borrows& places) {
    for (const Borrow& place : places) givenAway_.insert(place.variable);
  };
  const bool transfers = IsNamed(*call.callee, {"swap", "release", "exchange", "splice", "extract", "merge"});
  if (transfers) giveAway(call.self);
  for (const auto [argument, places] : llvm::zip(call.arguments, call.values)) {
    if (argument->isXValue() || (argument->isLValue() && (transfers || IsSmartPointer(argument->getType()))))
      giveAway(places);
  }

  const bool isStandard = IsInStandardLibrary(*call.callee);
  const bool isLibrary = isStandard || IsInRuntime(*call.callee);
  if (IsCopyOrMove(*call.callee) && (isLibrary || !call.callee->isUserProvided())) {
    if (isa<CXXConstructExpr>(expression)) return HeldBy(call, 0);
    Write(call.self, HeldBy(call, 0),
          llvm::none_of(call.self, [](const Borrow& place) { return place.isPart; }));
    return call.self;
  }
  if (!isLibrary) return CallUsers(call);
  if (!isStandard) return CallRuntime(call);
  if (isa<CXXConstructExpr>(expression)) return ConstructStandard(call);
  return call.object != nullptr ? CallStandardMethod(call) : CallStandardFunction(call);
}

/// What a copy of an argument would point to.
Borrows BorrowWalker::HeldBy(const Call& call, std::size_t argument) {
  const Expr& written = *call.arguments[argument];
  return written.isGLValue() ? Load(call.values[argument], written.getType()) : call.values[argument];
}

/// A closure is copied into the coroutine and called there, so only what its routine keeps besides counts.
Borrows BorrowWalker::KeptByStarted(const Call& start) {
  const CXXRecordDecl* closure = start.arguments.front()->getType()->getAsCXXRecordDecl();
  if (closure == nullptr || !closure->isLambda()) return HeldBy(start, 0);
  if (closure->isGenericLambda()) return {};
  const FunctionDecl& body = *closure->getLambdaCallOperator();
  const Borrows& result = analysis_.Of(body).result;
  if (CoroutineBodyOf(body) != nullptr) {
    Borrows captured = result.empty() ? Borrows() : HeldBy(start, 0);
    for (Borrow& borrow : captured) borrow.borrower = result.front().borrower;
    return captured;
  }
  Borrows outside;
  llvm::copy_if(result, std::back_inserter(outside), [](const Borrow& borrow) {
    return borrow.kind != Borrow::Kind::Argument || borrow.isIndirect;
  });
  return Substitute(
      outside, {{&body, start.arguments.front(), {}}, start.arguments.front(), start.values.front(), {}});
}

Borrows BorrowWalker::CallRuntime(const Call& call) {
  if (IsStart(call.callee) && !call.arguments.empty()) {
    const bool hasOwnerObject =
        call.object != nullptr && !IsLibraryClass(call.object->IgnoreParenImpCasts()->getType(), "OwnerRef");
    starts_.push_back({call.expression, KeptByStarted(call), hasOwnerObject ? call.self : Borrows{Borrow()},
                       true, call.arguments.size() > 1, suspensionDepth_ > 0});
    return {};
  }
  if (call.object != nullptr)
    return IsNamed(*call.callee, {"GetEnumerator", "Clone"}) ? Load(call.self, call.object->getType())
                                                             : Borrows();
  Borrows held;
  for (std::size_t i = 0; i < call.arguments.size(); i++) {
    AddBorrows(held, HeldBy(call, i));
    // A group uses an lvalue in place.
    if (call.arguments[i]->isLValue() && !isa<CXXConstructExpr>(call.expression))
      AddBorrows(held, call.values[i]);
  }
  return call.expression->isPRValue() ? held : Borrows();
}

Borrows BorrowWalker::CallStandardFunction(const Call& call) {
  if (call.arguments.empty()) return {};
  const QualType first = call.arguments.front()->getType();
  Borrows borrows;
  if (IsNamed(*call.callee, {"move", "forward", "as_const", "min", "max", "clamp"})) {
    if (!call.expression->isGLValue()) return {};
    for (const Borrows& value : call.values) AddBorrows(borrows, value);
  } else if (IsNamed(*call.callee, {"ref", "cref", "addressof", "tie", "forward_as_tuple"})) {
    if (IsStandardClass(first, {"reference_wrapper"})) return HeldBy(call, 0);
    for (const Borrows& value : call.values) AddBorrows(borrows, value);
  } else if (IsNamed(*call.callee, {"get", "data", "begin", "end", "cbegin", "cend", "next", "prev"})) {
    if (IsHandleToMemory(first)) return HeldBy(call, 0);
    const bool ownsParts =
        (first->isArrayType() || IsStandardOwner(first)) &&
        llvm::none_of(TypeArgumentsOf(first), [](QualType part) { return part->isReferenceType(); });
    if (ownsParts) return PartsOf(call.values.front(), true);
  } else if (IsNamed(*call.callee, {"make_optional", "make_pair", "make_tuple", "bind"})) {
    for (std::size_t i = 0; i < call.arguments.size(); i++) AddBorrows(borrows, HeldBy(call, i));
  } else if (IsNamed(*call.callee, {"make_unique", "make_shared"})) {
    for (std::size_t i = 0; i < call.arguments.size(); i++) {
      if (HoldsGenerator(call.arguments[i]->getType())) AddBorrows(borrows, HeldBy(call, i));
    }
  } else if (IsNamed(*call.callee, {"swap", "exchange"})) {
    borrows = HeldBy(call, 0);
    for (const Borrows& value : call.values) Write(value, {}, true);
  }
  return borrows;
}

Borrows BorrowWalker::CallStandardMethod(const Call& call) {
  QualType type = call.object->IgnoreParenImpCasts()->getType();
  if (type->isPointerType()) type = type->getPointeeType();
  const bool assigns = call.callee->getOverloadedOperator() == OO_Equal;
  if (assigns ||
      IsNamed(*call.callee, {"clear", "reset", "swap", "assign", "erase", "pop_back", "pop_front", "pop"}))
    Write(call.self, {}, true);
  if (assigns || IsInsertion(*call.callee)) {
    for (std::size_t i = 0; i < call.arguments.size(); i++) {
      const QualType given = call.arguments[i]->getType();
      const bool isElement = llvm::any_of(TypeArgumentsOf(type),
                                          [&](QualType each) { return ElementOf(each) == ElementOf(given); });
      if (isElement || HoldsGenerator(given) || IsTypeErased(type)) Write(call.self, HeldBy(call, i), false);
    }
  }
  if (assigns) return call.self;

  const QualType result = call.expression->getType();
  if (!call.expression->isGLValue() && !IsHandleToMemory(result)) return {};
  if (IsHandleToMemory(type)) {
    const bool givesItself = call.expression->isGLValue() && ClassOf(result) == ClassOf(type);
    return givesItself ? call.self : PartsOf(Load(call.self, type));
  }
  if (IsNamed(*call.callee, {"value_or", "release"})) return {};
  if (IsSmartPointer(type)) return IsSoleOwner(*call.object) ? PartsOf(call.self, true) : Borrows();
  if (!IsStandardOwner(type)) return {};
  return PartsOf(call.self, !IsStandardClass(type, {"array", "optional", "variant", "basic_string"}));
}

Borrows BorrowWalker::ConstructStandard(const Call& call) {
  const QualType type = call.expression->getType();
  if (call.arguments.empty()) return {};
  if (IsLockGuard(type)) return call.values.front();
  if (IsHandleToMemory(type))
    return IsHandleToMemory(call.arguments.front()->getType()) ? HeldBy(call, 0) : call.values.front();
  if (!IsStandardOwner(type) && !IsTypeErased(type) && !IsSmartPointer(type)) return {};
  Borrows held;
  for (std::size_t i = 0; i < call.arguments.size(); i++) {
    const QualType given = call.arguments[i]->getType();
    if (IsStandardClass(given, {"initializer_list"})) {
      AddBorrows(held, Load(HeldBy(call, i), given));
    } else if (!IsHandleToMemory(given) || (IsStandardWrapper(type) && KeepsAddresses(type))) {
      AddBorrows(held, HeldBy(call, i));
    }
  }
  return held;
}

Borrows BorrowWalker::CallUsers(const Call& call) {
  if (!call.callee->hasBody()) return CallUnseen(call);
  const FunctionBorrows& callee = analysis_.Of(*call.callee);
  const bool constructs = isa<CXXConstructExpr>(call.expression);
  Borrows result = Substitute(callee.result, call);
  for (const Start& start : callee.starts) {
    starts_.push_back({call.expression, Substitute(start.routine, call), Substitute(start.owner, call),
                       start.keepsHandle, start.mayQueue, suspensionDepth_ > 0});
  }
  std::vector<Store> stores;
  for (const Store& store : callee.stores) {
    const Borrow& target = store.target.front();
    if (constructs && target.kind == Borrow::Kind::Argument && target.variable == nullptr) {
      AddBorrows(result, Substitute(store.value, call));
    } else {
      stores.push_back({Substitute(store.target, call), Substitute(store.value, call)});
    }
  }
  if (!GeneratorKindOf(call.callee->getReturnType())) ForgetChangeable(call);
  for (const Store& store : stores) Write(store.target, store.value, false);
  return result;
}

/// A function may point what it is given somewhere else.
void BorrowWalker::ForgetChangeable(const Call& call) {
  const auto forget = [&](const Expr* operand, const Borrows& places) {
    if (operand == nullptr) return;
    const QualType type = operand->isGLValue() ? operand->getType() : operand->getType()->getPointeeType();
    if (!type.isNull() && !type.isConstQualified() && !HoldsGenerator(type)) Write(places, {}, true);
  };
  forget(call.object, call.self);
  for (const auto [argument, places] : llvm::zip(call.arguments, call.values)) forget(argument, places);
}

/// A function that returns a generator may be one, and a class with room for a generator may keep one.
Borrows BorrowWalker::CallUnseen(const Call& call) {
  const auto* constructor = dyn_cast<CXXConstructorDecl>(call.callee);
  Borrows kept;
  if (constructor != nullptr && llvm::any_of(PartsOf(*constructor->getParent()), HoldsGenerator)) {
    for (std::size_t i = 0; i < call.arguments.size(); i++) {
      if (HoldsGenerator(call.arguments[i]->getType())) AddBorrows(kept, HeldBy(call, i));
    }
    for (Borrow& borrow : kept) borrow.borrower.isCertain = false;
    return kept;
  }
  if (!GeneratorKindOf(call.callee->getReturnType())) {
    ForgetChangeable(call);
    return {};
  }
  const auto keep = [&](const ParmVarDecl* parameter) {
    Borrow& borrow = kept.emplace_back();
    borrow.kind = Borrow::Kind::Argument;
    borrow.variable = parameter;
    borrow.isIndirect = parameter != nullptr && !parameter->getType()->isReferenceType();
    borrow.borrower = {call.callee->getLocation(), parameter, false, false, false, {}};
  };
  keep(nullptr);
  llvm::for_each(call.callee->parameters(), keep);
  return Substitute(kept, call);
}

/// Turns what a function says of its arguments into what they are in this call.
Borrows BorrowWalker::Substitute(const Borrows& borrows, const Call& call) {
  Borrows all;
  for (const Borrow& formal : borrows) {
    Borrows actual{formal};
    SourceLocation location = call.expression->getExprLoc();
    if (formal.kind == Borrow::Kind::Captured) {
      // Only where the lambda is written do its captures mean what they do here.
      if (cast<CXXMethodDecl>(call.callee)->getParent()->getDeclContext() != function_) continue;
      actual = formal.variable != nullptr ? PlacesOf(formal.variable) : This();
      if (formal.isIndirect && formal.variable != nullptr) actual = Load(actual, formal.variable->getType());
    } else if (formal.kind == Borrow::Kind::Argument && formal.variable == nullptr) {
      actual = formal.isIndirect ? Load(call.self, call.expression->getType()) : call.self;
      if (call.object != nullptr) location = call.object->getBeginLoc();
    } else if (formal.kind == Borrow::Kind::Argument) {
      const unsigned position = cast<ParmVarDecl>(formal.variable)->getFunctionScopeIndex();
      if (position >= call.arguments.size()) continue;
      actual = formal.isIndirect ? HeldBy(call, position) : call.values[position];
      if (!isa<CXXDefaultArgExpr>(call.arguments[position]))
        location = call.arguments[position]->getBeginLoc();
    }
    for (Borrow& borrow : actual) {
      if (formal.needsBorrower && !borrow.borrower.Exists()) {
        if (!borrow.isIndirect) continue;
        borrow.needsBorrower = true;
      }
      if (!borrow.isPart) borrow.field = formal.field;
      borrow.isPart |= formal.isPart;
      borrow.isOnHeap |= formal.isOnHeap;
      if (formal.borrower.Exists() && borrow.borrower.Exists()) {
        // The outer generator runs the inner one when it pleases.
        borrow.borrower.isBrief = false;
        borrow.borrower.leastDuration = {};
      } else if (formal.borrower.Exists()) {
        borrow.borrower = formal.borrower;
        borrow.borrower.argument = location;
      }
      AddBorrows(all, {borrow});
    }
  }
  return all;
}

}  // namespace mn::tool
