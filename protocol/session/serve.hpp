#pragma once

#include <functional>
#include <iosfwd>

#include "core/player/chooser.hpp"

namespace zeno::protocol {

/// Speaks the protocol until END or the end of input.
///
/// The calling thread only reads, and a second thread answers the commands in order. So a search
/// can be stopped, a command that comes during one waits its turn, and at the end no thread is
/// left blocked on the input. Between commands the second thread ponders, if that is asked for.
///
/// `is_scripted` tells whether the rest of the input is written already. Its END then waits for
/// the answers, as the end of any input does.
void serve(std::istream& input, std::ostream& output, const Settings& defaults, const Style& style,
           const std::function<bool()>& is_scripted);

}  // namespace zeno::protocol
