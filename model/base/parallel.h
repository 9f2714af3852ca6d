#pragma once

#include <functional>

namespace fourtran {

/// Calls `work(begin, end)` on consecutive chunks of [0, count), on LibTorch's threads. Chunks are the same for any
/// number of threads, so results are too. A nested call runs on its caller's thread. The first exception is rethrown.
void parallelChunks(int count, int chunkSize, const std::function<void(int, int)>& work);

int threadCount();

}  // namespace fourtran
