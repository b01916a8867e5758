#pragma once

#include "ui/document/document.h"

#include <QFontMetricsF>
#include <QPainter>

#include <memory>

// How blocks look on paper.
namespace nico {

inline constexpr double blockGap = 9;

struct TextStyle {
    QFont font = theme::font(11);
    QColor colour = theme::ink;
    Qt::Alignment alignment = Qt::AlignLeft;

    [[nodiscard]] int flags(const QString& text, double width) const;
    [[nodiscard]] double heightOf(const QString& text, double width) const;
    void paint(QPainter& painter, const QRectF& box, const QString& text) const;
};

/// A strip across the page, which is never split.
struct Strip {
    double height;
    std::function<void(QPainter&, const QRectF&)> paint;
    double spaceBefore = blockGap;
    bool keepWithNext = false;
    bool opensPage = false;
    /// Comes first if the strip opens a page: a table's header.
    std::shared_ptr<Strip> repeatedHeader;
};

/// The title and the blocks. The strips refer to the document, which must outlive them.
std::vector<Strip> stripsOf(const Document& document, double width);

} // namespace nico
