#pragma once

#include "ui/charts/figure.h"

#include <QWidget>

class QChartView;

namespace nico {

/// A figure on the screen. A plot shows values on hover, zooms by dragging, and goes back on a double click. From the
/// keyboard, + and - zoom, the arrows then move, and 0 goes back.
class FigureView : public QWidget {
    Q_OBJECT

public:
    explicit FigureView(Figure figure, QWidget* parent = nullptr);

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return m_figure; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Only when it comes into view, since a page may hold dozens.
    void buildPlot();
    void showValueAt(QPoint position);

    Figure m_figure;
    QChartView* m_chartView = nullptr;
    /// The appearance and width that the chart was built for; empty if it is out of date.
    std::optional<std::pair<Appearance, int>> m_builtFor;
};

} // namespace nico
