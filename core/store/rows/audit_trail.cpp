#include "core/store/rows/audit_trail.h"

namespace nico {

QString AuditLine::describe() const
{
    static const QHash<QString, const char*> subjects{{u"patient"_s, QT_TR_NOOP("Patient")},
                                                      {u"session"_s, QT_TR_NOOP("Session")},
                                                      {u"sessions"_s, QT_TR_NOOP("Sessions")},
                                                      {u"ftnd"_s, "FTND"},
                                                      {u"alert"_s, QT_TR_NOOP("Alert")},
                                                      {u"diary"_s, QT_TR_NOOP("Diary")},
                                                      {u"plan"_s, QT_TR_NOOP("Plan")},
                                                      {u"visit"_s, QT_TR_NOOP("Visit")},
                                                      {u"attempt"_s, QT_TR_NOOP("Quit attempt")},
                                                      {u"appointment"_s, QT_TR_NOOP("Appointment")},
                                                      {u"call"_s, QT_TR_NOOP("Call")},
                                                      {u"intake"_s, QT_TR_NOOP("Intake")},
                                                      {u"model"_s, QT_TR_NOOP("Model")},
                                                      {u"user"_s, QT_TR_NOOP("User")},
                                                      {u"setting"_s, QT_TR_NOOP("Setting")},
                                                      {u"clinic"_s, QT_TR_NOOP("Clinic")},
                                                      {u"research"_s, QT_TR_NOOP("Research")}};
    static const QHash<QString, const char*> deeds{
        {u"add"_s, QT_TR_NOOP("added")},
        {u"edit"_s, QT_TR_NOOP("corrected")},
        {u"correct"_s, QT_TR_NOOP("corrected")},
        {u"annotate"_s, QT_TR_NOOP("corrected")},
        {u"view"_s, QT_TR_NOOP("viewed")},
        {u"browse"_s, QT_TR_NOOP("viewed")},
        {u"list"_s, QT_TR_NOOP("listed")},
        {u"void"_s, QT_TR_NOOP("voided")},
        {u"move"_s, QT_TR_NOOP("moved")},
        {u"raise"_s, QT_TR_NOOP("raised")},
        {u"close"_s, QT_TR_NOOP("closed")},
        {u"end"_s, QT_TR_NOOP("ended")},
        {u"issue"_s, QT_TR_NOOP("week issued")},
        {u"report"_s, QT_TR_NOOP("report made")},
        {u"handout"_s, QT_TR_NOOP("handout made")},
        {u"letter"_s, QT_TR_NOOP("letter made")},
        {u"copy"_s, QT_TR_NOOP("copied")},
        {u"export"_s, QT_TR_NOOP("exported")},
        {u"identified"_s, QT_TR_NOOP("exported with names")},
        {u"unconsented"_s, QT_TR_NOOP("exported, also of those who have not consented")},
        {u"headless"_s, QT_TR_NOOP("the file with the audit trail's last entry was missing")},
        {u"handover"_s, QT_TR_NOOP("handed over")},
        {u"erase"_s, QT_TR_NOOP("erased")},
        {u"merge"_s, QT_TR_NOOP("merged")},
        {u"exclude"_s, QT_TR_NOOP("excluded from research")},
        {u"include"_s, QT_TR_NOOP("included in research")},
        {u"study"_s, QT_TR_NOOP("studied")},
        {u"diaries"_s, QT_TR_NOOP("studied")},
        {u"use"_s, QT_TR_NOOP("put to use")},
        {u"retire"_s, QT_TR_NOOP("no longer used")},
        {u"remove"_s, QT_TR_NOOP("removed")},
        {u"promote"_s, QT_TR_NOOP("made an administrator")},
        {u"demote"_s, QT_TR_NOOP("made a clinician")},
        {u"password"_s, QT_TR_NOOP("password changed")},
        {u"reset"_s, QT_TR_NOOP("password reset")},
        {u"recover"_s, QT_TR_NOOP("password set with the recovery key")},
        {u"backup"_s, QT_TR_NOOP("backed up")},
        {u"restore"_s, QT_TR_NOOP("restored")}};
    // A setting's name is shown as it is stored.
    const auto inWords = [](const auto& known, const QString& word) {
        return known.contains(word) ? tr(known[word]) : word;
    };
    return u"%1: %2"_s.arg((inWords(subjects, action.section(u'.', 0, 0)) + u' ' + otherUser).trimmed(),
                           inWords(deeds, action.section(u'.', 1)));
}

std::vector<AuditLine> auditTrail(Clinic& clinic, const AuditFilter& filter)
{
    clinic.requireAdministrator();
    std::vector<AuditLine> lines;
    Rows rows = clinic.database().query(
        "SELECT a.id, logged_at, logged_offset, u.name, action, p.code, a.patient != 0 AND p.id IS NULL, o.name FROM "
        "audit a "
        "JOIN users u ON u.id = a.user LEFT JOIN merges m ON m.removed = a.patient LEFT JOIN patients p ON p.id = "
        "ifnull(m.kept, a.patient) "
        "LEFT JOIN users o ON action LIKE 'user.%' AND o.id = subject WHERE ?2 IN (0, a.user)" +
            QByteArray(filter.patient ? " AND a.patient IN (SELECT ?1 UNION SELECT removed FROM merges WHERE kept = ?1)"
                                      : "") +
            " ORDER BY a.id DESC LIMIT ?3",
        {filter.patient, filter.user, filter.limit});
    while (rows.next())
        lines.push_back(
            {rows.integer(), rows.moment(), rows.text(), rows.text(), rows.text(), rows.flag(), rows.text()});
    return lines;
}

} // namespace nico
