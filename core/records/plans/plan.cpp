#include "core/records/plans/plan.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

namespace nico {

void checkPlan(const Plan& plan)
{
    if (!plan.quitDate.isValid() || plan.quitDate < plan.made.addYears(-1) || plan.quitDate > plan.made.addYears(1))
        fail(ErrorKind::BadInput, tr("The quit date must be within a year of today."));
    if (!plan.cutsDown())
        return;
    if (plan.quitDate <= plan.made.addDays(1))
        fail(ErrorKind::BadInput, tr("Cutting down needs a quit date after %1.").arg(formatDate(plan.made.addDays(1))));
    if (plan.share < 0.5 || plan.share > 0.95)
        fail(ErrorKind::BadInput, tr("The share to keep each week must be from 50% to 95%."));
    if (plan.startLevel < 1 || plan.startLevel > maxPerDay)
        fail(ErrorKind::BadInput, tr("The starting level must be from 1 to %1 cigarettes a day.").arg(maxPerDay));
}

QString labelOf(PlanKind kind)
{
    switch (kind) {
    case PlanKind::FixedShare:
        return tr("Cut down by a fixed share");
    case PlanKind::LearnedRate:
        return tr("Cut down at the patient's own rate");
    default:
        return tr("Stop on a quit date");
    }
}

} // namespace nico
