// Follows code through the plan's rewrites, down to single tokens and pieces.
#pragma once

#include "plan/plan.hpp"

namespace mn::tool {

class CodeWalker {
 public:
  explicit CodeWalker(const Plan& plan) : plan_(plan) {}
  CodeWalker(const CodeWalker&) = delete;
  CodeWalker& operator=(const CodeWalker&) = delete;
  virtual ~CodeWalker() = default;

  void Walk(const Code& code);

 protected:
  const Plan& GetPlan() const { return plan_; }

  virtual void OnForm(const Piece& form) {
    for (const Code& operand : form.operands) Walk(operand);
  }
  /// Any other piece but a Source.
  virtual void OnPiece(const Piece& piece) = 0;
  /// Tokens that no rewrite covers.
  virtual void OnRun(TokenRange run) = 0;
  /// The space before `token`, where a rewrite starts or has just ended.
  virtual void OnGap(TokenIndex /*token*/) {}
  /// Before and after tokens that must be kept together.
  virtual void OnGroup(bool /*opens*/) {}
  virtual bool IsHoisted(EntityId entity) { return plan_.entities[entity].hoisted; }

 private:
  const Rewrite* OutermostAt(TokenIndex token, const Piece& source);

  const Plan& plan_;
};

}  // namespace mn::tool
