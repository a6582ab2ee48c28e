#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "check/checks.hpp"
#include "clang/Sema/Sema.h"

namespace mn::tool {
using namespace clang;

namespace {

using SeenClasses = llvm::SmallPtrSet<const CXXRecordDecl*, 16>;

bool IsCopyable(QualType type, Sema& sema, SeenClasses& seen) {
  if (type->isReferenceType() || type->isDependentType()) return true;
  CXXRecordDecl* record = ElementOf(type)->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return true;
  record = record->getDefinition();
  if (!seen.insert(record).second) return true;
  const CXXConstructorDecl* copy = sema.LookupCopyingConstructor(record, Qualifiers::Const);
  if (copy == nullptr || copy->isDeleted()) return false;
  // A container declares a copy constructor whatever it holds, and so does a class round one.
  const auto copies = [&](QualType part) { return IsCopyable(part, sema, seen); };
  if (IsStandardOwner(ElementOf(type))) return llvm::all_of(TypeArgumentsOf(ElementOf(type)), copies);
  return copy->isUserProvided() ||
         (llvm::all_of(record->bases(),
                       [&](const CXXBaseSpecifier& base) { return copies(base.getType()); }) &&
          llvm::all_of(record->fields(), [&](const FieldDecl* field) {
            return field->isMutable() || copies(field->getType());
          }));
}

void CheckRecipe(const FunctionDecl& function, Sema& sema, Diagnostics& diagnostics) {
  for (const ParmVarDecl* parameter : function.parameters()) {
    SeenClasses seen;
    if (IsCopyable(parameter->getType(), sema, seen)) continue;
    diagnostics.Error(parameter->getLocation(),
                      "each pass over an Enumerable copies its arguments, but %0 of type %1 "
                      "cannot be copied; return mn::Enumerator")
        << parameter << parameter->getType() << parameter->getSourceRange();
  }
}

bool NeedsRoutine(const Stmt* statement) {
  if (statement == nullptr || isa<LambdaExpr>(statement)) return false;
  if (const auto* end = dyn_cast<CoreturnStmt>(statement)) return end->getOperand() != nullptr;
  if (IsSuspension(statement))
    return !isa<CoyieldExpr>(statement) || NeedsRoutine(OperandOf(*cast<Expr>(statement)));
  return llvm::any_of(statement->children(), NeedsRoutine);
}

/// The kind of a template whose return type could be anything. Each instantiation is a function of its own,
/// so units that choose different kinds do not clash.
std::optional<GeneratorKind> KindOfInstantiations(const Coroutine& coroutine, Diagnostics& diagnostics) {
  // Without an instantiation the text has only to parse.
  if (coroutine.instantiations.empty())
    return NeedsRoutine(CoroutineBodyOf(*coroutine.function)) ? GeneratorKind::Routine
                                                              : GeneratorKind::Enumerator;
  const std::optional<GeneratorKind> kind =
      GeneratorKindOf(coroutine.instantiations.front()->getReturnType());
  for (const FunctionDecl* each : coroutine.instantiations) {
    if (kind && kind != GeneratorKind::Machine && GeneratorKindOf(each->getReturnType()) == kind) continue;
    diagnostics.Error(
        coroutine.function->getLocation(),
        "every instantiation must return an mn::Enumerator, or every one an mn::Enumerable or an "
        "mn::Routine, but one returns %0; write one of those as the return type")
        << each->getReturnType();
    return std::nullopt;
  }
  return kind;
}

/// An explicit instantiation spells the return type, and leaves no trace of where.
void CheckImplicitOnly(const Coroutine& coroutine, Diagnostics& diagnostics) {
  for (const FunctionDecl* each : coroutine.instantiations) {
    if (each->getPrimaryTemplate() == nullptr ||
        each->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
      continue;
    diagnostics.Error(each->getPointOfInstantiation(),
                      "a function that returns mn::Machine is instantiated wherever it is used; remove this "
                      "explicit instantiation");
  }
}

}  // namespace

std::optional<Generator> CheckSignature(const Coroutine& coroutine, Sema& sema, Diagnostics& diagnostics) {
  const FunctionDecl& function = *coroutine.function;
  std::optional<GeneratorKind> kind = GeneratorKindOf(function.getReturnType());
  if (!coroutine.isMarked) {
    const auto isOurs = [](const FunctionDecl* each) {
      return GeneratorKindOf(each->getReturnType()).has_value();
    };
    if (kind || llvm::any_of(coroutine.instantiations, isOurs)) {
      diagnostics.Error(
          coroutine.lambda != nullptr ? coroutine.lambda->getBeginLoc() : function.getLocation(),
          "this generator is not marked; write MN_GENERATOR %select{in front of its definition|after "
          "the lambda's parameters}0")
          << (coroutine.lambda != nullptr);
    }
    return std::nullopt;
  }
  const QualType result = function.getReturnType();
  if (!kind && (MayBeReference(result) || isa_and_nonnull<TemplateTemplateParmDecl>(ClassOf(result)))) {
    kind = KindOfInstantiations(coroutine, diagnostics);
    if (!kind) return std::nullopt;
  }
  if (!kind) {
    diagnostics.Error(function.getLocation(),
                      "a generator returns mn::Enumerator, mn::Enumerable, mn::Machine or "
                      "mn::Routine, not %0")
        << function.getReturnType() << function.getReturnTypeSourceRange();
    return std::nullopt;
  }
  if (kind == GeneratorKind::Machine) CheckImplicitOnly(coroutine, diagnostics);
  if (kind == GeneratorKind::Enumerable) {
    const unsigned errors = diagnostics.ErrorCount();
    CheckRecipe(function, sema, diagnostics);
    for (const FunctionDecl* instantiation : coroutine.instantiations) {
      if (diagnostics.ErrorCount() == errors) CheckRecipe(*instantiation, sema, diagnostics);
    }
  }
  return Generator{&function, coroutine.lambda, *kind, coroutine.tokens, coroutine.instantiations};
}

void CheckMachines(const Findings& findings, const TokenStream& tokens, Diagnostics& diagnostics) {
  llvm::DenseSet<SourceLocation> allowed;
  for (const FunctionDecl* function : findings.machineFunctions) {
    const auto written = WrittenResultOf(*function).getAsAdjusted<TemplateSpecializationTypeLoc>();
    const FunctionDecl* definition = function->getDefinition();
    const bool isPlain = definition != nullptr && !definition->isInvalidDecl() &&
                         isa_and_nonnull<CompoundStmt>(definition->getBody());
    if (!written || isPlain) continue;
    allowed.insert(written.getTemplateNameLoc());
    if (const auto* method = dyn_cast<CXXMethodDecl>(function);
        method != nullptr && method->isVirtual() && method->isFirstDecl()) {
      diagnostics.Error(function->getLocation(),
                        "a virtual function cannot return mn::Machine, since each is a class "
                        "of its own; return mn::Enumerator");
    }
  }
  for (const SourceLocation spelling : findings.machineSpellings) {
    if (!allowed.insert(spelling).second) continue;
    diagnostics.Error(spelling,
                      "mn::Machine stands for a generated class, and can only be a generator's return type; "
                      "write 'auto' or 'decltype(...)' here, or use mn::Enumerator");
  }
  llvm::DenseSet<SourceLocation> undefined;
  for (const auto& [function, location, isInstantiated] : findings.machineUses) {
    const FunctionDecl* pattern = function->getTemplateInstantiationPattern();
    const FunctionDecl* definition = (pattern != nullptr ? pattern : function)->getDefinition();
    if (function->isInvalidDecl()) continue;
    if (definition == nullptr) {
      if (!undefined.insert(location).second) continue;
      diagnostics.Error(
          location,
          "%0 returns mn::Machine and is never defined in this translation unit, but like a function "
          "that returns 'auto' it cannot be used before its definition; define it above, or return "
          "mn::Enumerator")
          << function;
      continue;
    }
    // An instantiation is made after the whole unit is read, when every definition is known.
    if (isInstantiated || definition->getBody() == nullptr ||
        tokens.Find(definition->getEndLoc()) < tokens.Find(location))
      continue;
    // A member of a class template is instantiated when it is needed, wherever it stands in the class.
    if (pattern != nullptr && definition->getLexicalDeclContext()->isRecord()) continue;
    diagnostics.Error(location,
                      "%0 returns mn::Machine, so like a function that returns 'auto' it cannot be used "
                      "before its definition ends; move the definition up, or return mn::Enumerator")
        << function;
  }
}

}  // namespace mn::tool
