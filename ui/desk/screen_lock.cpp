#include "ui/desk/screen_lock.h"

#include "core/base/text/dates.h"
#include "core/clinic/views/administration.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QToolTip>

namespace nico {

QString demoPasswordHint(const ClinicInfo& clinic)
{
    return clinic.showsDemoPassword ? tr("Its password is \"%1\".").arg(demoPassword) : QString();
}

ScreenLock::ScreenLock(Desk& desk, QWidget* workspace)
    : m_desk(desk), m_workspace(workspace), m_lastInput(now().toSecsSinceEpoch()),
      m_hint(demoPasswordHint(desk.clinic()))
{
    qApp->installEventFilter(this);

    m_watch.callOnTimeout(this, &ScreenLock::lockIfIdle);
    m_watch.start(1000);
}

ScreenLock::~ScreenLock()
{
    unlock();
}

// By the wall clock, which unlike a timer goes on while the computer sleeps.
void ScreenLock::lockIfIdle()
{
    if (std::abs(now().toSecsSinceEpoch() - m_lastInput) >= 60 * m_desk.clinic().idleMinutes)
        lock();
}

void ScreenLock::lock()
{
    if (!m_covers.empty())
        return;
    QToolTip::hideText();
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    cover(m_workspace->window());
    for (QDialog* dialog : m_workspace->window()->findChildren<QDialog*>())
        if (dialog->isVisible())
            cover(dialog);
}

void ScreenLock::setStatus(const QString& status)
{
    m_status = status;
    for (const Cover& one : m_covers)
        if (one.curtain)
            one.curtain->findChild<QLabel*>(u"lockStatus"_s)->setText(status);
}

QWidget* ScreenLock::makeCurtain(QWidget* window)
{
    auto* curtain = named(new QWidget(window), "curtain");
    curtain->setAutoFillBackground(true);
    QLineEdit* password = passwordEdit("unlockPassword");
    password->setAccessibleName(tr("Password"));
    password->setPlaceholderText(tr("Password of %1").arg(m_desk.clinic().user.name));
    QLabel* refusal = label();
    refusal->hide();
    const auto tryPassword = [this, password, refusal] {
        const auto check = [this, typed = password->text()](Clinic& clinic) -> Action {
            if (!isOwnPassword(clinic, typed))
                fail(ErrorKind::Denied, tr("The password is wrong."));
            return [this] { unlock(); };
        };
        password->clear();
        m_desk.post(check, [refusal = QPointer(refusal)](const Action& unlockIfRight) {
            try {
                if (refusal)
                    unlockIfRight();
            } catch (const std::exception& error) {
                setLabel(refusal, messageOf(error), Tone::Warning);
            }
        });
    };
    onSignal(password, &QLineEdit::returnPressed, curtain, tryPassword);
    auto* form = column({heading(tr("Locked"), 18),
                         row({{password, 1}, button(tr("Unlock"), "unlock", tryPassword, ButtonKind::Primary)}),
                         refusal, named(label(m_status), "lockStatus")},
                        8);
    if (!m_hint.isEmpty())
        form->addWidget(label(m_hint, Tone::Muted));
    if (window == m_workspace->window())
        form->addLayout(row({button(
                                 tr("Close the clinic, for someone else to log in"), "closeLocked",
                                 [this] { emit closeWanted(); }, ButtonKind::Link),
                             stretch}));
    QWidget* box = holding(form);
    box->setMaximumWidth(420);
    curtain->setLayout(column({stretch, row({stretch, {box, 100}, stretch}), stretch}));
    curtain->setFocusProxy(password);
    return curtain;
}

void ScreenLock::cover(QWidget* window)
{
    if (window->property("namesNobody").toBool() || curtainOf(window))
        return;
    QWidget* curtain = makeCurtain(window);
    m_covers.push_back({window, curtain, window->focusWidget(), window->windowTitle()});
    window->setWindowTitle(u"Nicoscope"_s);
    curtain->setGeometry(window->rect());
    curtain->show();
    curtain->setFocus();
}

void ScreenLock::unlock()
{
    m_lastInput = now().toSecsSinceEpoch();
    for (const auto& [window, curtain, focus, title] : std::exchange(m_covers, {})) {
        if (!window)
            continue;
        window->setWindowTitle(title);
        curtain->hide();
        curtain->deleteLater();
        if (focus)
            focus->setFocus();
    }
}

QWidget* ScreenLock::curtainOf(const QWidget* window) const
{
    const auto found = std::ranges::find_if(m_covers, [&](const Cover& one) { return one.window == window; });
    return found == m_covers.end() ? nullptr : found->curtain.data();
}

bool ScreenLock::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isInput = type == QEvent::KeyPress || type == QEvent::MouseButtonPress || type == QEvent::MouseMove ||
                         type == QEvent::Wheel;
    if (isInput)
        lockIfIdle();
    // A shortcut would not reach past a dialog.
    if (type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->keyCombination() == (Qt::CTRL | Qt::Key_L)) {
        lock();
        return true;
    }
    if (m_covers.empty()) {
        m_lastInput = isInput ? now().toSecsSinceEpoch() : m_lastInput;
        return false;
    }
    auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget)
        return type == QEvent::Shortcut;
    if (type == QEvent::Show && qobject_cast<QDialog*>(widget))
        cover(widget);
    QWidget* curtain = curtainOf(widget->window());
    if (!curtain || curtain->isAncestorOf(widget))
        return false;
    if (type == QEvent::Resize && widget->isWindow())
        curtain->setGeometry(widget->rect());
    if (type == QEvent::FocusIn && widget != curtain)
        QMetaObject::invokeMethod(curtain, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    const bool closesForm = type == QEvent::Close && widget != m_workspace->window();
    if (closesForm)
        event->ignore();
    return isInput || closesForm || type == QEvent::Shortcut || type == QEvent::InputMethod;
}

} // namespace nico
