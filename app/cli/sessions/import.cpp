#include "app/cli/commands.h"
#include "app/cli/importing.h"
#include "app/cli/sessions/session_output.h"
#include "core/base/text/dates.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/patient_list.h"
#include "devices/exports/pressure_match.h"
#include "devices/exports/read_export.h"

namespace nico::cli {
namespace {

constexpr Option exportArgument{"FILE", "A maker's export, or any table of readings", Option::Kind::Required};

std::vector<Option> withExportOptions(std::vector<Option> options)
{
    options.insert(options.end(), {{"--started", "The date and time of the first row, if the file has no dates"},
                                   {"--time-unit", "milliseconds, seconds, minutes or days, if its times are numbers"},
                                   {"--person", "Whose rows to take, if it holds several people's"}});
    return withImportOptions(std::move(options));
}

DeviceExport openExport(const Arguments& arguments, Console& console, Clinic* clinic, const QStringList& knownAs = {})
{
    DeviceExport file = readExport(arguments.text("FILE"), importerFor(arguments, console, clinic), knownAs);
    if (file.format != ExportFormat::Table)
        console.note(tr("It is read as: %1.").arg(deviceLabel(qtNameOf(file.format))));
    return file;
}

/// For the latest session that has a reading near it and no pressure yet.
Id importPressure(Clinic& clinic, Id patient, const DeviceExport& file, Console& console)
{
    const PressureMatch match = matchPressures(file, viewChart(clinic, patient).record.sessions);
    if (match.suggested >= 0) {
        const Session& session = match.candidates[match.suggested];
        const CuffReading& reading = file.pressures[file.pressureNear(session.started).value()];
        correctEntries(clinic, session.id, {}, {.pressure = reading.pressure});
        console.note(tr("Added to the session of %1: %2.").arg(formatMoment(session.started), reading.describe()));
        return session.id;
    }
    if (match.alreadyHas == 0)
        fail(ErrorKind::BadInput,
             tr("None of the file's %1 blood pressures is within half an hour of one of the patient's sessions. "
                "\"readings\" lists them, and \"session edit\" adds one.")
                 .arg(file.pressures.size()));
    console.note(tr("The session has its blood pressure already, so nothing was added."));
    return match.alreadyHas;
}

Id importStretch(Clinic& clinic, Id patient, const DeviceExport& file, const Arguments& arguments, Console& console)
{
    const auto from = arguments.integer("--from", 0, INT32_MAX);
    const qint64 start = from ? *from : file.bestStart();
    Session session = file.sessionFrom(start);
    session.patient = patient;
    session.minutesSinceCigarette = minutesIn(arguments);
    session.pressure =
        arguments.has("--bp") ? parseBloodPressure(arguments.text("--bp")) : pressureAt(file, session.started);
    const ImportedSession imported =
        importSession(clinic, session, std::bind_front(&DeviceExport::alertsAround, &file, start));
    console.note(imported.caution.isEmpty() ? tr("Imported from second %1 of %2.").arg(start).arg(file.seconds())
                                            : imported.caution);
    return imported.session;
}

void runImport(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    viewClinic(*clinic).requireReal();
    const Id patient = requirePatient(*clinic, arguments.text("--patient"));
    const Patient owner = viewChart(*clinic, patient).record.patient;
    const DeviceExport file = openExport(arguments, console, clinic.get(), {owner.code, owner.name});
    if (isDryRun(arguments))
        return;
    printSession(*clinic,
                 file.readings.empty() ? importPressure(*clinic, patient, file, console)
                                       : importStretch(*clinic, patient, file, arguments, console),
                 arguments, console);
}

void runReadings(const Arguments& arguments, Console& console)
{
    if (const DeviceExport file = openExport(arguments, console, nullptr); !isDryRun(arguments))
        console.print(file.toCsv());
}

} // namespace

Commands importCommands()
{
    return {{"import", "Store an export's best two minutes as a session, or add its blood pressure to one",
             withExportOptions({clinicArgument,
                                exportArgument,
                                patientOption,
                                {"--from", "Start at this second of the export instead"},
                                {"--bp", "A blood pressure such as 126/82"},
                                minutesOption,
                                jsonFlag}),
             runImport},
            {"readings", "Print the readings in an export as CSV", withExportOptions({exportArgument}), runReadings}};
}

} // namespace nico::cli
