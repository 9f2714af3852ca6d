#pragma once

#include <QColor>

#include "model/base/arrays.h"

namespace fourtran {

/// Every colour that is not an object's own, or from a colour map.
struct Theme {
  static Theme dark();
  static Theme light();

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
  QColor demonstration{"#2f6fff"};
  QColor executed{"#e8a013"};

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

/// Hues of equal lightness around a circle.
Color twistColor(double radians);

}  // namespace fourtran
