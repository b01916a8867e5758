#include "core/store/rows/visits.h"

#include "core/store/rows/alerts.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

constexpr const char* visitColumns = "patient, seen_at, seen_offset, by_phone, pregnant, smoked, per_day, co, "
                                     "cotinine, specimen, vapes, uses_smokeless, aids, aid_use, side_effects, craving, "
                                     "low_mood, prescriber_told, note, attempt, since_grace, smoked_this_week";

} // namespace

Id saveVisit(Clinic& clinic, const Visit& visit)
{
    Visit v = checkedVisit(visit);
    clinic.transact([&] {
        v.id = saveRow(clinic, {"visits", v.id, v.patient, v.id == 0 ? "visit.add" : "visit.edit"}, v.revision,
                       visitColumns,
                       {v.patient,
                        v.seen,
                        v.byPhone,
                        v.pregnant,
                        nameOrNull(v.smoked),
                        orNull(v.perDay),
                        orNull(v.co),
                        orNull(v.cotinine),
                        qtNameOf(v.specimen),
                        orNull(v.vapes),
                        orNull(v.usesSmokeless),
                        aidNames(v.aids),
                        nameOrNull(v.aidUse),
                        v.sideEffects,
                        orNull(v.craving),
                        orNull(v.lowMood),
                        v.prescriberTold,
                        v.note,
                        idOrNull(v.attempt),
                        nameOrNull(v.sinceGrace),
                        orNull(v.smokedThisWeek)});
        raiseAlerts(clinic, v);
    });
    return v.id;
}

void voidVisit(Clinic& clinic, const Visit& visit, const QString& reason)
{
    voidRow(clinic, {"visits", visit.id, visit.patient, "visit.void", reason});
}

std::vector<Visit> visitsOf(Clinic& clinic, Id patient)
{
    std::vector<Visit> visits;
    Rows r = clinic.database().query(QByteArray("SELECT v.id, v.revision, ") + visitColumns +
                                         ", void_reason, name FROM visits v JOIN users u ON u.id = v.author WHERE "
                                         "patient = ? ORDER BY seen_at, v.id",
                                     {patient});
    while (r.next())
        visits.push_back({r.integer(),
                          r.whole(),
                          r.integer(),
                          r.moment(),
                          r.flag(),
                          r.flag(),
                          r.namedOrNull<Amount>(),
                          r.number(),
                          r.wholeOrNull(),
                          r.number(),
                          r.named<Specimen>(),
                          r.flagOrNull(),
                          r.flagOrNull(),
                          parseAids(r.text()),
                          r.namedOrNull<AidUse>(),
                          r.text(),
                          r.wholeOrNull(),
                          r.wholeOrNull(),
                          r.flag(),
                          r.text(),
                          r.integer(),
                          r.namedOrNull<Amount>(),
                          r.flagOrNull(),
                          r.text(),
                          r.text()});
    return visits;
}

Visit loadVisit(Clinic& clinic, Id patient, Id visit)
{
    const auto visits = visitsOf(clinic, patient);
    const auto found = std::find_if(visits.rbegin(), visits.rend(), [&](const Visit& one) {
        return visit == 0 ? one.voidReason.isEmpty() : one.id == visit;
    });
    if (found == visits.rend())
        fail(ErrorKind::BadInput, tr("This patient has no such visit."));
    return *found;
}

} // namespace nico
