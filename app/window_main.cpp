#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QTimer>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Nicoscope");
    QApplication::setApplicationName("nicoscope");
    QApplication::setApplicationVersion(NICOSCOPE_VERSION);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("clinic", "The folder of a clinic to open.", "[clinic]");
    parser.process(application);

    nico::theme::apply();
    nico::MainWindow window;
    window.show();
    if (const QString folder = parser.positionalArguments().value(0); !folder.isEmpty())
        QTimer::singleShot(0, &window, [&window, folder] { window.openClinic(QFileInfo(folder).absoluteFilePath()); });
    return QApplication::exec();
}
