#pragma once

#include "ui/charts/figure.h"

#include <QWidget>

class QChartView;

namespace nico {

/// A figure on the screen. A plot shows values on hover, zooms by dragging, and goes back on a double click.
class FigureView : public QWidget {
    Q_OBJECT
public:
    explicit FigureView(Figure figure, QWidget* parent = nullptr);
    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return m_figure; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Figure m_figure;
    QChartView* m_chartView;
};

} // namespace nico
