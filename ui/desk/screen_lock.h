#pragma once

#include "ui/desk/desk.h"

#include <QDateTime>
#include <QPointer>
#include <QTimer>

namespace nico {

/// The demo that the first screen makes tells its password, so that its lock and backups can be tried.
inline const QString demoPassword = QStringLiteral("try-the-demo");

/// Empty for any other clinic.
QString demoPasswordHint(const ClinicInfo& clinic);

/// Covers every window once nobody has touched the program for a while, until the user's password is typed. Nothing
/// beneath is closed, so a recording goes on and a half-filled form keeps its input.
class ScreenLock : public QObject {
    Q_OBJECT

public:
    ScreenLock(Desk& desk, QWidget* workspace);
    ~ScreenLock() override;

    void lock();
    /// A line that the cover shows, and which must name nobody.
    void setStatus(const QString& status);

signals:
    void closeWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Cover {
        QPointer<QWidget> window;
        QPointer<QWidget> curtain;
        QPointer<QWidget> focus;
        QString title;
    };

    void lockIfIdle();
    void cover(QWidget* window);
    void unlock();
    [[nodiscard]] QWidget* makeCurtain(QWidget* window);
    /// Null if it is not covered.
    [[nodiscard]] QWidget* curtainOf(const QWidget* window) const;

    Desk& m_desk;
    QWidget* m_workspace;
    QTimer m_watch;

    qint64 m_lastInput;
    QString m_hint;
    QString m_status;
    std::vector<Cover> m_covers;
};

} // namespace nico
