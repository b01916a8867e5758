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
    const double inset = fill.alpha() > 0 ? 8 : 0;
    return {style.heightOf(text, width - 2 * inset) + 2 * inset, [=](QPainter& painter, const QRectF& box) {
                if (inset > 0)
                    fillRounded(painter, box, fill);
                style.paint(painter, box.adjusted(inset, inset, -inset, -inset), text);
            }};
}

Strip rowStrip(const QStringList& cells, const std::vector<double>& widths, const std::vector<TextStyle>& styles,
               bool ruled, double height = 0)
{
    constexpr double inset = 3;
    for (int c = 0; c < cells.size(); ++c)
        height = std::max(height, styles[c].heightOf(cells[c], widths[c] - 2 * inset));
    const auto paint = [=](QPainter& painter, const QRectF& box) {
        double left = box.left();
        for (int c = 0; c < cells.size(); left += widths[c++])
            styles[c].paint(painter, {left + (c > 0 ? inset : 0), box.top() + inset, widths[c] - 2 * inset, height},
                            cells[c]);
        painter.setPen(QPen(theme::rule, 0.7));
        if (ruled)
            painter.drawLine(box.bottomLeft(), box.bottomRight());
    };
    return {height + (ruled ? 2 : 1.3) * inset, paint, 0};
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
        strip.gapAbove = 2 * blockGap;
        strip.staysWithNext = true;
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
            const int taken = isLong(i) || i + 1 == sizeOf(facts.entries) || isLong(i + 1) ? 1 : 2;
            QStringList cells;
            for (const auto& [caption, value] : std::span(facts.entries).subspan(i, taken))
                cells << caption << value.simplified();
            strips.push_back(
                rowStrip(cells, {0.21 * m_width, (taken == 1 ? 0.79 : 0.29) * m_width, 0.21 * m_width, 0.29 * m_width},
                         {name, {}, name, {}}, false));
            strips.back().gapAbove = i == 0 ? blockGap / 2 : 0;
            i += taken;
        }
        return strips;
    }

    std::vector<Strip> operator()(const Tiles& block) const
    {
        constexpr double inset = 10;
        const TextStyle small{theme::font(10), theme::mutedInk}, large{theme::font(19, QFont::DemiBold)};
        const double tileWidth = (m_width + blockGap) / sizeOf(block.tiles) - blockGap;
        double captionHeight = 0, valueHeight = 0, detailHeight = 0;
        for (const auto& tile : block.tiles) {
            captionHeight = std::max(captionHeight, small.heightOf(tile.caption, tileWidth - 2 * inset) + 2);
            valueHeight = std::max(valueHeight, large.heightOf(tile.value, tileWidth - 2 * inset) + 4);
            detailHeight = std::max(detailHeight, small.heightOf(tile.detail, tileWidth - 2 * inset));
        }
        return {{captionHeight + valueHeight + detailHeight + 2 * inset, [=](QPainter& painter, const QRectF& box) {
                     QRectF area(box.topLeft(), QSizeF(tileWidth, box.height()));
                     for (const auto& tile : block.tiles) {
                         fillRounded(painter, area, theme::wash);
                         small.paint(painter, area.adjusted(inset, inset, -inset, 0), tile.caption);
                         large.paint(painter, area.adjusted(inset, inset + captionHeight, -inset, 0), tile.value);
                         small.paint(painter, area.adjusted(inset, inset + captionHeight + valueHeight, -inset, 0),
                                     tile.detail);
                         area.translate(tileWidth + blockGap, 0);
                     }
                 }}};
    }

    std::vector<Strip> operator()(const Grid& grid) const
    {
        const int pixels = grid.isForm ? 15 : grid.header.size() > 6 ? 9 : 11;
        const auto widths = columnWidths(grid, theme::font(pixels), m_width);
        std::vector<TextStyle> body, head;
        for (int c = 0; c < grid.header.size(); ++c) {
            const auto alignment = c < grid.textColumns ? Qt::AlignLeft : Qt::AlignRight;
            body.push_back({theme::font(pixels), theme::ink, grid.isForm ? alignment | Qt::AlignVCenter : alignment});
            head.push_back({theme::font(pixels, QFont::DemiBold), theme::mutedInk, alignment});
        }
        const auto header = std::make_shared<Strip>(rowStrip(grid.header, widths, head, true));
        header->gapAbove = blockGap / 2;
        header->staysWithNext = true;
        std::vector<Strip> strips{*header};
        for (const QStringList& row : grid.rows) {
            strips.push_back(rowStrip(row, widths, body, true, grid.isForm ? 42 : 0));
            strips.back().heading = header;
        }
        return strips;
    }

    std::vector<Strip> operator()(const Figures& block) const
    {
        // Charts are laid out at the screen's size and scaled down, to match the page's smaller type.
        constexpr double scale = 0.8, tallest = 900;
        const double cellWidth = (m_width / scale + 2 * blockGap) / block.columns;
        std::vector<Strip> strips;
        for (int first = 0; first < sizeOf(block.figures); first += block.columns) {
            strips.push_back({std::min(block.height * scale, tallest),
                              [&block, first, cellWidth](QPainter& painter, const QRectF& box) {
                                  painter.translate(box.topLeft());
                                  painter.scale(scale, scale);
                                  for (int c = 0; c < block.columns && first + c < sizeOf(block.figures); ++c)
                                      paintFigure(painter,
                                                  {c * cellWidth, 0, cellWidth - 2 * blockGap, box.height() / scale},
                                                  block.figures[first + c]);
                              }});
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
    for (const Block& block : document.blocks) {
        // A line that introduces a table or a chart belongs with it, as the heading above it does.
        const bool introduces = strips.back().staysWithNext && std::holds_alternative<Paragraph>(block);
        std::ranges::move(std::visit(StripMaker(width), block), std::back_inserter(strips));
        strips.back().staysWithNext |= introduces;
    }
    return strips;
}

} // namespace nico
