#include "view.hpp"

#include <movenext/inspect.hpp>
#include <string>

namespace {

constexpr Colour kNight = 0x12141C;
constexpr Colour kPale = 0xE8ECF4;
constexpr Colour kDim = 0x7C869C;
constexpr Colour kIce = 0x6FD3FF;
constexpr Colour kGold = 0xFFC857;
constexpr Colour kBlood = 0xF0545C;
constexpr int kPanel = 800;

void Centred(Canvas& canvas, int top, std::string_view text, Colour colour, int scale) {
  canvas.Text(static_cast<int>(kCentre.x) - (3 * scale * static_cast<int>(text.size())), top, text, colour,
              scale);
}

void DrawBody(Canvas& canvas, const Body& body, Colour colour) {
  if (body.windup > 0)
    canvas.Line(body.position, body.position + Polar(body.facing, 140 * body.windup), 2 * body.size, kBlood,
                0.22F);
  canvas.Glow(body.position, 3 * body.size * (1 + body.flash), colour, 0.35F + body.flash);
  canvas.Disc(body.position, body.size, colour);
  canvas.Disc(body.position, body.size, kPale, body.flash);
  for (const float side : {-0.5F, 0.5F})
    canvas.Disc(body.position + Polar(body.facing + side, 0.6F * body.size), body.size / 6, kNight);
  for (int point = 0; point < body.health; point++)
    canvas.Disc(
        body.position +
            Vec{8 * (static_cast<float>(point) - (static_cast<float>(body.health - 1) / 2)), -body.size - 9},
        2.5F, colour);
}

void DrawArena(Canvas& canvas, Game& game) {
  const World& world = game.world;
  canvas.Disc(kCentre, kArenaRadius + 8, 0x3A4158);
  canvas.Disc(kCentre, kArenaRadius, 0x1E2230);
  canvas.Disc(kCentre, kArenaRadius / 2, 0x222738);
  if (world.frost > 0) canvas.Glow(kCentre, kArenaRadius, kIce, 0.3F * world.frost);
  const Vec gate = kCentre + Vec{0, kArenaRadius + 2};
  canvas.Line(gate - Vec{40 * world.gate, 0}, gate + Vec{40 * world.gate, 0}, 16 * world.gate, kNight);

  for (const Body& orc : world.orcs) {
    if (game.scheduler.Exists(orc.id)) DrawBody(canvas, orc, world.frost > 0.3F ? kIce : 0x7BC96F);
  }
  const Body& hero = world.hero;
  for (int ghost = 0; ghost < (world.swing < 1 ? 24 : 1); ghost++) {
    const float angle = hero.facing + 0.9F + (kFullTurn * world.swing) - (0.07F * static_cast<float>(ghost));
    const float length = world.swing < 1 ? kSwordLength : kSwordLength / 2;
    canvas.Line(hero.position + Polar(angle, hero.size), hero.position + Polar(angle, length), 5, kPale,
                1 / static_cast<float>(1 + ghost));
  }
  DrawBody(canvas, hero, hero.health > 0 ? kGold : kDim);
}

/// Each coroutine, by its owner and the functions that it is in.
void DrawScripts(Canvas& canvas, const Game& game) {
  canvas.Fill(kPanel, 0, Canvas::kWidth - kPanel, Canvas::kHeight, 0x0C0E14);
  int top = 20;
  for (const mn::CoroutineInfo& coroutine : mn::Inspect(game.scheduler)) {
    if (top > 560) break;
    const bool isPaused = coroutine.status == mn::Status::Paused;
    const int after =
        canvas.Text(kPanel + 20, top, coroutine.owner.empty() ? "scheduler" : coroutine.owner, kGold);
    if (isPaused) canvas.Text(after + 12, top, "paused", kBlood);
    std::string stack;
    for (const mn::FrameInfo& frame : coroutine.stack)
      stack += frame.function.empty() ? "" : frame.function + " ";
    canvas.Text(kPanel + 44, top + 19, stack, isPaused ? kDim : kPale);
    top += 44;
  }
  top = 600;
  for (const char* keys : {"arrows  move      space  swing", "F       frost     P      pause",
                           "enter   skip      R      rewind", "F5      save      F9     load"})
    canvas.Text(kPanel + 20, top += 24, keys, kDim);
}

}  // namespace

void Draw(Canvas& canvas, Game& game, bool isRewinding) {
  const World& world = game.world;
  canvas.Fill(0, 0, kPanel, Canvas::kHeight, kNight);
  DrawArena(canvas, game);
  canvas.Text(20, 20, "wave " + std::to_string(world.wave) + "   slain " + std::to_string(world.slain),
              kPale);
  Centred(canvas, 200, std::string_view(world.caption).substr(0, world.letters), kPale, 3);
  if (isRewinding) canvas.Text(640, 20, "<< rewind", kIce);
  if (world.isInMenu) {
    canvas.Fill(0, 0, kPanel, Canvas::kHeight, kNight, 0.6F);
    canvas.Glow(kCentre, 200, kGold, 0.1F + (0.2F * world.menuGlow));
    Centred(canvas, 356, "PAUSED", kPale, 6);
  }
  DrawScripts(canvas, game);
}
