#pragma once

namespace zeno {

/// The width of the terminal that shows standard error, or 0 if it goes somewhere else.
[[nodiscard]] int error_terminal_columns();

}  // namespace zeno
