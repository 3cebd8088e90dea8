//! A bar on a terminal, and a plain line now and then elsewhere.

use std::{
    io::{IsTerminal, stderr},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use astgen_hunt::ProgressEvent;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::tell;

const BETWEEN_LINES: Duration = Duration::from_secs(10);
/// A longer program is not shown before it has been reduced.
const MOST_SHOWN_LINES: usize = 50;

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    deadline: Option<Instant>,
    shows_first_defect: bool,
    state: Mutex<ProgressState>,
}

struct ProgressState {
    judged: u64,
    total: u64,
    began: Instant,
    last_line: Instant,
}

impl Progress {
    /// With a baseline, the first defect is most likely known, and is not shown.
    pub(super) fn new(budget: Option<Duration>, has_baseline: bool) -> Progress {
        let now = Instant::now();
        let state = Mutex::new(ProgressState { judged: 0, total: 0, began: now, last_line: now });
        // Lines of the log would tear the bar apart.
        let bar =
            (stderr().is_terminal() && !tracing::enabled!(tracing::Level::DEBUG)).then(|| {
                let style = ProgressStyle::with_template("{spinner} {bar:24} {wide_msg}")
                    .expect("the template is valid");
                let bar = ProgressBar::new(1000).with_style(style);
                bar.enable_steady_tick(Duration::from_millis(120));
                bar
            });
        let deadline = budget.and_then(|budget| now.checked_add(budget));
        Progress { bar, deadline, shows_first_defect: !has_baseline, state }
    }

    pub(super) fn show(&self, event: ProgressEvent) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let line = match event {
            ProgressEvent::Starting => "starting the engines".to_owned(),
            ProgressEvent::Searching(total) => {
                (state.total, state.began) = (total, Instant::now());
                format!("judging up to {} cases", HumanCount(total))
            }
            ProgressEvent::Judged(cases) => {
                state.judged += cases;
                if self.bar.is_none() && state.last_line.elapsed() < BETWEEN_LINES {
                    return;
                }
                self.advance(&state)
            }
            ProgressEvent::FirstDefect { description, fixture } if self.shows_first_defect => {
                return self.tell(&first_defect(&description, &fixture));
            }
            ProgressEvent::Reducing(defects) if defects > 0 => {
                format!("reducing defects: {defects}")
            }
            ProgressEvent::Confirming(findings) if findings > 0 => {
                format!("confirming findings: {findings}")
            }
            _ => return,
        };
        state.last_line = Instant::now();
        match &self.bar {
            Some(bar) => bar.set_message(line),
            None => tell(line),
        }
    }

    /// Prints `text` so that it stays.
    fn tell(&self, text: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| tell(text)),
            None => tell(text),
        }
    }

    fn advance(&self, state: &ProgressState) -> String {
        let spent = state.began.elapsed();
        let rate = state.judged as f64 / spent.as_secs_f64();
        let by_rate =
            Duration::try_from_secs_f64(state.total.saturating_sub(state.judged) as f64 / rate)
                .unwrap_or(Duration::MAX);
        let left = self.deadline.map_or(by_rate, |deadline| {
            by_rate.min(deadline.saturating_duration_since(Instant::now()))
        });
        if let Some(bar) = &self.bar {
            bar.set_position((1000.0 * spent.div_duration_f64(spent.saturating_add(left))) as u64);
        }
        let (judged, total) = (HumanCount(state.judged), HumanCount(state.total));
        format!("{judged} of {total} cases, {rate:.0} a second, {} left", HumanDuration(left))
    }
}

fn first_defect(description: &str, fixture: &str) -> String {
    let headline = format!("a first defect, yet to be reduced and confirmed: {description}");
    if fixture.lines().count() > MOST_SHOWN_LINES {
        return headline;
    }
    let lines = fixture.lines().map(|it| format!("    {it}").trim_end().to_owned());
    format!("{headline}\n\n{}\n", { lines }.join("\n"))
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
