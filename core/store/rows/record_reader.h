#pragma once

#include "core/records/care/patient_record.h"
#include "core/store/store.h"

#include <QFlags>

#include <list>

namespace nico {

/// What to read of a record besides the patient. The rest stays empty.
enum class Part {
    Ftnds = 1,
    Sessions = 2,
    Intakes = 4,
    Episodes = 8,
    Visits = 16,
    Alerts = 32,
    Contacts = 64,
    Tracking = 128,
    All = 255,
    /// The episodes without their aids, and with their answers as given: enough to tell what is due, and quicker.
    UnweighedEpisodes = 256
};
Q_DECLARE_FLAGS(Parts, Part)
Q_DECLARE_OPERATORS_FOR_FLAGS(Parts)

/// Reads patients' records one after the other, in the order given, with one statement for each table however many
/// they are. Only one record is in memory at a time.
class RecordReader {
public:
    /// With a day, diaries and issued weeks are read from about then on.
    RecordReader(Store& store, const std::vector<Id>& patients, Parts parts, QDate trackedSince = {});
    ~RecordReader();
    Q_DISABLE_COPY_MOVE(RecordReader)

    /// Empty after the last. Throws for a patient who does not exist.
    std::optional<PatientRecord> next();

private:
    struct Draft;
    struct Cursor;
    using TakeRow = void (*)(const Rows&, Draft&);

    void open(const QByteArray& select, TakeRow take, const QVariantList& parameters = {});
    void openCare(Parts parts);
    void openSessions();
    void openContacts();
    void openTracking(QDate since);

    Store& m_store;
    QByteArray m_packedIds;
    int m_patients;
    int m_position = 0;
    Parts m_parts;
    std::list<Cursor> m_cursors;
};

PatientRecord readRecord(Store& store, Id patient, Parts parts);

void forEachRecord(Store& store, const std::vector<Id>& patients, Parts parts,
                   const std::function<void(PatientRecord)>& take, const Progress& progress = {});

} // namespace nico
