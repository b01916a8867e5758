#include "app/cli/sessions/session_output.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/patients/session_content.h"

namespace nico::cli {
namespace {

Json estimateJson(const Estimate& estimate)
{
    Json json{{"level", nameOf(estimate.level())}};
    for (const Level level : valuesOf<Level>())
        json["probabilities"][nameOf(level)] = estimate.probabilities[level];
    json["held_out_fold"] = estimate.fromHeldOutFold();
    json["evidence"] = estimate.card.evidence();
    return json;
}

} // namespace

void withTrace(const Arguments& arguments, const std::function<void(WireTrace&)>& work)
{
    const auto trace = std::make_shared<WireTrace>();
    std::exception_ptr failure;
    try {
        work(*trace);
    } catch (const Error&) {
        failure = std::current_exception();
    }
    if (arguments.has(traceOption.name))
        writeFile(arguments.text(traceOption.name), trace->text());
    if (failure)
        std::rethrow_exception(failure);
}

Json toJson(const PulseMeasures& measures)
{
    Json json;
    for (const Measure measure : valuesOf<Measure>())
        json[nameOf(measure)] = measures[measure];
    return json;
}

Json toJson(const Assessment& assessment, bool simulated)
{
    const Session& session = assessment.session;
    Json json{{"id", session.id},
              {"simulated", simulated},
              {"started", session.started.toString(Qt::ISODate)},
              {"device", session.device},
              {"complete", session.complete},
              {"enough_signal", session.hasEnoughSignal()},
              {"void_reason", orNullText(session.voidReason)},
              {"systolic", session.pressure ? Json(session.pressure->systolic) : Json()},
              {"diastolic", session.pressure ? Json(session.pressure->diastolic) : Json()},
              {"minutes_since_cigarette", session.minutesSinceCigarette},
              {"alerts", Json::array()},
              {"ftnd", assessment.ftnd ? Json(assessment.ftnd->total()) : Json()},
              {"ftnd_level", assessment.knownLevel ? Json(nameOf(*assessment.knownLevel)) : Json()},
              {"estimate", assessment.estimate ? estimateJson(*assessment.estimate) : Json()},
              {"no_estimate", orNullText(assessment.noEstimate)},
              {"derived", session.derived ? toJson(*session.derived) : Json()},
              {"samples", Json::array()}};
    for (const Alert& alert : assessment.alerts)
        json["alerts"].push_back({{"id", alert.id},
                                  {"kind", nameOf(alert.kind)},
                                  {"text", alert.describe()},
                                  {"open", alert.isOpen()},
                                  {"action", orNullText(alert.action)}});
    for (const Sample& sample : session.samples) {
        Json entry{{"t", sample.second}};
        for (const Vital vital : valuesOf<Vital>())
            entry[nameOf(vital)] = sample.values[vital];
        entry["signal"] = nameOf(sample.signal);
        json["samples"].push_back(std::move(entry));
    }
    return json;
}

void printSession(Clinic& clinic, Id session, const Arguments& arguments, Console& console)
{
    const SessionResult assessment = viewSession(clinic, session);
    if (arguments.has(jsonFlag.name))
        console.printJson(toJson(assessment, viewClinic(clinic).isDemo));
    else
        console.print(Blocks{Heading{tr("Session %1").arg(session)}} + sessionBlocks(assessment, false));
}

} // namespace nico::cli
