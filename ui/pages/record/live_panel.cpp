#include "ui/pages/record/live_panel.h"

#include "ui/reports/patients/session_content.h"

#include <QProgressBar>

namespace nico {
namespace {

Paragraph signalStatus(const RecordingState& state, bool running)
{
    if (!running)
        return {tr("Put the sensor on a finger, on the arm without the cuff, and start. The countdown begins when the "
                   "signal is good."),
                Tone::Note};
    if (!state.trouble.isEmpty())
        return {state.trouble, Tone::Warning};
    if (state.session.id == 0)
        return {tr("Waiting for a good signal. Now: %1.").arg(labelOf(state.latest.signal)), Tone::Note};
    return {tr("%1. %2 of %3 samples so far are valid.")
                .arg(labelOf(state.latest.signal))
                .arg(state.session.validSamples())
                .arg(state.session.samples.size()),
            state.latest.isValid() ? Tone::Good : Tone::Warning};
}

} // namespace

LivePanel::LivePanel()
    : m_countdown(named(heading({}, 34), "countdown")), m_bar(new QProgressBar), m_signal(named(label(), "signal")),
      m_alerts(named(label({}, Tone::Alert), "liveAlerts"))
{
    m_bar->setTextVisible(false);
    m_countdown->setFixedWidth(96);
    auto *numbers = row({}), *traces = row({});
    for (const Vital vital : valuesOf<Vital>()) {
        Gauge& gauge = m_gauges[vital] = {heading({}, 40), new FigureView(Plot{})};
        gauge.number->setObjectName(u"live_"_s + qtNameOf(vital));
        gauge.trace->setMinimumHeight(140);
        numbers->addWidget(card(column({label(titleWithUnit(vital), Tone::Muted), gauge.number}, 0)), 1);
        traces->addWidget(gauge.trace, 1);
    }
    fill(this, column({m_alerts,
                       row({m_countdown, {column({m_signal, m_bar}, 6), 1}}),
                       numbers,
                       m_wave,
                       {traces, 1},
                       label(smokersSpo2Note(), Tone::Muted)}));
}

void LivePanel::display(const RecordingState& state, bool running)
{
    m_countdown->setText(QString::asprintf("%d:%02d", state.secondsLeft / 60, state.secondsLeft % 60));
    if (!running)
        m_wave->clear();
    m_bar->setRange(0, state.session.plannedSeconds);
    m_bar->setValue(state.session.plannedSeconds - state.secondsLeft);
    const Paragraph status = signalStatus(state, running);
    setLabel(m_signal, status.text, status.tone);
    QStringList alerts;
    for (const Alert& alert : state.alerts)
        alerts << alert.describe();
    setLabel(m_alerts,
             alerts.isEmpty() ? QString() : tr("Medical alert: check the patient now. %1.").arg(alerts.join(u". ")),
             Tone::Alert);

    const bool hasNewSamples =
        std::exchange(m_samplesDrawn, sizeOf(state.session.samples)) != sizeOf(state.session.samples);
    for (const Vital vital : valuesOf<Vital>()) {
        const Gauge& gauge = m_gauges[vital];
        const double value = state.latest.values[vital].value_or(missingValue);
        gauge.number->setText(formatNumber(state.latest.isValid() ? value : missingValue, infoOf(vital).decimals));
        gauge.trace->setVisible(vital <= Vital::Pulse || state.session.summaryOf(vital).count > 0);
        if (hasNewSamples && !gauge.trace->isHidden())
            gauge.trace->setFigure(tracePlot(state.session, vital));
    }
}

} // namespace nico
