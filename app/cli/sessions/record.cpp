#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/clinic/commands/sessions.h"
#include "devices/cuff_reader.h"
#include "devices/recorder.h"

#include <QDeadlineTimer>

namespace nico::cli {
namespace {

/// Tells of the start, of every tenth second, and of each new alert or trouble.
auto narrator(Console& console)
{
    return [&console, told = RecordingState{.secondsLeft = -1}](const RecordingState& state) mutable {
        if (state.session.id != 0 &&
            (told.session.id == 0 || (state.secondsLeft != told.secondsLeft && state.secondsLeft % 10 == 0)))
            console.note(tr("%1 s left. %2.").arg(state.secondsLeft).arg(labelOf(state.latest.signal)));
        if (!state.trouble.isEmpty() && state.trouble != told.trouble)
            console.note(state.trouble);
        if (!state.unsaved.isEmpty() && told.unsaved.isEmpty())
            console.note(state.unsaved + u' ' + keptInMemory());
        for (size_t i = told.alerts.size(); i < state.alerts.size(); ++i)
            console.note(tr("Medical alert: check the patient now. %1.").arg(state.alerts[i].describe()));
        told = state;
    };
}

/// With nobody to ask, a reading is taken only if it is the one and only new one.
BloodPressure awaitPressure(CuffReader& cuff, const Session& session, int waitSeconds, Console& console)
{
    std::vector<CuffReading> readings;
    for (const QDeadlineTimer deadline(waitSeconds * 1000LL); readings.empty();) {
        QString trouble = tr("The monitor has no new reading.");
        try {
            readings = cuff.newReadings();
        } catch (const Error& error) {
            // The monitor does not answer while it measures.
            trouble = messageOf(error);
        }
        if (readings.empty() && deadline.hasExpired())
            fail(ErrorKind::DeviceData, trouble);
        std::this_thread::sleep_for(std::chrono::seconds(readings.empty() ? 1 : 0));
    }
    for (const CuffReading& reading : readings) {
        console.note(
            QString(tr("New reading: %1.").arg(reading.describe()) + u' ' + session.cautionOnPulse(reading.pulse))
                .trimmed());
        if (console.isInteractive() ? console.askYesOrNo(tr("Is it this patient's? [y/N]")) : readings.size() == 1)
            return reading.pressure;
    }
    fail(ErrorKind::DeviceData, tr("No reading was confirmed as this patient's."));
}

/// A typed pressure, first of all, since the oximeter may never give a signal.
void storeIfDangerous(Clinic& clinic, const Session& typed, Console& console)
{
    for (const Alert& alert : findAlerts(typed, false)) {
        storePressureAlone(clinic, typed.patient, {}, typed.pressure);
        console.note(tr("Medical alert: check the patient now. %1.").arg(alert.describe()) + u' ' +
                     tr("The blood pressure is stored."));
    }
}

void recordTraced(const Arguments& arguments, Console& console, WireTrace& trace)
{
    const auto oximeter = DeviceAddress::parse(arguments.text("--oximeter"), DeviceKind::Oximeter);
    const QString pressure = arguments.text("--bp");
    const auto monitor =
        pressure.contains(u':') ? std::optional(DeviceAddress::parse(pressure, DeviceKind::Cuff)) : std::nullopt;
    RecordingRequest request{
        .session = {.plannedSeconds =
                        arguments.integer("--seconds", sampleSeconds, longestSessionSeconds).value_or(sessionSeconds),
                    .minutesSinceCigarette = minutesIn(arguments)},
        .waitSeconds = arguments.integer("--wait", 1, longestSessionSeconds).value_or(30),
        .listener = narrator(console)};
    request.triesAgain = [&console, patience = request.waitSeconds](int tries) {
        if (console.isInteractive())
            return !folded(console.ask(tr("The recording is not saved. Try again? [Y/n]"))).startsWith(u'n');
        std::this_thread::sleep_for(std::chrono::seconds(1));
        return tries < patience;
    };
    if (arguments.has("--bp") && !monitor)
        request.session.pressure = parseBloodPressure(pressure);

    const OpenPatient open(arguments, console);
    const PatientChart chart = open.chart();
    const auto person =
        simulatedPatientOf(knownLevel(chart.record.patient, chart.record.ftnds, now(), chart.clinic.banding));
    request.session.patient = open.patient;
    request.session.pregnant = chart.record.patient.pregnant;
    request.spo2Scale2 = chart.record.patient.spo2Scale2;
    request.sink = recordingSinkOf(*open.clinic);
    storeIfDangerous(*open.clinic, request.session, console);
    request.oximeter = trace.watch(deviceFor(chart.clinic, person, oximeter));
    std::optional<CuffReader> cuff;
    if (monitor) {
        cuff.emplace(trace.watch(deviceFor(chart.clinic, person, *monitor))).readBaseline();
        console.note(tr("The monitor is ready. Measure on the arm without the sensor."));
    }
    console.note(tr("Waiting for a good signal."));
    const Session session = recordSession(request, {InterruptWatch().token()}).session;

    QStringList failures{session.complete ? QString() : session.shortfall()};
    try {
        if (cuff && session.complete)
            correctEntries(*open.clinic, session.id, {},
                           {.pressure = awaitPressure(*cuff, session, request.waitSeconds, console)});
    } catch (const Error& error) {
        failures << messageOf(error)
                 << tr("The session is stored without a blood pressure; \"session edit\" can add one.");
    }
    printSession(*open.clinic, session.id, arguments, console);
    if (const QString failure = failures.join(u' ').trimmed(); !failure.isEmpty())
        fail(ErrorKind::DeviceData, failure);
    if (!session.hasEnoughSignal())
        console.note(session.shortfall() + u' ' + tr("Please record again."));
}

void runRecord(const Arguments& arguments, Console& console)
{
    withTrace(arguments, [&](WireTrace& trace) { recordTraced(arguments, console, trace); });
}

} // namespace

Commands recordCommands()
{
    return {
        {"record",
         "Record a session",
         {clinicArgument,
          patientOption,
          {"--oximeter",
           "DRIVER:PORT or DRIVER:PORT@BAUD; \"usb\" finds a Contec or HID device, and in a demo the port is "
           "\"simulated\"",
           Option::Kind::Required},
          {"--bp", "A blood pressure such as 126/82, or a monitor's DRIVER:PORT"},
          {"--seconds", "The session's length (default 120)"},
          {"--wait",
           "Seconds to wait for a good signal, and at the end for the monitor's reading or a full disk (default 30)"},
          minutesOption,
          traceOption,
          jsonFlag},
         runRecord}};
}

} // namespace nico::cli
