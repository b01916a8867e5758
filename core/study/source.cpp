#include "core/study/source.h"

#include "core/table/read_table.h"

#include <QFileInfo>

namespace nico {

Source fileSource(const QString& path, const Progress& progress)
{
    const QString name = QFileInfo(path).fileName();
    return {readTable(path, progress), name, name.contains(u"simulated", Qt::CaseInsensitive)};
}

} // namespace nico
