#include "ui/document/strips.h"

#include "core/base/sequence.h"
#include "ui/charts/figure_painter.h"

namespace nico {
namespace {

void fillRounded(QPainter& painter, const QRectF& box, QColor colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, 5, 5);
}

Strip textStrip(const QString& text, const TextStyle& style, double width, QColor fill = Qt::transparent)
{
    const double padding = fill.alpha() > 0 ? 8 : 0;
    return {style.heightOf(text, width - 2 * padding) + 2 * padding, [=](QPainter& painter, const QRectF& box) {
                if (padding > 0)
                    fillRounded(painter, box, fill);
                style.paint(painter, box.adjusted(padding, padding, -padding, -padding), text);
            }};
}

Strip rowStrip(const QStringList& cells, const std::vector<double>& widths, const std::vector<TextStyle>& styles,
               bool ruled, double height = 0)
{
    constexpr double padding = 3;
    for (int c = 0; c < cells.size(); ++c)
        height = std::max(height, styles[c].heightOf(cells[c], widths[c] - 2 * padding));
    const auto paint = [=](QPainter& painter, const QRectF& box) {
        double left = box.left();
        for (int c = 0; c < cells.size(); ++c) {
            styles[c].paint(painter,
                            {left + (c > 0 ? padding : 0), box.top() + padding, widths[c] - 2 * padding, height},
                            cells[c]);
            left += widths[c];
        }
        painter.setPen(QPen(theme::rule, 0.7));
        if (ruled)
            painter.drawLine(box.bottomLeft(), box.bottomRight());
    };
    return {.height = height + (ruled ? 2 : 1.3) * padding, .paint = paint, .spaceBefore = 0};
}

/// Each column gets its natural width if all fit. Otherwise the widest give way, and wrap.
std::vector<double> columnWidths(const Grid& grid, const QFont& font, double width)
{
    const QFontMetricsF metrics(font);
    std::vector<double> widths(grid.header.size());
    for (int c = 0; c < sizeOf(widths); ++c) {
        for (const QString& word : grid.isForm ? QStringList{grid.header[c]} : grid.header[c].split(u' '))
            widths[c] = std::max(widths[c], 1.06 * metrics.horizontalAdvance(word) + 9);
        for (const QStringList& row : grid.rows)
            widths[c] = std::max(widths[c], metrics.horizontalAdvance(row.value(c)) + 9);
    }
    std::ranges::transform(grid.columnShares, widths.begin(), [&](double share) { return share * width - 0.01; });
    const auto total = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
    while (total() > width)
        widths[argMax(widths)] *= 0.97;
    const double spare = (width - total()) / sizeOf(widths);
    std::ranges::transform(widths, widths.begin(), [&](double own) { return own + spare; });
    return widths;
}

class StripMaker {
public:
    explicit StripMaker(double width) : m_width(width) {}

    std::vector<Strip> operator()(const Heading& heading) const
    {
        Strip strip = textStrip(heading.text, {theme::font(14, QFont::DemiBold), theme::accent}, m_width);
        strip.spaceBefore = 2 * blockGap;
        strip.keepWithNext = true;
        strip.opensPage = heading.opensPage;
        return {strip};
    }

    std::vector<Strip> operator()(const Paragraph& paragraph) const
    {
        const TextStyle style{theme::font(paragraph.tone == Tone::Muted ? 10 : 11,
                                          paragraph.tone == Tone::Alert ? QFont::DemiBold : QFont::Normal),
                              theme::inkOf(paragraph.tone)};
        return {textStrip(paragraph.text.simplified(), style, m_width, theme::fillOf(paragraph.tone))};
    }

    // Two entries a line, unless one is long.
    std::vector<Strip> operator()(const Facts& facts) const
    {
        const TextStyle name{.colour = theme::mutedInk};
        const auto isLong = [&](int i) { return facts.entries[i].second.size() > longFact; };
        std::vector<Strip> strips;
        for (int i = 0; i < sizeOf(facts.entries);) {
            const int entriesInRow = isLong(i) || i + 1 == sizeOf(facts.entries) || isLong(i + 1) ? 1 : 2;
            QStringList cells;
            for (const auto& [caption, value] : std::span(facts.entries).subspan(i, entriesInRow))
                cells << caption << value.simplified();
            const double nameWidth = 0.21 * m_width, valueWidth = (entriesInRow == 1 ? 0.79 : 0.29) * m_width;
            strips.push_back(
                rowStrip(cells, {nameWidth, valueWidth, nameWidth, valueWidth}, {name, {}, name, {}}, false));
            strips.back().spaceBefore = i == 0 ? blockGap / 2 : 0;
            i += entriesInRow;
        }
        return strips;
    }

    std::vector<Strip> operator()(const Tiles& block) const
    {
        constexpr double padding = 10;
        const TextStyle small{theme::font(10), theme::mutedInk}, large{theme::font(19, QFont::DemiBold)};
        const double tileWidth = (m_width + blockGap) / sizeOf(block.tiles) - blockGap;
        double captionHeight = 0, valueHeight = 0, detailHeight = 0;
        for (const auto& tile : block.tiles) {
            captionHeight = std::max(captionHeight, small.heightOf(tile.caption, tileWidth - 2 * padding) + 2);
            valueHeight = std::max(valueHeight, large.heightOf(tile.value, tileWidth - 2 * padding) + 4);
            detailHeight = std::max(detailHeight, small.heightOf(tile.detail, tileWidth - 2 * padding));
        }
        const auto paint = [=](QPainter& painter, const QRectF& box) {
            QRectF area(box.topLeft(), QSizeF(tileWidth, box.height()));
            for (const auto& tile : block.tiles) {
                fillRounded(painter, area, theme::surface);
                small.paint(painter, area.adjusted(padding, padding, -padding, 0), tile.caption);
                large.paint(painter, area.adjusted(padding, padding + captionHeight, -padding, 0), tile.value);
                small.paint(painter, area.adjusted(padding, padding + captionHeight + valueHeight, -padding, 0),
                            tile.detail);
                area.translate(tileWidth + blockGap, 0);
            }
        };
        return {{captionHeight + valueHeight + detailHeight + 2 * padding, paint}};
    }

    std::vector<Strip> operator()(const Grid& grid) const
    {
        constexpr int formPixels = 15, formRowHeight = 42;
        const int tablePixels = grid.header.size() > 6 ? 9 : 11, pixels = grid.isForm ? formPixels : tablePixels;
        const auto widths = columnWidths(grid, theme::font(pixels), m_width);
        std::vector<TextStyle> body, head;
        for (int c = 0; c < grid.header.size(); ++c) {
            const auto alignment = c < grid.textColumns ? Qt::AlignLeft : Qt::AlignRight;
            body.push_back({theme::font(pixels), theme::ink, grid.isForm ? alignment | Qt::AlignVCenter : alignment});
            head.push_back({theme::font(pixels, QFont::DemiBold), theme::mutedInk, alignment});
        }
        const auto header = std::make_shared<Strip>(rowStrip(grid.header, widths, head, true));
        header->spaceBefore = blockGap / 2;
        header->keepWithNext = true;
        std::vector<Strip> strips{*header};
        for (const QStringList& row : grid.rows) {
            strips.push_back(rowStrip(row, widths, body, true, grid.isForm ? formRowHeight : 0));
            strips.back().repeatedHeader = header;
        }
        return strips;
    }

    std::vector<Strip> operator()(const Figures& block) const
    {
        // Charts are laid out at the screen's size and scaled down, to match the page's smaller type.
        constexpr double scale = 0.8, maxHeight = 900;
        const double cellWidth = (m_width / scale + 2 * blockGap) / block.columns;
        std::vector<Strip> strips;
        for (int first = 0; first < sizeOf(block.figures); first += block.columns) {
            const auto paint = [&block, first, cellWidth](QPainter& painter, const QRectF& box) {
                painter.translate(box.topLeft());
                painter.scale(scale, scale);
                for (int c = 0; c < block.columns && first + c < sizeOf(block.figures); ++c)
                    paintFigure(painter, {c * cellWidth, 0, cellWidth - 2 * blockGap, box.height() / scale},
                                block.figures[first + c]);
            };
            strips.push_back({std::min(block.height * scale, maxHeight), paint});
        }
        return strips;
    }

private:
    double m_width;
};

} // namespace

int TextStyle::flags(const QString& text, double width) const
{
    const QFontMetricsF metrics(font);
    const bool overflows = metrics.horizontalAdvance(text) > width &&
                           metrics.boundingRect(QRectF(0, 0, width, 0), Qt::TextWordWrap, text).width() > width + 1;
    return static_cast<int>(alignment) | Qt::TextDontClip | (overflows ? Qt::TextWrapAnywhere : Qt::TextWordWrap);
}

double TextStyle::heightOf(const QString& text, double width) const
{
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), flags(text, width), text).height();
}

void TextStyle::paint(QPainter& painter, const QRectF& box, const QString& text) const
{
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, flags(text, box.width()), text);
}

std::vector<Strip> stripsOf(const Document& document, double width)
{
    std::vector strips{textStrip(document.title, {theme::font(21, QFont::DemiBold)}, width)};
    bool followsTable = false;
    for (const Block& block : document.blocks) {
        // A line that introduces a table or a chart belongs with it, as the heading above it does.
        const bool introduces = strips.back().keepWithNext && std::holds_alternative<Paragraph>(block);
        if (std::holds_alternative<Heading>(block))
            strips.back().keepWithNext = false;
        auto own = std::visit(StripMaker(width), block);
        const bool isTable = std::holds_alternative<Grid>(block);
        if (std::exchange(followsTable, isTable) && isTable)
            own.front().spaceBefore = 2 * blockGap;
        std::ranges::move(own, std::back_inserter(strips));
        strips.back().keepWithNext |= introduces;
    }
    return strips;
}

} // namespace nico
