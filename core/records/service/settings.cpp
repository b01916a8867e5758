#include "core/records/service/settings.h"

#include "core/base/text/text.h"

#include <QDir>

namespace nico {
namespace {

constexpr std::array ruleSettings{std::pair(Setting::CoCutOff, &OutcomeRules::coCutOff),
                                  std::pair(Setting::CoCutOffInPregnancy, &OutcomeRules::coCutOffInPregnancy),
                                  std::pair(Setting::CoAlert, &OutcomeRules::coAlert),
                                  std::pair(Setting::DaysLate, &OutcomeRules::daysLate)};

} // namespace

QString labelOf(Setting setting)
{
    return SettingTexts{{tr("Clinic's name"),
                         tr("FTND banding"),
                         tr("CO cut-off"),
                         tr("CO cut-off in pregnancy"),
                         tr("CO alert"),
                         tr("Days late"),
                         tr("CO monitor"),
                         tr("Paper"),
                         tr("Logo"),
                         tr("Minutes without input"),
                         tr("Daily backup"),
                         tr("Oximeter"),
                         tr("Blood-pressure monitor"),
                         tr("Columns of an import"),
                         tr("Research copy"),
                         tr("Demo clinic"),
                         tr("Demo clinic"),
                         tr("Recovery key"),
                         tr("Changing the clinic's key"),
                         tr("Restored copy"),
                         tr("Clinic in use"),
                         tr("Clinic in use"),
                         tr("Clinic in use")}}[setting];
}

ClinicSettings ClinicSettings::fromTexts(const SettingTexts& texts)
{
    ClinicSettings settings{.name = texts[Setting::Name],
                            .rules = {.monitor = texts[Setting::CoMonitor]},
                            .paper = fromName<Paper>(texts[Setting::Paper].toStdString()),
                            .logo = QByteArray::fromBase64(texts[Setting::Logo].toLatin1()),
                            .backupFolder = texts[Setting::BackupFolder]};
    if (const QStringList starts = texts[Setting::Banding].split(u','); starts.size() == 2)
        settings.banding = {.moderateFrom = starts[0].toInt(), .heavyFrom = starts[1].toInt()};
    for (const auto& [setting, member] : ruleSettings)
        if (!texts[setting].isEmpty())
            settings.rules.*member = texts[setting].toInt();
    if (const int minutes = texts[Setting::IdleMinutes].toInt(); minutes > 0)
        settings.idleMinutes = minutes;
    return settings;
}

SettingTexts ClinicSettings::checkedTexts() const
{
    banding.check();
    rules.check();
    SettingTexts texts;
    texts[Setting::Name] = checkedText(name.simplified(), tr("The clinic's name"), longestLine);
    texts[Setting::Banding] = u"%1,%2"_s.arg(banding.moderateFrom).arg(banding.heavyFrom);
    for (const auto& [setting, member] : ruleSettings)
        texts[setting] = QString::number(rules.*member);
    texts[Setting::CoMonitor] = rules.monitor.simplified();
    texts[Setting::Paper] = paper ? qtNameOf(*paper) : QString();
    texts[Setting::Logo] = QString::fromLatin1(logo.toBase64());
    texts[Setting::IdleMinutes] = QString::number(idleMinutes);
    texts[Setting::BackupFolder] = backupFolder.isEmpty() ? QString() : QDir(backupFolder).absolutePath();
    return texts;
}

void ClinicInfo::requireReal() const
{
    if (isDemo)
        fail(ErrorKind::Denied, tr("This is a demo clinic, and real readings never mix with simulated ones. Create a "
                                   "clinic for them; here the only port is \"simulated\"."));
}

} // namespace nico
