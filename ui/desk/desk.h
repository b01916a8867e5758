#pragma once

#include "core/clinic/views/chart.h"
#include "ui/desk/clinic_worker.h"
#include "ui/document/document.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/waiting.h"

#include <QObject>

namespace nico {

/// Calls `function(clinic, progress)`, or `function(clinic)` if it takes no progress.
template <class Function>
auto callOnClinic(const Function& function, Clinic& clinic, const Progress& progress)
{
    if constexpr (std::is_invocable_v<Function, Clinic&, const Progress&>)
        return function(clinic, progress);
    else
        return function(clinic);
}

/// What the pages of an open clinic share: the way to the clinic, and the ways from one page to another. All work on
/// the clinic runs on its worker, and so must touch no widget.
class Desk : public QObject {
    Q_OBJECT

public:
    Desk(std::unique_ptr<Clinic> opened, ClinicInfo info, double speed);

    /// As it was after the last command.
    [[nodiscard]] const ClinicInfo& clinic() const { return m_info; }

    // For a form or a button, which goes on with the answer. Meanwhile the window lives on, as under `waitFor`. Work
    // that takes a `Progress` can be cancelled.

    /// Returns a view.
    template <class View>
    auto fetch(QWidget* parent, const View& view, const QString& caption = nico::tr("Reading the data"))
    {
        return answerOf(view, [&](const Work& work, Cancel cancel) { await(parent, caption, work, cancel); });
    }
    PatientChart fetchChart(QWidget* parent, Id patient);

    /// Runs a command, and puts its questions to the user. If they say no, it throws `ErrorKind::Cancelled`.
    template <class Command>
    auto run(QWidget* parent, const Command& command, const QString& caption = nico::tr("Saving"))
    {
        return answerOf(command, [&](const Work& work, Cancel cancel) { awaitCommand(parent, caption, work, cancel); });
    }

    // For what goes on while the user does. The work must hold copies of all that it needs.

    /// Returns at once. What the job returns, or else a rethrow of its failure, goes to `deliver` on the window's
    /// thread.
    void post(std::function<Action(Clinic&)> job, std::function<void(const Action&)> deliver);

    /// The same for a command, with the questions that have been answered already. `done` gets what calls nothing or
    /// rethrows; by default a failure is shown as a message.
    void submit(QWidget* owner, const ClinicWorker::Job& command, const Confirmations& answered = {},
                const std::function<void(const Action&)>& done = {});

    // For a `BackgroundTask`.

    [[nodiscard]] ClinicAccess accessFor(const Progress& progress);
    /// For a recording or the daily backup, neither of which may hold up the pages or wait behind them.
    [[nodiscard]] std::unique_ptr<Clinic> secondConnection(const Progress& progress);

    /// Before a command that changes the clinic's key, and so needs the only connection.
    void closeOtherConnections();
    void requireNoRecording() const;

    /// Reads the clinic's settings anew, and then has the pages do the same.
    void noteChange();
    [[nodiscard]] bool isBusy() const { return m_posted > 0; }

    /// For a control that changes a patient's record: in a research copy it never shows.
    [[nodiscard]] QWidget* unlessResearchCopy(QWidget* control) const;

    /// Previews it, to print or save.
    void show(QWidget* parent, const Document& document, const QString& stem);

    /// 1, unless a test plays a real device's bytes faster than life.
    const double deviceSpeed;
    bool isRecording = false;

signals:
    void changed();
    /// With a session, that one is shown.
    void patientWanted(nico::Id patient, nico::Id session = 0);
    /// These three are of the patient who is shown.
    void planWanted();
    void overviewWanted();
    void visitSaved(nico::Id visit);
    /// With 0 the user is asked for the patient.
    void recordingWanted(nico::Id patient);
    void patientShown();
    /// Erased, or merged into another.
    void patientGone(nico::Id patient);
    void saved(const QString& path);
    void noticeWanted(const QString& text, nico::Tone tone);
    void backedUp();
    void secondConnectionMustClose();

private:
    using Work = std::function<void(Clinic&, const Progress&)>;

    template <class Function, class Await>
    static auto answerOf(const Function& function, const Await& await)
    {
        using Result = decltype(callOnClinic(function, std::declval<Clinic&>(), {}));
        const Cancel cancel =
            std::is_invocable_v<Function, Clinic&, const Progress&> ? Cancel::Allowed : Cancel::NotAllowed;
        if constexpr (std::is_void_v<Result>) {
            await([&](Clinic& clinic, const Progress& progress) { callOnClinic(function, clinic, progress); }, cancel);
        } else {
            std::optional<Result> result;
            await([&](Clinic& clinic,
                      const Progress& progress) { result.emplace(callOnClinic(function, clinic, progress)); },
                  cancel);
            return std::move(result).value();
        }
    }

    void await(QWidget* parent, const QString& caption, const Work& work, Cancel cancel);
    void awaitCommand(QWidget* parent, const QString& caption, const Work& work, Cancel cancel);

    ClinicInfo m_info;
    int m_posted = 0;
    ClinicWorker m_worker;
};

} // namespace nico
