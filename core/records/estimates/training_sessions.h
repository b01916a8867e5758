#pragma once

#include "core/records/care/patient_record.h"
#include "core/records/service/settings.h"
#include "core/study/data/source.h"

#include <set>

namespace nico {

/// Why no model of adults may learn from the session or be applied to it; empty if one may.
QString unfitForModels(const Session& session, const Patient& patient);

/// The sound, labelled sessions that a severity model can learn from, gathered patient by patient.
class TrainingSessions {
public:
    explicit TrainingSessions(Banding banding) : m_banding(banding) {}

    /// It reads the patient, their FTNDs and their sessions.
    void add(PatientRecord record);

    [[nodiscard]] bool canGradeSmokers() const;
    /// In plain words, what the clinic lacks before it can train a model that qualifies.
    [[nodiscard]] QString needs() const;
    /// A row for each valid sample. Its columns are `patient` and `session` (row ids, not the IDs that users know),
    /// `level`, `age`, `sex` and the inputs. Levels with too few people to qualify are left out, as long as two others
    /// remain.
    [[nodiscard]] Source toSource(const ClinicInfo& clinic) const;

private:
    struct Labelled {
        Session session;
        Level level;
        int age;
        Sex sex;
    };

    [[nodiscard]] bool hasEnough(Level level) const;

    Banding m_banding;
    std::vector<Labelled> m_sessions;
    PerValue<Level, std::set<Id>> m_people;
    int m_excluded = 0;
};

} // namespace nico
