#include "core/clinic/exchange/sharing.h"

#include "core/records/care/pseudonymisation.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

struct SharedPatients {
    /// In the order of the IDs under which they leave.
    std::vector<Id> ids;
    /// Empty where they keep their own.
    std::map<Id, Pseudonymisation> keys;
};

SharedPatients choosePatients(Store& store, Sharing sharing)
{
    SharedPatients shared;
    if (!sharing.identified && !selectClinicInfo(store).isResearchCopy)
        for (const auto& [id, token] : patientTokens(store))
            shared.keys.emplace(id, store.keyedHash("pseudonym " + token));
    if (sharing.withLatestWeeks)
        for (auto& [id, key] : shared.keys)
            key.daysHeldBack = 0;

    const auto consenting = consentingPatients(store);
    std::multimap<QString, Id> byCode;
    for (const PatientEntry& entry : selectPatients(store))
        if (sharing.withoutConsent || std::ranges::binary_search(consenting, entry.id))
            byCode.emplace(shared.keys.empty() ? entry.code : shared.keys.at(entry.id).pseudonym, entry.id);
    for (const auto& [code, id] : byCode)
        shared.ids.push_back(id);
    return shared;
}

} // namespace

void shareRecords(Clinic& clinic, Sharing sharing, const std::function<void(const PatientRecord&)>& take,
                  const Progress& progress)
{
    const SharedPatients shared = clinic.command(Right::Administration, [&](Store& store) {
        SharedPatients chosen = choosePatients(store, sharing);
        if (chosen.ids.empty())
            fail(ErrorKind::BadInput, tr("No patient has consented to research, so there is nothing to export."));
        store.audit(sharing.withoutConsent ? AuditAction::ExportWithoutConsent : AuditAction::ExportForResearch);
        if (sharing.identified)
            for (const Id id : chosen.ids)
                store.audit(AuditAction::ExportIdentified, id, id);
        return chosen;
    });

    clinic.view([&](Store& store) {
        const OutcomeRules rules = selectClinicInfo(store).rules;
        const auto share = [&](const PatientRecord& stored) {
            // They may have withdrawn since they were chosen.
            if (!sharing.withoutConsent && !stored.patient.researchConsent)
                return;
            PatientRecord record = stored.withoutVoided();
            take(shared.keys.empty() ? record
                                     : pseudonymised(std::move(record), shared.keys.at(stored.patient.id), rules));
        };
        forEachRecord(store, shared.ids, Parts(Part::All) & ~(Part::Alerts | Part::Contacts), share, progress);
    });
}

std::map<Id, QString> sharedUserNames(Clinic& clinic, Sharing sharing)
{
    return clinic.view([&](Store& store) {
        const bool keepsNames = sharing.identified || selectClinicInfo(store).isResearchCopy;
        std::map<Id, QString> names;
        for (const User& user : selectUsers(store))
            names[user.id] = keepsNames ? user.name : u"Clinician %1"_s.arg(user.id);
        return names;
    });
}

} // namespace nico
