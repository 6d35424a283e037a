#pragma once

#include <functional>
#include <iosfwd>

#include "protocol/session/session.hpp"

namespace zeno::protocol {

/// What `serve` cannot learn from the streams themselves.
struct StreamHooks {
    /// Whether the rest of the input is written already. Its END then waits for the answers, as the
    /// end of any input does.
    std::function<bool()> is_scripted;
    /// Called on the second thread.
    std::function<void()> on_failed_write = [] {};
};

/// Speaks the protocol until END or the end of input.
///
/// The calling thread only reads, and a second thread answers the commands in order. So a search
/// can be stopped, a command that comes during one waits its turn, and at the end no thread is
/// left blocked on the input. Between commands the second thread ponders, if that is asked for.
void serve(std::istream& input, std::ostream& output, Session& session, const StreamHooks& hooks);

}  // namespace zeno::protocol
