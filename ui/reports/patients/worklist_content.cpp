#include "ui/reports/patients/worklist_content.h"

#include "core/base/text/dates.h"

namespace nico {

std::vector<WorklistItem> itemsOfKind(const std::vector<WorklistItem>& items, WorklistItem::Kind kind)
{
    std::vector<WorklistItem> picked;
    std::ranges::copy_if(items, std::back_inserter(picked),
                         [&](const WorklistItem& item) { return item.kind == kind; });
    return picked;
}

QString titleOf(WorklistItem::Kind kind)
{
    return PerValue<WorklistItem::Kind, QString>{{tr("Open medical alerts"), tr("Appointments today"),
                                                  tr("Missed appointments"), tr("Follow-ups due"),
                                                  tr("Off their plan")}}[kind];
}

QString whenNoneOf(WorklistItem::Kind kind)
{
    return PerValue<WorklistItem::Kind, QString>{{tr("There are no open alerts."),
                                                  tr("Nobody is booked for today. A visit books the next one."),
                                                  tr("Nobody has missed an appointment."), tr("No follow-up is due."),
                                                  tr("No recent diary shows a drift or a lapse.")}}[kind];
}

Grid worklistGrid(const std::vector<WorklistItem>& items, WorklistItem::Kind kind)
{
    const PerValue<WorklistItem::Kind, QString> subjects{
        {tr("Alert"), tr("Time"), tr("Was booked for"), tr("Follow-up"), tr("What the diary shows")}};
    Grid grid{{tr("Patient"), tr("Born") + u" · "_s + tr("ID"), subjects[kind], tr("Phone"), tr("Calls")}, {}, 5};
    for (const WorklistItem& item : items) {
        const QString calls = !item.lastCall
                                  ? QString()
                                  : u"%1× · %2, %3"_s.arg(QString::number(item.calls), labelOf(item.lastCall->result),
                                                          formatDate(item.lastCall->made.date(), DateStyle::NoYear));
        grid.rows.push_back({item.name, formatDate(item.born) + u" · "_s + item.code, item.what,
                             item.allowsContact ? item.phone : tr("No contact"), calls});
    }
    return grid;
}

} // namespace nico
