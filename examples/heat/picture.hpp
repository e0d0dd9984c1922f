// A plate as brightness and colour, at any resolution.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "physics.hpp"

namespace heat {

using Rgb = std::array<uint8_t, 3>;

class Picture {
public:
  // `plate` must outlive the picture.
  Picture(const Plate &plate, int columns, int rows)
      : width(std::max(columns, 1)), height(std::max(rows, 1)), plate_(plate),
        hottest_(*std::max_element(plate.cells.begin(), plate.cells.end())) {}

  // From 0 to 1. The square root brings out the cool end of the trail.
  [[nodiscard]] double brightness(int x, int y) const {
    const double cell = plate_.at(static_cast<int>((x + 0.5) * plate_.width / width),
                                  static_cast<int>((y + 0.5) * plate_.height / height));
    const double share = cell / hottest_;
    return share > 0 ? std::sqrt(std::min(share, 1.0)) : 0;
  }

  [[nodiscard]] Rgb color(int x, int y) const {
    static constexpr Rgb kRamp[] = {{4, 4, 20},     {70, 16, 110},  {170, 45, 95},
                                    {240, 105, 35}, {250, 190, 45}, {255, 255, 215}};
    constexpr int kSpans = std::size(kRamp) - 1;
    const double position = brightness(x, y) * kSpans;
    const int span = std::min(static_cast<int>(position), kSpans - 1);
    Rgb mixed{};
    for (size_t i = 0; i < mixed.size(); ++i)
      mixed[i] = static_cast<uint8_t>(kRamp[span][i] +
                                      (position - span) * (kRamp[span + 1][i] - kRamp[span][i]));
    return mixed;
  }

  const int width;
  const int height;

private:
  const Plate &plate_;
  double hottest_;
};

// The plate in its own proportions, with the longer side `pixels` long.
inline Picture fit_picture(const Plate &plate, int pixels) {
  const int longer = std::max(plate.width, plate.height);
  return {plate, plate.width * pixels / longer, plate.height * pixels / longer};
}

} // namespace heat
