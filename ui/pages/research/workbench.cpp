#include "ui/pages/research/workbench.h"

#include "core/base/text/json_text.h"
#include "core/clinic/commands/models.h"
#include "core/clinic/views/study_data.h"
#include "core/table/readers/read_table.h"
#include "ui/desk/preview_dialog.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/research/exploration_content.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/import/import_dialog.h"
#include "ui/widgets/waiting.h"

namespace nico {
namespace {

void checkRoles(Workbench::Preview& preview, const StudySetup& setup)
{
    preview.roles = setup.roles;
    preview.cohort.reset();
    preview.problem.clear();
    try {
        QStringList notes;
        preview.roles = resolveRoles(preview.source->table, *setup.plan.preset, setup.roles, notes);
        preview.cohort = std::make_shared<const Cohort>(buildCohort(*preview.source, *setup.plan.preset, setup.roles));
        preview.roles = preview.cohort->roles;
    } catch (const Error& error) {
        preview.problem = messageOf(error);
    }
}

/// A severity model is of use in a clinic only if that clinic's devices give its inputs.
void keepClinicInputs(StudySetup& setup, Workbench::Preview& preview, const ClinicAccess& access)
{
    std::vector<Input> given;
    access([&](Clinic& clinic) { given = viewUsualInputs(clinic); });
    QStringList features = preview.roles.features;
    const auto isNotGiven = [&](const QString& name) {
        return inputNamed(name) && !contains(given, *inputNamed(name));
    };
    if (features.removeIf(isNotGiven) > 0 && !features.isEmpty()) {
        setup.roles.features = features;
        checkRoles(preview, setup);
    }
}

} // namespace

Desk& Workbench::clinicDesk() const
{
    if (!desk)
        fail(ErrorKind::Denied, tr("Open a clinic first."));
    return *desk;
}

void Workbench::change(const StudySetup& next, bool reload, const Action& then, const Action& ifUnreadable)
{
    // A newer choice makes the check of the one before pointless.
    if (m_previewing)
        tasks.task().abandon();
    const bool restep = reload || next.steps != setup.steps;
    tasks.start(reload ? tr("Reading the data") : tr("Checking the data"),
                [=, this, before = preview](const Progress& progress) -> Action {
                    const ClinicAccess access = accessFor(progress);
                    StudySetup chosen = next;
                    Preview fresh = before;
                    try {
                        if (reload)
                            fresh.loaded = std::make_shared<const Source>(loadSource(chosen, access, progress));
                    } catch (const Error& error) {
                        if (error.kind() != ErrorKind::BadInput || !ifUnreadable)
                            throw;
                        return ifUnreadable;
                    }
                    if (restep) {
                        fresh.source =
                            chosen.steps.isEmpty()
                                ? fresh.loaded
                                : std::make_shared<const Source>(fresh.loaded->after(chosen.steps, progress.quiet()));
                        fresh.columns = columnGrid(fresh.source->table);
                    }
                    checkRoles(fresh, chosen);
                    if (access && chosen.plan.preset->gradesDependence && chosen.roles.features.isEmpty() &&
                        !fresh.source->isClinic())
                        keepClinicInputs(chosen, fresh, access);
                    return [this, chosen, fresh, then] {
                        const bool isNewPlan = chosen.plan.preset != setup.plan.preset || then;
                        const StudyPlan current = setup.plan;
                        setup = chosen;
                        preview = fresh;
                        if (isNewPlan)
                            emit planChanged();
                        else
                            setup.plan = current;
                        emit previewChanged();
                        if (then)
                            then();
                    };
                });
    m_previewing = true;
    connect(
        &tasks.task(), &BackgroundTask::runningChanged, this, [this] { m_previewing = false; },
        Qt::SingleShotConnection);
}

void Workbench::openTable()
{
    StudySetup next{.data = askWhichFile(&tasks, tr("Open a table"), tableFileFilter()), .plan = setup.plan};
    if (next.data.isEmpty())
        return;
    const ImportKind kind = studyDataImport();
    waitFor(&tasks, tr("Reading the data"),
            [&, remembered = ImportMemory::ofThisAccount().remembered](const Progress& progress) {
                next.reading = ImportFile(next.data, kind).recall(remembered, {}, progress).reading;
            });
    change(next, true, {}, [this, next] { askHowToReadTable(next); });
}

void Workbench::askHowToReadTable(StudySetup next)
{
    const ReadOptions chosen = askHowToRead(&tasks, next.data, studyDataImport(),
                                            {.title = tr("How the file is read"),
                                             .acceptText = tr("Open"),
                                             .memory = ImportMemory::ofThisAccount(),
                                             .given = {next.reading}})
                                   .reading;
    // The roles and the steps name columns.
    if (chosen.sheet != next.reading.sheet || chosen.headerLine != next.reading.headerLine)
        next = {.data = next.data, .plan = next.plan};
    next.reading = chosen;
    next.reading.skipsBadRows = true;
    change(next, true);
}

void Workbench::run()
{
    // They were chosen for the predictors of the time.
    if (preview.cohort)
        setup.plan.codings = codingsThatFit(preview.cohort->data, setup.plan.codings);
    runThen(std::nullopt);
}

void Workbench::runThen(const std::optional<SavedStudy>& earlier)
{
    tasks.start(tr("Running the study"), [this, earlier, chosen = setup, data = preview](const Progress& progress) {
        const auto& source = data.source;
        const ClinicAccess access = accessFor(progress);
        // Sessions may have been recorded, voided or excluded, and consent withdrawn, since the preview.
        const auto current =
            source->isClinic()
                ? std::make_shared<const Source>(loadSource(chosen, access, progress.quiet()).after(chosen.steps))
                : source;
        const auto found =
            std::make_shared<const std::vector<StudyRun>>(runSetup(chosen, *current, trialCounterOf(access), progress));
        return [this, chosen, data, found, note = earlier ? earlier->compareWith(*found) : QString()] {
            rerunNote = note;
            showRuns(found, chosen, data);
        };
    });
}

void Workbench::openStudy(const QString& path)
{
    const SavedStudy earlier = loadStudy(path);
    if (!isSaved && !confirm(&tasks, tr("The study on show has not been saved. Open another anyway?"), tr("Open")))
        return;
    change(earlier.setup, true, [this, earlier] { runThen(earlier); });
}

bool Workbench::resultsAreStale() const
{
    return runs && (runsSetup.plan.preset != setup.plan.preset || runsPreview.source != preview.source ||
                    runsPreview.roles.toJson() != preview.roles.toJson());
}

void Workbench::showRuns(Runs next, const StudySetup& origin, const Preview& data)
{
    runsPreview = data;
    runs = std::move(next);
    runsSetup = origin;
    emit runsChanged();
}

void Workbench::show(const Document& document, const QString& stem)
{
    if (const QString path = previewDocument(&tasks, desk ? onLetterhead(desk->clinic(), document) : document, stem);
        !path.isEmpty())
        emit saved(path);
}

void Workbench::save(const QString& stem, const QString& suffix, const std::function<void(const QString&)>& write)
{
    if (const QString path = askWhereToSave(&tasks, stem, suffix); !path.isEmpty()) {
        write(path);
        emit saved(path);
    }
}

} // namespace nico
