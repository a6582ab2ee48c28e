#include "plan/mentions.hpp"

#include "plan/code_walker.hpp"

namespace mn::tool {
namespace {

class MentionFinder : public CodeWalker {
 public:
  MentionFinder(const Plan& plan, Closures closures) : CodeWalker(plan), closures_(closures) {}

  void WalkSteps(const Steps& steps) {
    for (const Step& step : steps) {
      if (GetPlan().Omits(step)) continue;
      if (step.kind == Step::Kind::Enter) Walk(GetPlan().gates[step.id].bindings);
      if (step.expansion) Walk(GetPlan().expansions[*step.expansion].witness);
      Walk(step.code);
      WalkSteps(step.body);
    }
  }

  Mentions Take() {
    for (const EntityId id : declared_) {
      if (!mentions_.objects.contains(id)) mentions_.unused.insert(id);
    }
    mentions_.objects.remove_if([this](EntityId id) { return declared_.contains(id); });
    return std::move(mentions_);
  }

 private:
  void OnPiece(const Piece& piece) override {
    if (piece.kind == Piece::Kind::Name || piece.kind == Piece::Kind::Field) {
      mentions_.objects.insert(piece.id);
    } else if (piece.kind == Piece::Kind::Type) {
      mentions_.types.insert(piece.id);
    } else if (piece.kind == Piece::Kind::Call) {
      mentions_.factories.insert(piece.id);
      for (const EntityId argument : GetPlan().entities[piece.id].members) mentions_.objects.insert(argument);
    } else if (piece.kind == Piece::Kind::Steps) {
      WalkSteps(GetPlan().stepLists[piece.id]);
    }
  }

  void OnRun(TokenRange run) override {
    mentions_.runs.push_back(run);
    for (TokenIndex token = run.first; token <= run.last; token++) {
      const auto edit = GetPlan().tokenEdits.find(token);
      if (edit == GetPlan().tokenEdits.end()) continue;
      Walk(edit->second.prefix);
      Walk(edit->second.replacement);
      if (const std::optional<EntityId> id = edit->second.entity)
        (GetPlan().entities[*id].scope.first == token ? declared_ : mentions_.objects).insert(*id);
    }
  }

  bool IsHoisted(EntityId id) override {
    const Entity& entity = GetPlan().entities[id];
    return entity.hoisted || (closures_ == Closures::FromFactories && entity.role == Role::Closure);
  }

  Closures closures_;
  Mentions mentions_;
  llvm::SetVector<EntityId> declared_;
};

}  // namespace

Mentions MentionsOf(const Plan& plan, const Code& code, Closures closures) {
  MentionFinder finder(plan, closures);
  finder.Walk(code);
  return finder.Take();
}

Mentions MentionsOf(const Plan& plan, const Steps& steps) {
  MentionFinder finder(plan, Closures::AsPlanned);
  finder.WalkSteps(steps);
  return finder.Take();
}

}  // namespace mn::tool
