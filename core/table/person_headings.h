#pragma once

#include "core/table/vocabulary.h"

namespace nico {

// Translators: the headings of a column that tells people apart.
inline constexpr const char* personWords = QT_TR_NOOP(
    "person, patient, participant, subject, respondent, client, user, id, pid, seqn, mrn, name; record, case, "
    "study, subj, full, no, nr, number, code");

inline const Vocabulary& personHeadings()
{
    static const Vocabulary headings(personWords);
    return headings;
}

} // namespace nico
