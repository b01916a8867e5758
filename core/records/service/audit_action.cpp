#include "core/records/service/audit_action.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

struct ActionWords {
    AuditAction action;
    const char* name;
    const char* subject;
    const char* deed;
};

constexpr auto actionWords = std::to_array<ActionWords>({
    {AuditAction::AddPatient, "patient.add", QT_TR_NOOP("Patient"), QT_TR_NOOP("added")},
    {AuditAction::EditPatient, "patient.edit", QT_TR_NOOP("Patient"), QT_TR_NOOP("corrected")},
    {AuditAction::ViewPatient, "patient.view", QT_TR_NOOP("Patient"), QT_TR_NOOP("viewed")},
    {AuditAction::ListPatients, "patient.list", QT_TR_NOOP("Patient"), QT_TR_NOOP("listed")},
    {AuditAction::ReportPatient, "patient.report", QT_TR_NOOP("Patient"), QT_TR_NOOP("report made")},
    {AuditAction::MakeHandout, "patient.handout", QT_TR_NOOP("Patient"), QT_TR_NOOP("handout made")},
    {AuditAction::MakeLetter, "patient.letter", QT_TR_NOOP("Patient"), QT_TR_NOOP("letter made")},
    {AuditAction::ExportPatient, "patient.export", QT_TR_NOOP("Patient"), QT_TR_NOOP("exported")},
    {AuditAction::ExportIdentified, "patient.identified", QT_TR_NOOP("Patient"), QT_TR_NOOP("exported with names")},
    {AuditAction::HandOver, "patient.handover", QT_TR_NOOP("Patient"), QT_TR_NOOP("handed over")},
    {AuditAction::MergePatient, "patient.merge", QT_TR_NOOP("Patient"), QT_TR_NOOP("merged")},
    {AuditAction::ErasePatient, "patient.erase", QT_TR_NOOP("Patient"), QT_TR_NOOP("erased")},
    {AuditAction::AddFtnd, "ftnd.add", "FTND", QT_TR_NOOP("added")},
    {AuditAction::VoidFtnd, "ftnd.void", "FTND", QT_TR_NOOP("voided")},
    {AuditAction::MoveFtnd, "ftnd.move", "FTND", QT_TR_NOOP("moved")},
    {AuditAction::AddIntake, "intake.add", QT_TR_NOOP("Intake"), QT_TR_NOOP("added")},
    {AuditAction::VoidIntake, "intake.void", QT_TR_NOOP("Intake"), QT_TR_NOOP("voided")},
    {AuditAction::MoveIntake, "intake.move", QT_TR_NOOP("Intake"), QT_TR_NOOP("moved")},
    {AuditAction::AddVisit, "visit.add", QT_TR_NOOP("Visit"), QT_TR_NOOP("added")},
    {AuditAction::EditVisit, "visit.edit", QT_TR_NOOP("Visit"), QT_TR_NOOP("corrected")},
    {AuditAction::VoidVisit, "visit.void", QT_TR_NOOP("Visit"), QT_TR_NOOP("voided")},
    {AuditAction::MoveVisit, "visit.move", QT_TR_NOOP("Visit"), QT_TR_NOOP("moved")},
    {AuditAction::CopyVisit, "visit.copy", QT_TR_NOOP("Visit"), QT_TR_NOOP("copied")},
    {AuditAction::AddAttempt, "attempt.add", QT_TR_NOOP("Quit attempt"), QT_TR_NOOP("added")},
    {AuditAction::EditAttempt, "attempt.edit", QT_TR_NOOP("Quit attempt"), QT_TR_NOOP("corrected")},
    {AuditAction::VoidAttempt, "attempt.void", QT_TR_NOOP("Quit attempt"), QT_TR_NOOP("voided")},
    {AuditAction::MoveAttempt, "attempt.move", QT_TR_NOOP("Quit attempt"), QT_TR_NOOP("moved")},
    {AuditAction::AddAppointment, "appointment.add", QT_TR_NOOP("Appointment"), QT_TR_NOOP("added")},
    {AuditAction::CloseAppointment, "appointment.close", QT_TR_NOOP("Appointment"), QT_TR_NOOP("closed")},
    {AuditAction::ReopenAppointment, "appointment.reopen", QT_TR_NOOP("Appointment"), QT_TR_NOOP("reopened")},
    {AuditAction::AddCall, "call.add", QT_TR_NOOP("Call"), QT_TR_NOOP("added")},
    {AuditAction::AddSession, "session.add", QT_TR_NOOP("Session"), QT_TR_NOOP("added")},
    {AuditAction::EditSession, "session.annotate", QT_TR_NOOP("Session"), QT_TR_NOOP("corrected")},
    {AuditAction::VoidSession, "session.void", QT_TR_NOOP("Session"), QT_TR_NOOP("voided")},
    {AuditAction::MoveSession, "session.move", QT_TR_NOOP("Session"), QT_TR_NOOP("moved")},
    {AuditAction::ExcludeSession, "session.exclude", QT_TR_NOOP("Session"), QT_TR_NOOP("excluded from research")},
    {AuditAction::IncludeSession, "session.include", QT_TR_NOOP("Session"), QT_TR_NOOP("included in research")},
    {AuditAction::ReportSession, "session.report", QT_TR_NOOP("Session"), QT_TR_NOOP("report made")},
    {AuditAction::RaiseAlert, "alert.raise", QT_TR_NOOP("Alert"), QT_TR_NOOP("raised")},
    {AuditAction::CloseAlert, "alert.close", QT_TR_NOOP("Alert"), QT_TR_NOOP("closed")},
    {AuditAction::MoveAlert, "alert.move", QT_TR_NOOP("Alert"), QT_TR_NOOP("moved")},
    {AuditAction::AddDiary, "diary.add", QT_TR_NOOP("Diary"), QT_TR_NOOP("added")},
    {AuditAction::EditDiary, "diary.correct", QT_TR_NOOP("Diary"), QT_TR_NOOP("corrected")},
    {AuditAction::AddPlan, "plan.add", QT_TR_NOOP("Plan"), QT_TR_NOOP("added")},
    {AuditAction::EndPlan, "plan.end", QT_TR_NOOP("Plan"), QT_TR_NOOP("ended")},
    {AuditAction::IssueWeek, "plan.issue", QT_TR_NOOP("Plan"), QT_TR_NOOP("week issued")},
    {AuditAction::BrowseSessions, "sessions.browse", QT_TR_NOOP("Sessions"), QT_TR_NOOP("viewed")},
    {AuditAction::ReportSessions, "sessions.report", QT_TR_NOOP("Sessions"), QT_TR_NOOP("report made")},
    {AuditAction::StudySessions, "sessions.study", QT_TR_NOOP("Sessions"), QT_TR_NOOP("studied")},
    {AuditAction::StudyOutcomes, "research.study", QT_TR_NOOP("Research"), QT_TR_NOOP("studied")},
    {AuditAction::StudyDiaries, "research.diaries", QT_TR_NOOP("Research"), QT_TR_NOOP("studied")},
    {AuditAction::ExportForResearch, "research.export", QT_TR_NOOP("Research"), QT_TR_NOOP("exported")},
    {AuditAction::ExportWithoutConsent, "research.unconsented", QT_TR_NOOP("Research"),
     QT_TR_NOOP("exported, also of those who have not consented")},
    {AuditAction::UseModel, "model.use", QT_TR_NOOP("Model"), QT_TR_NOOP("put to use")},
    {AuditAction::RetireModel, "model.retire", QT_TR_NOOP("Model"), QT_TR_NOOP("no longer used")},
    {AuditAction::AddUser, "user.add", QT_TR_NOOP("User"), QT_TR_NOOP("added")},
    {AuditAction::RemoveUser, "user.remove", QT_TR_NOOP("User"), QT_TR_NOOP("removed")},
    {AuditAction::PromoteUser, "user.promote", QT_TR_NOOP("User"), QT_TR_NOOP("made an administrator")},
    {AuditAction::DemoteUser, "user.demote", QT_TR_NOOP("User"), QT_TR_NOOP("made a clinician")},
    {AuditAction::ChangePassword, "user.password", QT_TR_NOOP("User"), QT_TR_NOOP("password changed")},
    {AuditAction::ResetPassword, "user.reset", QT_TR_NOOP("User"), QT_TR_NOOP("password reset")},
    {AuditAction::RecoverPassword, "user.recover", QT_TR_NOOP("User"),
     QT_TR_NOOP("password set with the recovery key")},
    {AuditAction::ReportFigures, "clinic.report", QT_TR_NOOP("Clinic"), QT_TR_NOOP("report made")},
    {AuditAction::BackUp, "clinic.backup", QT_TR_NOOP("Clinic"), QT_TR_NOOP("backed up")},
    {AuditAction::Restore, "clinic.restore", QT_TR_NOOP("Clinic"), QT_TR_NOOP("restored")},
    {AuditAction::RepeatChanges, "clinic.repeat", QT_TR_NOOP("Clinic"),
     QT_TR_NOOP("changes since its backup taken over")},
    {AuditAction::MendKeyFile, "clinic.mend", QT_TR_NOOP("Clinic"), QT_TR_NOOP("damaged key file mended")},
    {AuditAction::AcceptFindings, "clinic.accept", QT_TR_NOOP("Clinic"),
     QT_TR_NOOP("findings of the check looked into")},
    {AuditAction::FindTrailCut, "clinic.cut", QT_TR_NOOP("Clinic"),
     QT_TR_NOOP("entries were missing from the end of the audit trail")},
    {AuditAction::FindHeadMissing, "clinic.headless", QT_TR_NOOP("Clinic"),
     QT_TR_NOOP("the file with the audit trail's last entry was missing")},
});
static_assert(actionWords.size() == static_cast<size_t>(AuditAction::FindHeadMissing) + 1,
              "Every action needs its words.");

} // namespace

QString auditNameOf(AuditAction action)
{
    return toQt(std::ranges::find(actionWords, action, &ActionWords::action)->name);
}

QString auditNameOf(Setting changed)
{
    return u"setting."_s + qtNameOf(changed);
}

QString AuditLine::describe() const
{
    for (const ActionWords& words : actionWords)
        if (action == QLatin1StringView(words.name))
            return u"%1: %2"_s.arg((tr(words.subject) + u' ' + otherUser).trimmed(), tr(words.deed));
    // A column mapping's name goes on with the fingerprint of its table.
    const auto setting = fromName<Setting>(action.section(u'.', 1, 1).toStdString());
    return setting ? u"%1: %2"_s.arg(tr("Setting"), labelOf(*setting)) : action;
}

} // namespace nico
