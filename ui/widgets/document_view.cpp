#include "ui/widgets/document_view.h"

#include "ui/charts/figure_view.h"
#include "ui/document/export.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/grid_view.h"

#include <QAction>
#include <QGridLayout>

namespace nico {
namespace {

struct WidgetMaker {
    QWidget* operator()(const Heading& block) const
    {
        QLabel* text = heading(block.text, 16);
        text->setContentsMargins(0, 10, 0, 0);
        return text;
    }

    QWidget* operator()(const Paragraph& block) const { return label(block.text, block.tone); }

    QWidget* operator()(const Facts& block) const
    {
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(16);
        // Two entries a row, each a name and a value, unless one is long.
        int place = 0;
        for (const auto& [caption, value] : block.entries) {
            const bool isLong = value.size() > longFact;
            if (isLong && place % 2 == 1)
                ++place;
            const int gridRow = place / 2, nameColumn = place % 2 == 0 ? 0 : 2;
            QLabel* name = label(caption, Tone::Muted);
            name->setWordWrap(false);
            name->setMinimumWidth(0);
            grid->addWidget(name, gridRow, nameColumn, Qt::AlignTop);
            QLabel* text = label(value);
            text->setAlignment(Qt::AlignTop);
            grid->addWidget(text, gridRow, nameColumn + 1, 1, isLong ? 3 : 1);
            place += isLong ? 2 : 1;
        }
        grid->setColumnStretch(1, 1);
        grid->setColumnStretch(3, 1);
        return holding(grid);
    }

    QWidget* operator()(const Tiles& block) const
    {
        auto* tiles = row({});
        for (const auto& tile : block.tiles)
            tiles->addWidget(card(column({label(tile.caption, Tone::Muted), heading(tile.value, 24),
                                          label(tile.detail, Tone::Muted), stretch},
                                         2)),
                             1);
        return holding(tiles);
    }

    QWidget* operator()(const Grid& block) const
    {
        auto* view = new GridView("grid", block.header.join(u", "));
        view->setGrid(block);
        view->fitToRows();
        return view;
    }

    QWidget* operator()(const Figures& block) const
    {
        auto* grid = new QGridLayout;
        grid->setSpacing(16);
        for (int i = 0; i < sizeOf(block.figures); ++i) {
            auto* view = new FigureView(block.figures[i]);
            view->setFixedHeight(block.height);
            grid->addWidget(view, i / block.columns, i % block.columns);
        }
        for (int c = 0; c < block.columns; ++c)
            grid->setColumnStretch(c, 1);
        return holding(grid);
    }
};

} // namespace

DocumentView::DocumentView(const char* name, QWidget* parent) : QScrollArea(parent)
{
    setObjectName(name);
    setWidgetResizable(true);
    setAccessibleName(tr("Details"));
}

void DocumentView::setBlocks(const Blocks& blocks)
{
    auto* blockColumn = column({});
    for (const Block& block : blocks)
        blockColumn->addWidget(std::visit(WidgetMaker(), block));
    blockColumn->addStretch(1);
    QWidget* content = holding(blockColumn);
    blockColumn->setContentsMargins(0, 8, 10, 8);
    setWidget(content);
}

void DocumentView::offerExports(bool simulated)
{
    const auto offer = [this](QWidget* view, const QString& stem, const QStringList& suffixes,
                              const std::function<void(const QString&)>& write) {
        view->setContextMenuPolicy(Qt::ActionsContextMenu);
        for (const QString& suffix : suffixes) {
            QAction* action =
                named(view->addAction(tr("Save as %1…").arg(suffix.toUpper())), qPrintable(u"save_"_s + suffix));
            onSignal(action, &QAction::triggered, this, [=, this] {
                if (const QString path = askWhereToSave(this, stem, suffix); !path.isEmpty())
                    write(path);
            });
        }
    };
    for (FigureView* view : widget()->findChildren<FigureView*>())
        offer(view, u"chart"_s, {u"png"_s, u"svg"_s, u"csv"_s},
              [simulated, figure = view->figure(), height = view->height()](const QString& path) {
                  exportFigure(figure, height, simulated, path);
              });
    for (GridView* view : widget()->findChildren<GridView*>())
        offer(view, u"table"_s, {u"csv"_s, u"xlsx"_s},
              [simulated, grid = view->grid()](const QString& path) { exportGrid(grid, simulated, path); });
}

void DocumentView::setResearch(Blocks blocks, bool simulated)
{
    if (simulated && !window()->findChild<QLabel*>(u"demoNotice"_s))
        blocks.prepend(Paragraph{simulatedNotice(), Tone::Warning});
    setBlocks(
        blocks << Paragraph{
            tr("Right-click a chart or a table to save it. Drag in a chart to zoom, and double-click to go back."),
            Tone::Muted});
    offerExports(simulated);
}

} // namespace nico
