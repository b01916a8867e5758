#include "core/store/rows/patients.h"

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/records/patients/contact.h"
#include "core/store/rows/revisions.h"
#include "core/store/vault/removals.h"
#include "core/base/sequence.h"

namespace nico {
namespace {

std::vector<PatientEntry> selectEntries(Clinic& clinic, const QByteArray& condition, QVariantList parameters, int limit)
{
    std::vector<PatientEntry> found;
    // The inner query reads the index alone.
    for (Rows rows = clinic.database().query(
             "SELECT id, code, name, born FROM patients WHERE id IN (SELECT id FROM patients WHERE " + condition +
                 " ORDER BY name_key, code_key LIMIT ?) ORDER BY +name_key, id",
             parameters << limit);
         rows.next();)
        found.push_back({rows.integer(), rows.text(), rows.text(), rows.date()});
    return found;
}

std::vector<Id> consentingWhere(Clinic& clinic, const QByteArray& condition)
{
    std::vector<Id> ids;
    for (Rows rows = clinic.database().query("SELECT id FROM patients p WHERE research_consent AND " + condition +
                                             " ORDER BY id");
         rows.next();)
        ids.push_back(rows.integer());
    return ids;
}

void noteConsent(Clinic& clinic, Id id, const Patient& before, const Patient& after)
{
    for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>()) {
        const bool isGiven = after.*consentField(kind);
        if (isGiven == before.*consentField(kind))
            continue;
        clinic.database().run("INSERT INTO consents VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                              {clinic.userId(), id, now(), qtNameOf(kind), isGiven});
        if (!isGiven) {
            noteRemoval(clinic, consentToken(clinic, id, kind));
            publishRemovals(clinic);
        }
    }
}

void keepEarlierSmoking(Clinic& clinic, const Patient& before)
{
    Json statuses = Json::object();
    for (const auto& [since, status] : before.smoking)
        statuses[since.toString(Qt::ISODate).toStdString()] = nameOf(status);
    keepEarlierValues(clinic, {"smoking_statuses", before.id, before.id}, toQt(statuses.dump()));
}

} // namespace

bool Patient::*consentField(ConsentChange::Kind kind)
{
    return kind == ConsentChange::Kind::Research ? &Patient::researchConsent : &Patient::allowsContact;
}

QString PatientEntry::describe() const
{
    return tr("%1, born %2, ID %3").arg(name, formatDate(born), code);
}

Id patientWithCode(Clinic& clinic, const QString& code)
{
    return clinic.database().integer("SELECT id FROM patients WHERE code_key = ?", {folded(code)});
}

Id savePatient(Clinic& clinic, Patient patient)
{
    patient = checkedPatient(std::move(patient));
    Database& database = clinic.database();
    Id id = patient.id;
    clinic.transact([&] {
        if (const Id holder = patientWithCode(clinic, patient.code); holder != 0 && holder != id)
            fail(ErrorKind::BadInput, tr("Another patient already has the ID \"%1\".").arg(patient.code));
        if (clinic.isResearchCopy())
            fail(ErrorKind::Denied, tr("This is a research copy. Its patients cannot be added to or changed."));
        const Patient before = id == 0 ? Patient() : loadPatient(clinic, id);
        id = saveRow(clinic, {"patients", id, id, id == 0 ? "patient.add" : "patient.edit"}, patient.revision,
                     "code, code_key, name, name_key, born, sex, pregnant, phone, email, address, allows_contact, "
                     "research_consent, spo2_scale_2, doctor, medicines",
                     {patient.code, folded(patient.code), patient.name, folded(patient.name), patient.born,
                      qtNameOf(patient.sex), patient.pregnant, patient.phone, patient.email, patient.address,
                      patient.allowsContact, patient.researchConsent, patient.spo2Scale2, patient.doctor,
                      patient.medicines});
        noteConsent(clinic, id, before, patient);
        if (patient.smoking == before.smoking)
            return;
        if (patient.id != 0)
            keepEarlierSmoking(clinic, before);
        database.run("DELETE FROM smoking_statuses WHERE patient = ?", {id});
        for (const auto& [since, status] : patient.smoking)
            database.run("INSERT INTO smoking_statuses VALUES (?, ?, ?)", {id, since, qtNameOf(status)});
    });
    return id;
}

Patient loadPatient(Clinic& clinic, Id id)
{
    Rows row = clinic.database().query(
        "SELECT revision, code, name, born, sex, pregnant, phone, email, address, "
        "allows_contact, research_consent, spo2_scale_2, doctor, medicines FROM patients WHERE id = ?",
        {id});
    if (!row.next())
        fail(ErrorKind::BadInput, tr("That patient no longer exists."));
    Patient patient{id,         row.whole(), row.text(), row.text(), row.date(), row.named<Sex>(),
                    {},         row.flag(),  row.text(), row.text(), row.text(), row.flag(),
                    row.flag(), row.flag(),  row.text(), row.text()};
    for (Rows rows = clinic.database().query("SELECT since, status FROM smoking_statuses WHERE patient = ?", {id});
         rows.next();)
        patient.smoking.insert({rows.date(), rows.named<Smoking>()});
    return patient;
}

Patient loadPatientByCode(Clinic& clinic, const QString& code)
{
    const Id id = patientWithCode(clinic, code);
    if (id == 0)
        fail(ErrorKind::BadInput, tr("No patient has the ID \"%1\".").arg(code));
    return loadPatient(clinic, id);
}

std::vector<PatientEntry> searchPatients(Clinic& clinic, const QString& text, int limit)
{
    constexpr int mostWords = 8;
    const auto date = readDate(text);
    QStringList words = folded(text).replace(u',', u' ').split(u' ', Qt::SkipEmptyParts).mid(0, mostWords);
    QByteArray sql = "born IN (?, ?) OR (1";
    QVariantList parameters{date ? date->dayFirst : QDate(), date ? date->monthFirst : QDate()};
    for (const QString& word : words) {
        sql += " AND (instr(name_key, ?) OR instr(code_key, ?) OR instr(born, ?))";
        parameters << word << word << word;
    }
    return selectEntries(clinic, sql + ")", parameters, limit);
}

std::vector<PatientEntry> formerIdentities(Clinic& clinic)
{
    std::vector<PatientEntry> found;
    for (Rows rows = clinic.database().query("SELECT patient, content FROM earlier_values WHERE source = 'patients'");
         rows.next();) {
        const Id id = rows.integer();
        const Json earlier = Json::parse(rows.bytes().toStdString());
        found.push_back({id, earlier["code"].get<QString>(), earlier["name"].get<QString>(),
                         QDate::fromString(earlier["born"].get<QString>(), Qt::ISODate)});
    }
    return found;
}

std::vector<PatientEntry> likelyDuplicates(Clinic& clinic, const Patient& patient)
{
    // Whoever may be the same person shares the year of birth, or else the day and month.
    auto others = selectEntries(clinic, "substr(born, 1, 4) = ? OR substr(born, 6) = ?",
                                {QString::number(patient.born.year()), patient.born.toString(u"MM-dd")}, -1);
    std::erase_if(others, [&](const PatientEntry& other) {
        return other.id == patient.id || !mayBeSamePerson(patient.name, patient.born, other.name, other.born);
    });
    return others;
}

std::vector<std::pair<PatientEntry, PatientEntry>> duplicatePairs(Clinic& clinic)
{
    // Two records of one person share the birth date or the words of the name, so only those are compared.
    const auto patients = searchPatients(clinic);
    std::map<QString, std::vector<int>> alike;
    for (int i = 0; i < sizeOf(patients); ++i)
        for (const QString& key : {patients[i].born.toString(Qt::ISODate), nameParts(patients[i].name).join(u' ')})
            alike[key].push_back(i);
    std::set<std::pair<int, int>> found;
    for (const auto& [key, members] : alike)
        for (auto a = members.begin(); a != members.end(); ++a)
            for (auto b = std::next(a); b != members.end(); ++b)
                if (mayBeSamePerson(patients[*a].name, patients[*a].born, patients[*b].name, patients[*b].born))
                    found.emplace(*a, *b);
    std::vector<std::pair<PatientEntry, PatientEntry>> pairs;
    pairs.reserve(found.size());
    for (const auto& [a, b] : found)
        pairs.emplace_back(patients[a], patients[b]);
    return pairs;
}

std::vector<Id> consentingPatients(Clinic& clinic)
{
    return consentingWhere(clinic, "1");
}

std::vector<Id> testedConsentingPatients(Clinic& clinic)
{
    return consentingWhere(clinic, "EXISTS (SELECT 1 FROM ftnds WHERE patient = p.id) AND "
                                   "EXISTS (SELECT 1 FROM sessions WHERE patient = p.id)");
}

int patientCount(Clinic& clinic)
{
    return static_cast<int>(clinic.database().integer("SELECT count(*) FROM patients"));
}

QString unusedPatientCode(Clinic& clinic)
{
    for (Id number = clinic.database().integer("SELECT seq FROM sqlite_sequence WHERE name = 'patients'") + 1;;
         ++number)
        if (QString code = u"P%1"_s.arg(number, 4, 10, QChar(u'0')); patientWithCode(clinic, code) == 0)
            return code;
}

Id addFtnd(Clinic& clinic, const Ftnd& test)
{
    test.check();
    if (test.taken.date() > today())
        fail(ErrorKind::BadInput, tr("An FTND cannot be dated in the future."));
    QVariantList values{test.patient, test.taken, test.total()};
    for (const int points : test.points)
        values << points;
    return saveRow(clinic, {"ftnds", 0, test.patient, "ftnd.add"}, 0,
                   "patient, taken_at, taken_offset, total, item1, item2, item3, item4, item5, item6", values);
}

void voidFtnd(Clinic& clinic, const Ftnd& test, const QString& reason)
{
    voidRow(clinic, {"ftnds", test.id, test.patient, "ftnd.void", reason});
}

std::vector<Ftnd> ftndsOf(Clinic& clinic, Id patient)
{
    std::vector<Ftnd> tests;
    Rows rows = clinic.database().query("SELECT id, taken_at, taken_offset, item1, item2, item3, item4, item5, item6, "
                                        "void_reason FROM ftnds WHERE patient = ? ORDER BY taken_at DESC, id DESC",
                                        {patient});
    while (rows.next()) {
        tests.push_back({rows.integer(), patient, rows.moment()});
        std::ranges::generate(tests.back().points, [&] { return rows.whole(); });
        tests.back().voidReason = rows.text();
    }
    return tests;
}

} // namespace nico
