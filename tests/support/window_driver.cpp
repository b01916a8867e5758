#include "tests/support/window_driver.h"

#include "ui/widgets/background_task.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>

namespace nico::test {
namespace {

constexpr int patienceMilliseconds = 120'000;

QStringList flawsOf(const QWidget& window)
{
    // What is left of 1366 x 768 under a title bar and beside a panel.
    const QSize screen(1366, 710), needed = window.minimumSizeHint().expandedTo(window.minimumSize());
    QStringList flaws;
    if (needed.width() > screen.width() || needed.height() > screen.height())
        flaws << u"it needs %1 x %2"_s.arg(needed.width()).arg(needed.height());
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != &window)
            continue;
        const auto* words = qobject_cast<const QLabel*>(widget);
        const auto* action = qobject_cast<const QAbstractButton*>(widget);
        const auto* area = qobject_cast<const QScrollArea*>(widget);
        const QString called =
            u"%1 \"%2\""_s.arg(toQt(widget->metaObject()->className()), words    ? words->text()
                                                                        : action ? action->text()
                                                                                 : widget->objectName());
        if ((words && words->wordWrap())
                ? words->heightForWidth(words->width()) > words->height() + 1
                : (words || (action && !action->text().isEmpty())) && widget->sizeHint().width() > widget->width() + 3)
            flaws << called + u" is clipped"_s;
        if (area && area->horizontalScrollBar()->isVisible())
            flaws << called + u" scrolls sideways"_s;
        const auto* header = qobject_cast<const QHeaderView*>(widget);
        for (int section = 0; header && header->orientation() == Qt::Horizontal && section < header->count(); ++section)
            if (header->sectionSizeHint(section) > header->sectionSize(section) + 6)
                flaws << header->model()->headerData(section, Qt::Horizontal).toString() + u" is a clipped heading"_s;
        const bool takesFocus = (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy() &&
                                !qobject_cast<const QComboBox*>(widget->parent());
        if (takesFocus && widget->accessibleName().isEmpty() && (!action || action->text().isEmpty()))
            flaws << called + u" has no accessible name"_s;
    }
    return flaws;
}

void giveUp(const QString& why)
{
    QTest::qFail(qPrintable(why), __FILE__, __LINE__);
    qFatal("The window test cannot go on.");
}

} // namespace

WindowDriver::WindowDriver(double deviceSpeed) : m_window(deviceSpeed)
{
    m_window.show();
    if (QTest::qWaitForWindowExposed(&m_window))
        m_window.activateWindow();
    if (!QTest::qWaitForWindowActive(&m_window))
        giveUp(u"The window did not open."_s);
    // A timer does not fire again inside its own slot, and one dialog can open another.
    m_watch.callOnTimeout([this] { QTimer::singleShot(0, &m_watch, [this] { answerDialog(); }); });
    m_watch.start(5);
}

WindowDriver::~WindowDriver()
{
    if (!m_expected.empty() && !QTest::currentTestFailed())
        QTest::qFail(qPrintable(u"This dialog never opened: "_s + m_expected.front().first), __FILE__, __LINE__);
}

QWidget* WindowDriver::top() const
{
    return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.window();
}

Desk* WindowDriver::desk() const
{
    return m_window.findChild<Desk*>();
}

void WindowDriver::awaitPages() const
{
    const QDeadlineTimer deadline(patienceMilliseconds);
    while (!isHasty && desk() && desk()->isBusy()) {
        if (deadline.hasExpired())
            giveUp(u"The clinic did not answer."_s);
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

QWidget* WindowDriver::lookUp(const char* name) const
{
    awaitPages();
    const auto widgets = top()->findChildren<QWidget*>(toQt(name));
    const auto usable =
        std::ranges::find_if(widgets, [](const QWidget* widget) { return widget->isVisible() && widget->isEnabled(); });
    return usable == widgets.end() ? nullptr : *usable;
}

QWidget& WindowDriver::await(const char* name)
{
    if (!QTest::qWaitFor([&] { return shows(name); }, patienceMilliseconds))
        giveUp(u"There is no \"%1\" in: %2"_s.arg(toQt(name), text()));
    return *lookUp(name);
}

QString WindowDriver::text() const
{
    awaitPages();
    QStringList parts;
    for (const QWidget* widget : top()->findChildren<QWidget*>()) {
        if (const auto* words = qobject_cast<const QLabel*>(widget); words && widget->isVisible())
            parts << words->text();
        if (const auto* table = qobject_cast<const GridView*>(widget); table && widget->isVisible())
            parts << toPlainText({table->grid()}).simplified();
        if (widget->isVisible() && widget->inherits("nico::FigureView"))
            parts << widget->accessibleName();
    }
    return parts.join(u" | ");
}

void WindowDriver::click(const char* name)
{
    QWidget& widget = find(name);
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
    awaitPages();
}

void WindowDriver::type(const char* name, const QString& text)
{
    auto* choice = qobject_cast<QComboBox*>(&find(name));
    QWidget* field = choice ? choice->lineEdit() : &find(name);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    for (const QChar character : text)
        QTest::sendKeyEvent(QTest::Click, field, Qt::Key_unknown, QString(character), Qt::NoModifier);
    awaitPages();
}

void WindowDriver::choose(const char* name, const QString& part)
{
    auto* tabs = qobject_cast<QTabWidget*>(&find(name));
    for (int i = 0; tabs && i < tabs->count(); ++i)
        if (tabs->tabText(i).contains(part) && tabs->isTabEnabled(i)) {
            tabs->setCurrentIndex(i);
            return awaitPages();
        }
    auto* choice = qobject_cast<QComboBox*>(&find(name));
    const int index = choice ? choice->findText(part, Qt::MatchContains | Qt::MatchCaseSensitive) : -1;
    if (index < 0)
        giveUp(u"\"%1\" does not offer \"%2\"."_s.arg(toQt(name), part));
    choice->setCurrentIndex(index);
    emit choice->activated(index);
}

void WindowDriver::trigger(const char* action)
{
    awaitPages();
    for (QAction* entry : top()->findChildren<QAction*>(toQt(action)))
        if (entry->isEnabled() && qobject_cast<QWidget*>(entry->parent()->parent())->isVisible())
            return entry->trigger();
    giveUp(u"There is no action "_s + toQt(action));
}

void WindowDriver::expect(const char* dialog, const std::function<void()>& answer)
{
    m_expected.emplace_back(
        toQt(dialog), answer ? answer : [this] { click("accept"); });
}

void WindowDriver::expectForm(const char* dialog, const std::vector<std::pair<const char*, QString>>& fields)
{
    expect(dialog, [this, dialog, fields] {
        for (const auto& [name, value] : fields)
            type(name, value);
        snap(dialog);
        click("accept");
    });
}

void WindowDriver::expectFile(const QString& path)
{
    expect("QFileDialog", [this, path] {
        find<QLineEdit>("fileNameEdit").setText(path);
        QMetaObject::invokeMethod(top(), "accept");
    });
}

void WindowDriver::expectPdf(const QString& path)
{
    expect("preview", [this, path] {
        snap("preview");
        expectFile(path);
        std::rotate(m_expected.rbegin(), m_expected.rbegin() + 1, m_expected.rend());
        click("savePdf");
    });
}

void WindowDriver::awaitWork()
{
    awaitPages();
    if (!QTest::qWaitFor(
            [&] { return std::ranges::none_of(m_window.findChildren<BackgroundTask*>(), &BackgroundTask::isRunning); },
            patienceMilliseconds))
        giveUp(u"The work did not end: "_s + text());
}

void WindowDriver::see(const QString& part)
{
    if (!QTest::qWaitFor([&] { return text().contains(part); }, patienceMilliseconds))
        giveUp(u"There is no \"%1\" in: %2"_s.arg(part, text()));
}

void WindowDriver::clickCell(const char* grid, int row, int column)
{
    auto& view = find<GridView>(grid);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(row, column)).center());
}

void WindowDriver::answerDialog()
{
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (!dialog || m_answering.contains(dialog) || dialog->objectName() == u"waitDialog")
        return;
    if (m_expected.empty() || m_expected.front().first != dialog->objectName())
        giveUp(u"The dialog \"%1\" was not expected: %2"_s.arg(dialog->objectName(), text()));
    const auto answer = m_expected.front().second;
    m_expected.pop_front();
    m_answering << dialog;
    answer();
    m_answering.removeLast();
    if (dialog && dialog->isVisible())
        giveUp(u"The dialog stayed open: "_s + text());
}

void WindowDriver::settle()
{
    if (!QTest::qWaitFor([&] { return m_expected.empty(); }, patienceMilliseconds))
        giveUp(u"The dialog \"%1\" never opened: %2"_s.arg(m_expected.front().first, text()));
}

void WindowDriver::logIn(const QString& folder, const Login& login)
{
    expectForm("loginDialog", {{"folder", folder}, {"user", login.user}, {"password", login.password}});
    click("openClinic");
}

void WindowDriver::openPatientOf(const TestClinic& store)
{
    logIn(store->folder());
    click("goPatients");
    type("search", u"A1"_s);
}

void WindowDriver::startRecording(const TestClinic& store, const QString& port)
{
    openPatientOf(store);
    click("recordPatient");
    type("port", port);
    click("start");
}

void WindowDriver::returnOn(QDate day)
{
    FakeClock::moveTo(day);
    type("unlockPassword", nurse.password);
    click("unlock");
    QTRY_VERIFY(!shows("curtain"));
}

void WindowDriver::openDemo()
{
    click("tryDemo");
    find("demoNotice");
}

void WindowDriver::snap(const char* name)
{
    awaitPages();
    // Layouts, and then charts, are made from the event queue.
    for (int round = 0; round < 3; ++round)
        QTest::qWait(10);
    if (const QString folder = qEnvironmentVariable("NICOSCOPE_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(60);
        top()->grab().save(u"%1/%2.png"_s.arg(folder, toQt(name)));
    }
    const QStringList flaws = flawsOf(*top());
    QVERIFY2(flaws.isEmpty(), qPrintable(toQt(name) + u": "_s + flaws.join(u"; ")));
}

} // namespace nico::test
