#include "model/base/parallel.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <atomic>

namespace fourtran {

void parallelChunks(int count, int chunkSize, const std::function<void(int, int)>& work) {
  const int chunks = (count + chunkSize - 1) / chunkSize;
  // Chunks differ widely in cost, so threads take them one at a time.
  std::atomic<int> next = 0;
  at::parallel_for(0, std::min(chunks, threadCount()), 1, [&](int64_t, int64_t) {
    for (int chunk = next++; chunk < chunks; chunk = next++) {
      work(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize));
    }
  });
}

int threadCount() {
  return at::get_num_threads();
}

}  // namespace fourtran
