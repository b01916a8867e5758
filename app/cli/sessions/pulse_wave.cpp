#include "app/cli/commands.h"
#include "app/cli/importing.h"
#include "app/cli/sessions/session_output.h"
#include "core/base/text/json_text.h"
#include "core/table/cell_values.h"
#include "core/table/readers/read_table.h"

namespace nico::cli {
namespace {

void runPulseWave(const Arguments& arguments, Console& console)
{
    constexpr int longestWaveSeconds = 3600;
    const double rate = parseNumber(arguments.text("--rate").toStdString(), '.').value_or(0);
    if (rate < slowestWaveRate || rate > fastestWaveRate)
        fail(ErrorKind::WrongCall,
             tr("--rate takes the points a second, from %1 to %2.").arg(slowestWaveRate).arg(fastestWaveRate));
    const Table table = readTable(arguments.text("FILE"), {}, readOptionsIn(arguments, console));
    for (const QString& note : table.notes)
        console.note(note);
    const Column& wave = table.column(arguments.text("--column"));
    wave.requireNumbers();
    if (table.rows() > longestWaveSeconds * rate)
        fail(ErrorKind::BadInput, tr("The wave is longer than an hour. Cut out the stretch to measure."));
    console.printJson(toJson(measurePulse(wave.values, rate)));
}

} // namespace

Commands pulseWaveCommands()
{
    return {{"pulse-wave", "Derive pulse, respiration and variability from a pulse wave, as JSON",
             withReadingOptions(
                 {{"FILE", "A table with a row for each point", Option::Kind::Required},
                  {"--column", "The wave's column, by its name or, with no header, its number", Option::Kind::Required},
                  {"--rate", "Points a second", Option::Kind::Required},
                  {"--json", "It always prints JSON", Option::Kind::Flag}}),
             runPulseWave}};
}

} // namespace nico::cli
