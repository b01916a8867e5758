#include "app/cli/care/patient_output.h"

#include "core/base/text/text.h"
#include "core/records/care/cautions.h"

namespace nico::cli {

void noteAlertsAndCautions(const PatientRecord& record, Console& console)
{
    for (const Alert& alert : record.openAlerts())
        console.note(tr("Medical alert. %1. Check the patient, then record what was done.").arg(alert.describe()));
    for (const Caution& caution : cautionsOn(record))
        console.note(caution.text);
}

} // namespace nico::cli
