#pragma once

#include "core/records/service/settings.h"

#include <QDateTime>

namespace nico {

// clang-format off
enum class AuditAction {
    AddPatient, EditPatient, ViewPatient, ListPatients, ReportPatient, MakeHandout, MakeLetter,
    ExportPatient, ExportIdentified, HandOver, MergePatient, ErasePatient,
    AddFtnd, VoidFtnd, MoveFtnd,
    AddIntake, VoidIntake, MoveIntake,
    AddVisit, EditVisit, VoidVisit, MoveVisit, CopyVisit,
    AddAttempt, EditAttempt, VoidAttempt, MoveAttempt,
    AddAppointment, CloseAppointment, ReopenAppointment,
    AddCall,
    AddSession, EditSession, VoidSession, MoveSession,
    ExcludeSession, IncludeSession, ReportSession,
    RaiseAlert, CloseAlert, MoveAlert,
    AddDiary, EditDiary,
    AddPlan, EndPlan, IssueWeek,
    BrowseSessions, ReportSessions, StudySessions,
    StudyOutcomes, StudyDiaries, ExportForResearch, ExportWithoutConsent,
    UseModel, RetireModel,
    AddUser, RemoveUser, PromoteUser, DemoteUser, ChangePassword, ResetPassword, RecoverPassword,
    ReportFigures, BackUp, Restore, RepeatChanges, MendKeyFile, AcceptFindings, FindTrailCut, FindHeadMissing,
};
// clang-format on

/// As the trail and the command line's JSON have it, such as "visit.add".
QString auditNameOf(AuditAction action);
QString auditNameOf(Setting changed);

/// An entry of the audit trail, with the names that its numbers have today.
struct AuditLine {
    Id id = 0;
    QDateTime logged;
    QString user;
    /// An `auditNameOf`.
    QString action;
    /// Their ID; empty if it is about no patient, or they have been erased.
    QString patient;
    bool isErased = false;
    /// The user whom it is about, if it is about one.
    QString otherUser;

    /// The action in words.
    [[nodiscard]] QString describe() const;
};

struct AuditFilter {
    /// 0 for all.
    Id patient = 0;
    Id user = 0;
    /// Negative for all.
    int limit = -1;
};

} // namespace nico
