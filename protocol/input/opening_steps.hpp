#pragma once

#include <string>
#include <string_view>

#include "core/player/opening.hpp"

namespace zeno::protocol {

// The steps of an opening as a manager and a brain exchange them, in the form of Yixin-Board's
// Soosyrv commands. Swap2 has commands of its own.

/// Throws std::invalid_argument with the choices.
[[nodiscard]] const OpeningRule& parse_opening_rule(std::string_view text);
/// All names, split by commas.
[[nodiscard]] std::string opening_rule_names();

/// The lines, each with its LF, that ask the player to act for the step that the opening is at.
[[nodiscard]] std::string step_request(const Opening& opening);

/// The lines with which a brain tells how it took the opening from `before` to `after`.
[[nodiscard]] std::string step_reply(const Opening& before, const Opening& after);

/// Applies one line of a brain's output after the request for `step`, and returns whether that
/// completes the reply. Other lines change nothing. Throws std::invalid_argument with the cause
/// for a part of the reply that is malformed or breaks the rule.
[[nodiscard]] bool apply_step_reply(Opening& opening, int step, std::string_view line);

}  // namespace zeno::protocol
