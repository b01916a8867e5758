#pragma once

#include "ui/widgets/controls.h"

namespace nico {

/// Says where a file was saved, and offers to open it. Hidden until then.
class SavedNotice : public QWidget {
    Q_OBJECT
public:
    SavedNotice();
    /// Does nothing for no path.
    void announce(const QString& path);
    /// With a path, it offers to open that.
    void say(const QString& text, Tone tone, const QString& path = {});

    void hideUnlessWarning();

private:
    QString m_path;
    QLabel* m_text;
    QPushButton* m_open;
};

} // namespace nico
