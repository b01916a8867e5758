#include "app/cli/command.h"

#include <iostream>

int main(int argc, char** argv)
{
    nico::cli::Console console(std::cout, std::cerr, nico::hasTerminal());
    return nico::cli::runCommandLine({argv + 1, argv + argc}, console);
}
