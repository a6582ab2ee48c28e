// Where addresses may go in a call.
#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang_compat.hpp"
#include "copying/flow_walker.hpp"

namespace mn::tool::flow {
using namespace clang;

FlowAddresses FlowWalker::SelfLinksOf(const CXXMethodDecl& method) {
  const QualType type = TypeDeclaredBy(*method.getParent());
  const FunctionDecl* const definition = judge_.code.DefinitionOf(method);
  if (definition == nullptr || CoroutineBodyOf(*definition) != nullptr || method.getParent()->isLambda() ||
      WrittenCopyOf(*method.getParent()) != nullptr || !CanPoint(type)) {
    return {};
  }
  if (const auto [known, isNew] = selfLinks_.try_emplace(definition); !isNew) return known->second;
  FlowWalker walker(*definition, judge_, escapes_, selfLinks_);
  walker.Walk();
  const bool isClosed = judge_.IsClosed(type);
  return selfLinks_[definition] = Changed(walker.ownLinks_, [&](FlowAddress& address) {
           if (isClosed && address.depth >= Depth::Buffer) address.depth = Depth::SealedBuffer;
         });
}

QualType FlowWalker::ResultTypeOf(const Expr& expression) const {
  return expression.isGLValue() ? context_.getLValueReferenceType(expression.getType())
                                : expression.getType();
}

FlowArgument FlowWalker::EvaluateArgument(const Expr& expression) {
  const bool isPointer = !expression.isGLValue() && expression.getType()->isPointerType();
  const auto objectType = [&](const Expr& form) {
    return isPointer && form.getType()->isPointerType() ? form.getType()->getPointeeType() : form.getType();
  };
  FlowArgument argument{Evaluate(&expression), objectType(expression), {}};
  if (!expression.isGLValue() && !isPointer) std::swap(argument.places, argument.contents);
  // A base's code may reach all of the object, and the standard classes are known only as wholes.
  if (const QualType whole = objectType(*expression.IgnoreParenBaseCasts()); whole->isRecordType()) {
    argument.type = argument.type.isConstQualified() ? whole.withConst() : whole;
  }
  // A class that is only pointed to may be incomplete in another translation unit.
  const auto isOutside = [this](const FlowAddress& place) {
    return flow_.nodes[place.node].kind == FlowNode::Kind::Target || place.depth == Depth::Beyond;
  };
  if (argument.type->isRecordType() && (judge_.IsShared() || argument.type->isIncompleteType()) &&
      !argument.places.empty() && llvm::all_of(argument.places, isOutside))
    argument.type =
        argument.type.isConstQualified() ? context_.DependentTy.withConst() : context_.DependentTy;
  argument.isBytesOfAddresses = ExposesAddresses(expression);
  Merge(argument.contents,
        Load(argument.places, argument.isBytesOfAddresses ? context_.VoidPtrTy : argument.type));
  return argument;
}

void FlowWalker::Derive(const FlowAddresses& places, QualType type, const TypeSet& wanted,
                        FlowAddresses& result) {
  const Contents& contents = judge_.ContentsOf(type);
  const bool ownsClosed = !contents.sealed.Empty();
  for (const FlowAddress& place : places) {
    const auto add = [&](Depth depth) { Merge(result, {{place.node, depth}}); };
    if (place.depth == Depth::Beyond && flow_.nodes[place.node].kind != FlowNode::Kind::Target) {
      add(Depth::Beyond);  // Nothing that a local only shares is copied with it.
      continue;
    }
    const bool isOutOfSight = place.depth != Depth::Storage && place.depth != Depth::Buffer;
    if (wanted.Meets(contents.inlined)) {
      // A container that a closed class hands out is still out of sight.
      const bool isWhole = wanted.types.contains(ElementOf(type).getTypePtr());
      Merge(result, ownsClosed && !isWhole ? Within({place}, type) : FlowAddresses{place});
    }
    if (wanted.Meets(contents.open)) add(isOutOfSight ? Depth::SealedBuffer : Depth::Buffer);
    if (wanted.Meets(contents.sealed)) add(Depth::SealedBuffer);
    if (wanted.Meets(contents.shared)) add(Depth::Beyond);
  }
}

FlowAddresses FlowWalker::HeldBehind(const FlowAddresses& addresses) const {
  FlowAddresses behind;
  for (FlowAddresses next = addresses; !next.empty();) {
    FlowAddresses held;
    for (const FlowAddress& address : next) {
      if (address.cover < Cover::Suspected && flow_.nodes[address.node].kind != FlowNode::Kind::Child)
        Merge(held, flow_.held[address.node]);
    }
    next = Merge(behind, held) ? held : FlowAddresses();
  }
  return behind;
}

FlowAddresses FlowWalker::Offer(const FlowArgument& argument, QualType to, bool isUsersCode) {
  const TypeSet& targets = judge_.TargetsOf(to);
  if (!CanPoint(to)) return {};
  // The standard library puts no address in a std::function but those that it is handed.
  const TypeSet wanted{targets.types, targets.hasAll && (isUsersCode || !judge_.Hides(to))};
  FlowAddresses result;
  if (!argument.isDropped) Derive(argument.places, argument.type, wanted, result);
  Merge(result, argument.contents);
  // An initializer_list or an iterator only leads to what the callee takes.
  for (const FlowAddress& address : HeldBehind(argument.contents)) {
    const FlowNode& node = flow_.nodes[address.node];
    if (node.kind == FlowNode::Kind::Child || address.depth == Depth::Beyond) continue;
    const Contents& there = judge_.ContentsOf(node.type);
    if (address.cover != Cover::None || node.kind == FlowNode::Kind::Target || wanted.Meets(there.inlined) ||
        wanted.Meets(there.open) || wanted.Meets(there.sealed))
      Merge(result, {address});
  }
  if (!isUsersCode) return result;
  for (const FlowAddress& address : argument.contents) {
    const FlowNode& node = flow_.nodes[address.node];
    FlowAddresses derived;
    if (address.cover >= Cover::Suspected) continue;
    if (node.kind != FlowNode::Kind::Target) {
      Derive({address}, node.type, wanted, derived);
    } else if (judge_.IsShared()) {
      Derive({address}, context_.DependentTy, wanted, derived);
    } else {
      for (const Type* target : judge_.TargetsOf(node.type).types)
        Derive({address}, QualType(target, 0), wanted, derived);
    }
    Merge(result, derived);
  }
  return result;
}

llvm::SmallVector<FlowArgument, 4> FlowWalker::EvaluateArguments(const Expr& expression,
                                                                 const CallShape& call, bool isUsersCode) {
  llvm::SmallVector<FlowArgument, 4> arguments;
  const Escapes* known = isUsersCode && call.callee != nullptr ? escapes_.OfCallee(*call.callee) : nullptr;
  const auto add = [&](const Expr& written, bool isDropped) {
    FlowArgument argument = EvaluateArgument(written);
    // A pointer that a class owns can be handed out without the class's own address.
    const TypeSet& sealed = judge_.ContentsOf(argument.type).sealed;
    argument.isDropped = isDropped && sealed.Empty();
    arguments.push_back(std::move(argument));
  };
  if (call.object != nullptr) {
    add(*call.object, known != nullptr && !known->self);
  } else if (const auto* plain = dyn_cast<CallExpr>(&expression)) {
    Evaluate(plain->getCallee());
  }
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    add(*argument, known != nullptr && argument->isGLValue() && index < call.callee->getNumParams() &&
                       !known->variables.contains(call.callee->getParamDecl(index)));
  }
  return arguments;
}

FlowAddresses FlowWalker::ResultOfCall(const Expr& expression, const CallShape& call,
                                       llvm::ArrayRef<FlowArgument> arguments, bool isUsersCode) {
  const FunctionDecl* callee = call.callee;
  const QualType type = ResultTypeOf(expression);
  // A generator's own body is followed when it is lowered, so here it only keeps its arguments.
  const FunctionDecl* definition = callee != nullptr ? judge_.code.DefinitionOf(*callee) : nullptr;
  const bool isGenerator =
      GeneratorKindOf(type) && (definition == nullptr || CoroutineBodyOf(*definition) != nullptr);
  const bool onlyKeeps = isGenerator || (callee != nullptr && IsInRuntime(*callee) && call.object == nullptr);
  FlowAddresses result;
  for (const FlowArgument& argument : arguments) {
    if (onlyKeeps) {
      if (CanPoint(type)) Merge(result, argument.contents);
      if (CanPoint(type) &&
          (isGenerator || judge_.TargetsOf(type).Meets(judge_.ContentsOf(argument.type).inlined))) {
        Merge(result, argument.places);
      }
      if (IsElementsOf(expression)) Derive(argument.places, argument.type, {{}, true}, result);
    } else {
      Merge(result, Offer(argument, type, isUsersCode));
    }
  }
  if (GeneratorKindOf(type) && isUsersCode) {
    const unsigned child = NodeFor(&expression, {FlowNode::Kind::Child, type, nullptr, &expression});
    Hold(child, result);
    Merge(result, {{child, Depth::Beyond}});
  } else if (isUsersCode && CanPoint(type) && !isa_and_nonnull<CXXConstructorDecl>(callee) &&
             (call.object == nullptr || result.empty())) {
    Merge(result, {kOutside});
  }
  return result;
}

void FlowWalker::LinkSelf(const CXXMethodDecl& method, const FlowAddresses& places) {
  for (const FlowAddress& place : places) {
    if (place.depth != Depth::Beyond) Store({place}, Rebased(SelfLinksOf(method), kUnbuilt, place.node));
  }
}

FlowAddresses FlowWalker::EvaluateCall(const Expr& expression, const CallShape& call) {
  const FunctionDecl* callee = call.callee;
  const bool isRuntime = callee != nullptr && IsInRuntime(*callee);
  const bool callsErased =
      call.object != nullptr && callee != nullptr && callee->getOverloadedOperator() == OO_Call;
  const bool isUsersCode = callee == nullptr || callsErased || (!isRuntime && !IsInStandardLibrary(*callee));
  const auto arguments = EvaluateArguments(expression, call, isUsersCode);
  const QualType type = ResultTypeOf(expression);

  const auto* constructor = dyn_cast_or_null<CXXConstructorDecl>(callee);
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(callee);
  if (constructor != nullptr && constructor->isCopyOrMoveConstructor()) return arguments.front().contents;
  if (method != nullptr && arguments.size() == 2 &&
      (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator())) {
    Store(arguments.front().places, arguments.back().contents);
    return arguments.front().places;
  }
  if (IsStart(callee)) {
    const unsigned node =
        NodeFor(nullptr, {FlowNode::Kind::Started, context_.VoidPtrTy, nullptr, CoroutineBodyOf(function_)});
    Hold(node, arguments[call.object != nullptr ? 1 : 0].contents);
    return {};
  }

  FlowAddresses result = ResultOfCall(expression, call, arguments, isUsersCode);
  if (!isRuntime) {
    StoreThroughArguments(arguments, call, isUsersCode);
    Merge(result, PassNumbers(arguments, call, type, isUsersCode));
  }
  if (isUsersCode && constructor != nullptr) {
    Merge(result, SelfLinksOf(*constructor));
  } else if (isUsersCode && method != nullptr && call.object != nullptr && !method->isConst()) {
    LinkSelf(*method, arguments.front().places);
  }
  return !isRuntime && !expression.isGLValue() && judge_.Hides(type) ? Hidden(std::move(result)) : result;
}

bool FlowWalker::FitsNumber(QualType type) const {
  if (type->isVoidType() || type->isCharType() || type->isStdByteType() || type->isDependentType())
    return true;
  if (type->isIncompleteType() || (!type->isIntegerType() && !type->isRecordType() && !type->isArrayType()))
    return false;
  return InvolvesMachine(type) || context_.getTypeSize(type) >= context_.getTypeSize(context_.VoidPtrTy);
}

FlowAddresses FlowWalker::PassNumbers(llvm::ArrayRef<FlowArgument> arguments, const CallShape& call,
                                      QualType result, bool isUsersCode) {
  const FunctionDecl* const callee = call.callee;
  const bool isOwn = isUsersCode && callee != nullptr && callee->getBuiltinID() == 0 &&
                     !context_.getSourceManager().isInSystemHeader(callee->getLocation());
  const bool isUnseen =
      isOwn && judge_.code.DefinitionOf(*callee) == nullptr && !callee->isTrivial() && !callee->isDefaulted();
  const bool disguises = (isOwn && judge_.code.Disguises(*callee)) || IsAddressInteger(result) ||
                         (callee != nullptr && IsNamed(*callee, {"bit_cast"}));
  FlowAddresses numbers;
  for (const FlowArgument& argument : arguments) {
    Merge(numbers, argument.isBytesOfAddresses ? Covered(argument.contents, Cover::Disguised)
                                               : InNumbers(argument.contents));
    Merge(numbers, InNumbers(HeldBehind(argument.contents)));
    if (!disguises && !isUnseen) continue;
    FlowAddresses given = argument.contents;
    if (!argument.isDropped) Derive(argument.places, argument.type, {{}, true}, given);
    Merge(numbers, Covered(std::move(given), disguises ? Cover::Disguised : Cover::Suspected));
  }
  // Text and containers are too common to be suspected without a reason.
  const auto takes = [&](QualType type, const FlowAddress& number) {
    if (!FitsNumber(type)) return false;
    return number.cover == Cover::Disguised ||
           (!CanPoint(type) && type.isTriviallyCopyableType(context_) && !ElementOf(type)->isCharType());
  };
  for (const FlowArgument& target : arguments) {
    if (target.type.isConstQualified() || target.isBytesOfAddresses) continue;
    for (const FlowAddress& place : target.places) {
      for (const FlowAddress& number : numbers) {
        if (number.node != place.node && takes(target.type, number)) Store({place}, {number}, true);
      }
    }
  }
  llvm::erase_if(numbers, [&](const FlowAddress& number) {
    return result->isVoidType() || result->isCharType() || !takes(result, number);
  });
  return numbers;
}

void FlowWalker::StoreThroughArguments(llvm::ArrayRef<FlowArgument> arguments, const CallShape& call,
                                       bool isUsersCode) {
  for (const FlowArgument& target : arguments) {
    const bool isObject = call.object != nullptr && &target == arguments.begin();
    // A standard class changes only itself, unless it is swapping.
    const bool swaps = call.callee != nullptr && IsNamed(*call.callee, {"swap"});
    if (!isUsersCode && !isObject && !swaps && call.object != nullptr) continue;
    if (target.places.empty() || target.type.isConstQualified() || !CanPoint(target.type)) continue;
    FlowAddresses offered;
    for (const FlowArgument& source : arguments) {
      if (&source != &target) Merge(offered, Offer(source, target.type, isUsersCode));
    }
    Store(target.places, judge_.Hides(target.type) ? Hidden(std::move(offered)) : offered);
  }
}

}  // namespace mn::tool::flow
