#pragma once

#include "core/records/attempts/outcomes.h"
#include "core/records/service/paper.h"
#include "core/records/service/user.h"
#include "core/study/severity/level.h"

#include <QDateTime>

#include <map>

namespace nico {

/// What a clinic stores about itself, and notes in the audit trail when it changes.
enum class Setting {
    Name,
    Banding,
    CoCutOff,
    CoCutOffInPregnancy,
    CoAlert,
    DaysLate,
    CoMonitor,
    Paper,
    Logo,
    IdleMinutes,
    BackupFolder,
    Oximeter,
    Cuff,
    ColumnMapping,
    ResearchCopy,
    Demo,
    ShowsDemoPassword,
    RecoveryKey,
    KeyChangeDue,
    RestoredFrom,
    InUseSince,
    ReplacedOn,
    Disowned
};

template <>
inline constexpr auto namesOf<Setting> =
    nameList("name", "banding", "co_cut_off", "co_cut_off_pregnancy", "co_alert", "days_late", "co_monitor", "paper",
             "logo", "idle_minutes", "backup_folder", "oximeter", "cuff", "mapping", "research", "demo",
             "tells_password", "recovery_public_key", "key_change_due", "restored_from", "in_use_since", "replaced_on",
             "disowned");

QString labelOf(Setting setting);

/// Empty for one that has not been set.
using SettingTexts = PerValue<Setting, QString>;

/// Those that are an administrator's to change.
struct ClinicSettings {
    QString name;
    Banding banding;
    OutcomeRules rules;
    /// Without one, each computer takes its country's.
    std::optional<Paper> paper;
    /// As PNG; empty for none.
    QByteArray logo;
    int idleMinutes = 10;
    /// Empty for the folder inside the clinic's own.
    QString backupFolder;

    static ClinicSettings fromTexts(const SettingTexts& texts);
    /// Tidied. Throws for a value that is out of range.
    [[nodiscard]] SettingTexts checkedTexts() const;
    bool operator==(const ClinicSettings&) const = default;
};

/// A clinic as its user finds it.
struct ClinicInfo : ClinicSettings {
    QString folder;
    QString dailyBackupFolder;
    bool isDemo = false;
    bool showsDemoPassword = false;
    bool isResearchCopy = false;
    /// Of a restored copy: when its backup was made. Invalid for the clinic in use.
    QDateTime restoredFrom;
    /// When a restored copy was put to use in its place, if one was.
    QDateTime replacedOn;
    User user;
    /// The addresses of the devices that were last used.
    QString oximeter;
    QString cuff;
    /// How files were last read, by their kind and their columns.
    std::map<QString, QString> importChoices;

    [[nodiscard]] const ClinicSettings& settings() const { return *this; }
    [[nodiscard]] bool isInUse() const { return !restoredFrom.isValid() && !replacedOn.isValid(); }
    /// Throws in a demo clinic, which takes no real readings.
    void requireReal() const;
};

} // namespace nico
