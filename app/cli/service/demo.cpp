#include "app/cli/commands.h"
#include "demo/demo_clinic.h"

namespace nico::cli {
namespace {

void runDemo(const Arguments& arguments, Console& console)
{
    const DemoOptions options{arguments.integer("--patients", 1, maxDemoPatients).value_or(DemoOptions().patients),
                              arguments.seed()};
    const auto created = createDemo(arguments.text("CLINIC"), console.login(true), options, console.progress());
    console.print({Paragraph{simulatedNotice()}, Facts{{{tr("Simulated patients"), formatNumber(options.patients)},
                                                        {tr("Recovery key"), created.recoveryKey}}}});
}

} // namespace

Commands demoCommands()
{
    return {{"demo",
             "Create a clinic of simulated patients",
             {clinicArgument, {"--patients", "How many (default 123)"}, seedOption},
             runDemo}};
}

} // namespace nico::cli
