#include "ui/widgets/waiting.h"

#include "ui/widgets/background_task.h"

#include <QDialog>
#include <QEventLoop>
#include <QTimer>

namespace nico {
namespace {

class WaitDialog : public QDialog {
public:
    using QDialog::QDialog;

    /// It goes when the work has ended, and not before.
    void reject() override {}
};

} // namespace

void waitFor(QWidget* parent, const QString& caption, const std::function<void(const Progress&)>& work, Cancel cancel)
{
    constexpr int quietMilliseconds = 400;
    WaitDialog dialog(parent->window());
    dialog.setObjectName("waitDialog");
    dialog.setWindowTitle(u"Nicoscope"_s);
    dialog.setModal(true);
    dialog.setMinimumWidth(520);
    auto* bar = new TaskBar;
    dialog.setLayout(column({bar}));
    dialog.layout()->setContentsMargins(22, 28, 22, 28);

    QEventLoop loop;
    std::exception_ptr failure;
    bar->start(caption, [&](const Progress& progress) -> Action {
        try {
            work(progress);
        } catch (...) {
            failure = std::current_exception();
        }
        return [&] { loop.quit(); };
    });
    bar->setCancellable(cancel == Cancel::Allowed);
    QTimer quiet;
    quiet.callOnTimeout(&loop, &QEventLoop::quit);
    quiet.start(quietMilliseconds);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    quiet.stop();
    if (bar->task().isRunning()) {
        dialog.show();
        loop.exec();
    }
    // The loop also ends when the application does.
    bar->task().abandon();
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace nico
