#pragma once

#include <filesystem>

namespace zeno::test {

/// The folder of positions, games and transcripts that may stand beside the checkout.
inline std::filesystem::path shared_data() {
    return ZENO_SHARED_DATA;
}

/// For `doctest::skip(...)` on the tests that read it.
inline bool shared_data_missing() {
    return !std::filesystem::is_directory(shared_data());
}

}  // namespace zeno::test
