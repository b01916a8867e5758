#pragma once

#include "ui/widgets/controls.h"

#include <QTableWidget>

namespace nico {

/// Things in a file, each with a list from which the user picks what it is.
class ChoiceList : public QTableWidget {
public:
    struct Entry {
        /// Of its list, which is named "pick_" and then this.
        QString name;
        QString title;
        QString detail;
        /// Keys and labels.
        std::vector<std::pair<QString, QString>> offers;
        /// Null while the user has yet to say.
        std::optional<QString> picked;
    };

    /// `pick` gets an entry's position and the key.
    ChoiceList(const char* name, const QStringList& header, std::function<void(int, const QString&)> pick);

    /// The same things as before keep their lists, and so the keyboard's focus.
    void setEntries(const std::vector<Entry>& entries);

private:
    void addEntry(const Entry& entry);

    std::function<void(int, const QString&)> m_pick;
    QStringList m_names;
};

} // namespace nico
