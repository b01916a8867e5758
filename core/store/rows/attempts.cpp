#include "core/store/rows/attempts.h"

#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

std::vector<Episode> selectEpisodes(Clinic& clinic, const QByteArray& condition, const QVariantList& parameters)
{
    std::vector<Episode> episodes;
    Rows rows = clinic.database().query("SELECT id, revision, patient, set_on, quit_date, aids, tobacco, clinician, "
                                        "pregnant, departure, departed, void_reason, observed_weeks, "
                                        "(SELECT min(set_on) FROM attempts n WHERE n.patient = a.patient AND "
                                        "n.void_reason = '' AND (n.set_on, n.id) > (a.set_on, a.id)) "
                                        "FROM attempts a WHERE void_reason = '' AND " +
                                            condition + " ORDER BY patient, set_on, id",
                                        parameters);
    while (rows.next()) {
        Episode episode{{rows.integer(), rows.whole(), rows.integer(), rows.date(), rows.date(), parseAids(rows.text()),
                         rows.named<Tobacco>(), rows.integer(), rows.flag(), rows.namedOrNull<Departure>(), rows.date(),
                         rows.text(), rows.wholeOrNull()},
                        rows.date()};
        Rows answers = clinic.database().query(
            "SELECT seen_at, seen_offset, since_grace, smoked_this_week, co, pregnant FROM visits WHERE attempt = ? "
            "AND since_grace IS NOT NULL AND void_reason = '' ORDER BY seen_at",
            {episode.attempt.id});
        while (answers.next())
            episode.answers.push_back({answers.moment().date(), answers.named<Amount>(), answers.flagOrNull(),
                                       answers.wholeOrNull(), answers.flag()});
        episodes.push_back(std::move(episode));
    }
    return episodes;
}

} // namespace

Id saveAttempt(Clinic& clinic, const Attempt& attempt)
{
    attempt.check();
    if (attempt.id != 0 && std::ranges::count(episodesOf(clinic, attempt.patient), attempt, &Episode::attempt) > 0)
        return attempt.id;
    return saveRow(
        clinic, {"attempts", attempt.id, attempt.patient, attempt.id == 0 ? "attempt.add" : "attempt.edit"},
        attempt.revision,
        "patient, set_on, quit_date, aids, tobacco, clinician, pregnant, departure, departed, observed_weeks",
        {attempt.patient, attempt.setOn, attempt.quitDate, aidNames(attempt.aids), qtNameOf(attempt.tobacco),
         attempt.clinician, attempt.pregnant, nameOrNull(attempt.departure),
         attempt.departure ? attempt.departed : QDate(), orNull(attempt.observedWeeks)});
}

void voidAttempt(Clinic& clinic, const Attempt& attempt, const QString& reason)
{
    voidRow(clinic, {"attempts", attempt.id, attempt.patient, "attempt.void", reason});
}

Attempt setQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate day)
{
    Attempt attempt{.patient = patient, .setOn = day, .clinician = clinic.userId()};
    clinic.transact([&] {
        attempt.pregnant = loadPatient(clinic, patient).pregnant;
        if (const auto before = episodeOn(clinic, patient, day)) {
            const Attempt& last = before->attempt;
            attempt.tobacco = last.tobacco;
            if (last.quitDate == quitDate || last.isMovedOn(day))
                attempt = last;
            else if (quitDate < last.quitDate)
                fail(
                    ErrorKind::BadInput,
                    tr("A new quit date cannot come before the last one. To correct that one, open the quit attempt."));
        }
        if (std::exchange(attempt.quitDate, quitDate) == quitDate)
            return;
        attempt.id = saveAttempt(clinic, attempt);
        ++attempt.revision;
    });
    return attempt;
}

std::vector<Episode> episodesOf(Clinic& clinic, Id patient)
{
    return selectEpisodes(clinic, "patient = ?", {patient});
}

std::vector<Episode> episodesBetween(Clinic& clinic, QDate first, QDate last)
{
    return selectEpisodes(clinic, "quit_date BETWEEN ? AND ?", {first, last});
}

std::optional<Episode> episodeOn(Clinic& clinic, Id patient, QDate day)
{
    auto episodes = selectEpisodes(clinic, "patient = ? AND set_on <= ?", {patient, day});
    return episodes.empty() ? std::nullopt : std::optional(std::move(episodes.back()));
}

} // namespace nico
