// The library's easing curves, which need no name from the user.
#pragma once

#include <string_view>

#include "catalog.hpp"
#include "movenext/ease.hpp"

namespace mn::detail::save {

using Easing = double (*)(double);

inline bool IsEasing(const Type& type) {
  static const TypeId kId = IdOf(kKeyOf<Easing>);
  return type.id == kId;
}

struct Curve {
  std::string_view name;
  Easing function;
};

#define MN_DETAIL_CURVE(name) {"mn::ease::" #name, &ease::name}
#define MN_DETAIL_CURVES(name) \
  MN_DETAIL_CURVE(In##name), MN_DETAIL_CURVE(Out##name), MN_DETAIL_CURVE(InOut##name)

inline constexpr Curve kCurves[] = {
    MN_DETAIL_CURVE(Linear),   MN_DETAIL_CURVES(Sine),  MN_DETAIL_CURVES(Quad), MN_DETAIL_CURVES(Cubic),
    MN_DETAIL_CURVES(Quart),   MN_DETAIL_CURVES(Expo),  MN_DETAIL_CURVES(Circ), MN_DETAIL_CURVES(Back),
    MN_DETAIL_CURVES(Elastic), MN_DETAIL_CURVES(Bounce)};

#undef MN_DETAIL_CURVES
#undef MN_DETAIL_CURVE

}  // namespace mn::detail::save
