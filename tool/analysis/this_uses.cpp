#include "analysis/this_uses.hpp"

#include "analysis/expressions.hpp"
#include "analysis/types.hpp"
#include "clang_compat.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool CanReachThis(const LambdaExpr* lambda) {
  return lambda->getCaptureDefault() != LCD_None ||
         llvm::any_of(lambda->captures(),
                      [](const LambdaCapture& capture) { return capture.capturesThis(); });
}

bool IsAnonymous(const ValueDecl* member) {
  const auto* field = dyn_cast<FieldDecl>(member);
  return field != nullptr && field->isAnonymousStructOrUnion();
}

bool IsOfImplicitThis(const MemberExpr& member) {
  const Expr* object = member.getBase()->IgnoreImpCasts();
  while (isa<MemberExpr>(object) && IsAnonymous(cast<MemberExpr>(object)->getMemberDecl()))
    object = cast<MemberExpr>(object)->getBase()->IgnoreImpCasts();
  return !IsAnonymous(member.getMemberDecl()) && object->isImplicitCXXThis();
}

/// Whether the template behind `type` declares `name` as a constant. An instantiation of a specialisation
/// that differs is refused.
bool DeclaresConstant(QualType type, DeclarationName name) {
  const auto* pattern = dyn_cast_or_null<ClassTemplateDecl>(ClassOf(type));
  const CXXRecordDecl* record = pattern != nullptr ? pattern->getTemplatedDecl()->getDefinition() : nullptr;
  return record != nullptr && llvm::any_of(record->lookup(name), llvm::IsaPred<VarDecl, EnumConstantDecl>);
}

}  // namespace

/// `Base<T>::name` may turn out to be a member of this object. `self->` suits a static one too.
bool ThisFinder::MayNameMember(NestedNameSpecifierLoc qualifier, DeclarationName name) const {
  const auto* method = dyn_cast<CXXMethodDecl>(generator_.getNonClosureAncestor());
  const QualType named(TypeNamedBy(qualifier.getNestedNameSpecifier()), 0);
  if (method == nullptr || method->isStatic() || named.isNull() || DeclaresConstant(named, name))
    return false;
  const auto isNamed = [&](QualType type) {
    return generator_.getASTContext().hasSameUnqualifiedType(type, named);
  };
  return isNamed(method->getFunctionObjectParameterType()) ||
         llvm::any_of(method->getParent()->bases(),
                      [&](const CXXBaseSpecifier& base) { return isNamed(base.getType()); });
}

template <class Member>
void ThisFinder::NoteMember(const Member& member, SourceLocation name, const Place& place) {
  // An unresolved name can only be a static member where `this` is out of reach.
  if (!isa<MemberExpr>(member) && !llvm::all_of(place.lambdas, CanReachThis)) return;
  const NestedNameSpecifierLoc qualifier = member.getQualifierLoc();
  ThisUse& use = uses_.emplace_back();
  use.token = tokens_.IndexOf(qualifier ? qualifier.getBeginLoc() : name);
  use.implicit = true;
  use.copier = place.copier;
  const Type* scope = TypeNamedBy(qualifier.getNestedNameSpecifier());
  if (scope != nullptr && scope->containsUnexpandedParameterPack())
    use.packQualifier = {use.token, tokens_.IndexOf(qualifier.getEndLoc()) - 1};
  if (member.hasExplicitTemplateArgs() && !member.hasTemplateKeyword() && generator_.isDependentContext())
    use.templateName = tokens_.IndexOf(name);
}

void ThisFinder::NoteReferred(const Expr& expression) {
  if (const auto* self = dyn_cast<CXXThisExpr>(expression.IgnoreParenImpCasts())) referred_.insert(self);
}

void ThisFinder::NoteArguments(const Expr& call) {
  for (const Expr* operand : OperandsOf(call)) {
    if (IsUnresolved(call) || AsTemporary(operand) != nullptr) NoteReferred(*operand);
  }
}

void ThisFinder::Visit(const Expr& expression, const Place& place) {
  if (const auto* self = dyn_cast<CXXThisExpr>(&expression); self != nullptr && !self->isImplicit()) {
    ThisUse& use = uses_.emplace_back();
    use.token = tokens_.IndexOf(self->getLocation());
    use.copier = place.copier;
    use.mustBeValue = referred_.contains(self);
  } else if (const auto* member = dyn_cast<MemberExpr>(&expression)) {
    if (IsOfImplicitThis(*member)) NoteMember(*member, member->getMemberLoc(), place);
  } else if (const auto* overloads = dyn_cast<UnresolvedMemberExpr>(&expression)) {
    if (overloads->isImplicitAccess()) NoteMember(*overloads, overloads->getMemberLoc(), place);
  } else if (const auto* dependent = dyn_cast<CXXDependentScopeMemberExpr>(&expression)) {
    const NestedNameSpecifierLoc qualifier = dependent->getQualifierLoc();
    if (dependent->isImplicitAccess() && (!qualifier || MayNameMember(qualifier, dependent->getMember())))
      NoteMember(*dependent, dependent->getMemberLoc(), place);
  } else if (const auto* name = dyn_cast<DependentScopeDeclRefExpr>(&expression)) {
    if (!place.isConstant && !addressed_.contains(name) &&
        MayNameMember(name->getQualifierLoc(), name->getDeclName()))
      NoteMember(*name, name->getLocation(), place);
  } else if (const auto* operation = dyn_cast<UnaryOperator>(&expression)) {
    if (operation->getOpcode() == UO_AddrOf) addressed_.insert(operation->getSubExpr());
  } else if (isa<CallExpr, CXXConstructExpr, CXXUnresolvedConstructExpr, ParenListExpr>(expression)) {
    NoteArguments(expression);
  }
}

}  // namespace mn::tool
