#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/base/text/dates.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/commands/settings.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/patient_list.h"
#include "devices/exports/pressure_match.h"
#include "devices/exports/read_export.h"

namespace nico::cli {
namespace {

constexpr Option exportArgument{"FILE", "A maker's export, or any table of readings", Option::Kind::Required};
constexpr Option mapOption{"--map",
                           "Which column holds time, date, spo2, pr, rrp, pi, pvi, sys or dia, as spo2=Sat,pr=HR"};
constexpr Option startedOption{"--started", "The date and time of the first row, if the file has no dates"};

/// A clinic remembers a mapping that worked.
DeviceExport openExport(const Arguments& arguments, Clinic* clinic)
{
    return readExport(arguments.text("FILE"), [&](const Table& table) {
        ColumnMapping mapping =
            clinic ? ColumnMapping::recall(viewClinic(*clinic), table) : ColumnMapping::guess(table);
        for (const QString& pair : arguments.list("--map"))
            mapping.columns[parseName<Field>(pair.section(u'=', 0, 0))] = pair.section(u'=', 1).trimmed();
        mapping.started = arguments.has("--started") ? parseMoment(arguments.text("--started")) : QDateTime();
        DeviceExport file = readMapped(table, mapping);
        if (clinic && arguments.has("--map"))
            rememberColumnMapping(*clinic, ColumnMapping::fingerprintOf(table), mapping.toText());
        return file;
    });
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
    const DeviceExport file = openExport(arguments, clinic.get());
    printSession(*clinic,
                 file.readings.empty() ? importPressure(*clinic, patient, file, console)
                                       : importStretch(*clinic, patient, file, arguments, console),
                 arguments, console);
}

void runReadings(const Arguments& arguments, Console& console)
{
    console.print(openExport(arguments, nullptr).toCsv());
}

} // namespace

Commands importCommands()
{
    return {{"import",
             "Store an export's best two minutes as a session, or add its blood pressure to one",
             {clinicArgument,
              exportArgument,
              patientOption,
              {"--from", "Start at this second of the export instead"},
              mapOption,
              startedOption,
              {"--bp", "A blood pressure such as 126/82"},
              minutesOption,
              jsonFlag},
             runImport},
            {"readings",
             "Print the readings in an export as CSV",
             {exportArgument, mapOption, startedOption},
             runReadings}};
}

} // namespace nico::cli
