#include "lifetime/call_graph.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang_compat.hpp"

namespace mn::tool {
using namespace clang;

namespace {

Effects EffectsInRuntime(const FunctionDecl& function) {
  if (IsNamed(function, {"Tick", "BeginFrame", "EndFixedStep", "RunUpdate", "EndFrame", "FastForward"}))
    return kRunsFrames;
  if (IsNamed(function,
              {"StopCoroutine", "StopAllCoroutines", "SetActive", "Destroy", "DestroyOwner", "Restore"})) {
    const bool takesHandle =
        function.getNumParams() == 1 &&
        IsLibraryClass(function.getParamDecl(0)->getType().getNonReferenceType(), "Coroutine");
    return takesHandle ? kStopsHandle : kStopsMany;
  }
  if (IsNamed(function, {"MoveNext", "begin", "Dispose"})) return kStepsGenerator;
  // Value() throws unless the coroutine has ended.
  return IsNamed(function, {"Stop", "Value"}) ? kStopsHandle : 0;
}

bool DestroysContents(const FunctionDecl& method) {
  return (IsInStandardLibrary(method) || IsInRuntime(method)) &&
         (method.getOverloadedOperator() == OO_Equal ||
          IsNamed(method, {"reset", "clear", "erase", "pop", "pop_back", "pop_front"}));
}

}  // namespace

const CallGraph::Node& CallGraph::Of(const FunctionDecl& function) {
  const Node& node = Find(&function);
  Complete();
  return node;
}

const CallGraph::Node& CallGraph::OfDestroying(QualType type) {
  const Node& node = Find(RecordOf(type));
  Complete();
  return node;
}

Effects CallGraph::EffectsOf(const Expr& expression) {
  Node call;
  LinkExpression(call, expression);
  Complete();
  for (const Node* callee : call.callees) call.effects |= callee->effects;
  return call.effects;
}

CallGraph::Node& CallGraph::Find(const Decl* declaration) {
  if (declaration != nullptr) declaration = declaration->getCanonicalDecl();
  const auto [found, isNew] = nodes_.try_emplace(declaration);
  if (isNew && declaration != nullptr) unread_.push_back(declaration);
  return found->second;
}

void CallGraph::Link(Node& caller, const Decl* callee) {
  if (callee != nullptr) caller.callees.push_back(&Find(callee));
}

void CallGraph::LinkCallable(Node& caller, QualType type) {
  const CXXRecordDecl* callable = RecordOf(type);
  if (callable == nullptr) return;
  const DeclarationName name = callable->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  for (const NamedDecl* found : callable->lookup(name)) {
    if (const auto* generic = dyn_cast<FunctionTemplateDecl>(found)) {
      for (const FunctionDecl* each : generic->specializations()) Link(caller, each);
    } else {
      Link(caller, dyn_cast<FunctionDecl>(found));
    }
  }
}

void CallGraph::LinkExpression(Node& caller, const Expr& expression) {
  if (const auto* deletion = dyn_cast<CXXDeleteExpr>(&expression)) {
    if (!deletion->getDestroyedType().isNull()) Link(caller, RecordOf(deletion->getDestroyedType()));
    return;
  }
  const std::optional<CallShape> call = ShapeOfCall(expression);
  if (!call) return;
  // A call through a pointer or a std::function that gives a generator is taken to do no more than that.
  const bool makesGenerator = GeneratorKindOf(expression.getType()).has_value();
  if (makesGenerator && (call->callee == nullptr || IsInStandardLibrary(*call->callee))) return;
  Link(caller, call->callee);
  if (call->callee == nullptr) caller.effects |= kCallsUnknown;
  if (call->callee != nullptr && call->object != nullptr && DestroysContents(*call->callee))
    Link(caller, RecordOf(call->object->getType()));
  // A coroutine's arguments are called when it runs, and a copy calls nothing.
  const auto* constructor = dyn_cast_or_null<CXXConstructorDecl>(call->callee);
  if (makesGenerator || (constructor != nullptr && constructor->isCopyOrMoveConstructor())) return;
  for (const Expr* argument : call->arguments) {
    argument = AsWritten(argument);
    if (const auto* address = dyn_cast<UnaryOperator>(argument)) argument = address->getSubExpr();
    LinkCallable(caller, argument->getType());
    if (const auto* name = dyn_cast<DeclRefExpr>(argument))
      Link(caller, dyn_cast<FunctionDecl>(name->getDecl()));
  }
}

void CallGraph::ReadFunction(Node& node, const FunctionDecl& function) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  if (IsInRuntime(function)) {
    node.effects = EffectsInRuntime(function);
    return;
  }
  if (IsInStandardLibrary(function)) {
    const bool callsErased = method != nullptr && method->getOverloadedOperator() == OO_Call &&
                             IsNamed(*method->getParent(), {"function", "move_only_function"});
    if (callsErased) node.effects = kCallsUnknown;
    return;
  }
  const FunctionDecl* definition = function.getDefinition();
  // Calling a generator runs none of its body.
  if (definition != nullptr ? CoroutineBodyOf(*definition) != nullptr
                            : GeneratorKindOf(function.getReturnType()).has_value()) {
    return;
  }
  const bool isSystem = function.getASTContext().getSourceManager().isInSystemHeader(function.getLocation());
  const bool isElsewhere = definition == nullptr && !function.isImplicit() && !isSystem;
  if (isElsewhere || (method != nullptr && method->isVirtual() && !isa<CXXDestructorDecl>(method)))
    node.effects = kCallsUnknown;
  if (definition == nullptr) return;

  const auto read = [&](const Stmt& part) {
    if (const auto* expression = dyn_cast<Expr>(&part)) LinkExpression(node, *expression);
    if (const auto* member = dyn_cast<MemberExpr>(&part)) {
      if (const auto* field = dyn_cast<FieldDecl>(member->getMemberDecl())) node.fields.push_back(field);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&part)) {
      for (const Decl* each : declarations->decls()) {
        if (const auto* local = dyn_cast<VarDecl>(each)) Link(node, RecordOf(local->getType()));
      }
    }
  };
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition)) {
    for (const CXXCtorInitializer* init : constructor->inits()) ForEachPart(init->getInit(), read);
  }
  ForEachPart(definition->getBody(), read);
}

void CallGraph::ReadClass(Node& node, const CXXRecordDecl& record) {
  const QualType type = TypeDeclaredBy(record);
  if (IsLibraryClass(type, "Owner")) node.effects = kEndsOwner;
  if (IsLibraryClass(type, "Scheduler") || IsLibraryClass(type, "Scene")) node.effects = kEndsScheduler;
  if (IsLibraryClass(type, "ScopedCoroutine")) node.effects = kStopsHandle;
  if (IsLibraryClass(type, "Finally")) LinkCallable(node, TypeArgumentsOf(type).front());
  if (IsLibraryClass(type, "Behaviour")) node.effects = kEndsOwner;
  for (const QualType owned : OwnedTypesOf(type)) Link(node, RecordOf(owned));
  if (IsInRuntime(record) || IsInStandardLibrary(record)) return;
  const CXXDestructorDecl* destructor = record.getDestructor();
  if (destructor != nullptr && destructor->isUserProvided()) {
    Link(node, destructor);
    // A scope guard of the user's own calls the closure that it holds.
    for (const QualType part : PartsOf(record)) LinkCallable(node, part);
  }
  for (const QualType part : PartsOf(record)) Link(node, RecordOf(part));
}

/// Reads all that is newly reachable before it spreads any effect, so that recursion loses none.
void CallGraph::Complete() {
  std::vector<Node*> changed;
  while (!unread_.empty()) {
    const Decl* declaration = unread_.back();
    unread_.pop_back();
    Node& node = nodes_[declaration];
    if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
      ReadFunction(node, *function);
    } else {
      ReadClass(node, *cast<CXXRecordDecl>(declaration)->getDefinition());
    }
    for (Node* callee : node.callees) {
      callee->callers.push_back(&node);
      node.effects |= callee->effects;
    }
    changed.push_back(&node);
  }
  while (!changed.empty()) {
    const Node* node = changed.back();
    changed.pop_back();
    for (Node* caller : node->callers) {
      if ((node->effects & ~caller->effects) == 0) continue;
      caller->effects |= node->effects;
      changed.push_back(caller);
    }
  }
}

}  // namespace mn::tool
