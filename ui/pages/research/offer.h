#pragma once

#include <QComboBox>

namespace nico {

/// Each value is its own data; `none`, if given, comes first and has none.
inline void offer(QComboBox* choice, const QString& none, const QStringList& values, const QString& chosen)
{
    choice->clear();
    if (!none.isEmpty())
        choice->addItem(none);
    for (const QString& value : values)
        choice->addItem(value, value);
    choice->setCurrentIndex(std::max(choice->findData(chosen), 0));
}

} // namespace nico
