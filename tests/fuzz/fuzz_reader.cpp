#include "tests/support/readers.h"

/// libFuzzer's entry. FOURTRAN_READER names the reader.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto reader = fourtran::readers::all().at(secure_getenv("FOURTRAN_READER"));
  try {
    reader(std::string(reinterpret_cast<const char*>(data), size));
  } catch (const fourtran::InputError&) {
    return 0;
  }
  return 0;
}
