#include "model/io/colors.h"

#include <format>

#include "model/base/error.h"

namespace fourtran {

void normaliseColors(std::span<Color> colors, bool storedAsIntegers) {
  if (colors.empty()) return;
  auto channels = Eigen::ArrayXf::Map(colors.front().data(), 3 * std::ssize(colors));
  channels = channels.isFinite().select(channels, 0);
  // Noise may carry a colour a little past either end of its range.
  if (channels.minCoeff() < -0.25F || channels.maxCoeff() > 320) {
    throw InputError(std::format("the colours run from {} to {}, and must be 0 to 1 or 0 to 255", channels.minCoeff(),
                                 channels.maxCoeff()));
  }
  if (storedAsIntegers || channels.maxCoeff() > 2) channels /= 255;
  channels = channels.max(0).min(1);
}

}  // namespace fourtran
