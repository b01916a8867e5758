#include "app/cli/commands.h"
#include "core/text/files.h"
#include "devices/driver.h"

namespace nico::cli {
namespace {

void runDecode(const Arguments& arguments, Console& console)
{
    constexpr int largestCaptureMegabytes = 100;
    const Driver& driver = driverNamed(arguments.text("DRIVER"));
    console.print(decodeCapture(driver, readFile(arguments.text("CAPTURE"), largestCaptureMegabytes)));
}

} // namespace

Commands decodeCommands()
{
    return {{"decode",
             "Print the readings in a raw capture as CSV",
             {{"DRIVER", "The driver, such as masimo-ascii", Option::Kind::Required},
              {"CAPTURE", "The bytes that the device sent", Option::Kind::Required}},
             runDecode}};
}

} // namespace nico::cli
