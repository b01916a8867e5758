#include "app/cli/commands.h"
#include "core/base/system/files.h"
#include "devices/drivers/driver.h"

namespace nico::cli {
namespace {

void runDecode(const Arguments& arguments, Console& console)
{
    constexpr int largestCaptureMegabytes = 100;
    const Driver& driver = driverNamed(arguments.text("DRIVER"));
    const QByteArray content = readFile(arguments.text("CAPTURE"), largestCaptureMegabytes);
    console.print(decodeCapture(driver, arguments.text("CAPTURE").endsWith(u".hex", Qt::CaseInsensitive)
                                            ? QByteArray::fromHex(content)
                                            : content));
}

} // namespace

Commands decodeCommands()
{
    return {
        {"decode",
         "Print the readings in a raw capture as CSV",
         {{"DRIVER", "The driver, such as masimo-ascii", Option::Kind::Required},
          {"CAPTURE", "The bytes that the device sent; as hex text if the name ends in .hex", Option::Kind::Required}},
         runDecode}};
}

} // namespace nico::cli
