#pragma once

#include "core/study/run/setup.h"
#include "ui/desk/desk.h"
#include "ui/widgets/background_task.h"

namespace nico {

/// What the Research page's tabs share: the choices made so far, the data under them, and the latest results.
class Workbench : public QObject {
    Q_OBJECT
public:
    using Runs = std::shared_ptr<const std::vector<StudyRun>>;

    /// The data as a run would see it, or why there can be no run.
    struct Preview {
        std::shared_ptr<const Source> loaded;
        /// After the steps.
        std::shared_ptr<const Source> source;
        Grid columns;
        /// With the defaults filled in.
        Roles roles;
        std::shared_ptr<const Cohort> cohort;
        QString problem;
    };

    /// `openDesk` is null when no clinic is open.
    Workbench(Desk* openDesk, TaskBar& taskBar) : desk(openDesk), tasks(taskBar) {}

    /// Reads the data if `reload`, applies the steps and checks the roles, in the background. The setup is taken
    /// over only if its data and steps work; `then` runs after that.
    void change(const StudySetup& next, bool reload, const Action& then = {}, const Action& ifUnreadable = {});
    /// Lets the user pick a file, and asks how to read it if that is not plain.
    void openTable();
    /// For the file that is open.
    void changeReading() { askHowToReadTable(setup); }
    void run();
    void openStudy(const QString& path);
    void showRuns(Runs next, const StudySetup& origin, const Preview& data);
    /// Whether the results are of other data, other columns or another study than those now chosen.
    [[nodiscard]] bool resultsAreStale() const;
    /// Asks where to save, writes there, and says so.
    void save(const QString& stem, const QString& suffix, const std::function<void(const QString&)>& write);
    /// Previews it, under the open clinic's name.
    void show(const Document& document, const QString& stem);

    /// Throws if no clinic is open.
    [[nodiscard]] Desk& clinicDesk() const;
    /// Null if no clinic is open.
    [[nodiscard]] ClinicAccess accessFor(const Progress& progress) const
    {
        return desk ? desk->accessFor(progress) : nullptr;
    }

    Desk* const desk;
    TaskBar& tasks;
    StudySetup setup{.plan = StudyPlan::of(knownPresets().front())};
    Preview preview;
    Runs runs;
    /// What `runs` came from.
    StudySetup runsSetup = setup;
    Preview runsPreview;
    /// How they compare with the saved study that was opened, if one was.
    QString rerunNote;
    /// No steps or results would be lost.
    bool isSaved = true;

signals:
    void previewChanged();
    void planChanged();
    void runsChanged();
    void modelPutToUse();
    void saved(const QString& path);

private:
    void askHowToReadTable(StudySetup next);
    void runThen(const std::optional<SavedStudy>& earlier);

    bool m_previewing = false;
};

} // namespace nico
