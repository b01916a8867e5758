// Masimo's ASCII 1 output: one line a second, a time stamp and then KEY=value tokens that vary with the model.
// There is no checksum, so damage is told from the form of a line, and from the lines before it.
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/records/simulated/simulated_patient.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/line_decoder.h"

#include <QMap>
#include <QRegularExpression>

namespace nico {
namespace {

// Bits of the EXC field. 0x800 only says that processing is running, and the higher ones are unknown.
constexpr unsigned noSensorBits = 0x001 | 0x002 | 0x020 | 0x080;
constexpr unsigned searchingBit = 0x008;
constexpr unsigned poorSignalBits = 0x004 | 0x010 | 0x040 | 0x400;
constexpr unsigned runningBit = 0x800;

struct MasimoLine {
    /// From the time stamp on.
    QString text;
    QMap<QString, QString> fields;

    bool operator==(const MasimoLine&) const = default;

    /// A serial number of another length is a damaged one.
    [[nodiscard]] bool isFromAnotherMonitorThan(const MasimoLine& other) const
    {
        const QString serial = fields.value(u"SN"_s), otherSerial = other.fields.value(u"SN"_s);
        return serial != otherSerial && serial.size() == otherSerial.size();
    }

    /// Its length and each field's. A monitor keeps these, since it writes a dash for each digit of a missing value.
    [[nodiscard]] std::pair<qsizetype, QMap<QString, qsizetype>> layout() const
    {
        QMap<QString, qsizetype> widths;
        for (const auto& [key, value] : fields.asKeyValueRange())
            widths[key] = value.size();
        return {text.size(), widths};
    }

    /// A number that lost a digit would pass for a lower one.
    [[nodiscard]] bool hasWholeNumbers() const
    {
        static const QRegularExpression threeDigits(uR"(^(\d{3}|---)%?$)"_s), decimal(uR"(^(\d\d\.\d\d|--\.--)%?$)"_s),
            bits(u"^[0-9A-Fa-f]{6,8}$"_s);
        return fields.value(u"SPO2"_s).contains(threeDigits) && fields.value(u"BPM"_s).contains(threeDigits) &&
               fields.value(u"EXC"_s).contains(bits) &&
               (!fields.contains(u"PI"_s) || fields.value(u"PI"_s).contains(decimal));
    }

    /// Missing for dashes, and for a key that this model lacks.
    [[nodiscard]] double number(const QString& key) const
    {
        static const QRegularExpression digits(uR"(^(\d{3}|\d+\.\d+)%?$)"_s);
        const auto match = digits.match(fields.value(key));
        return match.hasMatch() ? match.captured(1).toDouble() : missingValue;
    }

    [[nodiscard]] Reading reading() const
    {
        const Signal signal = masimoSignal(fields.value(u"EXC"_s).toUInt(nullptr, 16));
        Reading result = readingOf(signal, number(u"SPO2"_s), number(u"BPM"_s), number(u"PI"_s));
        if (signal != Signal::SensorOff)
            result.values[Vital::Pvi] = plausible(Vital::Pvi, number(u"PVI"_s));
        return result;
    }
};

/// Nothing if the line is damaged, as far as it shows that by itself.
std::optional<MasimoLine> parseMasimoLine(const QByteArray& bytes)
{
    // A line that lost its beginning has no time stamp, and one that lost its end has no whole EXC.
    // After a lost line end, the last time stamp starts the part that can be trusted.
    static const QRegularExpression stampAndTokens(uR"(^.*(\d\d/\d\d/\d\d \d\d:\d\d:\d\d (.*))$)"_s,
                                                   QRegularExpression::DotMatchesEverythingOption);
    const auto match = stampAndTokens.match(QString::fromLatin1(bytes));
    MasimoLine line{.text = match.captured(1)};
    for (const QString& token : match.captured(2).simplified().split(u' ')) {
        const QStringList keyAndValue = token.split(u'=');
        // Where two lines are spliced, two tokens run together or a key comes twice.
        if (keyAndValue.size() != 2 || line.fields.contains(keyAndValue[0]))
            return std::nullopt;
        line.fields[keyAndValue[0]] = keyAndValue[1];
    }
    return line.hasWholeNumbers() ? std::optional(line) : std::nullopt;
}

class MasimoDecoder : public LineDecoder {
public:
    [[nodiscard]] QString refusal() const override
    {
        return m_isFrozen ? tr("The oximeter repeats one old reading. Switch it off and on, and check the cable.")
                          : QString();
    }

private:
    std::optional<Reading> readLine(const QByteArray& bytes) override
    {
        const auto line = parseMasimoLine(bytes);
        if (!line)
            return std::nullopt;
        // However steady the patient, the time stamp moves on.
        m_isFrozen = m_recentLines.contains(*line);
        if (m_isFrozen)
            return std::nullopt;
        const bool isWhole = hasUsualLayout(*line);
        remember(*line);
        return isWhole ? std::optional(line->reading()) : std::nullopt;
    }

    /// Whether it is laid out as most of this monitor's recent lines are. So a lasting change is soon followed.
    [[nodiscard]] bool hasUsualLayout(const MasimoLine& line) const
    {
        const auto layout = line.layout();
        int alike = 0, unlike = 0;
        for (const MasimoLine& recent : m_recentLines)
            if (!line.isFromAnotherMonitorThan(recent))
                ++(recent.layout() == layout ? alike : unlike);
        return alike >= unlike;
    }

    void remember(const MasimoLine& line)
    {
        constexpr int linesKept = 4;
        m_recentLines << line;
        if (m_recentLines.size() > linesKept)
            m_recentLines.removeFirst();
    }

    QList<MasimoLine> m_recentLines;
    bool m_isFrozen = false;
};

/// A Rad-8, which takes three seconds to find the pulse.
class MasimoSimulator : public Simulator {
public:
    explicit MasimoSimulator(const SimulatedPatient& patient) : m_patient(patient) {}

    QByteArray exchange(const QByteArray&, double seconds) override
    {
        QByteArray lines;
        for (; m_sent <= seconds; ++m_sent) {
            const VitalValues values = m_patient.nextSecond();
            const bool found = m_sent >= 3;
            const QString numbers =
                found ? QString::asprintf("SPO2=%03.0f%% BPM=%03.0f PI=%05.2f%%", *values[Vital::Spo2],
                                          *values[Vital::Pulse], *values[Vital::Pi])
                      : u"SPO2=---% BPM=--- PI=--.--%"_s;
            lines += (m_switchedOn.addSecs(m_sent).toString(u"MM/dd/yy HH:mm:ss") + u" SN=---------- "_s + numbers +
                      u" SPCO=--.-% SPMET=--.-% DESAT=-- PIDELTA=+-- ALARM=0000 "_s +
                      QString::asprintf("EXC=%06X\r\n", runningBit | (found ? 0 : searchingBit)))
                         .toLatin1();
        }
        return lines;
    }

private:
    SimulatedPatient m_patient;
    QDateTime m_switchedOn = now();
    int m_sent = 0;
};

} // namespace

Signal masimoSignal(unsigned bits)
{
    return worstSignal({.sensorOff = (bits & noSensorBits) != 0,
                        .searching = (bits & searchingBit) != 0,
                        .poor = (bits & poorSignalBits) != 0});
}

Driver masimoAsciiDriver()
{
    return {.id = u"masimo-ascii"_s,
            .name = u"Masimo Rad-8, Rad-87, Radical-7"_s,
            .kind = DeviceKind::Oximeter,
            .baud = 9600,
            .silenceAdvice =
                tr("Check that the monitor is on and its serial output is set to ASCII 1. On a Rad-8, hold "
                   "Enter and Down for 5 seconds, then set SEr to AS1."),
            .simulate = makeSimulator<MasimoSimulator>,
            .makeDecoder = makeDecoder<MasimoDecoder>};
}

} // namespace nico
