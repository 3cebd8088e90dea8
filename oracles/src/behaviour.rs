//! The program's output, exit status or termination differ.
//!
//! ```text
//! Range { end: 90, start: 10 }    ->  Range(90, 10)
//! ```

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Run, Verdict};
use itertools::Itertools;

/// How much of an output a report shows.
const SHOWN_LINES: usize = 40;
const SHOWN_WIDTH: usize = 200;

pub(crate) struct Behaviour;

impl Oracle for Behaviour {
    fn name(&self) -> &str {
        "behaviour"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let before = batch.execute(|trial| trial.after().and(Some(&trial.case.program)))?;
        let pairs = before.into_iter().zip(batch.execute(|trial| trial.after())?);
        Ok(pairs.map(|(before, after)| compare(&before?.ok()?, &after?.ok()?)).collect())
    }
}

fn compare(before: &Run, after: &Run) -> Option<Failure> {
    let (detail, symptom) = if before.ending != after.ending {
        (
            format!("the input {} and the result {}", before.ending, after.ending),
            "it ends differently",
        )
    } else {
        let mut lines =
            before.output.split_inclusive('\n').zip_longest(after.output.split_inclusive('\n'));
        let (at, pair) =
            lines.find_position(|pair| pair.clone().both().is_none_or(|(a, b)| a != b))?;
        let quote = |line: &str| format!("`{}`", clip(line.trim_end_matches('\n')));
        let (was, is) = pair.map_any(quote, quote).or("nothing".to_owned(), "nothing".to_owned());
        (format!("line {} of the output was {was} and is {is}", at + 1), symptom(before, after))
    };
    let evidence = format!("before: {}\nafter: {}", show(before), show(after));
    Some(
        Failure::new(Verdict::BehaviourChanged, detail)
            .with_symptom(symptom)
            .with_evidence(evidence),
    )
}

fn symptom(before: &Run, after: &Run) -> &'static str {
    let [before, after] = [before, after].map(|run| run.output.lines().sorted().collect_vec());
    match after.len().cmp(&before.len()) {
        std::cmp::Ordering::Greater => "it prints more",
        std::cmp::Ordering::Less => "it prints less",
        _ if before == after => "it prints in another order",
        _ => "it prints other values",
    }
}

fn show(run: &Run) -> String {
    let lines =
        run.output.lines().take(SHOWN_LINES).map(|line| format!("  {}\n", clip(line))).join("");
    let more = if run.output.lines().nth(SHOWN_LINES).is_some() { "  ...\n" } else { "" };
    format!("{}\n{lines}{more}", run.ending)
}

fn clip(line: &str) -> &str {
    &line[..line.floor_char_boundary(SHOWN_WIDTH)]
}
