#pragma once

#include <filesystem>

namespace zeno::protocol {

/// The running program's own file. Empty if the system does not tell.
[[nodiscard]] std::filesystem::path program_path();

}  // namespace zeno::protocol
