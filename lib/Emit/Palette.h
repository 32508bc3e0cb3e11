// The colours of a picture.
#pragma once

#include "Emit/Drawing.h"

namespace dialc {

struct Paint {
  StringRef name, fill, line, text;
};

constexpr Paint paints[] = {
    {"plain", "#ffffff", "#57606a", "#1f2328"}, {"asks", "#fff8c5", "#9a6700", "#1f2328"},
    {"runs", "#ddf4ff", "#0969da", "#1f2328"},  {"group", "#f6f8fa", "#0969da", "#1f2328"},
    {"dead", "#f6f8fa", "#8c959f", "#6e7781"},  {"faulty", "#ffebe9", "#cf222e", "#82071e"}};

inline const Paint &paintOf(const Figure &figure) {
  const auto &[plain, asks, runs, group, dead, faulty] = paints;
  if (figure.health != Health::Fine)
    return figure.health == Health::Dead ? dead : faulty;
  if (figure.kind == Tag::Ask || figure.kind == Tag::Suggest || figure.kind == Tag::Delegate)
    return asks;
  return figure.kind == Tag::Step ? runs : (figure.kind == Tag::Execute ? group : plain);
}

inline StringRef colourOf(Stroke stroke) {
  constexpr StringRef colours[] = {"#1a7f37", "#bc4c00", "#8c959f", "#cf222e"};
  return colours[std::to_underlying(stroke)];
}

} // namespace dialc
