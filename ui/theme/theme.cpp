#include "ui/theme/theme.h"

#include "core/base/system/files.h"
#include "core/base/text/text.h"

#include <QApplication>
#include <QPalette>
#include <QRegularExpression>

namespace nico::theme {
namespace {

Appearance appearanceOnScreen = Appearance::Light;

QString styleSheet()
{
    QString sheet = QString::fromUtf8(readFile(u":/theme.qss"_s));
    for (const Tone tone : valuesOf<Tone>()) {
        const QString box = fillOf(tone).alpha() == 0
                                ? QString()
                                : u"background: %1; border-radius: 6px; padding: 9px 12px;"_s.arg(fillOf(tone).name());
        sheet += u"QLabel[role=\"%1\"] { color: %2; %3 }\n"_s.arg(qtNameOf(tone), inkOf(tone).name(), box);
    }
    static const QRegularExpression colour(uR"(#[0-9a-f]{6}\b)"_s);
    for (const auto& match : colour.globalMatch(QString(sheet)))
        sheet.replace(match.capturedStart(), match.capturedLength(), onScreen(QColor(match.captured())).name());
    return sheet;
}

QPalette palette()
{
    QPalette result(onScreen(surface), onScreen(paper));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        result.setColor(role, onScreen(ink));
        result.setColor(QPalette::Disabled, role, onScreen(QColor(0x8b97a2)));
    }
    for (const auto& [role, colour] : {std::pair(QPalette::Base, paper),
                                       {QPalette::AlternateBase, surface},
                                       {QPalette::Highlight, accent},
                                       {QPalette::HighlightedText, paper},
                                       {QPalette::Link, accent},
                                       {QPalette::PlaceholderText, QColor(0x76828e)}})
        result.setColor(role, onScreen(colour));
    return result;
}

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

QColor adapt(Appearance appearance, QColor colour)
{
    static const QHash<QRgb, QRgb> dark{
        {0x1c2733, 0xe3e9ee}, {0x586674, 0xa1aeba}, {0x76828e, 0x8494a1}, {0x8b97a2, 0x687682}, // Text.
        {0xffffff, 0x171d23}, {0xf3f6f8, 0x212a32}, {0xdde3e8, 0x333f49}, {0xb9c4cd, 0x4d5c69}, // Fills and lines.
        {0x0b638f, 0x6cb8e3}, {0x084c6e, 0x97cfee}, {0xdcecf5, 0x224459}, {0xe9f2f7, 0x1d3240}, // The accent.
        {0x145c3a, 0x93dcb5}, {0xe3f4ea, 0x173528}, {0x6b4200, 0xf2cb80}, {0xfff3d6, 0x3b2f13}, // Tones.
        {0x9c1414, 0xffaaa3}, {0xfde5e3, 0x4a1f1d}, {0x0072b2, 0x3d9be0}, {0x333333, 0xd0d0d0}, // And two series.
    };
    if (appearance == Appearance::Light)
        return colour;
    QColor result(dark.value(colour.rgb() & RGB_MASK, colour.rgb()));
    result.setAlpha(colour.alpha());
    return result;
}

QColor onScreen(QColor colour)
{
    return adapt(appearanceOnScreen, colour);
}

Appearance currentAppearance()
{
    return appearanceOnScreen;
}

QFont font(int pixels, QFont::Weight weight)
{
    QFont result({u"Inter"_s, u"NanumBarunGothic"_s});
    // The font's alternative glyphs, such as the hyphen between capitals, would be lost from text copied out of a PDF.
    result.setStyleHint(QFont::SansSerif, QFont::PreferNoShaping);
    result.setPixelSize(pixels);
    result.setWeight(weight);
    // Unhinted text has the same widths on the screen and in a PDF.
    result.setHintingPreference(QFont::PreferNoHinting);
    return result;
}

void apply(Appearance appearance)
{
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(u"Fusion"_s);
        QApplication::setFont(font(13));
    } else if (appearance == appearanceOnScreen) {
        return;
    }
    appearanceOnScreen = appearance;
    QApplication::setPalette(palette());
    qApp->setStyleSheet(styleSheet());
}

} // namespace nico::theme
