#pragma once

#include "ui/desk/desk.h"
#include "ui/desk/screen_lock.h"
#include "ui/widgets/background_task.h"

#include <QButtonGroup>

class QStackedWidget;

namespace nico {

class PatientsPage;
class RecordPage;
class ResearchPage;

/// An open clinic: the side bar and its five places, each made when it is first wanted.
class Workspace : public QWidget {
    Q_OBJECT

public:
    Workspace(std::unique_ptr<Clinic> clinic, const ClinicInfo& info, double deviceSpeed);
    ~Workspace() override;

    /// Asks first if a recording is running or a study is not saved.
    [[nodiscard]] bool mayClose();
    /// The page of the manual for the place on show.
    [[nodiscard]] QString helpPage() const;

signals:
    void closeWanted();
    void helpWanted();

private:
    enum class Place { Today, Patients, Record, Research, Service };

    QWidget* makeRestoredNotice();
    QWidget* makeSideBar();
    QWidget* pageOf(Place place);
    void goTo(Place place);
    void backUpSoon();
    void backUpIfDue();

    Desk m_desk;
    ScreenLock m_lock;
    QStackedWidget* m_stack;
    std::array<QWidget*, 5> m_pages{};
    QButtonGroup m_places;
    QLabel* m_status;
    /// Over every page but Record, which shows it itself.
    QLabel* m_liveAlert;
    QTimer m_backupWatch;
    BackgroundTask m_backup;
};

} // namespace nico
