#include "ui/document/pdf.h"

#include "core/base/sequence.h"
#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "ui/document/strips.h"

#include <QBuffer>
#include <QPdfWriter>

namespace nico {

struct PlacedStrip {
    /// From the top of the page's body.
    double top;
    const Strip* strip;
};
using PageStrips = std::vector<PlacedStrip>;

namespace {

constexpr double pageMargin = 52, headerHeight = 46, footerHeight = 26;
constexpr int pixelsPerInch = 96;

std::vector<PageStrips> paginate(const std::vector<Strip>& strips, double pageHeight)
{
    std::vector<PageStrips> pages(1);
    double used = 0;
    const auto place = [&](const Strip& strip) {
        used += used > 0 ? strip.spaceBefore : 0;
        pages.back().push_back({used, &strip});
        used += strip.height;
    };
    for (auto strip = strips.begin(); strip != strips.end(); ++strip) {
        double needed = 0;
        for (auto kept = strip; kept != strips.end(); ++kept) {
            needed += kept->spaceBefore + kept->height;
            if (!kept->keepWithNext)
                break;
        }
        if (used > 0 && (strip->opensPage || used + needed > pageHeight)) {
            pages.emplace_back();
            used = 0;
            if (strip->repeatedHeader)
                place(*strip->repeatedHeader);
        }
        place(*strip);
    }
    return pages;
}

void paintHeaderAndFooter(QPainter& painter, const QRectF& frame, const Document& document, int page, int pages)
{
    QRectF head = frame;
    if (!document.logo.isNull()) {
        const QSizeF logo = QSizeF(document.logo.size()).scaled(135, 30, Qt::KeepAspectRatio);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(QRectF({frame.left(), frame.top() + (30 - logo.height()) / 2}, logo), document.logo);
        head.setLeft(frame.left() + logo.width() + 10);
    }
    // What follows a long text is never cut, so that a page always says whose it is.
    const auto paintLine = [&](const QRectF& area, double top, double maxWidth, const TextStyle& style,
                               const QString& text, const QString& after = {}) {
        const QFontMetricsF metrics(style.font);
        const double slack = style.alignment == Qt::AlignLeft ? 4 : 0;
        style.paint(painter, {area.left(), top, area.width() + slack, 16},
                    metrics.elidedText(text.simplified(), Qt::ElideRight, maxWidth - metrics.horizontalAdvance(after)) +
                        after);
    };
    const TextStyle footer{theme::font(9), theme::mutedInk},
        warning{theme::font(10, QFont::DemiBold), theme::inkOf(Tone::Warning), Qt::AlignRight};
    const QString notice = document.simulated ? simulatedNotice() : QString(),
                  number = formatDate(today()) + u" · "_s + tr("Page %1 of %2").arg(page).arg(pages);
    paintLine(head, head.top(), head.width() - QFontMetricsF(warning.font).horizontalAdvance(notice) - 10,
              {theme::font(11, QFont::DemiBold)}, document.issuer);
    paintLine(head, head.top(), head.width(), warning, notice);
    paintLine(head, head.top() + 16, head.width(), {theme::font(10), theme::mutedInk}, document.subject,
              document.identity.isEmpty() ? QString() : u" · "_s + document.identity.left(110));
    paintLine(frame, frame.bottom() - 10, frame.width() - QFontMetricsF(footer.font).horizontalAdvance(number), footer,
              disclaimer());
    paintLine(frame, frame.bottom() - 10, frame.width(), {footer.font, footer.colour, Qt::AlignRight}, number);
    painter.setPen(QPen(theme::rule, 1));
    painter.drawLine(QLineF(frame.left(), frame.top() + 35, frame.right(), frame.top() + 35));
}

} // namespace

struct PagedDocument::Layout {
    QRectF frame;
    QRectF body;
    std::vector<Strip> strips;
    std::vector<PageStrips> pages;
};

PagedDocument::PagedDocument(Document document) : m_document(std::move(document)), m_layout(std::make_unique<Layout>())
{
    m_layout->frame = QRectF({}, size()).adjusted(pageMargin, 40, -pageMargin, -36);
    m_layout->body = m_layout->frame.adjusted(0, headerHeight, 0, -footerHeight);
    m_layout->strips = stripsOf(m_document, m_layout->body.width());
    m_layout->pages = paginate(m_layout->strips, m_layout->body.height());
}

PagedDocument::~PagedDocument() = default;

QPageSize PagedDocument::paper() const
{
    return QPageSize(m_document.paper == Paper::Letter ? QPageSize::Letter : QPageSize::A4);
}

QSizeF PagedDocument::size() const
{
    return paper().sizePixels(pixelsPerInch);
}

int PagedDocument::pages() const
{
    return sizeOf(m_layout->pages);
}

void PagedDocument::paintPage(QPainter& painter, int page) const
{
    const QRectF& body = m_layout->body;
    paintHeaderAndFooter(painter, m_layout->frame, m_document, page + 1, pages());
    for (const auto& [top, strip] : m_layout->pages[page]) {
        painter.save();
        strip->paint(painter, {body.left(), body.top() + top, body.width(), strip->height});
        painter.restore();
    }
}

void PagedDocument::print(QPagedPaintDevice& device, int first, int last) const
{
    QPainter painter;
    if (!painter.begin(&device))
        fail(ErrorKind::Storage, tr("The printer did not take the pages."));
    const double scale = std::min(device.width() / size().width(), device.height() / size().height());
    painter.scale(scale, scale);
    for (int page = first; page <= last; ++page) {
        if (page > first)
            device.newPage();
        paintPage(painter, page);
    }
}

void PagedDocument::writePdf(const QString& path) const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(m_document.title);
    writer.setCreator(u"Nicoscope"_s);
    writer.setResolution(pixelsPerInch);
    writer.setPageLayout({paper(), QPageLayout::Portrait, {}});
    print(writer, 0, pages() - 1);
    writeFile(path, buffer.data());
}

void writePdf(const Document& document, const QString& path)
{
    PagedDocument(document).writePdf(path);
}

} // namespace nico
