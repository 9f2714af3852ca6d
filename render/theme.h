#pragma once

#include <QColor>

#include "model/base/arrays.h"

namespace fourtran {

/// Every colour that is not an object's own, or from a colour map.
struct Theme {
  static Theme dark();
  static Theme light();
  /// Dark ink on nothing, for a page.
  static Theme paper();

  QColor backdrop;
  QColor floor;
  QColor grid;
  QColor shadow;
  QColor panel;
  QColor well;
  QColor line;
  QColor text;
  QColor faintText;
  QColor accent;
  QColor prediction;
  /// Of what symmetry predicts.
  QColor symmetric;
  QColor demonstration{"#2f6fff"};
  QColor executed{"#e8a013"};
  QColor notFinite{"#19d94a"};

  bool isDark() const { return text.lightness() > 128; }
  bool operator==(const Theme&) const = default;
};

Color toColor(const QColor& color);
QColor toQColor(const Color& color);

/// How a colour looks in a result that is out of date.
Color washedOut(const Color& color);

/// The perceptually uniform map "plasma", from 0 to 1.
Color heatColor(double level);
/// From dark teal at 0 to pale green at 1, unlike any colour of the heat.
Color magnitudeColor(double level);

/// From blue at -1 through the theme's neutral colour to orange at 1.
Color signedColor(double level, const Theme& theme);

/// Red, green and blue for x, y and z.
Color axisColor(int axis);

enum class Hues : std::uint8_t {
  /// Of equal lightness.
  Wheel,
  /// Light, yellow, dark and blue, which need no sense of red against green.
  ColorBlindSafe,
};

Color twistColor(double radians, Hues hues = Hues::Wheel);

}  // namespace fourtran
