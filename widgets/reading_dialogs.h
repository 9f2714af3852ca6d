#pragma once

#include "model/io/ambiguity.h"

class QWidget;

namespace fourtran {

/// These wait for the answer, and give nothing if the user cancels.

/// The value of the choice that the user takes.
std::optional<std::string> askQuestion(QWidget* parent, const Ambiguity& ambiguity);

/// Lets the user overrule what a field's file says, or fill in what it leaves out.
std::optional<Reading> askHowToRead(QWidget* parent, const Reading& reading);

}  // namespace fourtran
