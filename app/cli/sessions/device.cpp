#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/base/text/json_text.h"
#include "devices/attached.h"
#include "devices/connection_check.h"
#include "ui/document/document.h"

namespace nico::cli {
namespace {

void runDeviceList(const Arguments& arguments, Console& console)
{
    Json json{{"drivers", Json::array()}, {"attached", Json::array()}};
    Grid drivers{{tr("Driver"), tr("Device")}, {}, 2};
    for (const Driver& driver : knownDrivers()) {
        json["drivers"].push_back({{"id", driver.id},
                                   {"name", driver.name},
                                   {"kind", driver.kind == DeviceKind::Cuff ? "cuff" : "oximeter"},
                                   {"wave", driver.waveRate > 0}});
        drivers.rows.push_back({driver.id, driver.name});
    }
    Blocks blocks{drivers, Heading{tr("Attached")}};
    for (const PortEntry& port : attachedPorts()) {
        const Driver* likely = likelyDriver(port);
        json["attached"].push_back({{"port", port.name},
                                    {"description", port.description},
                                    {"likely_driver", likely ? Json(likely->id) : Json()}});
        blocks << Paragraph{describePort(port)};
    }
    if (json["attached"].empty())
        blocks << Paragraph{tr("Nothing.")};
    arguments.has("--json") ? console.printJson(json) : console.print(blocks);
}

void runDeviceTest(const Arguments& arguments, Console& console)
{
    const Device device = realDevice(DeviceAddress::parse(arguments.text("DEVICE")));
    withTrace(arguments,
              [&](WireTrace& trace) { console.print(Blocks{Paragraph{checkConnection(trace.watch(device))}}); });
}

} // namespace

Commands deviceCommands()
{
    return {{"device list", "List the drivers, and what is plugged in", {jsonFlag}, runDeviceList},
            {"device test",
             "Talk to a device for a few seconds, and store nothing",
             {{"DEVICE", "DRIVER:PORT", Option::Kind::Required}, traceOption},
             runDeviceTest}};
}

} // namespace nico::cli
