// A small software renderer, so that the picture is the same with a window and without.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "vec.hpp"

using Colour = std::uint32_t;  // 0xRRGGBB

class Canvas {
 public:
  static constexpr int kWidth = 1280;
  static constexpr int kHeight = 720;

  void Fill(int left, int top, int width, int height, Colour colour, float opacity = 1);
  void Disc(Vec centre, float radius, Colour colour, float opacity = 1);
  /// Adds light that fades out towards `radius`.
  void Glow(Vec centre, float radius, Colour colour, float strength);
  void Line(Vec from, Vec to, float thickness, Colour colour, float opacity = 1);
  /// Returns where the next letter would go.
  int Text(int left, int top, std::string_view text, Colour colour, int scale = 2);

  std::uint32_t* Pixels() { return pixels_.data(); }

 private:
  /// Calls `shade(pixel, place)` for the pixels within `margin` of the box between two corners.
  template <class Shade>
  void ForEachNear(Vec corner, Vec opposite, float margin, Shade shade);

  std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(std::size_t{kWidth} * kHeight);
};
