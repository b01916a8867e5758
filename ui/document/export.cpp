#include "ui/document/export.h"

#include "core/base/system/files.h"
#include "core/base/text/text.h"
#include "core/table/writers/csv_writer.h"
#include "core/table/writers/table_writer.h"
#include "ui/charts/figure_painter.h"

#include <QBuffer>
#include <QDir>
#include <QImage>
#include <QLocale>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace nico {
namespace {

std::vector<QStringList> plainRows(const Grid& grid, bool simulated)
{
    std::vector rows{grid.header};
    for (QStringList row : grid.rows) {
        for (int c = grid.textColumns; c < row.size(); ++c) {
            bool isNumber = false;
            const double number = QLocale().toDouble(row[c], &isNumber);
            if (isNumber)
                row[c] = plainNumber(number, 15);
            else if (row[c] == formatNumber(NAN))
                row[c].clear();
        }
        row.resize(grid.header.size());
        rows.push_back(row);
    }
    for (int r = 0; simulated && r < sizeOf(rows); ++r)
        rows[r] << (r == 0 ? u"simulated"_s : u"yes"_s);
    return rows;
}

} // namespace

void exportFigure(Figure figure, int height, bool simulated, const QString& path)
{
    if (path.endsWith(u".csv", Qt::CaseInsensitive))
        return exportGrid(numbersOf(figure), simulated, path);
    if (simulated)
        std::visit([](auto& kind) { kind.title = tr("SIMULATED: %1").arg(kind.title); }, figure);
    const QRect page(0, 0, 720, std::max(height, 420));
    const auto paintOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(page, theme::paper);
        paintFigure(painter, page.adjusted(14, 10, -14, -10), figure);
    };
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (path.endsWith(u".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(page.size());
        svg.setViewBox(page);
        svg.setResolution(96);
        paintOn(svg);
    } else {
        constexpr int pixelRatio = 3;
        QImage image(page.size() * pixelRatio, QImage::Format_RGB32);
        image.setDevicePixelRatio(pixelRatio);
        paintOn(image);
        image.save(&buffer, "PNG");
    }
    writeFile(path, buffer.data());
}

void exportGrid(const Grid& grid, bool simulated, const QString& path)
{
    if (path.endsWith(u".xlsx", Qt::CaseInsensitive))
        return writeXlsx(path, {{tr("Table"), plainRows(grid, simulated), grid.textColumns}});
    QByteArray csv;
    for (const QStringList& row : plainRows(grid, simulated))
        csv += csvLine(row);
    writeFile(path, csv);
}

void exportDocument(const Document& document, const QString& folder)
{
    FolderWriter files(folder);
    int count = 0;
    QString heading = document.title;
    const auto nextName = [&](const QString& title) {
        static const QRegularExpression nonAlphanumeric(uR"([^\p{L}\d]+)"_s);
        return files.pathOf(u"%1-"_s.arg(++count, 2, 10, QChar(u'0')) +
                            title.toLower().replace(nonAlphanumeric, u"-"_s).left(60));
    };
    std::vector<SheetToWrite> sheets;
    for (const Block& block : document.blocks) {
        if (const auto* next = std::get_if<Heading>(&block))
            heading = next->text;
        if (const auto* grid = std::get_if<Grid>(&block)) {
            exportGrid(*grid, document.simulated, nextName(heading) + u".csv"_s);
            sheets.push_back({heading, plainRows(*grid, document.simulated), grid->textColumns});
        }
        const auto* figures = std::get_if<Figures>(&block);
        for (const Figure& figure : figures ? std::span(figures->figures) : std::span<const Figure>()) {
            // A title with a colon is about one person, and holds their id.
            const QString name = nextName(
                titleOf(figure).contains(u':') ? heading : titleOf(figure).section(u',', 0, 0) + u' ' + heading);
            for (const QString& suffix : {u".png"_s, u".svg"_s, u".csv"_s})
                exportFigure(figure, figures->height, document.simulated, name + suffix);
        }
    }
    writeXlsx(files.pathOf(u"tables.xlsx"_s), sheets);
    files.commit();
}

} // namespace nico
