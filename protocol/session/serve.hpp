#pragma once

#include <iosfwd>

#include "core/engine.hpp"

namespace zeno {

/// Speaks the protocol until END or the end of input.
///
/// The calling thread only reads, and a second thread answers the commands in order. So a search
/// can be stopped, a command that comes during one waits its turn, and at the end no thread is
/// left blocked on the input.
void serve(std::istream& input, std::ostream& output, const Settings& defaults);

}  // namespace zeno
