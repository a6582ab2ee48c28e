#include "view.hpp"

#include <cstdio>
#include <movenext/inspect.hpp>
#include <string>

namespace {

constexpr Colour kNight = 0x0A0B1A;
constexpr Colour kPanel = 0x12142A;
constexpr Colour kRule = 0x2A2E55;
constexpr Colour kDim = 0x7A80B0;
constexpr Colour kWhite = 0xF4F6FF;
constexpr Colour kRose = 0xFF4F8B;
constexpr Colour kGold = 0xFFC24B;
constexpr Colour kViolet = 0x9B7BFF;
constexpr Colour kIce = 0x55E0FF;
constexpr Colour kMint = 0x7FE8B0;

constexpr int kPanelLeft = static_cast<int>(kArenaWidth);
constexpr int kLetter = 12;
constexpr int kLine = 25;

Colour ColourOf(Tint tint) {
  constexpr Colour kColours[] = {kRose, kGold, kViolet, kIce};
  return kColours[static_cast<int>(tint)];
}

std::string Formatted(const char* format, double number) {
  char text[32];
  std::snprintf(text, sizeof text, format, number);
  return text;
}

void DrawSky(Canvas& canvas, float time) {
  canvas.Fill(0, 0, kPanelLeft, Canvas::kHeight, kNight);
  for (unsigned star = 1, bits = 1; star <= 110; star++) {
    bits = (bits * 1664525U) + 1013904223U;
    const auto nearness = static_cast<float>(1 + (star % 3));
    const float y = std::fmod(static_cast<float>((bits >> 8) % 720) + (time * 14 * nearness), kArenaHeight);
    canvas.Disc({static_cast<float>((bits >> 20) % kPanelLeft), y}, 0.4F * nearness, kWhite,
                0.16F * nearness);
  }
}

void DrawPolygon(Canvas& canvas, Vec centre, int corners, float radius, float angle, Colour colour) {
  for (int corner = 0; corner < corners; corner++) {
    canvas.Line(centre + Polar(angle + (kFullTurn * corner / corners), radius),
                centre + Polar(angle + (kFullTurn * (corner + 1) / corners), radius), 2.5F, colour);
  }
}

void DrawBoss(Canvas& canvas, const World& world, float time) {
  canvas.Glow(world.boss, 170, kViolet, 0.4F);
  canvas.Disc(world.boss, 42, kNight, 0.92F);
  DrawPolygon(canvas, world.boss, 6, 48, time * 0.5F, kViolet);
  DrawPolygon(canvas, world.boss, 4, 36, -time, kRose);
  DrawPolygon(canvas, world.boss, 4, 36, time * 1.5F, kRose);
  if (world.isShielded) DrawPolygon(canvas, world.boss, 24, 62, 0, kIce);
  canvas.Glow(world.boss, 40, kRose, 0.8F);
  canvas.Disc(world.boss, 14, kWhite);
  canvas.Disc(world.boss + Polar((world.player - world.boss).Angle(), 5), 7, kNight);
}

void DrawShip(Canvas& canvas, Vec at, float opacity) {
  const Vec outline[] = {{0, -17}, {13, 12}, {0, 6}, {-13, 12}, {0, -17}};
  for (int i = 0; i < 4; i++) canvas.Line(at + outline[i], at + outline[i + 1], 2.5F, kIce, opacity);
}

void DrawArena(Canvas& canvas, const Game& game, bool isRewinding) {
  const World& world = game.GetWorld();
  const auto time = static_cast<float>(game.GetScheduler().Time().time);
  DrawSky(canvas, time);
  for (const Bullet& shot : world.shots)
    canvas.Line(shot.position, shot.position + Vec{0, 14}, 3, kIce, 0.7F);
  for (const Bullet& bullet : world.bullets) {
    canvas.Glow(bullet.position, bullet.radius * 3.6F, ColourOf(bullet.tint), 0.55F);
    canvas.Disc(bullet.position, bullet.radius, ColourOf(bullet.tint));
    canvas.Disc(bullet.position, bullet.radius * 0.5F, kWhite);
  }
  DrawBoss(canvas, world, time);

  // Where a rewind is taking the ship.
  for (std::size_t ago = 7; isRewinding && ago <= 35 && ago <= game.SavedFrames(); ago += 7) {
    DrawShip(canvas, game.Past(ago).player, 0.5F - (static_cast<float>(ago) / 80));
  }
  canvas.Glow(world.player, 46, kIce, 0.5F);
  DrawShip(canvas, world.player, world.isPlayerSafe && std::fmod(time, 0.2F) < 0.1F ? 0.35F : 1);
  canvas.Disc(world.player, 3, kWhite);
}

void DrawBars(Canvas& canvas, const Game& game, bool isRewinding) {
  const World& world = game.GetWorld();
  constexpr int kWidth = kPanelLeft - 40;
  canvas.Fill(0, 0, kPanelLeft, 56, kNight, 0.85F);
  canvas.Text(20, 12, world.phase, kWhite);
  for (int life = 0; life < kLives; life++) {
    canvas.Disc({kArenaWidth - 26 - (20.0F * life), 19}, 6, life < world.lives ? kIce : kRule);
  }
  canvas.Fill(20, 38, kWidth, 8, kRule);
  canvas.Fill(20, 38, kWidth * world.health / kBossHealth, 8, kRose);

  const char* const label = isRewinding        ? "<< REWINDING"
                            : world.lives == 0 ? "Hold R to undo that"
                                               : "Hold R to rewind";
  canvas.Fill(0, 684, kPanelLeft, 36, kNight, 0.85F);
  canvas.Text(20, 695, label, isRewinding || world.lives == 0 ? kGold : kDim);
  canvas.Fill(270, 698, 390, 8, kRule);
  canvas.Fill(270, 698, static_cast<int>(390 * game.SavedFrames() / Game::kHistoryFrames), 8,
              isRewinding ? kGold : kDim);
  canvas.Text(674, 695, Formatted("%4.1f s", static_cast<double>(game.SavedFrames()) / 60), kDim);
}

std::string WaitText(const mn::FrameInfo& frame) {
  switch (frame.wait) {
    case mn::WaitingFor::Frames:
      return Formatted(frame.remaining == 1 ? "next frame" : "%g frames", frame.remaining);
    case mn::WaitingFor::Seconds: return Formatted("%.2f s", frame.remaining);
    case mn::WaitingFor::Condition: return "until true";
    case mn::WaitingFor::Any: return "any of";
    default: return "";
  }
}

/// Returns the top of the next row.
int DrawFrame(Canvas& canvas, const mn::FrameInfo& frame, int top) {
  const int left = kPanelLeft + 24 + (frame.depth * 2 * kLetter);
  const int right = Canvas::kWidth - 24;
  const std::string wait = WaitText(frame);
  const std::string place =
      frame.file.substr(frame.file.find_last_of("/\\") + 1) + ":" + std::to_string(frame.line);
  canvas.Text(canvas.Text(left, top, frame.function, kWhite) + kLetter, top + 7, place, kDim, 1);
  canvas.Text(right - (static_cast<int>(wait.size()) * kLetter), top, wait, kGold);

  int next = right;
  for (const mn::LocalInfo& local : frame.locals) {
    if (local.value.empty() || local.name == "this") continue;
    const std::string value = local.type == "float" ? Formatted("%.2f", std::stod(local.value)) : local.value;
    if (next + (static_cast<int>(local.name.size() + value.size() + 1) * kLetter) > right) {
      next = left + kLetter;
      top += kLine;
    }
    next = canvas.Text(canvas.Text(next, top, local.name + "=", kDim), top, value, kMint) + kLetter;
  }
  return top + kLine + 16;
}

void DrawPanel(Canvas& canvas, const Game& game, bool showsCoroutines) {
  canvas.Fill(kPanelLeft, 0, Canvas::kWidth - kPanelLeft, Canvas::kHeight, kPanel);
  canvas.Fill(kPanelLeft, 0, 2, Canvas::kHeight, kRule);
  canvas.Text(kPanelLeft + 24, 695, "Arrows move   Tab shows coroutines", kDim);
  if (!showsCoroutines) return;

  const std::string frame = "frame " + std::to_string(game.GetScheduler().Time().frameCount);
  canvas.Text(kPanelLeft + 24, 20, "LIVE COROUTINES", kIce);
  canvas.Text(Canvas::kWidth - 24 - (static_cast<int>(frame.size()) * kLetter), 20, frame, kDim);
  int top = 46;
  for (const mn::CoroutineInfo& coroutine : mn::Inspect(game.GetScheduler())) {
    canvas.Fill(kPanelLeft + 24, top, Canvas::kWidth - kPanelLeft - 48, 2, kRule);
    top += 16;
    for (const mn::FrameInfo& row : coroutine.stack) {
      const int next = DrawFrame(canvas, row, top);
      for (int depth = 0; depth < row.depth; depth++) {
        canvas.Fill(kPanelLeft + 28 + (depth * 2 * kLetter), top - 8, 2, next - top, kRule);
      }
      top = next;
    }
  }
}

}  // namespace

void Draw(Canvas& canvas, const Game& game, ViewOptions options) {
  DrawArena(canvas, game, options.isRewinding);
  DrawBars(canvas, game, options.isRewinding);
  DrawPanel(canvas, game, options.showsCoroutines);
}
