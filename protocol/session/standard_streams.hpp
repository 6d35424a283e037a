#pragma once

namespace zeno::protocol {

/// Whether standard input was written beforehand: it is a file, a pipe that its writer has closed,
/// or a pipe with more waiting in it than a manager sends at one time.
[[nodiscard]] bool is_input_scripted();

/// From this call on, the process exits with 0 as soon as the reader of standard output is gone.
void exit_when_output_closes();

/// For a failed write to standard output: exits with 0 if its reader is gone, and else with 2 and
/// the cause.
[[noreturn]] void exit_after_failed_write();

}  // namespace zeno::protocol
