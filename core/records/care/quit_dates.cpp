#include "core/records/care/quit_dates.h"

#include "core/base/text/text.h"

namespace nico {

Attempt attemptWithQuitDate(const PatientRecord& record, QDate quitDate, QDate day, Id clinician)
{
    // One that was agreed later is this same attempt, if it has that date or would have moved it.
    const auto later = std::ranges::find_if(record.episodes, [&](const Episode& episode) {
        return episode.attempt.setOn > day && (episode.attempt.quitDate == quitDate ||
                                               (episode.attempt.setOn <= quitDate && episode.attempt.begins() > day));
    });
    if (later != record.episodes.end()) {
        Attempt same = later->attempt;
        same.setOn = day;
        return same;
    }
    const Episode* current = record.episodeOn(day);
    if (current && (current->attempt.quitDate == quitDate || current->attempt.isMovedOn(day))) {
        Attempt moved = current->attempt;
        moved.quitDate = quitDate;
        return moved;
    }
    if (current && quitDate < current->attempt.quitDate)
        fail(ErrorKind::BadInput,
             tr("A new quit date cannot come before the last one. To correct that one, open the quit attempt."));
    return {.patient = record.patient.id,
            .setOn = day,
            .quitDate = quitDate,
            .tobacco = current ? current->attempt.tobacco : Tobacco::Unknown,
            .clinician = clinician,
            .pregnant = record.patient.pregnant};
}

Confirmations questionsOnQuitDate(const PatientRecord& record, QDate quitDate, QDate day)
{
    const Episode* current = record.episodeOn(day);
    if (current && current->attempt.quitDate == quitDate)
        return {};
    Confirmations questions;
    if (quitDate < day)
        questions.push_back(
            {tr("%1 is in the past. Has the patient been trying not to smoke since then?").arg(formatDate(quitDate)),
             tr("Yes")});
    if (current && !current->attempt.isMovedOn(day))
        questions.push_back(
            {tr("This begins a new quit attempt. The one of %1 then counts as not quit at the follow-ups that it "
                "has not had.")
                 .arg(formatDate(current->attempt.quitDate)),
             tr("Begin a new attempt")});
    return questions;
}

} // namespace nico
