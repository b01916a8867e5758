#include "core/records/patients/contact.h"

#include "core/base/text/text.h"

namespace nico {

bool Patient::*consentField(ConsentChange::Kind kind)
{
    return kind == ConsentChange::Kind::Research ? &Patient::researchConsent : &Patient::allowsContact;
}

QString labelOf(Appointment::Status status)
{
    return PerValue<Appointment::Status, QString>{
        {tr("Booked"), tr("Attended"), tr("Missed"), tr("Cancelled")}}[status];
}

QString labelOf(Call::Result result)
{
    return PerValue<Call::Result, QString>{
        {tr("No answer"), tr("Left a message"), tr("Reached"), tr("Wrong number")}}[result];
}

QString labelOf(const ConsentChange& change)
{
    if (change.kind == ConsentChange::Kind::Research)
        return change.given ? tr("Consented to research") : tr("Withdrew consent to research");
    return change.given ? tr("Allowed contact") : tr("Asked not to be contacted");
}

} // namespace nico
