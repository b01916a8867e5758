#pragma once

#include "core/clinic/clinic.h"
#include "core/records/care/session_catalogue.h"
#include "core/records/estimates/outlook_cases.h"
#include "core/study/diaries/diary_set.h"
#include "core/study/run/setup.h"

namespace nico {

// What studies learn from. It is only ever of patients who consent to research.

/// Their sound, labelled sessions.
Source viewTrainingSessions(Clinic& clinic, const Progress& progress = {});
/// Their intakes, with the outcomes at 4 weeks.
Source viewIntakeOutcomes(Clinic& clinic, const Preset& preset, const Progress& progress = {});
/// Their attempts by aid, with the outcomes of that follow-up.
Source viewAttemptsByAid(Clinic& clinic, int weeks, const Progress& progress = {});
/// Under numbers that tell nothing of who they are, and with days counted from the week in which each diary begins.
DiarySet viewDiaries(Clinic& clinic, const Progress& progress = {});

/// A setup's data before its steps: the example, a file, or the clinic, which must then be the open one.
Source loadSource(const StudySetup& setup, const ClinicAccess& access, const Progress& progress = {});

/// Their sessions but for voided ones, newest first.
std::vector<CatalogueEntry> viewCatalogue(Clinic& clinic, const Progress& progress = {});
/// What a report of those sessions needs besides them.
struct CatalogueExtras {
    ClinicInfo clinic;
    /// By session, where one was taken near it.
    std::map<Id, int> ftndTotals;
};
/// Notes that charts of them leave the clinic as a report.
CatalogueExtras viewCatalogueExtras(Clinic& clinic, const std::vector<Session>& shown);

/// The inputs that most of the clinic's latest sessions have; all of them while it has no sessions.
std::vector<Input> viewUsualInputs(Clinic& clinic);

// For other views.

/// Of everyone, whether or not they consent.
std::vector<OutlookCase> readOutlookCases(Store& store, const Preset& preset, const Progress& progress);
/// That the clinic has no severity model, and what it lacks to train one.
QString describeMissingModel(Store& store);

} // namespace nico
