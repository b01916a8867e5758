#include "ui/pages/patients/import_dialogs.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/sessions.h"
#include "devices/exports/pressure_match.h"
#include "devices/exports/read_export.h"
#include "ui/charts/figure_view.h"
#include "ui/desk/import_memory.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/session_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {
namespace {

/// The whole recording's pulse, with the chosen two minutes marked.
Plot overviewPlot(const DeviceExport& file, int from)
{
    constexpr int maxPoints = 1000;
    Series pulse{Series::Style::Line, theme::mutedInk};
    std::vector<double> values;
    for (size_t i = 0; i < file.readings.size(); i += file.readings.size() / maxPoints + 1) {
        values.push_back(file.readings[i].reading.values[Vital::Pulse].value_or(missingValue));
        pulse.points << QPointF(static_cast<double>(file.readings[i].second), values.back());
    }
    const Summary range = summarise(values);
    const double top = std::fmax(range.highest, 60) + 5, bottom = std::fmin(range.lowest, 60) - 5;
    const Series chosen{Series::Style::Area,
                        faded(theme::accent, 0.3),
                        {{1.0 * from, bottom},
                         {1.0 * from, top},
                         {1.0 * from + sessionSeconds, top},
                         {1.0 * from + sessionSeconds, bottom}}};
    return {tr("Pulse in the whole file"), {tr("Seconds")}, {.range = std::pair(bottom, top)}, {chosen, pulse}};
}

void importStretch(QWidget* parent, Desk& desk, const Patient& patient, const DeviceExport& file)
{
    FormDialog dialog(parent, "importDialog", tr("Import for %1").arg(patient.name), tr("Import"));
    dialog.setSubtitle(patientLine(patient));
    dialog.add(label(tr("The file holds %1 seconds from %2. Its best two minutes are chosen; you can pick others.")
                         .arg(formatNumber(static_cast<double>(file.seconds())), formatMoment(file.started))));
    QSpinBox* from = dialog.add(tr("Start at second"), spinBox("from", 0, static_cast<int>(file.seconds() - 1),
                                                               static_cast<int>(file.bestStart())));
    FigureView* preview = dialog.add(new FigureView(Plot{}));
    preview->setFixedHeight(170);
    QLabel* quality = dialog.add(label());
    const EntryFields entries = addEntries(dialog);
    const auto showChoice = [&] {
        const Session session = file.sessionFrom(from->value());
        preview->setFigure(overviewPlot(file, from->value()));
        const bool sound = session.shortfall().isEmpty();
        setLabel(quality,
                 sound ? tr("From %1: %2 of %3 samples are valid.")
                             .arg(formatMoment(session.started))
                             .arg(session.validSamples())
                             .arg(session.plannedSamples())
                       : session.shortfall(),
                 sound ? Tone::Muted : Tone::Warning);
        if (const auto near = pressureAt(file, session.started);
            !file.pressures.empty() && !entries.pressure->isModified())
            entries.pressure->setText(near ? near->text() : QString());
    };
    onSignal(from, &QSpinBox::valueChanged, &dialog, showChoice);
    showChoice();
    ImportedSession imported;
    if (!dialog.run([&] {
            Session session = file.sessionFrom(from->value());
            session.patient = patient.id;
            session.setEntries(entries.read());
            const AlertFinder findInFile = std::bind_front(&DeviceExport::alertsAround, &file, from->value());
            imported = desk.run(&dialog, [&](Clinic& clinic) { return importSession(clinic, session, findInFile); });
        }))
        return;
    emit desk.patientWanted(patient.id, imported.session);
    if (!imported.caution.isEmpty())
        showMessage(parent, imported.caution);
}

void importPressure(QWidget* parent, Desk& desk, const Patient& patient, const DeviceExport& file)
{
    const PressureMatch match = matchPressures(file, desk.fetchChart(parent, patient.id).record.sessions);
    const auto& sessions = match.candidates;
    if (sessions.empty())
        fail(ErrorKind::BadInput,
             tr("The file holds blood pressures, and this patient has no session that lacks one."));

    FormDialog dialog(parent, "pressureDialog", tr("Blood pressure for %1").arg(patient.name), tr("Add it"));
    dialog.setSubtitle(patientLine(patient));
    QComboBox *session = dialog.add(tr("Session"), comboBox("session")),
              *reading = dialog.add(tr("Reading"), comboBox("reading"));
    dialog.add(label(tr("A reading within half an hour of the session is suggested. The monitor's clock may be wrong, "
                        "and it may hold other people's readings."),
                     Tone::Muted));
    for (const Session& one : sessions)
        session->addItem(formatMoment(one.started));
    session->setCurrentIndex(std::max(match.suggested, 0));
    reading->setPlaceholderText(tr("Choose…"));
    reading->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const CuffReading& one : file.pressures)
        reading->addItem(one.describe());
    reading->setMinimumWidth(reading->sizeHint().width());
    const auto suggest = [&] {
        reading->setCurrentIndex(file.pressureNear(sessions[session->currentIndex()].started).value_or(-1));
    };
    onSignal(session, &QComboBox::currentIndexChanged, &dialog, suggest);
    suggest();
    if (dialog.run([&] {
            if (reading->currentIndex() < 0)
                fail(ErrorKind::BadInput, tr("Choose the reading."));
            desk.run(&dialog, [id = sessions[session->currentIndex()].id,
                               pressure = file.pressures[reading->currentIndex()].pressure](Clinic& clinic) {
                correctEntries(clinic, id, {}, {.pressure = pressure});
            });
        })) {
        emit desk.patientWanted(patient.id, sessions[session->currentIndex()].id);
    }
}

} // namespace

void importExport(QWidget* parent, Desk& desk, const Patient& patient)
{
    desk.clinic().requireReal();
    const QString path = askWhichFile(parent, tr("Import a device's readings"),
                                      tr("Exports and tables") + u" (*.csv *.CSV *.tsv *.txt *.out *.xlsx *.ods)"_s);
    if (path.isEmpty())
        return;
    const auto ask = [&](const QString& table, const ImportKind& kind) {
        askHowToRead(
            parent, table, kind,
            {tr("Import a device's readings"), namedPatientLine(patient), tr("Go on"), importMemoryOf(parent, desk)});
    };
    const DeviceExport file = readExport(path, ask, {patient.code, patient.name});
    file.readings.empty() ? importPressure(parent, desk, patient, file) : importStretch(parent, desk, patient, file);
}

} // namespace nico
