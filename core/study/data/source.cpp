#include "core/study/data/source.h"

#include "core/base/text/text.h"
#include "core/table/readers/read_table.h"
#include "core/table/steps/steps.h"

#include <QFileInfo>

namespace nico {

Source Source::after(const QStringList& moreSteps, const Progress& progress) const
{
    Source result = *this;
    for (const QString& step : moreSteps) {
        // Rows from a file would be taken for the clinic's patients of the same numbers.
        if (isClinic() && kindOfStep(step) <= StepKind::Join)
            fail(ErrorKind::Denied, tr("A clinic's sessions cannot be stacked or joined with a file."));
        const int before = result.table.rows();
        applyStep(result.table, step, progress);
        result.steps << step;
        if (result.table.rows() == before)
            continue;
        if (result.flow.empty())
            result.flow.push_back({tr("Rows in the data"), before});
        result.flow.push_back({tr("Rows after: %1").arg(step), result.table.rows()});
    }
    result.simulated |= result.table.find(u"simulated"_s) != nullptr;
    return result;
}

Source fileSource(const QString& path, const Progress& progress, const ReadOptions& options)
{
    Source source{readTable(path, progress, options), QFileInfo(path).fileName()};
    source.simulated = isSimulated(source.name, source.table.names());
    return source;
}

bool isSimulated(const QString& fileName, const QStringList& columns)
{
    return fileName.contains(u"simulated", Qt::CaseInsensitive) || findName(columns, u"simulated"_s) >= 0;
}

} // namespace nico
