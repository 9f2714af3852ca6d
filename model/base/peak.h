#pragma once

namespace fourtran {

/// What this processor does at best, measured on all the threads: multiply-adds that wait for nothing, in GFLOP/s, and
/// reading memory that no cache holds, in GB/s.
double peakGigaflops();
double peakGigabytesPerSecond();

}  // namespace fourtran
