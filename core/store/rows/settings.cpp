#include "core/store/rows/settings.h"

#include "core/store/rows/users.h"

namespace nico {
namespace {

QString selectSettingNamed(Store& store, const QString& name)
{
    Rows rows = store.database().query("SELECT value FROM settings WHERE name = ?", {name});
    return rows.next() ? rows.get<QString>("value") : QString();
}

} // namespace

ClinicInfo selectClinicInfo(Store& store)
{
    ClinicInfo info;
    SettingTexts texts;
    for (Rows rows = store.database().query("SELECT name, value FROM settings"); rows.next();) {
        const auto name = rows.get<QString>("name"), value = rows.get<QString>("value");
        const auto setting = fromName<Setting>(name.section(u'.', 0, 0).toStdString());
        if (setting == Setting::ColumnMapping)
            info.importChoices[name.section(u'.', 1)] = value;
        else if (setting)
            texts[*setting] = value;
    }
    static_cast<ClinicSettings&>(info) = ClinicSettings::fromTexts(texts);
    info.folder = store.files().path;
    info.restoredFrom = QDateTime::fromString(texts[Setting::RestoredFrom], Qt::ISODate);
    info.replacedOn = QDateTime::fromString(texts[Setting::ReplacedOn], Qt::ISODate);
    info.dailyBackupFolder =
        info.backupFolder.isEmpty() || !info.isInUse() ? store.files().backups() : info.backupFolder;
    info.isDemo = texts[Setting::Demo] == u"1";
    info.showsDemoPassword = texts[Setting::ShowsDemoPassword] == u"1";
    info.isResearchCopy = texts[Setting::ResearchCopy] == u"1";
    info.user = selectOwnUser(store);
    info.oximeter = texts[Setting::Oximeter];
    info.cuff = texts[Setting::Cuff];
    return info;
}

QString selectSetting(Store& store, Setting setting)
{
    return selectSettingNamed(store, qtNameOf(setting));
}

void putSetting(Store& store, Setting setting, const QString& value, const QString& key)
{
    const QString name = key.isEmpty() ? qtNameOf(setting) : qtNameOf(setting) + u'.' + key;
    if (selectSettingNamed(store, name) == value)
        return;
    store.database().run("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", {name, value});
    store.audit(setting);
}

} // namespace nico
