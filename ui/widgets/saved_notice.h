#pragma once

#include "ui/widgets/controls.h"

namespace nico {

/// Says where a file was saved, and offers to open it. Hidden until then.
class SavedNotice : public QWidget {
    Q_OBJECT
public:
    SavedNotice();
    void announce(const QString& path);

private:
    QString m_path;
    QLabel* m_text;
    QPushButton* m_open;
};

} // namespace nico
