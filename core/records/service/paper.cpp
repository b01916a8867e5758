#include "core/records/service/paper.h"

#include "core/base/sequence.h"
#include "core/base/text/text.h"

#include <QLocale>

namespace nico {

QString labelOf(Paper paper)
{
    return paper == Paper::A4 ? u"A4"_s : tr("US Letter");
}

Paper usualPaper()
{
    const QLocale home = QLocale::system();
    return home.language() != QLocale::C &&
                   contains(std::array{QLocale::UnitedStates, QLocale::Canada, QLocale::Mexico}, home.territory())
               ? Paper::Letter
               : Paper::A4;
}

} // namespace nico
