#include "ui/reports/patients/worklist_content.h"

#include "core/base/text/dates.h"

namespace nico {

std::vector<Errand> errandsOfKind(const std::vector<Errand>& errands, Errand::Kind kind)
{
    std::vector<Errand> picked;
    std::ranges::copy_if(errands, std::back_inserter(picked),
                         [&](const Errand& errand) { return errand.kind == kind; });
    return picked;
}

QString titleOf(Errand::Kind kind)
{
    return PerValue<Errand::Kind, QString>{{tr("Open medical alerts"), tr("Appointments today"),
                                            tr("Missed appointments"), tr("Follow-ups due"),
                                            tr("Off their plan")}}[kind];
}

QString whenNoneOf(Errand::Kind kind)
{
    return PerValue<Errand::Kind, QString>{{tr("There are no open alerts."),
                                            tr("Nobody is booked for today. A visit books the next one."),
                                            tr("Nobody has missed an appointment."), tr("No follow-up is due."),
                                            tr("No recent diary shows a drift or a lapse.")}}[kind];
}

Grid errandGrid(const std::vector<Errand>& errands, Errand::Kind kind)
{
    const PerValue<Errand::Kind, QString> subjects{
        {tr("Alert"), tr("Time"), tr("Was booked for"), tr("Follow-up"), tr("What the diary shows")}};
    Grid grid{{tr("Patient"), subjects[kind], tr("Phone"), tr("Calls")}, {}, 4};
    for (const Errand& errand : errands) {
        const QString calls =
            !errand.lastCall ? QString()
                             : u"%1× · %2, %3"_s.arg(QString::number(errand.calls), labelOf(errand.lastCall->result),
                                                     formatDate(errand.lastCall->made.date(), DateStyle::NoYear));
        grid.rows.push_back({errand.name, errand.what, errand.allowsContact ? errand.phone : tr("No contact"), calls});
    }
    return grid;
}

} // namespace nico
