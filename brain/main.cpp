#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "brain/commands/dispatch.hpp"
#include "protocol/support/startup.hpp"

int main(int argc, char** argv) {
    constexpr int refused = 2;
    try {
        zeno::brain::dispatch(zeno::protocol::start_program(argc, argv));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "pbrain-zeno: " << error.what() << '\n';
        return refused;
    }
}
