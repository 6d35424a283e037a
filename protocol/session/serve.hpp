#pragma once

#include <iosfwd>

#include "core/player/chooser.hpp"

namespace zeno::protocol {

/// Speaks the protocol until END or the end of input.
///
/// The calling thread only reads, and a second thread answers the commands in order. So a search
/// can be stopped, a command that comes during one waits its turn, and at the end no thread is
/// left blocked on the input. Between commands the second thread ponders, if that is asked for.
void serve(std::istream& input, std::ostream& output, const Settings& defaults,
           const Style& style = {});

}  // namespace zeno::protocol
