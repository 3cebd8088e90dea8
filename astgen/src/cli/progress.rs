//! A bar on a terminal, and a plain line now and then elsewhere.

use std::{
    io::{IsTerminal, stderr},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use astgen_hunt::ProgressEvent;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::tell;

const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    deadline: Option<Instant>,
    state: Mutex<State>,
}

struct State {
    judged: u64,
    total: u64,
    began: Instant,
    last_line: Instant,
}

impl Progress {
    pub(super) fn new(budget: Option<Duration>) -> Progress {
        let now = Instant::now();
        let state = Mutex::new(State { judged: 0, total: 0, began: now, last_line: now });
        // Lines of the log would tear the bar apart.
        let bar =
            (stderr().is_terminal() && !tracing::enabled!(tracing::Level::DEBUG)).then(|| {
                let style = ProgressStyle::with_template("{spinner} {bar:24} {wide_msg}")
                    .expect("the template is valid");
                let bar = ProgressBar::new(1000).with_style(style);
                bar.enable_steady_tick(Duration::from_millis(120));
                bar
            });
        Progress { bar, deadline: budget.and_then(|budget| now.checked_add(budget)), state }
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

    fn advance(&self, state: &State) -> String {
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

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
