#include "devices/exports/read_export.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/table/readers/read_table.h"
#include "devices/drivers/drivers.h"

#include "devices/exports/readings_import.h"
#include <QRegularExpression>
#include <QStringDecoder>

namespace nico {
namespace {

/// Of a Masimo line, whose first three captures are month and day, year, and time.
qint64 stampOf(const QRegularExpressionMatch& match, const QString& text)
{
    const QDateTime moment(QDate::fromString(match.captured(1) + u"/20"_s + match.captured(2), u"MM/dd/yyyy"),
                           QTime::fromString(match.captured(3)));
    if (!moment.isValid() || !moment.time().isValid() || moment > now().addDays(1))
        fail(ErrorKind::BadInput, tr("Line %1 does not begin with a past date as month/day/year, and a time.")
                                      .arg(text.left(match.capturedStart(1)).count(u'\n') + 1));
    return moment.toSecsSinceEpoch();
}

/// What a terminal program has saved of a Masimo's live output.
std::optional<DeviceExport> readMasimoLog(const QString& text)
{
    static const QRegularExpression line(uR"((\d\d/\d\d)/(\d\d) (\d\d:\d\d:\d\d) (?:(?!\d\d/\d\d/).){0,60}BPM=.*)"_s);
    const auto decoder = masimoAsciiDriver().makeDecoder();
    DeviceExport result{ExportFormat::MasimoLog};
    for (const auto& match : line.globalMatch(text))
        for (const Reading& reading : decoder->feed(match.captured().toLatin1() + '\n'))
            result.readings.push_back({stampOf(match, text), reading});
    return result.readings.empty() ? std::nullopt : std::optional(result);
}

/// A line every two seconds, with a delimiter of the user's choice and zeros for missing values.
std::optional<DeviceExport> readTrendCom(const QString& text)
{
    static const QRegularExpression line(
        uR"(^[^\w\n]*(\d\d/\d\d)/(\d\d)\W+(\d\d:\d\d:\d\d)(\W+SpO2=.*\bEXC=([0-9A-F]+)))"_s,
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption),
        value(uR"(\b(SPO2|PR|PI|PVI)=(\d+(?:[.,]\d+)?))"_s);
    DeviceExport result{ExportFormat::TrendCom};
    for (const auto& match : line.globalMatch(text)) {
        QHash<QString, double> values;
        for (const auto& token : value.globalMatch(match.captured(4).toUpper()))
            values[token.captured(1)] = token.captured(2).replace(u',', u'.').toDouble();
        Reading reading = readingOf(masimoSignal(match.captured(5).toUInt(nullptr, 16)), values[u"SPO2"_s],
                                    values[u"PR"_s], values[u"PI"_s]);
        if (reading.isValid() && values[u"PVI"_s] > 0)
            reading.values[Vital::Pvi] = plausible(Vital::Pvi, values[u"PVI"_s]);
        result.readings.push_back({stampOf(match, text), reading});
    }
    return result.readings.empty() ? std::nullopt : std::optional(result);
}

/// Its header is unknown, so it is told by its rows and by the many lines above them, which are never read.
std::optional<DeviceExport> readMediConnect(const QString& text)
{
    constexpr int minLinesAbove = 10;
    static const QRegularExpression line(
        uR"re(^"?(\d\d?\.\d\d?\.\d{4})"?,(?:"?(\d\d?:\d\d(?::\d\d)?\h?[AP]M)"?,"?(\d{2,3})"?,"?(\d{2,3})"?,"?(\d*)"?,?"?(Yes)?)?)re"_s,
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    DeviceExport result{ExportFormat::MediConnect};
    for (const auto& match : line.globalMatch(text)) {
        const auto lineNumber = [&] { return text.left(match.capturedStart()).count(u'\n') + 1; };
        if (result.pressures.empty() && !match.hasCaptured(2))
            continue;
        if (result.pressures.empty() && lineNumber() <= minLinesAbove)
            return std::nullopt;
        const auto moment = readDate(match.captured(1) + u' ' + match.captured(2).simplified());
        const BloodPressure pressure{match.captured(3).toInt(), match.captured(4).toInt()};
        if (!moment || !moment->dayFirst.isValid() || !pressure.isPlausible())
            fail(ErrorKind::BadInput, tr("Line %1 has no possible date, time and blood pressure.").arg(lineNumber()));
        result.pressures.push_back({pressure, match.captured(5).toInt(), match.hasCaptured(6), 0, moment->dayFirst,
                                    QTime(0, 0).addSecs(moment->seconds.value_or(0))});
    }
    return result.pressures.empty() ? std::nullopt : std::optional(result);
}

/// Its lines end in a line feed.
QString textOf(const QByteArray& bytes)
{
    QString text = QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))(bytes);
    return text.contains(u'\n') ? text : text.replace(u'\r', u'\n');
}

} // namespace

DeviceExport readExport(const QString& path, const Importer& importer, const QStringList& knownAs)
{
    constexpr int largestExportMegabytes = 100;
    try {
        const QString text = textOf(readFile(path, largestExportMegabytes));
        for (const auto readLines : {readMasimoLog, readTrendCom, readMediConnect}) {
            if (auto file = readLines(text)) {
                file->normalise();
                return *file;
            }
        }
    } catch (const Error& error) {
        failInFile(path, error);
    }
    DeviceExport file;
    importer(path, readingsImport(file, knownAs));
    return file;
}

} // namespace nico
