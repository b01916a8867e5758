#include "core/clinic/commands/settings.h"

#include "core/clinic/models_in_use.h"
#include "core/store/rows/revisions.h"
#include "core/store/rows/settings.h"

#include <QDir>

namespace nico {

void changeSettings(Clinic& clinic, const ClinicSettings& seen, const ClinicSettings& wanted)
{
    clinic.command(Right::Administration, [&](Store& store) {
        const SettingTexts before = seen.checkedTexts(), after = wanted.checkedTexts(),
                           stored = selectClinicInfo(store).checkedTexts();
        if (wanted.backupFolder != seen.backupFolder && !QFileInfo(wanted.backupFolder).isDir())
            fail(ErrorKind::BadInput, tr("There is no folder %1.").arg(QDir::toNativeSeparators(wanted.backupFolder)));
        for (const Setting setting : valuesOf<Setting>()) {
            if (after[setting] == before[setting] || after[setting] == stored[setting])
                continue;
            if (stored[setting] != before[setting])
                failAsChangedMeanwhile();
            putSetting(store, setting, after[setting]);
        }
        // Two changes that are each sound may not fit together.
        selectClinicInfo(store).rules.check();
        if (wanted.banding != seen.banding)
            storeEstimates(store, 0);
    });
}

void rememberDevice(Clinic& clinic, Setting device, const QString& address)
{
    clinic.command(Right::Care, [&](Store& store) { putSetting(store, device, address); });
}

void rememberImportChoices(Clinic& clinic, const QString& memoryKey, const QString& choices)
{
    clinic.command(Right::Care, [&](Store& store) { putSetting(store, Setting::ColumnMapping, choices, memoryKey); });
}

void showDemoPassword(Clinic& clinic)
{
    clinic.command(Right::Administration, [](Store& store) { putSetting(store, Setting::ShowsDemoPassword, u"1"_s); });
}

} // namespace nico
