#include "ui/document/document.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

QString gridText(Grid grid)
{
    if (!grid.header.isEmpty())
        grid.rows.insert(grid.rows.begin(), grid.header);
    std::vector<qsizetype> widths;
    for (QStringList& row : grid.rows) {
        widths.resize(std::max<size_t>(widths.size(), row.size()));
        for (int c = 0; c < row.size(); ++c) {
            row[c] = row[c].simplified();
            widths[c] = std::max(widths[c], row[c].size());
        }
    }
    QStringList lines;
    for (const QStringList& row : grid.rows) {
        QString line;
        for (int c = 0; c < row.size(); ++c)
            line +=
                (c < grid.textColumns ? row[c].leftJustified(widths[c]) : row[c].rightJustified(widths[c])) + u"  "_s;
        while (line.endsWith(u' '))
            line.chop(1);
        lines << line;
    }
    return lines.join(u'\n');
}

QString heatMapsText(const Figures& block)
{
    QStringList parts;
    for (const Figure& figure : block.figures) {
        if (const auto* map = std::get_if<HeatMap>(&figure)) {
            Grid grid{QStringList{map->rows.title} + map->columns.categories};
            for (int r = 0; r < map->shades.rows(); ++r)
                grid.rows.push_back(QStringList{map->rows.categories[r]} +
                                    map->texts.mid(r * map->shades.columns(), map->shades.columns()));
            parts << map->title + u'\n' + gridText(grid);
        }
    }
    return parts.join(u"\n\n");
}

} // namespace

QString disclaimer()
{
    return tr("Nicoscope supports decisions and research. It is not a certified medical device.");
}

QString simulatedNotice()
{
    return tr("SIMULATED DATA: no real patient or device.");
}

QString toPlainText(const Blocks& blocks)
{
    const Overloaded toText{
        [](const Heading& heading) { return heading.text + u'\n' + QString(heading.text.size(), u'-'); },
        [](const Paragraph& paragraph) { return paragraph.text; },
        [](const Facts& facts) {
            Grid grid{.textColumns = 2};
            for (const auto& [name, value] : facts.entries)
                grid.rows.push_back({name, value});
            return gridText(grid);
        },
        [](const Tiles& block) {
            Grid grid{.textColumns = 3};
            for (const auto& [caption, value, detail] : block.tiles)
                grid.rows.push_back({caption, value, detail});
            return gridText(grid);
        },
        [](const Grid& grid) { return gridText(grid); },
        [](const Figures& figures) { return heatMapsText(figures); }};
    QStringList parts;
    for (qsizetype i = 0; i < blocks.size(); ++i) {
        const QString text = std::visit(toText, blocks[i]);
        const bool endsSection = i + 1 == blocks.size() || std::holds_alternative<Heading>(blocks[i + 1]);
        // A heading goes with the plots that were all it had.
        if (text.isEmpty() && endsSection && i > 0 && std::holds_alternative<Heading>(blocks[i - 1]))
            parts.removeLast();
        parts << text;
    }
    parts.removeAll(QString());
    // Control characters in someone's text must not reach the terminal.
    return parts.join(u"\n\n").removeIf([](QChar character) {
        return character.category() == QChar::Other_Control && character != u'\n';
    }) + u'\n';
}

} // namespace nico
