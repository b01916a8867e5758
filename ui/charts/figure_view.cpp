#include "ui/charts/figure_view.h"

#include "core/text/dates.h"
#include "core/text/text.h"
#include "ui/charts/chart_builder.h"
#include "ui/charts/figure_painter.h"

#include <QChartView>
#include <QLocale>
#include <QToolTip>
#include <QXYSeries>

namespace nico {
namespace {

QString valueOn(const Axis& axis, double value)
{
    if (axis.firstDay.isValid())
        return formatDate(axis.firstDay.addDays(std::lround(value)));
    return axis.categories.isEmpty() ? QLocale().toString(value, 'g', 4) : axis.categories.value(std::lround(value));
}

} // namespace

FigureView::FigureView(Figure figure, QWidget* parent) : QWidget(parent), m_chartView(new QChartView(this))
{
    m_chartView->setRenderHint(QPainter::Antialiasing);
    m_chartView->setRubberBand(QChartView::RectangleRubberBand);
    m_chartView->setFocusPolicy(Qt::NoFocus);
    m_chartView->setContextMenuPolicy(Qt::NoContextMenu);
    m_chartView->viewport()->setContextMenuPolicy(Qt::NoContextMenu);
    m_chartView->viewport()->installEventFilter(this);
    setFigure(std::move(figure));
}

void FigureView::setFigure(Figure figure)
{
    m_figure = std::move(figure);
    setAccessibleName(titleOf(m_figure));
    const auto* plot = std::get_if<Plot>(&m_figure);
    m_chartView->setVisible(plot);
    if (plot) {
        const std::unique_ptr<QChart> previous(m_chartView->chart());
        m_chartView->setChart(buildChart(*plot).release());
        for (QAbstractSeries* part : m_chartView->chart()->series()) {
            if (auto* series = qobject_cast<QXYSeries*>(part)) {
                connect(series, &QXYSeries::hovered, this, [this, series, plot](QPointF point, bool over) {
                    const QString text =
                        u"%1 %2, %3"_s.arg(series->name(), valueOn(plot->x, point.x()), valueOn(plot->y, point.y()));
                    QToolTip::showText(QCursor::pos(),
                                       over ? u"<nobr>%1</nobr>"_s.arg(text.toHtmlEscaped()) : QString(), this);
                });
            }
        }
    }
    resizeEvent(nullptr);
    update();
}

void FigureView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (std::holds_alternative<Plot>(m_figure))
        paintCaption(&painter, rect(), m_figure);
    else
        paintFigure(painter, rect(), m_figure);
}

void FigureView::resizeEvent(QResizeEvent*)
{
    m_chartView->setGeometry(paintCaption(nullptr, rect(), m_figure).toRect());
}

bool FigureView::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonDblClick)
        m_chartView->chart()->zoomReset();
    // The right button opens the context menu, and must not zoom out as well.
    if (event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::RightButton)
        return true;
    // The wheel scrolls the page, also over a chart.
    if (event->type() == QEvent::Wheel)
        event->ignore();
    return event->type() == QEvent::MouseButtonDblClick || event->type() == QEvent::Wheel;
}

} // namespace nico
