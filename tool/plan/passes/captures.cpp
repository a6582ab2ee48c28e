#include "plan/passes/captures.hpp"

namespace mn::tool {
using namespace clang;

std::vector<TokenRange> CapturePlanner::RangesOfConstants() const {
  std::vector<TokenRange> ranges;
  for (const Entity& entity : plan_.entities) {
    if (entity.role == Role::Constant && entity.declaration != nullptr)
      ranges.push_back({entity.scope.first, entity.position});
  }
  return ranges;
}

const std::string& CapturePlanner::CopyName(const LambdaExpr* lambda) {
  std::string& name = copyNames_[lambda];
  if (name.empty()) name = planning_.names.Fresh("self_copy");
  return name;
}

void CapturePlanner::PlanThis() {
  const std::vector<TokenRange> constants = RangesOfConstants();
  for (const ThisUse& use : index_.thisUses) {
    // A constant can name only static members.
    if (use.implicit && AnyContains(constants, use.token)) continue;
    thisTokens_.push_back(use.token);
    TokenEdit& edit = plan_.tokenEdits[use.token];
    if (use.copier != nullptr) {
      // The copy of a const object is const, which an init-capture would forget.
      const QualType self = planning_[*planning_.self].type;
      const bool losesConst =
          use.copier->isMutable() && !self.isNull() && self->getPointeeType().isConstQualified();
      const Code name = Word(CopyName(use.copier));
      const Code copy = losesConst ? Code(Form::AsConst, name) : name;
      (use.implicit ? edit.prefix : edit.replacement) =
          Code(use.implicit ? Form::Dot : Form::AddressOf, copy);
    } else if (use.implicit) {
      // Clang overlooks a pack that only a member's qualifier names.
      edit.prefix =
          Code(Form::Arrow, use.packQualifier.Empty()
                                ? NameOf(*planning_.self)
                                : Code(Form::RvalueNamingPack, Word(tokens_.Spelling(use.packQualifier)),
                                       NameOf(*planning_.self)));
    } else {
      edit.replacement =
          use.mustBeValue ? Code(Form::Rvalue, NameOf(*planning_.self)) : NameOf(*planning_.self);
    }
    if (use.templateName) plan_.tokenEdits[*use.templateName].prefix += Code(Form::TemplateKeyword);
  }
}

std::vector<TokenRange> CapturePlanner::SplitCaptures(const LambdaExpr& lambda, TokenRange brackets) const {
  std::vector<TokenIndex> starts;
  if (lambda.getCaptureDefault() != LCD_None) starts.push_back(brackets.first + 1);
  for (const LambdaCapture& capture : lambda.explicit_captures()) {
    TokenIndex start = tokens_.IndexOf(capture.getLocation());
    while (start > brackets.first + 1 && !tokens_.Is(start - 1, tok::comma)) start--;
    starts.push_back(start);
  }
  llvm::sort(starts);
  std::vector<TokenRange> captures;
  captures.reserve(starts.size());
  for (std::size_t i = 0; i < starts.size(); i++) {
    captures.push_back({starts[i], (i + 1 < starts.size() ? starts[i + 1] - 1 : brackets.last) - 1});
  }
  return captures;
}

bool CapturePlanner::NamesConstant(TokenRange capture) const {
  if (capture.last - capture.first > 1) return false;
  const auto edit = plan_.tokenEdits.find(capture.last);
  return edit != plan_.tokenEdits.end() && edit->second.entity &&
         plan_.entities[*edit->second.entity].role == Role::Constant;
}

void CapturePlanner::WriteOutCaptures(const LambdaExpr& lambda, TokenRange brackets, bool usesThis) {
  const std::vector<TokenRange> written = SplitCaptures(lambda, brackets);
  std::vector<const LambdaCapture*>& kept = planning_.writtenCaptures[lambda.getLambdaClass()];
  std::vector<Code> captures;
  for (const LambdaCapture& capture : lambda.captures()) {
    const std::optional<EntityId> id =
        capture.capturesVariable() ? planning_.Find(capture.getCapturedVar()) : std::nullopt;
    if ((id && planning_[*id].role == Role::Constant) || (capture.getCaptureKind() == LCK_This && !usesThis))
      continue;
    kept.push_back(&capture);
    if (capture.capturesThis()) {
      planning_[*planning_.self].bound = true;
      const Code self = NameOf(*planning_.self);
      captures.push_back(capture.getCaptureKind() == LCK_This
                             ? self
                             : Code(Form::Assigned, Word(CopyName(&lambda)), Code(Form::Content, self)));
    } else if (capture.isExplicit()) {
      const TokenIndex name = tokens_.IndexOf(capture.getLocation());
      captures.emplace_back(
          Planning::Final(*llvm::find_if(written, [&](TokenRange each) { return each.Contains(name); })));
    } else {
      const Code name = id ? NameOf(*id) : Word(capture.getCapturedVar()->getName());
      captures.push_back(capture.getCaptureKind() == LCK_ByRef ? Code(Form::ByReference, name) : name);
    }
  }
  planning_.Replace(brackets, Code(Form::Bracketed, captures));
}

void CapturePlanner::PlanCaptures(const LambdaUse& use) {
  const LambdaExpr& lambda = *use.lambda;
  const TokenRange brackets = tokens_.RangeOf(lambda.getIntroducerRange());
  const bool usesThis = AnyWithin(thisTokens_, {brackets.last, planning_.RangeOf(lambda).last});
  if (planning_.generator.saveable != nullptr && use.outermost)
    return WriteOutCaptures(lambda, brackets, usesThis);
  bool changed = false;
  bool copiesThis = false;
  bool capturesThis = lambda.getCaptureDefault() != LCD_None;
  const Code outerCopy = use.copier != nullptr ? Word(CopyName(use.copier)) : Code();
  std::vector<Code> captures;
  // The frame's table relies on the order of the captures.
  std::optional<std::size_t> placeOfThis;
  for (const TokenRange capture : SplitCaptures(lambda, brackets)) {
    const bool isThis = tokens_.Is(capture.last, tok::kw_this) && capture.last - capture.first <= 1;
    if (isThis && capture.first != capture.last) {
      copiesThis = true;
      captures.emplace_back(Form::Assigned, Word(CopyName(&lambda)),
                            use.copier != nullptr ? outerCopy : Code(Form::Content, NameOf(*planning_.self)));
    }
    capturesThis |= isThis;
    if (isThis) placeOfThis = captures.size();
    if (isThis || NamesConstant(capture)) {
      changed = true;
    } else {
      captures.emplace_back(Planning::Final(capture));
    }
  }

  if (!copiesThis && usesThis && capturesThis) {
    const LambdaCaptureDefault sufficient = use.copier != nullptr ? LCD_ByRef : LCD_ByCopy;
    if (lambda.getCaptureDefault() != sufficient) {
      captures.insert(captures.begin() + static_cast<std::ptrdiff_t>(placeOfThis.value_or(captures.size())),
                      use.copier != nullptr ? Code(Form::ByReference, outerCopy) : NameOf(*planning_.self));
      changed = true;
    }
  }
  if (usesThis || copiesThis) planning_[*planning_.self].bound = true;
  if (changed) planning_.Replace(brackets, Code(Form::Bracketed, captures));
}

void CapturePlanner::PlanClosures() {
  std::vector<std::pair<TokenRange, const LambdaExpr*>> closures;
  const std::vector<TokenRange> constants = RangesOfConstants();
  for (const LambdaUse& use : index_.lambdas) {
    const TokenRange range = planning_.RangeOf(*use.lambda);
    if (!use.outermost || AnyContains(constants, range.first)) continue;
    closures.emplace_back(range, use.lambda);
  }
  // One lambda may stand in another's captures, and must be planned first.
  llvm::sort(closures, [](const auto& a, const auto& b) { return a.first.last < b.first.last; });
  for (const auto& [range, lambda] : closures) {
    const EntityId id = planning_.AddEntity(Role::Closure, "closure", range.last);
    // In two parts, so that no rewrite of the whole lambda applies.
    const TokenIndex captures = tokens_.CloserOf(range.first);
    const Code introducer = Planning::Final({range.first, captures});
    const Code rest = Planning::Final({captures + 1, range.last});
    planning_[id].expression =
        tokens_[captures + 1].followsSpace ? Spaced(introducer, rest) : introducer + rest;
    planning_[id].scope = range;
    planning_[id].expandsWithPack = lambda->containsUnexpandedParameterPack();
    planning_.entityOfDeclaration[lambda->getLambdaClass()] = id;
    planning_.Replace(range, CallOf(id), id);
  }
}

void CapturePlanner::PlanLambdas() {
  for (const LambdaUse& use : index_.lambdas) PlanCaptures(use);
  PlanClosures();
}

}  // namespace mn::tool
