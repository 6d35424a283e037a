#include <fmt/format.h>

#include <iostream>

#include "brain/commands/command.hpp"

namespace zeno::brain {
namespace {

void list_constants(const Options& /*options*/) {
    std::cout
        << "Set one with --tune NAME=VALUE. Efforts, work, costs, factors and divisors are\n"
           "logarithms, with 256 for a doubling. Powers are in 256ths. A logit is 200 points.\n\n"
        << fmt::format("{:<18}{:>7}{:>7}{:>7}  Meaning\n", "Name", "Default", "Least", "Most");
    const Tuning defaults;
    for (const Tunable& tunable : tunables()) {
        std::cout << fmt::format("{:<18}{:>7}{:>7}{:>7}  {}\n", tunable.name,
                                 defaults.*tunable.value, tunable.min, tunable.max,
                                 tunable.meaning);
    }
}

}  // namespace

Command constants_command() {
    return {"constants",
            "List the constants that --tune sets",
            [](Options& /*options*/) {},
            list_constants,
            {},
            false};
}

}  // namespace zeno::brain
