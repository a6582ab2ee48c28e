#pragma once

inline constexpr int kGlyphWidth = 6;
inline constexpr int kGlyphHeight = 8;

/// Whether this dot of an ASCII letter is drawn.
bool IsInked(char letter, int x, int y);
