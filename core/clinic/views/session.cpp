#include "core/clinic/views/session.h"

#include "core/clinic/models_in_use.h"
#include "core/clinic/views/study_data.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/revisions.h"
#include "core/store/rows/sessions.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

/// Assesses one patient's sessions by the clinic's model, or says why there is none.
class Assessor {
public:
    Assessor(Store& store, Id patient) : m_clinic(selectClinicInfo(store)), m_model(severityModelOf(store, patient))
    {
        if (!m_model)
            m_noModel = describeMissingModel(store);
    }

    Assessment operator()(const PatientRecord& record, const Session& session)
    {
        Assessment assessment = assess(record, session, m_clinic, m_model ? &*m_model : nullptr);
        if (!m_model)
            assessment.noEstimate = m_noModel;
        return assessment;
    }

    std::vector<Factor> explain(const Assessment& assessment)
    {
        return m_model ? explainEstimate(assessment, m_model->parts) : std::vector<Factor>();
    }

private:
    ClinicInfo m_clinic;
    std::optional<SeverityModel> m_model;
    QString m_noModel;
};

constexpr Parts assessedParts = Part::Sessions | Part::Ftnds | Part::Alerts;

SessionResult readResult(Store& store, const PatientRecord& record, Id session)
{
    Assessor assessor(store, record.patient.id);
    SessionResult result{assessor(record, record.session(session))};
    result.wave = SessionWave::joined(selectWave(store, session));
    result.factors = assessor.explain(result);
    result.corrections = selectCorrections(store, tableOf<Session>, session);
    return result;
}

ReportChart viewReport(Clinic& clinic, Id patient, Id session, AuditAction report)
{
    return clinic.view([&](Store& store) {
        ReportChart chart = readReportChart(store, patient, session);
        clinic.noteView(report, patient);
        return chart;
    });
}

} // namespace

SessionResult viewSession(Clinic& clinic, Id session)
{
    return clinic.view([&](Store& store) {
        const PatientRecord record = readRecord(store, selectPatientOfSession(store, session), assessedParts);
        clinic.noteView(AuditAction::ViewPatient, record.patient.id);
        return readResult(store, record, session);
    });
}

std::vector<Assessment> viewAssessments(Clinic& clinic, Id patient)
{
    return clinic.view([&](Store& store) {
        const PatientRecord record = readRecord(store, patient, assessedParts);
        clinic.noteView(AuditAction::ViewPatient, patient);
        Assessor assessor(store, patient);
        std::vector<Assessment> assessments;
        assessments.reserve(record.sessions.size());
        for (const Session& session : record.sessions)
            assessments.push_back(assessor(record, session));
        return assessments;
    });
}

ReportChart readReportChart(Store& store, Id patient, Id session)
{
    ReportChart chart{readChart(store, patient)};
    const auto& sessions = chart.record.sessions;
    const auto latest = std::find_if_not(sessions.rbegin(), sessions.rend(), std::mem_fn(&Session::isVoid));
    if (session != 0 || latest != sessions.rend())
        chart.session = readResult(store, chart.record, session != 0 ? session : latest->id);
    return chart;
}

ReportChart viewPatientReport(Clinic& clinic, Id patient, Id session)
{
    return viewReport(clinic, patient, session, AuditAction::ReportPatient);
}

ReportChart viewSessionReport(Clinic& clinic, Id patient, Id session)
{
    return viewReport(clinic, patient, session, AuditAction::ReportSession);
}

} // namespace nico
