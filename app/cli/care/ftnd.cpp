#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/patients/patient_content.h"

namespace nico::cli {
namespace {

void runFtnd(const Arguments& arguments, Console& console)
{
    Ftnd test{.taken = now()};
    const QStringList points = arguments.list("--points");
    for (int i = 0; i < ftndItemCount; ++i) {
        bool isNumber = false;
        test.points[i] = points.value(i).toInt(&isNumber);
        if (!isNumber || points.size() != ftndItemCount)
            fail(ErrorKind::WrongCall, tr("--points takes the six items' points in order, as in 3,1,1,2,0,1."));
    }
    if (arguments.has("--date"))
        test.taken.setDate(parseDate(arguments.text("--date")));
    const auto [clinic, patient] = OpenPatient(arguments, console);
    test.patient = patient;
    addFtnd(*clinic, test);
    const Banding banding = viewClinic(*clinic).banding;
    if (arguments.has("--json"))
        console.printJson({{"total", test.total()},
                           {"hsi", qRound(test.heaviness())},
                           {"level", nameOf(banding.levelOf(test.total()))},
                           {"banding", banding.describe()}});
    else
        console.print(ftndBlocks(test, banding));
}

} // namespace

Commands ftndCommands()
{
    return {{"ftnd",
             "Store a patient's FTND",
             {clinicArgument,
              patientOption,
              {"--points", "The six items' points, as 3,1,1,2,0,1", Option::Kind::Required},
              {"--date", "When it was taken (default today)"},
              jsonFlag},
             runFtnd}};
}

} // namespace nico::cli
