#pragma once

#include "ui/pages/desk.h"

#include <QButtonGroup>

class QStackedWidget;

namespace nico {

class RecordPage;

/// An open clinic: the side bar and its five places.
class Workspace : public QWidget {
    Q_OBJECT
public:
    Workspace(std::unique_ptr<Clinic> clinic, double deviceSpeed);
    ~Workspace() override;

    /// Asks first if a recording is running.
    [[nodiscard]] bool mayClose();

signals:
    void closeWanted();

private:
    QWidget* makeSideBar();

    void goTo(QWidget* page);

    Desk m_desk;
    QStackedWidget* m_pages;
    QButtonGroup m_places;
    RecordPage* m_record;
};

} // namespace nico
