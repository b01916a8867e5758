#include "ui/desk/preferences.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QProcess>
#include <QTimer>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Nicoscope");
    QApplication::setApplicationName("nicoscope");
    QApplication::setApplicationVersion(NICOSCOPE_VERSION);
    QApplication::setDesktopFileName("org.nicoscope.Nicoscope");
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("clinic", "The folder of a clinic to open.", "[clinic]");
    parser.process(application);

    nico::applyPreferences();
    nico::MainWindow window;
    window.show();
    QObject::connect(&window, &nico::MainWindow::restartWanted, [&window] {
        if (window.close())
            QProcess::startDetached(QApplication::applicationFilePath(), {});
    });
    const QString folder = parser.positionalArguments().value(0, nico::usualClinic());
    if (!folder.isEmpty())
        QTimer::singleShot(0, &window, [&window, folder] { window.openClinic(QFileInfo(folder).absoluteFilePath()); });
    return QApplication::exec();
}
