#include "ui/theme.h"

#include "core/text/text.h"

#include <QApplication>
#include <QPalette>

namespace nico::theme {
namespace {

constexpr const char* styleSheet = R"(
QPushButton { background: $paper; border: 1px solid #b9c4cd; border-radius: 6px; padding: 6px 14px; }
QPushButton:hover { background: $wash; }
QPushButton:focus { border-color: $accent; }
QPushButton:checked { background: #fff3d6; border-color: #7a4b00; }
QPushButton[role="primary"] { background: $accent; border-color: $accent; color: white; font-weight: 600; }
QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus { background: #084c6e; }
QPushButton:disabled, QPushButton[role="primary"]:disabled { background: $wash; border-color: $rule; color: #8b97a2; }
QPushButton[role="link"] { border: none; background: none; color: $accent; padding: 4px 0; }
QPushButton[role="link"]:hover, QPushButton[role="link"]:focus { text-decoration: underline; }
QLineEdit, QPlainTextEdit { border: 1px solid #b9c4cd; border-radius: 5px; padding: 5px 6px; background: $paper; }
QLineEdit:focus, QPlainTextEdit:focus { border-color: $accent; }
QLineEdit:disabled { background: $wash; border-color: $rule; }
QComboBox, QAbstractSpinBox { min-height: 26px; }
QTabWidget::pane { border: none; border-top: 1px solid $rule; }
QTabBar::tab { padding: 8px 14px; color: $mutedInk; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $accent; border-bottom-color: $accent; }
QTabBar::tab:disabled { color: #aab4bd; }
QScrollArea { border: none; }
QScrollBar { background: none; width: 10px; height: 10px; }
QScrollBar::handle { background: #c3ccd4; border-radius: 3px; margin: 2px; min-width: 24px; min-height: 24px; }
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page { background: none; border: none; width: 0; height: 0; }
QPushButton::menu-indicator { subcontrol-position: right center; right: 3px; }
QTableView::item { padding: 0 3px; }
QTableView, QListView { border: 1px solid $rule; border-radius: 6px; selection-background-color: #dcecf5; selection-color: $ink; }
QHeaderView::section { background: $wash; color: $mutedInk; border: none; padding: 6px; font-weight: 600; }
QProgressBar { border: none; background: $rule; border-radius: 4px; max-height: 8px; }
QProgressBar::chunk { background: $accent; border-radius: 4px; }
QFrame[role="card"] { background: $wash; border-radius: 8px; }
#sideBar { background: #12303f; }
#sideBar QLabel { color: #c4d5de; }
#sideBar QPushButton { background: none; border: none; color: #e6eef2; text-align: left; padding: 10px 14px; font-size: 15px; }
#sideBar QPushButton:hover, #sideBar QPushButton:focus { background: #1b4256; }
#sideBar QPushButton:checked { background: $accent; color: white; font-weight: 600; }
)";

} // namespace

QColor inkOf(Tone tone)
{
    return PerValue<Tone, QColor>{{ink, mutedInk, ink, QColor(0x145c3a), QColor(0x6b4200), QColor(0x9c1414)}}[tone];
}

QColor fillOf(Tone tone)
{
    return PerValue<Tone, QColor>{{Qt::transparent, Qt::transparent, QColor(0xe9f2f7), QColor(0xe3f4ea),
                                   QColor(0xfff3d6), QColor(0xfde5e3)}}[tone];
}

QColor seriesColour(int index)
{
    static constexpr std::array<QRgb, seriesColours> colours{0x0072b2, 0xd55e00, 0x009e73, 0xe69f00,
                                                             0xcc79a7, 0x56b4e9, 0x333333, 0xb5a800};
    return {colours[index % colours.size()]};
}

QColor colourOf(Level level)
{
    return seriesColour(PerValue<Level, int>{{2, 0, 3, 1}}[level]);
}

QFont font(int pixels, QFont::Weight weight)
{
    QFont result(u"Inter"_s);
    // The font's alternative glyphs, such as the hyphen between capitals, would be lost from text copied out of a PDF.
    result.setStyleHint(QFont::SansSerif, QFont::PreferNoShaping);
    result.setPixelSize(pixels);
    result.setWeight(weight);
    // Unhinted text has the same widths on the screen and in a PDF.
    result.setHintingPreference(QFont::PreferNoHinting);
    return result;
}

void apply()
{
    QApplication::setStyle(u"Fusion"_s);
    QPalette palette(wash, paper);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role, QColor(0x8b97a2));
    }
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, paper);
    palette.setColor(QPalette::PlaceholderText, QColor(0x76828e));
    QApplication::setPalette(palette);
    QApplication::setFont(font(13));

    QString sheet = toQt(styleSheet);
    for (const auto& [name, colour] : {std::pair("$ink", ink),
                                       {"$mutedInk", mutedInk},
                                       {"$rule", rule},
                                       {"$paper", paper},
                                       {"$wash", wash},
                                       {"$accent", accent}})
        sheet.replace(toQt(name), colour.name());
    for (const Tone tone : valuesOf<Tone>()) {
        const QString box = fillOf(tone).alpha() == 0
                                ? QString()
                                : u"background: %1; border-radius: 6px; padding: 9px 12px;"_s.arg(fillOf(tone).name());
        sheet += u"QLabel[role=\"%1\"] { color: %2; %3 }\n"_s.arg(qtNameOf(tone), inkOf(tone).name(), box);
    }
    qApp->setStyleSheet(sheet);
}

} // namespace nico::theme
