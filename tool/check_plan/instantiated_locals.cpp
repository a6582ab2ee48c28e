#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "analysis/types.hpp"
#include "check_plan/instance.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/Sema/Sema.h"

namespace mn::tool {
using namespace clang;

namespace {

class LocalCheck {
 public:
  explicit LocalCheck(const Instance& instance) : instance_(instance) {}

  void CheckVariable(const VarDecl& variable, const Entity& planned) const {
    const auto* decomposition = dyn_cast<DecompositionDecl>(&variable);
    if (decomposition != nullptr && CallsUsersGet(*decomposition) &&
        !CallsUsersGet(*cast<DecompositionDecl>(planned.declaration))) {
      instance_.Refuse(variable.getLocation(),
                       "each name of this structured binding comes from a call of 'get'",
                       "keep the whole object in a local, and call 'get' on that");
    }
    const Expr* written = planned.Variable()->getInit();
    if (!planned.type->isDependentType() && written != nullptr && !written->isTypeDependent()) return;
    CheckConversion(variable);
    // A loop's element has no text, and goes by its variable.
    const Expr* element = variable.isCXXForRangeDecl() ? AsTemporary(variable.getInit()) : nullptr;
    ForEachEvaluated(*variable.getInit(), [&](const Expr& part) {
      const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&part);
      if (temporary == nullptr) return;
      temporary == element ? CheckExtension(*temporary, planned.scope, variable.getLocation())
                           : CheckExtension(*temporary, part, variable.getLocation());
    });
  }

  void CheckRange(const CXXForRangeStmt& loop) const {
    const Expr* whole = AsTemporary(loop.getRangeInit());
    const bool keepsAll = instance_.function.getASTContext().getLangOpts().CPlusPlus23;
    ForEachEvaluated(*loop.getRangeInit(), [&](const Expr& part) {
      const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&part);
      if (temporary == nullptr || temporary == whole || !instance_.escapes.MustKeep(*temporary)) return;
      if (!keepsAll || !instance_.HasRoom(*temporary)) CheckExtension(*temporary, part, loop.getColonLoc());
    });
  }

 private:
  void CheckConversion(const VarDecl& variable) const {
    const Expr& init = *variable.getInit()->IgnoreImplicit();
    const QualType type = variable.getType();
    const auto* call = dyn_cast<CXXMemberCallExpr>(&init);
    const bool converts = call != nullptr && AsWritten(call) != call && !call->isLValue();
    const bool makesTarget = init.isPRValue() && instance_.sema.Context.hasSameUnqualifiedType(
                                                     init.getType(), type.getNonReferenceType());
    if (type->isReferenceType() && converts && init.getType()->isRecordType() && !makesTarget) {
      instance_.Refuse(variable.getLocation(), "this reference is bound to what a conversion returns",
                       "write the conversion out");
    }
    if (IsDeclaredPlainAuto(variable) && variable.getInitStyle() == VarDecl::CInit &&
        isa<CXXConstructExpr>(init) && !DirectInitIsSame(instance_.sema, type, init)) {
      instance_.Refuse(variable.getLocation(), "this copy must pass over an explicit constructor",
                       "write the variable's type");
    }
  }

  /// Refuses a temporary of an initialiser that the plan keeps too briefly, or too long.
  template <class Text>
  void CheckExtension(const MaterializeTemporaryExpr& temporary, const Text& text,
                      SourceLocation owner) const {
    const bool isKept = !instance_.IsConverted(temporary) && extended_.Has(text);
    if (!IsExtended(temporary)) {
      if (!isKept || !DestructionIsObservable(temporary.getType())) return;
      return instance_.Refuse(temporary.getBeginLoc(), "this temporary ends with the declaration",
                              "keep the temporary in a local");
    }
    if (isKept || (conversions_.Has(text) && !AsWritten(&temporary)->refersToBitField())) return;
    instance_.Refuse(owner, instance_.Describe(temporary) + " is kept alive here",
                     "declare a variable of the temporary's type");
  }

  static constexpr auto kBrackets = PlannedRanges::Brackets::BracesToo;
  const Instance& instance_;
  const PlannedRanges extended_{instance_, instance_.plan.extendedTemporaries, kBrackets};
  const PlannedRanges conversions_{instance_, instance_.plan.extendedConversions, kBrackets};
};

}  // namespace

void CheckInstantiatedLocals(const Instance& instance) {
  const LocalCheck check(instance);
  // An instantiation's declarations and loops are where its pattern's are.
  llvm::DenseMap<SourceLocation, const Entity*> stored;
  for (const Entity& entity : instance.plan.entities) {
    if (entity.role == Role::Local && entity.storage != Storage::Native)
      stored[entity.declaration->getLocation()] = &entity;
  }
  for (const LocalDeclaration& local : instance.index.locals) {
    const auto* variable = dyn_cast<VarDecl>(local.declaration);
    const Entity* planned = stored.lookup(local.declaration->getLocation());
    if (variable != nullptr && variable->hasInit() && planned != nullptr)
      check.CheckVariable(*variable, *planned);
  }

  llvm::DenseSet<SourceLocation> unresolved;
  for (const CXXForRangeStmt* loop : instance.pattern.rangeLoops) {
    if (loop->getRangeInit()->isTypeDependent() &&
        instance.pattern.Suspends(instance.tokens.RangeOfStatement(*loop)))
      unresolved.insert(loop->getColonLoc());
  }
  for (const CXXForRangeStmt* loop : instance.index.rangeLoops) {
    if (unresolved.contains(loop->getColonLoc())) check.CheckRange(*loop);
  }
}

}  // namespace mn::tool
