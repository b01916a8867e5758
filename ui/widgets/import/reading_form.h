#pragma once

#include "core/table/import/import_choices.h"
#include "core/table/import/import_report.h"
#include "ui/widgets/controls.h"

class QGridLayout;

namespace nico {

/// The choices about a whole file: how it is written, and the settings of its kind.
class ReadingForm : public QWidget {
public:
    /// It writes to `choices`, and then calls `changed`.
    ReadingForm(const ImportKind& kind, ImportChoices& choices, Action changed);

    /// Shows the settings that matter for this file, and what the file offers for them.
    void showReport(const ImportReport& report);
    /// Takes over what has been typed and not yet entered.
    void takeTyped();

private:
    using Offers = std::vector<std::pair<QString, QString>>;

    struct Field {
        QString key;
        QWidget* cell;
        QComboBox* box;
        QLineEdit* edit;
        std::function<void(const QString&)> take;
    };

    void addList(const QString& key, const QString& caption, const Offers& offers, const QString& value,
                 const std::function<void(const QString&)>& take);
    void addTyped(const QString& key, const QString& caption, const QString& example, const QString& value,
                  const std::function<void(const QString&)>& take);
    void addSettings(const ImportKind& kind);
    void addReadOptions();

    ImportChoices& m_choices;
    Action m_changed;
    QGridLayout* m_grid;
    std::vector<Field> m_fields;
    int m_settingCount = 0;
};

} // namespace nico
