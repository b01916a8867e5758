#include "demo/demo_clinic.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/alerts.h"
#include "core/clinic/commands/models.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/commands/users.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/chart.h"
#include "core/clinic/views/study_data.h"
#include "core/numeric/pulse/simulated_wave.h"
#include "core/records/sessions/class_profiles.h"
#include "core/records/sessions/sampler.h"
#include "core/records/simulated/simulated_patient.h"
#include "demo/demo_care.h"
#include "demo/demo_diaries.h"
#include "devices/exports/device_export.h"

namespace nico {
namespace {

/// Those who keep a diary came so lately that a session recorded today still has an FTND near it.
constexpr int diariesPerLevel = 9, diaristsSince = 28, othersSince = 420;

Ftnd simulateFtnd(Level level, Random& random)
{
    static const auto items = ftndItems();
    Ftnd test;
    do
        for (int i = 0; i < ftndItemCount; ++i)
            test.points[i] = random.below(sizeOf(items[i].answers));
    while (Banding{}.levelOf(test.total()) != level);
    return test;
}

/// A quarter come from a MightySat with all five values, and the rest from an oximeter that sends its wave instead
/// of respiration and PVi.
Session simulateSession(Level level, Random& random, std::vector<WavePart>& waveBySecond)
{
    constexpr int waveRate = 60;
    SimulatedPatient person(level, random.below(INT32_MAX));
    const bool allFive = random.chance(0.25);
    const int slipsAt = random.chance(0.15) ? random.below(sessionSeconds) : sessionSeconds;
    Sampler sampler(sessionSeconds);
    SimulatedWave wave(waveRate, person.usualPulse());
    for (int second = 0; second < sessionSeconds; ++second) {
        Reading reading{second >= slipsAt && second < slipsAt + 8 ? Signal::Poor : Signal::Good, person.nextSecond()};
        if (!allFive) {
            std::ranges::generate(waveBySecond.emplace_back(WavePart{Wave(waveRate), second + 1.0}).points, [&] {
                return wave.next(*reading.values[Vital::Pulse], *reading.values[Vital::Respiration]);
            });
            reading.values[Vital::Respiration] = reading.values[Vital::Pvi] = std::nullopt;
        }
        sampler.take(second, reading);
    }
    return {.device = allFive ? qtNameOf(ExportFormat::MightySat) : u"contec-v7"_s,
            .complete = true,
            .pressure = person.pressure(),
            .minutesSinceCigarette = level == Level::NonSmoker ? std::nullopt : std::optional(1 + random.below(2)),
            .samples = sampler.takeRest(true)};
}

Id addDemoPatient(Clinic& clinic, const QString& number, Level level, bool keepsDiary, Random& random)
{
    const double lateness = random.uniform();
    const QDate day =
        today().addDays(keepsDiary ? -diaristsSince : -1 - static_cast<int>(othersSince * std::pow(lateness, 1.5)));
    const bool isRecent = day.daysTo(today()) <= 3;
    const QDateTime visit = day.startOfDay().addSecs(9 * 3600 + 60 * random.below(8 * 60));
    const ScopedFakeTime then(visit);
    Patient patient{.code = u'D' + number,
                    .name = tr("Demo patient %1").arg(number),
                    .born = today().addYears(-19).addDays(-random.below(41 * 365)),
                    .sex = random.chance(58.0 / 123) ? Sex::Female : Sex::Male,
                    .phone = u"07700 900"_s + number.right(3), // A range that is kept free for fiction.
                    .allowsContact = number.toInt() % 8 != 0,
                    .researchConsent = true,
                    .doctor = tr("Demo practice")};
    patient.smoking.set(level == Level::NonSmoker ? Smoking::Never : Smoking::Current, visit.date());
    std::vector<WavePart> waveBySecond;
    Session session = simulateSession(level, random, waveBySecond);
    session.patient = savePatient(clinic, patient);
    session.started = visit.addSecs(300);
    if (level != Level::NonSmoker)
        addFtnd(clinic, {.patient = session.patient, .taken = visit, .points = simulateFtnd(level, random).points});
    addSession(clinic, session, waveBySecond);
    const ScopedFakeTime afterwards(visit.addSecs(1500));
    if (const auto alerts = viewChart(clinic, session.patient).record.alerts; !isRecent && !alerts.empty())
        closeAlerts(clinic, alerts, tr("Simulated: seen by the duty doctor."));
    return session.patient;
}

void trainDemoModel(Clinic& clinic, Seed seed, const Progress& progress)
{
    StudyPlan plan{&presetNamed(u"severity"_s), {"session-lda"}, {Balance::None}, {false}};
    plan.seed = seed;
    const StudySetup setup{.roles = {.features = {u"spo2"_s, u"pr"_s, u"pi"_s, u"sys"_s, u"dia"_s}}, .plan = plan};
    const TrialCounter trials = trialCounterOf([&](const auto& work) { work(clinic); });
    const StudyResult result =
        runSetup(setup, viewTrainingSessions(clinic, progress), trials, progress.quiet()).front().result;
    if (result.evaluations.front().qualification->qualifies())
        putToUse(clinic, fitForClinic(viewClinic(clinic), result, result.evaluations.front(), progress.quiet()));
}

} // namespace

Clinic::Created createDemo(const QString& folder, const Login& login, DemoOptions options, const Progress& progress)
{
    if (options.patients < 1 || options.patients > maxDemoPatients)
        fail(ErrorKind::WrongCall, tr("A demo has 1 to %1 patients.").arg(formatNumber(maxDemoPatients)));
    Random random(options.seed), forDiaries(random), forCare(seedFor(options.seed, 1));
    std::vector<Level> levels;
    for (const Level level : valuesOf<Level>())
        levels.insert(levels.end(), publishedPeople[level], level);
    random.shuffle(levels);

    return Clinic::create(folder, tr("Demo clinic"), login, Clinic::Kind::Demo, [&](Clinic& clinic) {
        clinic.ask = agreeToAll;
        const int digits = std::max(3, sizeOf(QString::number(options.patients)));
        PerValue<Level, int> counts{};
        std::vector staff{viewClinic(clinic).user.id};
        for (const char letter : {'A', 'B'})
            if (const QString name = tr("Demo nurse %1").arg(letter); folded(name) != folded(login.user))
                staff.push_back(addUserWithoutLogin(clinic, name));
        for (int i = 0; i < options.patients; ++i) {
            progress.report(0.7 * i / options.patients);
            const Level level = levels[i % levels.size()];
            ++counts[level];
            const bool keepsDiary = level != Level::NonSmoker && counts[level] <= diariesPerLevel;
            const Id patient =
                addDemoPatient(clinic, u"%1"_s.arg(i + 1, digits, 10, QChar(u'0')), level, keepsDiary, random);
            if (keepsDiary)
                addDemoDiary(clinic, patient, 8.0 * static_cast<int>(level), forDiaries);
            if (level != Level::NonSmoker)
                addDemoCare(clinic, patient, level, staff[forCare.below(sizeOf(staff))], forCare);
        }
        if (std::count_if(counts.begin() + 1, counts.end(), [](int count) { return count >= peoplePerLevel; }) >= 2)
            trainDemoModel(clinic, options.seed, progress.part(0.7, 1));
        clinic.ask = nullptr;
    });
}

} // namespace nico
