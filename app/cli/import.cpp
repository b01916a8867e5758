#include "app/cli/commands.h"
#include "app/cli/session_output.h"
#include "core/store/patients.h"
#include "devices/export_import.h"

namespace nico::cli {
namespace {

void runImport(const Arguments& arguments, Console& console)
{
    const auto from = arguments.whole("--from", 0, INT32_MAX);
    const DeviceExport readings = readExport(arguments.text("FILE"));
    const qint64 start = from ? *from : readings.bestStart();
    Session session = readings.sessionFrom(start);
    session.minutesSinceCigarette = minutesIn(arguments);
    if (arguments.has("--bp"))
        session.pressure = parseBloodPressure(arguments.text("--bp"));
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    session.patient = loadPatientByCode(*clinic, arguments.text("--patient")).id;
    const Imported imported = importSession(*clinic, session);
    console.note(imported.isNew ? tr("Imported from second %1 of %2.").arg(start).arg(readings.seconds())
                                : tr("The patient has these two minutes already, so nothing was added."));
    printSession(*clinic, imported.session, arguments, console);
}

} // namespace

Commands importCommands()
{
    return {{"import",
             "Store the best two minutes of a MightySat export as a session",
             {clinicArgument,
              {"FILE", "The export", Option::Kind::Required},
              patientOption,
              {"--from", "Start at this second of the export instead"},
              {"--bp", "A blood pressure such as 126/82"},
              minutesOption,
              jsonFlag},
             runImport}};
}

} // namespace nico::cli
