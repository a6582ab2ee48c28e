// Plans declarations: each variable that became a field is built in place where it was declared.
//
//     std::string text = Name();      ::new (text_.Raw()) std::string(Name());
//                                   enter_text:
//                                     Guard text_guard(text_, state);
//                                     if (state > 0) goto resume_1;
#pragma once

#include "plan/passes/spill/expression_planner.hpp"

namespace mn::tool {

class DeclarationPlanner {
 public:
  DeclarationPlanner(Planning& planning, ScopeRecorder& scopes, ExpressionPlanner& expressions)
      : planning_(planning), plan_(planning.plan), scopes_(scopes), expressions_(expressions) {}

  /// Whether it cannot stay as it is written.
  bool MustChange(const clang::DeclStmt& statement) const;
  void Plan(const clang::DeclStmt& statement, Steps& steps);

  /// Declares the variable of a range-for from `element`.
  void PlanLoopVariable(const clang::VarDecl& variable, const Code& element, Steps& steps);

  struct Range {
    Code object;
    EntityId type = 0;
  };
  /// Evaluates the range of a range-for, and keeps it unless it has a name already.
  Range PlanRange(const clang::CXXForRangeStmt& loop, Steps& steps);

 private:
  struct Initialiser {
    InitForm form = InitForm::None;
    /// As Clang resolved it; null if there is none.
    const clang::Expr* resolved = nullptr;
    /// The user's tokens, or else `madeUp` where the compiler supplies the initialiser.
    TokenRange tokens;
    Code madeUp;
  };

  Initialiser InitialiserOf(const clang::VarDecl& variable) const;
  Code CodeOf(const Initialiser& init) const;
  bool MustChange(const clang::VarDecl& variable) const;
  void PlanVariable(const clang::VarDecl& variable, const Initialiser& init, TokenRange attributes,
                    Steps& steps);
  void PlanStatic(EntityId id, TokenRange attributes, Steps& steps);
  /// Evaluates `init` and builds the entity from it.
  void Build(EntityId id, const Initialiser& init, Steps& steps);
  Step Construct(EntityId id, const Initialiser& init, const Code& value);
  Code BindingsOf(EntityId id);
  void PlanTupleBindings(const clang::DecompositionDecl& decomposition, Steps& steps);

  // In extension.cpp.
  /// Whether only an instantiation shows what `init` makes and converts.
  static bool IsUnresolved(const Entity& entity, const Initialiser& init);
  /// `auto list = {a, b};`, `std::initializer_list<T> list{a, b};` or `for (x : {a, b})` in a template.
  static bool IsUnresolvedList(const Entity& entity, const Initialiser& init);
  static bool IsUnresolvedRange(const Entity& entity) { return entity.type.isNull(); }
  /// Since C++23 a range-for keeps every temporary of its range's expression.
  bool ExtendsAllInRanges() const;
  bool MayConvert(const Entity& reference, const Initialiser& init) const;
  bool ExtendsTemporaries(const Entity& entity, const Initialiser& init);
  // Each keeps what `init` extends under `owner`, and gives what to build entity `id` from.
  Code ExtendUnseen(EntityId id, const Initialiser& init, GateId owner, Steps& steps);
  Code ExtendList(EntityId id, const Initialiser& init, GateId owner, Steps& steps);
  Code ExtendReferent(EntityId id, const Initialiser& init, GateId owner, Steps& steps);

  Planning& planning_;
  tool::Plan& plan_;
  ScopeRecorder& scopes_;
  ExpressionPlanner& expressions_;
};

}  // namespace mn::tool
