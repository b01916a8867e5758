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

QString figuresText(const Figures& block)
{
    QStringList parts;
    for (const Figure& figure : block.figures)
        if (!std::holds_alternative<Plot>(figure))
            parts << titleOf(figure) + u'\n' + gridText(numbersOf(figure));
    return parts.join(u"\n\n");
}

QString positionOn(const Axis& axis, double value)
{
    if (axis.firstDay.isValid())
        return axis.firstDay.addDays(std::lround(value)).toString(Qt::ISODate);
    return axis.categories.isEmpty() ? plainNumber(value) : axis.categories.value(std::lround(value));
}

Grid plotNumbers(const Plot& plot)
{
    // They are written for a file already, so all count as text that no locale touches.
    Grid grid{
        {u"series"_s, plot.x.title.isEmpty() ? u"x"_s : plot.x.title, plot.y.title.isEmpty() ? u"y"_s : plot.y.title},
        {},
        3};
    for (const Series& series : plot.series) {
        const QString name = series.name.isEmpty() ? QString::number(&series - plot.series.data() + 1) : series.name;
        const bool isOfBars = series.style == Series::Style::Area && !plot.y.categories.isEmpty();
        for (const QPointF& point : series.points) {
            const QStringList row{name, positionOn(plot.x, point.x()), positionOn(plot.y, point.y())};
            const bool isRepeated =
                series.style != Series::Style::Points && !grid.rows.empty() && grid.rows.back() == row;
            if (std::isfinite(point.x() + point.y()) && !isRepeated && !(isOfBars && point.x() == 0))
                grid.rows.push_back(row);
        }
    }
    return grid;
}

Grid heatMapNumbers(const HeatMap& map)
{
    Grid grid{QStringList{map.rows.title} + map.columns.categories};
    for (int r = 0; r < map.shades.rows(); ++r)
        grid.rows.push_back(QStringList{map.rows.categories[r]} +
                            map.texts.mid(r * map.shades.columns(), map.shades.columns()));
    return grid;
}

Grid diagramNumbers(const Diagram& diagram)
{
    Grid grid{{tr("Step")}};
    for (const Diagram::Box& box : diagram.boxes)
        grid.rows.push_back({box.lines.join(u"; ")});
    return grid;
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

Grid numbersOf(const Figure& figure)
{
    return std::visit(Overloaded{[](const Plot& plot) { return plotNumbers(plot); },
                                 [](const HeatMap& map) { return heatMapNumbers(map); },
                                 [](const Diagram& diagram) { return diagramNumbers(diagram); }},
                      figure);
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
        [](const Figures& figures) { return figuresText(figures); }};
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
