#pragma once

#include <QStringList>

#include <map>

namespace nico {

/// What each column is for in the analysis of a cessation trial. It needs an outcome, or a time and an event, or both.
struct TrialPlan {
    QString arm;
    QString control;
    /// "column", or "column=value" to say which value means abstinent. A missing value is someone who was lost.
    QString outcome;
    QString time;
    /// In the same form, for the value that means the event. The other is censored.
    QString event;
    QStringList adjust;
    /// Where a row is a visit, both are found unless they are named. The visit that counts is by default the last.
    QString person;
    QString visit;
    QString at;
    /// For the main figures; otherwise those are of the complete cases. The other reading is given beside them.
    bool lostAreSmoking = true;
    bool isRandomised = true;
    /// What the user reads in place of an arm's value.
    std::map<QString, QString> armLabels;
};

} // namespace nico
