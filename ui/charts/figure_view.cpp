#include "ui/charts/figure_view.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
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

FigureView::FigureView(Figure figure, QWidget* parent) : QWidget(parent)
{
    setFigure(std::move(figure));
}

void FigureView::setFigure(Figure figure)
{
    m_figure = std::move(figure);
    m_builtFor.reset();
    setAccessibleName(titleOf(m_figure));
    setFocusPolicy(std::holds_alternative<Plot>(m_figure) ? Qt::TabFocus : Qt::NoFocus);
    if (m_chartView && std::holds_alternative<Plot>(m_figure))
        buildPlot();
    else if (m_chartView)
        m_chartView->hide();
    update();
}

void FigureView::buildPlot()
{
    const auto* plot = std::get_if<Plot>(&m_figure);
    const std::pair wanted(theme::currentAppearance(), width());
    if (!plot || m_builtFor == wanted)
        return;
    m_builtFor = wanted;
    if (!m_chartView) {
        m_chartView = new QChartView(this);
        m_chartView->setRenderHint(QPainter::Antialiasing);
        m_chartView->setRubberBand(QChartView::RectangleRubberBand);
        m_chartView->setFocusPolicy(Qt::NoFocus);
        m_chartView->setContextMenuPolicy(Qt::NoContextMenu);
        m_chartView->viewport()->setContextMenuPolicy(Qt::NoContextMenu);
        m_chartView->viewport()->setMouseTracking(true);
        m_chartView->viewport()->installEventFilter(this);
    }
    const std::unique_ptr<QChart> previous(m_chartView->chart());
    resizeEvent(nullptr);
    m_chartView->setChart(buildChart(*plot, theme::currentAppearance(), m_chartView->size()).release());
    m_chartView->show();
}

void FigureView::showValueAt(QPoint position)
{
    const Plot& plot = std::get<Plot>(m_figure);
    QChart* chart = m_chartView->chart();
    if (chart->series().isEmpty())
        return;
    // Values map to pixels along straight lines, so two points give the whole map.
    const QPointF origin = chart->mapToPosition({0, 0}), unit = chart->mapToPosition({1, 1}) - origin;
    constexpr double hoverRadius = 24;
    double nearest = hoverRadius;
    QString text;
    for (const Series& series : plot.series) {
        for (const QPointF& point : series.points) {
            const double distance = std::hypot(origin.x() + unit.x() * point.x() - position.x(),
                                               origin.y() + unit.y() * point.y() - position.y());
            if (distance < nearest) {
                nearest = distance;
                text = u"%1 %2, %3"_s.arg(series.name, valueOn(plot.x, point.x()), valueOn(plot.y, point.y()));
            }
        }
    }
    QToolTip::showText(m_chartView->viewport()->mapToGlobal(position),
                       text.isEmpty() ? text : u"<nobr>%1</nobr>"_s.arg(text.toHtmlEscaped()), this);
}

void FigureView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!std::holds_alternative<Plot>(m_figure))
        return paintFigure(painter, rect(), m_figure, theme::currentAppearance());
    paintCaption(&painter, rect(), m_figure, theme::currentAppearance());
    if (hasFocus())
        painter.fillRect(0, 20, width(), 2, theme::onScreen(theme::accent));
    // Widgets cannot be made while one is being painted.
    if (m_builtFor != std::pair(theme::currentAppearance(), width()))
        QMetaObject::invokeMethod(this, &FigureView::buildPlot, Qt::QueuedConnection);
}

void FigureView::resizeEvent(QResizeEvent*)
{
    if (m_chartView)
        m_chartView->setGeometry(paintCaption(nullptr, rect(), m_figure).toRect());
}

void FigureView::keyPressEvent(QKeyEvent* event)
{
    constexpr int step = 40;
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-step, 0}}, {Qt::Key_Right, {step, 0}}, {Qt::Key_Up, {0, step}}, {Qt::Key_Down, {0, -step}}};
    const int key = event->key();
    QChart* chart = m_chartView ? m_chartView->chart() : nullptr;
    if (chart && (key == Qt::Key_Plus || key == Qt::Key_Equal))
        chart->zoomIn();
    else if (chart && chart->isZoomed() && key == Qt::Key_Minus)
        chart->zoomOut();
    else if (chart && key == Qt::Key_0)
        chart->zoomReset();
    else if (chart && chart->isZoomed() && arrows.contains(key))
        chart->scroll(arrows[key].x(), arrows[key].y());
    else
        event->ignore();
}

bool FigureView::eventFilter(QObject*, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseMove:
        showValueAt(static_cast<QMouseEvent*>(event)->pos());
        return false;
    case QEvent::MouseButtonDblClick:
        m_chartView->chart()->zoomReset();
        return true;
    case QEvent::MouseButtonRelease:
        // The right button opens the context menu, and must not zoom out as well.
        return static_cast<QMouseEvent*>(event)->button() == Qt::RightButton;
    case QEvent::Wheel:
        // The wheel scrolls the page, also over a chart.
        event->ignore();
        return true;
    default:
        return false;
    }
}

} // namespace nico
