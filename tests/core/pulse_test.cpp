#include "core/numeric/pulse/measures.h"
#include "core/numeric/pulse/simulated_wave.h"
#include "tests/support/command_line.h"

#include <numbers>

namespace nico::test {

class PulseTest : public QObject {
    Q_OBJECT

    static Wave simulated(double pulse, double breaths, int seconds = 120)
    {
        SimulatedWave source(60, 1);
        Wave wave(60L * seconds);
        std::ranges::generate(wave, [&] { return std::round(127 * source.next(pulse, breaths)); });
        return wave;
    }
    /// At 100 points a second, with each interval given by the time at which it starts.
    static Wave withIntervals(const std::function<double(double, int)>& intervalAt)
    {
        Wave wave(12000);
        int beat = 0;
        for (double time = 1; time < 119;
             time += intervalAt(time, beat++)) // NOLINT(clang-analyzer-security.FloatLoopCounter)
            for (int i = static_cast<int>(100 * time) - 50; i < 100 * time + 50; ++i)
                wave[i] += std::exp(-0.5 * std::pow((i / 100.0 - time) / 0.09, 2));
        return wave;
    }
    static int valuesIn(const PulseMeasures& measures) { return summarise(measures).count - 1; }

private slots:
    void pulseAndRespirationAreFoundOverTheirRange()
    {
        for (const auto& [pulse, breaths] : {std::pair(45, 12), {60, 6}, {70, 18}, {95, 9}, {110, 36}, {160, 26}}) {
            const PulseMeasures measures = measurePulse(simulated(pulse, breaths), 60);
            VERIFY_NEAR(measures[Measure::Pulse], pulse, 0.5);
            VERIFY_NEAR(measures[Measure::Respiration], breaths, 0.3);
            QVERIFY(measures[Measure::Quality] > 0.9 && measures[Measure::RespirationSd] < 0.1 * breaths);
        }
    }

    void fastBreathingIsNeverTakenForSlow()
    {
        for (const int pulse : {45, 55, 65, 80, 100, 120, 135})
            for (int breaths = 8; breaths <= 64; breaths += 4) {
                const double found = measurePulse(simulated(pulse, breaths), 60)[Measure::Respiration];
                const bool mustBeFound = breaths < 0.45 * pulse;
                QVERIFY2(std::isnan(found) ? !mustBeFound : std::abs(found - breaths) < 1.5,
                         qPrintable(u"%1 breaths at a pulse of %2 read as %3"_s.arg(breaths).arg(pulse).arg(found)));
            }
    }

    void spacingAloneGivesOnlyARateThatHasNoLikelyAlias()
    {
        const auto respiration = [](double pulse, double breaths) {
            const auto intervalAt = [&](double time, int) {
                return 60 / pulse * (1 + 0.04 * std::sin(2 * std::numbers::pi * breaths / 60 * time));
            };
            return measurePulse(withIntervals(intervalAt), 100)[Measure::Respiration];
        };
        QVERIFY(std::isnan(respiration(60, 20)) && std::isnan(respiration(60, 40)));
        VERIFY_NEAR(respiration(80, 14), 14, 0.3);
    }

    void variabilityIsAsTheIntervalsGiveIt()
    {
        const PulseMeasures alternating =
            measurePulse(withIntervals([](double, int beat) { return beat % 2 == 0 ? 0.77 : 0.83; }), 100);
        VERIFY_NEAR(alternating[Measure::Sdnn], 30, 1.5);
        VERIFY_NEAR(alternating[Measure::Rmssd], 60, 3);
        QCOMPARE(alternating[Measure::Pnn50], 1);
        // Twice the amplitude is four times the power.
        const auto swing = [](double hertz, double time) { return std::sin(2 * std::numbers::pi * hertz * time); };
        VERIFY_NEAR(measurePulse(withIntervals([&](double time, int) {
                                     return 0.8 + 0.04 * swing(0.1, time) + 0.02 * swing(0.25, time);
                                 }),
                                 100)[Measure::LfHf],
                    4, 0.5);
    }

    void noiseAndAFlatLineGiveNoValues()
    {
        for (const Wave& wave : {Wave(), Wave(7200, 0), Wave(7200, 64), Wave(7200, missingValue)})
            QCOMPARE(valuesIn(measurePulse(wave, 60)), 0);
        Random random(2);
        for (const int smoothing : {1, 3, 8, 15, 25, 40}) {
            Wave noise(7200);
            std::ranges::generate(noise, [&] { return random.normal(); });
            QCOMPARE(valuesIn(measurePulse(movingMean(noise, smoothing), 60)), 0);
            QCOMPARE(valuesIn(measurePulse(bandPass(noise, smoothing, 2 * smoothing + 1), 60)), 0);
        }
    }

    void onlyWhatTheWaveSupportsIsGiven()
    {
        QVERIFY(std::isnan(measurePulse(simulated(72, 0), 60)[Measure::Respiration]));
        QCOMPARE(valuesIn(measurePulse(simulated(72, 15, 30), 60)), 1);
        Wave wave = simulated(72, 15);
        std::fill_n(wave.begin() + 3000, 200, missingValue);
        VERIFY_NEAR(measurePulse(wave, 60)[Measure::Rmssd], measurePulse(simulated(72, 15), 60)[Measure::Rmssd], 3);
        std::fill_n(wave.begin(), 3000, missingValue);
        QCOMPARE(valuesIn(measurePulse(wave, 60)), 0);
    }

    void derivedValuesReachASeverityModel()
    {
        const Scratch scratch;
        const QString demo = scratch.path("demo");
        command("demo %", {demo});
        QCOMPARE(command("study severity % --features spo2,pr,wave_rr,sdnn_ms --models session-lda --balance none "
                         "--pca off --use",
                         {demo})
                     .status,
                 0);
        for (const char* id : {"D001", "D002", "D003", "D004", "D005"}) {
            const Json session = command("sessions % --patient % --json", {demo, toQt(id)}).json()[0];
            QCOMPARE(session["estimate"].is_null(),
                     session["derived"].is_null() || session["derived"]["respiration_rate"].is_null());
        }
    }

    void theCommandReadsAColumn()
    {
        const Scratch scratch;
        QByteArray csv = "n,ppg\n";
        for (const double point : simulated(72, 15))
            csv += "0," + QByteArray::number(point) + '\n';
        const Json json = command("pulse-wave % --column ppg --rate 60", {scratch.write("wave.csv", csv)}).json();
        VERIFY_NEAR(json["respiration_rate"], 15, 0.3);
        QVERIFY(json["sdnn_ms"] > 10 && json["rmssd_ms"] > 10);
        QCOMPARE(command("pulse-wave % --column ppg --rate 1", {scratch.path("wave.csv")}).status, 2);
    }
};

NICO_SUITE(PulseTest)

} // namespace nico::test

#include "pulse_test.moc"
