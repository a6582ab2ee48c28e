#include "canvas.hpp"

#include <algorithm>

#include "font.hpp"

namespace {

template <class Combine>
Colour ByChannel(Colour below, Colour above, Combine combine) {
  Colour result = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const float channel =
        combine(static_cast<float>((below >> shift) & 255), static_cast<float>((above >> shift) & 255));
    result |= static_cast<Colour>(std::min(channel, 255.0F)) << shift;
  }
  return result;
}

void Blend(Colour& pixel, Colour colour, float opacity) {
  if (opacity >= 1) {
    pixel = colour;
  } else if (opacity > 0) {
    pixel = ByChannel(pixel, colour,
                      [&](float below, float above) { return below + ((above - below) * opacity); });
  }
}

/// How much of a pixel a shape covers, when its edge is `inside` beyond the pixel's middle.
float Coverage(float inside) { return std::clamp(inside + 0.5F, 0.0F, 1.0F); }

}  // namespace

template <class Shade>
void Canvas::ForEachNear(Vec corner, Vec opposite, float margin, Shade shade) {
  const int left = std::max(static_cast<int>(std::min(corner.x, opposite.x) - margin), 0);
  const int right = std::min(static_cast<int>(std::max(corner.x, opposite.x) + margin), kWidth - 1);
  const int top = std::max(static_cast<int>(std::min(corner.y, opposite.y) - margin), 0);
  const int bottom = std::min(static_cast<int>(std::max(corner.y, opposite.y) + margin), kHeight - 1);
  for (int y = top; y <= bottom; y++) {
    for (int x = left; x <= right; x++) shade(pixels_[(y * kWidth) + x], Vec{x + 0.5F, y + 0.5F});
  }
}

void Canvas::Fill(int left, int top, int width, int height, Colour colour, float opacity) {
  for (int y = std::max(top, 0); y < std::min(top + height, kHeight); y++) {
    for (int x = std::max(left, 0); x < std::min(left + width, kWidth); x++) {
      Blend(pixels_[(y * kWidth) + x], colour, opacity);
    }
  }
}

void Canvas::Disc(Vec centre, float radius, Colour colour, float opacity) {
  ForEachNear(centre, centre, radius + 1, [&](Colour& pixel, Vec place) {
    Blend(pixel, colour, opacity * Coverage(radius - (place - centre).Length()));
  });
}

void Canvas::Glow(Vec centre, float radius, Colour colour, float strength) {
  ForEachNear(centre, centre, radius, [&](Colour& pixel, Vec place) {
    const float nearness = 1 - ((place - centre).Length() / radius);
    if (nearness <= 0) return;
    const float light = strength * nearness * nearness;
    pixel = ByChannel(pixel, colour, [&](float below, float above) { return below + (above * light); });
  });
}

void Canvas::Line(Vec from, Vec to, float thickness, Colour colour, float opacity) {
  const Vec along = to - from;
  const float square = std::max((along.x * along.x) + (along.y * along.y), 1e-6F);
  ForEachNear(from, to, thickness + 1, [&](Colour& pixel, Vec place) {
    const Vec offset = place - from;
    const float t = std::clamp(((offset.x * along.x) + (offset.y * along.y)) / square, 0.0F, 1.0F);
    Blend(pixel, colour, opacity * Coverage((thickness / 2) - (offset - along * t).Length()));
  });
}

int Canvas::Text(int left, int top, std::string_view text, Colour colour, int scale) {
  for (const char letter : text) {
    for (int y = 0; y < kGlyphHeight; y++) {
      for (int x = 0; x < kGlyphWidth; x++) {
        if (IsInked(letter, x, y)) Fill(left + (x * scale), top + (y * scale), scale, scale, colour);
      }
    }
    left += kGlyphWidth * scale;
  }
  return left;
}
