// Every driver in the table, and the makers' exports.
#include "core/records/simulated/simulated_patient.h"
#include "devices/exports/read_export.h"
#include "devices/simulated_port.h"
#include "tests/fuzz/target.h"

namespace nico::fuzz {
namespace {

std::unique_ptr<Simulator> simulatorFor(const Driver& driver)
{
    return driver.simulate(SimulatedPatient(Level::Light, 1));
}

QByteArrayList oximeterSeeds(const Driver& driver)
{
    const auto simulator = simulatorFor(driver);
    const auto decoder = driver.makeDecoder();
    QByteArrayList seconds(8);
    for (int tenth = 0; tenth < 10 * seconds.size(); ++tenth) {
        QByteArray piece = simulator->exchange({}, tenth / 10.0);
        for (const QByteArray& message : decoder->commandsDue(tenth / 10.0))
            piece += simulator->exchange(message, tenth / 10.0);
        decoder->feed(piece);
        seconds[tenth / 10] += piece;
    }
    // Left alone, a Nonin sends a spot check.
    return seconds << simulatorFor(driver)->exchange({}, 5);
}

std::vector<Reading> decodeInPieces(const Driver& driver, const QByteArray& bytes, qsizetype pieceSize)
{
    const auto decoder = driver.makeDecoder();
    std::vector<Reading> readings;
    for (qsizetype start = 0; start < bytes.size(); start += pieceSize)
        std::ranges::copy(decoder->feed(bytes.mid(start, pieceSize)), std::back_inserter(readings));
    std::ranges::copy(decoder->finish(), std::back_inserter(readings));
    for (const double point : decoder->takeWave())
        require(!(point < 0 || point > 1), "a wave runs from 0 to 1");
    return readings;
}

void readOximeter(const Driver& driver, const QByteArray& bytes)
{
    const auto readings = decodeInPieces(driver, bytes, bytes.size());
    require(readings == decodeInPieces(driver, bytes, 1 + bytes.size() % 23), "bytes may be split anywhere");
    for (const Reading& reading : readings)
        for (const Vital vital : valuesOf<Vital>())
            if (const auto value = reading.values[vital])
                require(plausible(vital, *value) && reading.signal != Signal::SensorOff, "a value is a measured one");
}

/// A script holds what each read returns, after a byte that gives its length. At its end the line is lost, so that
/// no driver waits.
class ScriptedLine : public Transport {
public:
    explicit ScriptedLine(QByteArray script) : m_script(std::move(script)) {}

    QByteArray read(std::chrono::milliseconds) override
    {
        requireConnected(m_next < m_script.size(), u"the script"_s);
        const int length = static_cast<unsigned char>(m_script.at(m_next));
        return m_script.mid(std::exchange(m_next, m_next + 1 + length) + 1, length);
    }
    void write(const QByteArray&) override {}

private:
    QByteArray m_script;
    qsizetype m_next = 0;
};

struct ScriptWriter : Transport {
    std::unique_ptr<Transport> line;
    QByteArray script;

    QByteArray read(std::chrono::milliseconds) override
    {
        QByteArray bytes = line->read({});
        script += static_cast<char>(bytes.size()) + bytes;
        return bytes;
    }
    void write(const QByteArray& bytes) override { line->write(bytes); }
};

QByteArrayList cuffSeeds(const Driver& driver)
{
    if (!driver.download)
        return {simulatorFor(driver)->exchange({}, 2)};
    ScriptWriter writer;
    writer.line = simulatedLine(simulatorFor(driver), 1)();
    driver.download(writer, {});
    return {writer.script};
}

void requirePossible(const std::vector<CuffReading>& readings)
{
    for (const CuffReading& reading : readings)
        require(reading.pressure.isPlausible() && reading.pulse >= 0 && !reading.describe().isEmpty(),
                "a pressure is a possible one");
}

void readCuff(const Driver& driver, const QByteArray& bytes)
{
    if (driver.decodeReplies)
        requirePossible(driver.decodeReplies(bytes));
    if (ScriptedLine line(bytes); driver.download) {
        auto memory = driver.download(line, {}).value_or(std::vector<CuffReading>());
        std::erase_if(memory, std::not_fn(&CuffReading::isPossible));
        requirePossible(memory);
    }
}

QByteArrayList exportSeeds()
{
    const auto lines = [](const QByteArrayList& some) { return some.join("\r\n"); };
    return {
        lines({"Session,Timestamp,Date,Time,O2 Saturation,Beats / min,Perfusion Index,Pleth Variability,Breaths / min",
               "0,1709542800,3/4/24,9:00:00 AM,96,70,2.5,--,--", "0,1709542801,3/4/24,9:00:01 AM,95,71,3,20,14"}),
        lines({"03/04/24 09:00:00 SpO2=096 PR=070 PI=04.50 PVI=12 EXC=800:SET",
               "03/04/24 09:00:02 SpO2=000 PR=000 PI=00.00 EXC=820:OffPat,SET"}),
        lines({"DATE,TIME,SPO2,PULSE", "2024-03-04, 23:59:59, 127, 255", "2024-03-05, 00:00:00, 96, 70"}),
        lines({"Measurement Date,Timezone,SYS(mmHg),DIA(mmHg),Pulse(bpm),Irregular heartbeat detected",
               "2024/03/04 11:40,Europe/London,125,73,70,Detected"}),
        lines({"Date,Time,Systolic (mmHg),Diastolic (mmHg),Pulse (bpm),TruRead", "Mar 5 2024,10:00,130,80,-,-"}),
        QByteArray("about\n").repeated(17) + "4.3.2024,1:05 PM,130,80,70,Yes,a note\n",
        lines({"Time;SpO2;Pulse", "23:59:59;96;70", "00:00:00;95;71"}),
        lines({"seconds,spo2,pulse", "0,96,70", "1.5,95,71"})};
}

void readAnyExport(const QByteArray& bytes)
{
    const DeviceExport file = readExport(fileHolding(u"export.csv"_s, bytes), [](const QString& path,
                                                                                 const ImportKind& kind) {
        const ImportReport report = ImportFile(path, kind).read({.settings = {{u"started"_s, u"2024-03-04 00:00"_s}}});
        if (const QStringList causes = report.doubtsThatAre(ImportField::Weight::Grave); !causes.isEmpty())
            fail(ErrorKind::BadInput, causes.front());
    });
    requirePossible(file.pressures);
    require(file.toCsv().count('\n') > 1, "an export has a reading");
    if (!file.readings.empty())
        require(file.sessionFrom(file.bestStart()).started.isValid(), "a session has its time");
}

} // namespace

Targets deviceTargets()
{
    Targets targets{{u"export"_s, exportSeeds, readAnyExport}};
    for (const Driver& driver : knownDrivers())
        if (driver.simulate)
            targets.push_back({driver.id, std::bind_front(driver.makeDecoder ? oximeterSeeds : cuffSeeds, driver),
                               std::bind_front(driver.makeDecoder ? readOximeter : readCuff, driver)});
    return targets;
}

} // namespace nico::fuzz
