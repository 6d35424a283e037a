#include <cstddef>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    zeno::fuzz::ZENO_FUZZ_TARGET({data, size});
    return 0;
}
