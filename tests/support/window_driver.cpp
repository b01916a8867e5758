#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>

namespace nico::test {
namespace {

constexpr int patienceMilliseconds = 60'000;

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

QWidget* WindowDriver::lookUp(const char* name) const
{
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
}

void WindowDriver::type(const char* name, const QString& text)
{
    auto* choice = qobject_cast<QComboBox*>(&find(name));
    QWidget* field = choice ? choice->lineEdit() : &find(name);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    for (const QChar character : text)
        QTest::sendKeyEvent(QTest::Click, field, Qt::Key_unknown, QString(character), Qt::NoModifier);
}

void WindowDriver::choose(const char* name, const QString& part)
{
    auto* tabs = qobject_cast<QTabWidget*>(&find(name));
    for (int i = 0; tabs && i < tabs->count(); ++i)
        if (tabs->tabText(i).contains(part) && tabs->isTabEnabled(i))
            return tabs->setCurrentIndex(i);
    auto* choice = qobject_cast<QComboBox*>(&find(name));
    const int index = choice ? choice->findText(part, Qt::MatchContains | Qt::MatchCaseSensitive) : -1;
    if (index < 0)
        giveUp(u"\"%1\" does not offer \"%2\"."_s.arg(toQt(name), part));
    choice->setCurrentIndex(index);
    emit choice->activated(index);
}

void WindowDriver::trigger(const char* action)
{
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

void WindowDriver::answerDialog()
{
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (!dialog || m_answering.contains(dialog))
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

void WindowDriver::logIn(const QString& folder)
{
    expectForm("loginDialog", {{"folder", folder}, {"user", nurse.user}, {"password", nurse.password}});
    click("openClinic");
}

void WindowDriver::openPatientOf(const TestClinic& store)
{
    logIn(store->folder());
    click("goPatients");
    type("search", u"A1"_s);
}

void WindowDriver::openDemo()
{
    click("tryDemo");
    find("demoNotice");
}

void WindowDriver::snap(const char* name)
{
    QVERIFY2(m_window.minimumSizeHint().width() <= 1366, name);
    if (const QString folder = qEnvironmentVariable("NICOSCOPE_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(60);
        top()->grab().save(u"%1/%2.png"_s.arg(folder, toQt(name)));
    }
}

} // namespace nico::test
