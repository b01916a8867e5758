#include "core/store/rows/imports.h"

namespace nico {
namespace {

QByteArray tokenOf(Store& store, QDate born, const QString& key)
{
    return store.keyedHash("erased " + born.toString(Qt::ISODate).toUtf8() + ' ' + key.toUtf8());
}

QByteArray tokenByName(Store& store, const PatientEntry& person)
{
    return tokenOf(store, person.born, u"name "_s + nameParts(person.name).join(u' '));
}

QByteArray tokenByCode(Store& store, const PatientEntry& person)
{
    return tokenOf(store, person.born, u"id "_s + folded(person.code));
}

} // namespace

std::map<QString, QString> selectImportedFacts(Store& store, Id patient)
{
    std::map<QString, QString> facts;
    for (Rows rows = store.database().query("SELECT fact, value FROM imported_facts WHERE patient = ?", {patient});
         rows.next();)
        facts[rows.get<QString>("fact")] = rows.get<QString>("value");
    return facts;
}

void putImportedFact(Store& store, Id patient, const QString& fact, const QString& value)
{
    store.database().run("DELETE FROM imported_facts WHERE patient = ? AND fact = ?", {patient, fact});
    store.database().insert("imported_facts",
                            ColumnValues().set("patient", patient).set("fact", fact).set("value", value));
}

void insertErasedPerson(Store& store, const PatientEntry& person)
{
    for (const QByteArray& token : {tokenByName(store, person), tokenByCode(store, person)})
        store.database().insertIfNew("erased_people", ColumnValues().set("token", token));
}

bool wasErased(Store& store, const PatientEntry& person)
{
    return store.database().integer("SELECT count(*) FROM erased_people WHERE token IN (?, ?)",
                                    {tokenByName(store, person), tokenByCode(store, person)}) > 0;
}

} // namespace nico
