#pragma once

#include "core/records/patients/contact.h"
#include "core/store/vault/ledger_entries.h"

// The ledger's entries on patients. Each names all the records that the person has had, since a backup may be from
// before a merge, and names them by tokens that say nothing without the clinic's database.
namespace nico {

struct Removal {
    enum class Kind { Erasure, Merge, Withdrawal };

    Kind kind = Kind::Erasure;
    ConsentChange::Kind consent = ConsentChange::Kind::Research;
    /// Those that the clinic has or has merged. The one that stayed comes first.
    std::vector<Id> records;
};
template <>
inline constexpr auto namesOf<Removal::Kind> = nameList("erasure", "merge", "withdrawal");

// Each in the transaction that makes the change: before an erasure, and after a merge.

void noteErasure(Store& store, Id patient);
void noteMerge(Store& store, Id kept);
void noteWithdrawal(Store& store, Id patient, ConsentChange::Kind consent);

/// Oldest first.
std::vector<Removal> removalsIn(Store& store, const LedgerEntries& entries);
/// The patients who hold those records now, each once.
std::vector<Id> patientsHolding(Store& store, const std::vector<Id>& records);

/// Of every record that the clinic has or has merged.
std::map<Id, QByteArray> patientTokens(Store& store);
Json removalToJson(Removal::Kind kind, const QByteArrayList& tokens, ConsentChange::Kind consent = {});

} // namespace nico
