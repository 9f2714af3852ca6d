#pragma once
#include <cstdlib>
inline thread_local int gSided = 0;
#define KNOB(name, value) ([] { static const double v = std::getenv(#name) ? std::atof(std::getenv(#name)) : (value); return v; }())
