#include "ui/pages/record/record_page.h"

#include "core/clinic/commands/sessions.h"
#include "devices/attached.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/reports/patients/patient_content.h"

namespace nico {
namespace {

enum class Step { NoPatient, Recording, Result };

constexpr double demoSpeed = 10;
/// A switch that is left on must not silence the alerts for the rest of the session.
constexpr int longestInflationSeconds = 45;

} // namespace

RecordPage::RecordPage(Desk& desk)
    : Page(desk), m_name(named(heading(tr("Record a session")), "recordName")), m_unsaved(label()),
      m_identity(label({}, Tone::Muted)), m_oximeter(new DevicePicker(desk, DeviceKind::Oximeter)),
      m_cuff(new DevicePicker(desk, DeviceKind::Cuff)), m_cuffLink(new CuffLink(*m_cuff)),
      m_entryError(named(label(), "entryError")), m_fast(checkBox(tr("Simulate ten times as fast"), "fast", true)),
      m_live(new LivePanel), m_result(new SessionPanel(desk)), m_steps(new QStackedWidget),
      m_patientLoader(desk, [this](const QString& failure) { showFailure(failure); }), m_recording(this)
{
    m_choose = button(tr("Choose a patient…"), "choosePatient", [this] { prepareFor(0); });
    m_start = button(
        tr("Start recording"), "start", [this] { start(); }, ButtonKind::Primary);
    m_stop = button(tr("Stop"), "stop", [this] {
        if (m_state.session.samples.empty() ||
            confirm(this, tr("Stop now? What was recorded is kept as an incomplete session."), tr("Stop")))
            m_recording.requestStop();
    });
    m_inflating = button(tr("Cuff inflating"), "inflating", {});
    m_inflating->setCheckable(true);
    m_inflating->setToolTip(tr("Press while a cuff inflates on the sensor's arm. Those samples are dropped."));
    m_inflation.setSingleShot(true);
    m_inflation.callOnTimeout(this, [this] { m_inflating->setChecked(false); });
    connect(m_inflating, &QPushButton::toggled, this, [this](bool inflating) {
        *m_cuffInflating = inflating;
        m_inflation.start(std::chrono::seconds(longestInflationSeconds));
    });

    QLabel* hint = label(tr("Choose the patient whom you want to record."), Tone::Muted);
    hint->setAlignment(Qt::AlignCenter);
    for (QWidget* step : std::initializer_list<QWidget*>{hint, scrolling(column({makeSetUp(), {m_live, 1}})), m_result})
        m_steps->addWidget(step);
    setContent(column({row({{column({m_name, m_identity}, 2), 1}, m_fast, m_choose, m_inflating, m_start, m_stop}, 8),
                       m_unsaved,
                       {m_steps, 1},
                       m_cuffLink}));
    connect(&m_recording, &BackgroundTask::runningChanged, this, &RecordPage::showRunning);
    connect(&desk, &Desk::patientGone, this, &RecordPage::forgetPatient);
    m_cuffLink->session = [this] { return m_state.session; };
    connect(m_cuffLink, &CuffLink::confirmed, this,
            [this](BloodPressure pressure) { guarded(this, [&] { usePressure(pressure); }); });
    showRunning();
}

QWidget* RecordPage::makeSetUp()
{
    m_entryError->hide();
    for (const QLineEdit* field : {m_entries.pressure, m_entries.minutes})
        connect(field, &QLineEdit::editingFinished, this, &RecordPage::applyEntries);
    return card(column({row({{m_oximeter, 3},
                             {m_cuff, 3},
                             {column({captioned(tr("Blood pressure (mmHg)"), m_entries.pressure), stretch}), 2},
                             {column({captioned(tr("Minutes since last cigarette"), m_entries.minutes), stretch}), 2}},
                            16),
                        m_entryError}));
}

void RecordPage::record(Id patient)
{
    prepareFor(patient);
    if (patient != 0 && !isRecording() && m_oximeter->isSetUp())
        start();
}

void RecordPage::prepareFor(Id patient)
{
    if (isRecording() && patient != m_patient.id && patient != 0)
        fail(ErrorKind::Denied, tr("%1 is being recorded. Let that session end first.").arg(m_patient.name));
    if (!isRecording() && patient == 0)
        patient = pickPatient(this, desk(), tr("Whom do you want to record?"));
    if (isRecording() || patient == 0)
        return;
    const PatientChart chart = desk().fetchChart(this, patient);
    m_simulated = simulatedPatientOf(knownLevel(chart.record.patient, chart.record.ftnds, now(), chart.clinic.banding));
    showPatient(chart.record.patient);
    m_state = {.session = {.patient = patient, .pregnant = m_patient.pregnant}, .secondsLeft = sessionSeconds};
    m_entries.show({});
    m_storedPressure.reset();
    setLabel(m_entryError, {}, Tone::Warning);
    m_steps->setCurrentIndex(static_cast<int>(Step::Recording));
    refresh();
    m_cuffLink->beginFor(m_patient, m_simulated);
    showRunning();
    m_start->setFocus();
}

void RecordPage::refresh()
{
    if (m_patient.id == 0)
        return;
    // A finished session may have been moved to someone else.
    const auto read = [patient = m_patient.id, session = m_state.session.id](Clinic& clinic) {
        return session == 0 ? viewChart(clinic, patient).record.patient : viewSession(clinic, session).patient;
    };
    m_patientLoader.load(read, [this](const Patient& patient) { showPatient(patient); });
    if (!isRecording() && !desk().clinic().isDemo)
        for (DevicePicker* picker : {m_oximeter, m_cuff})
            picker->offer(attachedPorts());
}

void RecordPage::showPatient(const Patient& patient)
{
    m_patient = patient;
    m_cuffLink->correctPatient(patient);
    m_name->setText(patient.name);
    m_identity->setText(patientLine(patient) + (patient.spo2Scale2 ? u" · "_s + tr("SpO₂ scale 2") : QString()));
}

void RecordPage::forgetPatient()
{
    m_patientLoader.abandon();
    m_patient = {};
    m_state = {};
    m_name->setText(tr("Record a session"));
    m_identity->clear();
    m_steps->setCurrentIndex(static_cast<int>(Step::NoPatient));
    showRunning();
}

// A running recording stays in sight, whatever the clinic says.
void RecordPage::showFailure(const QString& failure)
{
    if (!isRecording())
        forgetPatient();
    emit desk().noticeWanted(failure, Tone::Warning);
}

void RecordPage::showRunning()
{
    const bool running = isRecording(),
               ready = !running && m_steps->currentIndex() == static_cast<int>(Step::Recording);
    desk().isRecording = running;
    m_start->setVisible(ready);
    m_fast->setVisible(ready && desk().clinic().isDemo);
    m_stop->setVisible(running);
    m_inflating->setVisible(running);
    m_inflating->setChecked(false);
    m_choose->setHidden(running);
    m_choose->setText(m_patient.id == 0 ? tr("Choose a patient…") : tr("Another patient…"));
    m_oximeter->setDisabled(running);
    m_unsaved->hide();
    m_live->display(m_state, running);
    emit statusChanged(running ? tr("Recording") : QString());
    emit alertChanged({});
}

void RecordPage::start()
{
    applyEntries();
    m_state.session.setEntries(m_entries.read());
    m_savedEntries = std::make_shared<SessionEntries>(m_state.session.entries());
    const double speed = desk().clinic().isDemo && m_fast->isChecked() ? demoSpeed : desk().deviceSpeed;
    RecordingRequest request{.session = m_state.session,
                             .oximeter = m_oximeter->device(m_simulated, speed),
                             .spo2Scale2 = m_patient.spo2Scale2,
                             .cuffInflating = m_cuffInflating};
    request.listener = [this](const RecordingState& state) {
        QMetaObject::invokeMethod(
            this, [this, state] { guarded(this, [&] { follow(state); }); }, Qt::QueuedConnection);
    };
    request.waveListener = [this](const Wave& points, double rate) {
        QMetaObject::invokeMethod(
            this, [this, points, rate] { m_live->wave().append(points, rate); }, Qt::QueuedConnection);
    };
    request.triesAgain = [this](int) {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        return !m_isClosing;
    };
    m_oximeter->remember();
    if (!m_cuff->hasDriver())
        m_cuff->remember();
    m_recording.start([this, request](const Progress& progress) mutable -> Action {
        try {
            const auto clinic = desk().secondConnection(progress);
            request.sink = recordingSinkOf(*clinic);
            return [this, state = recordSession(request, progress)] { finish(state); };
        } catch (const std::exception&) {
            // What reached the disk before the failure is shown as an incomplete session.
            return [this, failure = std::current_exception()] {
                if (m_state.session.id != 0)
                    finish(m_state);
                std::rethrow_exception(failure);
            };
        }
    });
}

void RecordPage::follow(const RecordingState& state)
{
    const bool hasBegun = m_state.session.id == 0 && state.session.id != 0;
    m_state = state;
    if (hasBegun || state.session.id == 0)
        applyEntries();
    m_live->display(m_state, isRecording());
    if (!isRecording())
        return;
    setLabel(m_unsaved, state.unsaved.isEmpty() ? QString() : state.unsaved + u' ' + keptInMemory(), Tone::Warning);
    const QString usual =
        state.unsaved.isEmpty() ? tr("Recording, %1 s left").arg(state.secondsLeft) : tr("Recording: NOT SAVED");
    emit statusChanged(m_state.alerts.empty() ? usual : tr("Recording: MEDICAL ALERT"));
    QStringList alerts;
    for (const Alert& alert : openAmong(m_state.alerts))
        alerts << alert.describe();
    emit alertChanged(alerts.isEmpty() ? QString()
                                       : u"%1 · %2. "_s.arg(m_patient.name, identityLine(m_patient)) +
                                             tr("Medical alert: check the patient now. %1.").arg(alerts.join(u". ")));
}

bool RecordPage::mayClose()
{
    return !isRecording() ||
           confirmEvenIfLocked(
               this,
               m_state.unsaved.isEmpty()
                   ? tr("A session is being recorded. Close anyway? It is kept as an incomplete session.")
                   : tr("A recording could not be saved yet, and would be lost. Close anyway?"),
               tr("Close"));
}

ClinicWorker::Job RecordPage::saveEntries() const
{
    return [session = m_state.session.id, saved = m_savedEntries, typed = m_entries.read()](Clinic& clinic) {
        if (typed != *saved)
            correctEntries(clinic, session, *saved, typed);
        *saved = typed;
    };
}

void RecordPage::applyEntries()
{
    const auto showOutcome = [this](const Action& apply) {
        try {
            apply();
            setLabel(m_entryError, {}, Tone::Warning);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Cancelled)
                return setLabel(m_entryError, messageOf(error), Tone::Warning);
            // The user keeps what someone else has entered.
            m_entries.show(m_state.session.entries());
            m_savedEntries = std::make_shared<SessionEntries>(m_state.session.entries());
        }
    };
    if (m_steps->currentIndex() != static_cast<int>(Step::Recording))
        return;
    showOutcome([&] {
        if (m_state.session.id != 0)
            return desk().submit(this, saveEntries(), {}, showOutcome);
        m_state.session.setEntries(m_entries.read());
        // The alert of a pressure that has been replaced is still open.
        std::ranges::copy(dueAlerts(findAlerts(m_state.session, m_patient.spo2Scale2), m_state.alerts),
                          std::back_inserter(m_state.alerts));
        storePressure(showOutcome);
        m_live->display(m_state, isRecording());
    });
}

void RecordPage::storePressure(const std::function<void(const Action&)>& done)
{
    const auto typed = m_state.session.pressure;
    if (typed == m_storedPressure)
        return;
    const auto store = [patient = m_patient.id, seen = std::exchange(m_storedPressure, typed), typed](Clinic& clinic) {
        storePressureAlone(clinic, patient, seen, typed);
    };
    desk().submit(this, store, {}, done);
}

void RecordPage::usePressure(BloodPressure pressure)
{
    m_entries.pressure->setText(pressure.text());
    m_inflating->setChecked(false);
    if (m_steps->currentIndex() == static_cast<int>(Step::Recording))
        return applyEntries();
    desk().run(this, [session = m_state.session.id, pressure](Clinic& clinic) {
        correctEntries(clinic, session, {}, {.pressure = pressure});
    });
}

void RecordPage::finish(const RecordingState& state)
{
    m_state = state;
    m_result->setSession(m_state.session.id);
    m_steps->setCurrentIndex(static_cast<int>(Step::Result));
    showRunning();
    try {
        desk().run(this, saveEntries());
    } catch (const Error& error) {
        desk().noteChange();
        if (error.kind() != ErrorKind::Cancelled)
            editSessionEntries(this, desk(), state.session.id, &m_entries);
        return;
    }
    if (!state.session.pressure && !m_entries.read().pressure)
        m_cuffLink->fetch();
}

} // namespace nico
