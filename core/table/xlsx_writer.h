#pragma once

#include <QStringList>

#include <vector>

namespace nico {

struct SheetToWrite {
    QString name;
    /// The first is the header. A cell that is a plain number is written as one, and any other as text.
    std::vector<QStringList> rows;
};

void writeXlsx(const QString& path, const std::vector<SheetToWrite>& sheets);

} // namespace nico
