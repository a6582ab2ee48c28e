#include "plan/trace.hpp"

#include "plan/code_walker.hpp"

namespace mn::tool {
namespace {

class Tracer : public CodeWalker {
 public:
  Tracer(const Plan& plan, const TokenStream& tokens) : CodeWalker(plan), tokens_(tokens) {}

  void WalkSteps(const Steps& steps) {
    for (const Step& step : steps) {
      if (!GetPlan().Omits(step)) WalkStep(step);
    }
  }

  std::vector<Event> events;

 private:
  void WalkStep(const Step& step) {
    Walk(step.code);
    if (step.kind == Step::Kind::Block) {
      events.push_back({Event::Kind::OpenScope});
      WalkSteps(step.body);
      events.push_back({Event::Kind::CloseScope});
    } else if (step.kind == Step::Kind::Construct) {
      events.push_back({Event::Kind::Construct, step.id});
    } else if (step.kind == Step::Kind::Enter || step.kind == Step::Kind::Dispatch) {
      events.push_back({Event::Kind::Enter, step.id});
    } else if (step.kind == Step::Kind::Suspend) {
      events.push_back({Event::Kind::Suspend, step.id});
    }
  }

  void OnForm(const Piece& form) override {
    CodeWalker::OnForm(form);
    if (form.Is(Form::Take)) events.push_back({Event::Kind::Take, events.back().id});
  }

  void OnPiece(const Piece& piece) override {
    if (piece.kind == Piece::Kind::Name || piece.kind == Piece::Kind::Field) {
      events.push_back({Event::Kind::Mention, piece.id});
    } else if (piece.kind == Piece::Kind::Call) {
      Walk(GetPlan().entities[piece.id].expression);
    } else if (piece.kind == Piece::Kind::Steps) {
      WalkSteps(GetPlan().stepLists[piece.id]);
    }
  }

  void OnRun(TokenRange run) override {
    for (TokenIndex token = run.first; token <= run.last; token++) {
      if (tokens_.Is(token, clang::tok::l_brace)) events.push_back({Event::Kind::OpenScope});
      events.push_back({Event::Kind::Token, token});
      if (tokens_.Is(token, clang::tok::r_brace)) events.push_back({Event::Kind::CloseScope});
    }
  }

  const TokenStream& tokens_;
};

}  // namespace

std::vector<Event> TraceOf(const Plan& plan, const TokenStream& tokens) {
  Tracer tracer(plan, tokens);
  tracer.events.push_back({Event::Kind::OpenScope});
  tracer.WalkSteps(plan.steps);
  tracer.events.push_back({Event::Kind::CloseScope});
  return std::move(tracer.events);
}

}  // namespace mn::tool
