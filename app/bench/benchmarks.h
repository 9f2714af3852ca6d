#pragma once

#include "model/base/statistics.h"
#include "model/io/json_fields.h"

namespace fourtran {

/// Times `run` on each of `count` fresh inputs, after one more that warms it up.
template <class Make, class Run>
double medianMilliseconds(int count, Make makeInput, Run run) {
  std::vector<double> times;
  for (int index = 0; index <= count; ++index) {
    const auto input = makeInput();
    const Stopwatch stopwatch;
    run(input);
    if (index > 0) times.push_back(stopwatch.milliseconds());
  }
  return median(times);
}

/// No scene from here on was trained or tuned on.
constexpr std::uint64_t kFirstBenchSeed = 900'000;

/// Each gives a median in milliseconds.
Json benchPickPlace();
Json benchPlanarPickPlace();
Json benchCheck();
Json benchFieldScan();
Json benchWignerTable();
Json benchMollweide();
Json benchVoxelChange();

/// Each gives an object of figures.
Json benchBandLimits();
Json benchRoofline();
/// These run the program itself, from start to exit.
Json benchLaunch();
Json benchTraining();
Json benchLargeInputs();
/// It opens the window, and throws InputError if there is no display.
Json benchDrag();

}  // namespace fourtran
