//! The output, exit status or termination of the program or of one of its tests differ.
//!
//! ```text
//! Range { end: 90, start: 10 }    ->  Range(90, 10)
//! ```

use astgen_core::{Batch, Ending, Engine, Execution, Failure, Fault, Oracle, Run, Verdict};
use itertools::{EitherOrBoth, Itertools};

use crate::symptom::unbuilt;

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
        Ok(pairs.map(|(before, after)| judge(&before?.ok()?, &after?)).collect())
    }
}

fn judge(before: &Run, after: &Execution) -> Option<Failure> {
    let after = match after {
        Ok(run) => run,
        Err(error) if error.is_unfinished => return Some(unbuilt(error)),
        Err(error) => {
            let detail = format!("the result does not build, so it was not run: {error}");
            return Some(Failure::new(Verdict::Inconclusive, detail));
        }
    };
    let tests = paired(&before.tests, &after.tests).into_iter().filter_map(compare_test);
    // A difference in one part counts, whatever became of the others.
    compare(before, after).into_iter().chain(tests).min_by_key(|failure| failure.verdict)
}

type Test = (String, Run);

/// Tests go together by name. Those that were renamed or moved go by what they do, and then in order.
fn paired<'t>(before: &'t [Test], after: &'t [Test]) -> Vec<EitherOrBoth<&'t Test>> {
    let (mut before, mut after) = (before.iter().collect_vec(), after.iter().collect_vec());
    let mut pairs = Vec::new();
    let likenesses: [fn(&Test, &Test) -> bool; 2] = [|a, b| a.0 == b.0, |a, b| a.1 == b.1];
    for is_like in likenesses {
        before.retain(|old| {
            let new = after.iter().position(|new| is_like(old, new)).map(|at| after.remove(at));
            pairs.extend(new.map(|new| EitherOrBoth::Both(*old, new)));
            new.is_none()
        });
    }
    pairs.into_iter().chain(before.into_iter().zip_longest(after)).collect()
}

fn compare_test(pair: EitherOrBoth<&Test>) -> Option<Failure> {
    let ((name, before), after) = match pair {
        EitherOrBoth::Both(before, (_, after)) => (before, after),
        EitherOrBoth::Left((name, _)) => {
            let lost =
                Failure::new(Verdict::BehaviourChanged, format!("the test `{name}` is gone"));
            return Some(lost.with_symptom("a test is gone"));
        }
        EitherOrBoth::Right(_) => return None,
    };
    let mut failure = compare(before, after)?;
    failure.detail = match (before.ending, after.ending) {
        (Ending::Exited(0), Ending::Exited(1..)) => {
            format!("the test `{name}` passed and now fails")
        }
        _ => format!("in the test `{name}`, {}", failure.detail),
    };
    Some(failure)
}

fn compare(before: &Run, after: &Run) -> Option<Failure> {
    if before.ending.is_cut_short() {
        let detail = format!("the input reaches a limit: it {}", before.ending);
        return Some(Failure::new(Verdict::Inconclusive, detail));
    }
    let (detail, symptom) = if before.ending != after.ending {
        (
            format!("the input {} and the result {}", before.ending, after.ending),
            "it ends differently",
        )
    } else {
        let (at, pair) = lines(before)
            .zip_longest(lines(after))
            .find_position(|pair| pair.clone().both().is_none_or(|(a, b)| a != b))?;
        let [was, is] = quoted(pair);
        (format!("line {} of the output was {was} and is {is}", at + 1), symptom(before, after))
    };
    let evidence = format!("before: {}\nafter: {}", show(before), show(after));
    let mut failure = Failure::new(Verdict::BehaviourChanged, detail)
        .with_symptom(symptom)
        .with_evidence(evidence);
    failure.runs = Some(Box::new([before.clone(), after.clone()]));
    Some(failure)
}

/// Each with its line end.
fn lines(run: &Run) -> impl Iterator<Item = &[u8]> {
    run.bytes().split_inclusive(|&byte| byte == b'\n')
}

/// Two lines that differ, worded so that the difference shows.
fn quoted(pair: EitherOrBoth<&[u8]>) -> [String; 2] {
    let quote = |line: &[u8]| format!("`{}`", shown(line));
    let (was, is) = pair.clone().map_any(quote, quote).or("nothing".into(), "nothing".into());
    match pair {
        EitherOrBoth::Both(old, new) if was == is => {
            let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            [old, new].map(|line| {
                let part = line.iter().skip(shared.saturating_sub(SHOWN_WIDTH / 10));
                let part = part.take(SHOWN_WIDTH / 5).copied().collect_vec();
                format!("`...{}`", part.escape_ascii())
            })
        }
        _ => [was, is],
    }
}

fn symptom(before: &Run, after: &Run) -> &'static str {
    let [before, after] =
        [before, after].map(|run| lines(run).map(without_end).sorted().collect_vec());
    match after.len().cmp(&before.len()) {
        std::cmp::Ordering::Greater => "it prints more",
        std::cmp::Ordering::Less => "it prints less",
        _ if before == after => "it prints in another order",
        _ => "it prints other values",
    }
}

fn show(run: &Run) -> String {
    let first = lines(run).take(SHOWN_LINES).map(|line| format!("  {}\n", shown(line))).join("");
    let more = if lines(run).nth(SHOWN_LINES).is_some() { "  ...\n" } else { "" };
    format!("{}\n{first}{more}", run.ending)
}

/// The start of `line`, with an escape for each byte that is not text.
fn shown(line: &[u8]) -> String {
    let chunks = without_end(line).utf8_chunks();
    let mut text =
        chunks.map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii())).join("");
    text.truncate(text.floor_char_boundary(SHOWN_WIDTH));
    text
}

fn without_end(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}
