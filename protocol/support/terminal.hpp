#pragma once

namespace zeno::protocol {

/// The width of the terminal that shows standard error, or 0 if it goes somewhere else.
[[nodiscard]] int error_terminal_columns();

/// Whether standard input and output are both a terminal.
[[nodiscard]] bool is_interactive();

}  // namespace zeno::protocol
