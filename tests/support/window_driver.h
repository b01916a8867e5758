#pragma once

#include "tests/support/suite.h"
#include "ui/desk/desk.h"
#include "ui/main_window.h"
#include "ui/widgets/grid_view.h"

#include <QApplication>
#include <QPointer>
#include <QTimer>

#include <deque>

namespace nico::test {

/// Uses the real window as a person would: only what is visible and enabled can be clicked or typed into.
/// A step that cannot be done fails the test.
class WindowDriver {
public:
    explicit WindowDriver(double deviceSpeed = 1);
    ~WindowDriver();

    /// The visible widget of that name in the dialog on top, or else in the window. It waits for it to appear.
    template <class Widget = QWidget>
    Widget& find(const char* name)
    {
        return dynamic_cast<Widget&>(await(name));
    }
    [[nodiscard]] bool shows(const char* name) const { return lookUp(name) != nullptr; }
    /// All visible text of the dialog on top, or else of the window.
    [[nodiscard]] QString text() const;

    void click(const char* name);
    void type(const char* name, const QString& text);
    /// Picks the first entry of a combo box, or the tab, whose text holds `part`.
    void choose(const char* name, const QString& part);
    void trigger(const char* action);

    /// Supplies the answer to the next dialog, which must have this name. Any other dialog fails the test.
    void expect(const char* dialog, const std::function<void()>& answer = {});
    /// Types into the fields and accepts.
    void expectForm(const char* dialog, const std::vector<std::pair<const char*, QString>>& fields = {});
    void expectFile(const QString& path);
    /// Saves the next preview as a PDF.
    void expectPdf(const QString& path);
    /// Waits until every expected dialog has been answered.
    void settle();

    /// A person sees a page only once it has been read.
    void awaitPages() const;
    /// Waits until no page has work running.
    void awaitWork();
    /// Waits until the text is on show.
    void see(const QString& part);
    void clickCell(const char* grid, int row, int column = 0);
    /// Null unless a clinic is open.
    [[nodiscard]] Desk* desk() const;
    /// For a test that holds up the clinic: whether steps go on before the pages have been read.
    bool isHasty = false;
    [[nodiscard]] MainWindow& window() { return m_window; }

    void logIn(const QString& folder, const Login& login = nurse);
    /// Logs in, and selects the clinic's one patient.
    void openPatientOf(const TestClinic& store);
    /// The same, and starts to record them from that port.
    void startRecording(const TestClinic& store, const QString& port);
    void openDemo();
    /// Days pass, the window locks, and the nurse comes back to it.
    void returnOn(QDate day);
    /// Checks that the window fits a small screen, that no text is clipped and that each control has a name for screen
    /// readers. With NICOSCOPE_SCREENSHOTS set to a folder, saves a picture there.
    void snap(const char* name);

private:
    [[nodiscard]] QWidget* top() const;
    [[nodiscard]] QWidget* lookUp(const char* name) const;
    QWidget& await(const char* name);
    void answerDialog();

    MainWindow m_window;
    QTimer m_watch;
    std::deque<std::pair<QString, std::function<void()>>> m_expected;
    QList<QWidget*> m_answering;
};

} // namespace nico::test
