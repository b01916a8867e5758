#pragma once

// Content as plain values, written once and shown on the screen, in a PDF and in a terminal. No text is markup.
#include "core/records/service/paper.h"
#include "ui/charts/figure.h"
#include "ui/theme/theme.h"

#include <QImage>

namespace nico {

struct Heading {
    QString text;
    /// On paper, so that what stands before it has its page to itself.
    bool opensPage = false;
};

struct Paragraph {
    QString text;
    Tone tone = Tone::Plain;
};

/// A value with more characters gets a line of its own.
inline constexpr int longFact = 70;

/// Names and values, in two columns.
struct Facts {
    std::vector<std::pair<QString, QString>> entries;
};

/// Headline values, side by side.
struct Tiles {
    struct Tile {
        QString caption;
        QString value;
        QString detail;
    };
    std::vector<Tile> tiles;
};

struct Grid {
    QStringList header;
    std::vector<QStringList> rows;
    /// So many columns at the left hold words; the rest hold numbers and are set to the right.
    int textColumns = 1;
    /// To be filled in with a pen: in a PDF it has large type and tall rows.
    bool isForm = false;
    /// On the screen, long text takes more lines instead of being cut.
    bool wraps = false;
    /// If set, each column's share of the width, so that tables above each other line up.
    std::vector<double> columnShares;
};

struct Figures {
    std::vector<Figure> figures;
    int columns = 2;
    /// In pixels, of each.
    int height = 240;
};

using Block = std::variant<Heading, Paragraph, Facts, Tiles, Grid, Figures>;
using Blocks = QList<Block>;

struct Document {
    QString title;
    /// The clinic, and whom or what it is about. Both stand on every page.
    QString issuer;
    QString subject;
    bool simulated = false;
    Blocks blocks;
    /// Follows the subject, and is not cut with it.
    QString identity;
    QImage logo;
    Paper paper = usualPaper();
};

/// For `std::visit` with one lambda for each kind of block.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Says that Nicoscope is not a certified medical device.
QString disclaimer();
QString simulatedNotice();

/// What a figure shows, as a table.
Grid numbersOf(const Figure& figure);

/// For a terminal. Plots are left out.
QString toPlainText(const Blocks& blocks);

} // namespace nico
