#include "render/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fourtran {

Theme Theme::dark() {
  return {.backdrop = 0x171a21,
          .floor = 0x343a47,
          .grid = 0x444b5b,
          .shadow = 0x272c37,
          .panel = 0x20242d,
          .well = 0x171a21,
          .line = 0x39404e,
          .text = 0xe4e7ed,
          .faintText = 0x99a1b1,
          .accent = 0x2fb5ae,
          .prediction = 0xf0443a,
          .symmetric = 0xb4f05a};
}

Theme Theme::light() {
  return {.backdrop = 0xf7f8fa,
          .floor = 0xdfe3ea,
          .grid = 0xc3c9d4,
          .shadow = 0xc5cad4,
          .panel = 0xeef0f4,
          .well = 0xffffff,
          .line = 0xc9ced8,
          .text = 0x1d222b,
          .faintText = 0x5c6575,
          .accent = 0x128a84,
          .prediction = 0xe03127,
          .symmetric = 0x4f9a06};
}

Theme Theme::paper() {
  Theme theme = light();
  theme.panel = Qt::transparent;
  theme.well = QColor(255, 255, 255, 0);
  theme.text = Qt::black;
  theme.faintText = 0x3c4350;
  return theme;
}

Color toColor(const QColor& color) {
  return {color.redF(), color.greenF(), color.blueF()};
}

QColor toQColor(const Color& color) {
  const Color inGamut = color.cwiseMax(0).cwiseMin(1);
  return QColor::fromRgbF(inGamut.x(), inGamut.y(), inGamut.z());
}

Color washedOut(const Color& color) {
  return 0.55F * color + Color::Constant(0.45F * color.mean());
}

Color heatColor(double level) {
  constexpr std::array<QRgb, 9> kStops{0x0d0887, 0x4c02a1, 0x7e03a8, 0xaa2395, 0xcc4778,
                                       0xe66c5c, 0xf89540, 0xfdc527, 0xf0f921};
  const double position = std::clamp(level, 0.0, 1.0) * (kStops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), kStops.size() - 2);
  const auto along = static_cast<float>(position - static_cast<double>(below));
  return (1 - along) * toColor(kStops[below]) + along * toColor(kStops[below + 1]);
}

Color magnitudeColor(double level) {
  return Color(0.04F, 0.2F, 0.26F) + static_cast<float>(level) * Color(0.76F, 0.78F, 0.56F);
}

Color signedColor(double level, const Theme& theme) {
  const Color neutral = theme.isDark() ? Color(0.17F, 0.19F, 0.23F) : Color(0.94F, 0.94F, 0.94F);
  const Color end = theme.isDark() ? (level < 0 ? Color(0.35F, 0.72F, 1) : Color(1, 0.62F, 0.25F))
                                   : (level < 0 ? Color(0.1F, 0.36F, 0.72F) : Color(0.75F, 0.3F, 0.03F));
  return neutral + static_cast<float>(std::min(1.0, std::abs(level))) * (end - neutral);
}

Color axisColor(int axis) {
  return std::array{Color(0.9F, 0.52F, 0.48F), Color(0.52F, 0.76F, 0.48F), Color(0.42F, 0.64F, 0.98F)}.at(axis);
}

Color twistColor(double radians, Hues hues) {
  // A circle in Oklab, taken to sRGB.
  const Eigen::Matrix3d toCones{{1, 0.3963378, 0.2158038}, {1, -0.1055613, -0.0638542}, {1, -0.0894842, -1.2914855}};
  const Eigen::Matrix3d toLinear{
      {4.0767417, -3.3077116, 0.2309699}, {-1.2684380, 2.6097574, -0.3413194}, {-0.0041961, -0.7034186, 1.7076147}};
  const Eigen::Vector3d lab = hues == Hues::Wheel
                                  ? Eigen::Vector3d(0.72, 0.15 * std::cos(radians), 0.15 * std::sin(radians))
                                  : Eigen::Vector3d(0.67 + 0.18 * std::cos(radians), -0.005, 0.135 * std::sin(radians));
  const Eigen::Vector3d cones = (toCones * lab).array().cube();
  return (toLinear * cones).array().max(0).min(1).pow(1 / 2.2).cast<float>();
}

}  // namespace fourtran
