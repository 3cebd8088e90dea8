//! The output, exit status or termination of the program or of one of its tests differ.
//!
//! ```text
//! Range { end: 90, start: 10 }    ->  Range(90, 10)
//! ```

use std::cmp::Ordering;

use astgen_core::{
    Batch, Difference, DifferenceKind, Engine, Execution, Failure, Fault, Oracle, OutputChange,
    Run, Symptom, Verdict,
};
use itertools::{EitherOrBoth, Itertools};

use crate::wording::unbuilt;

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

pub(crate) fn judge(before: &Run, after: &Execution) -> Option<Failure> {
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
    compare(None, before, after).into_iter().chain(tests).min_by_key(|failure| failure.verdict)
}

type NamedTestRun = (String, Run);

/// Tests go together by name. Those that were renamed or moved go by what they do, and then in order.
fn paired<'t>(
    before: &'t [NamedTestRun],
    after: &'t [NamedTestRun],
) -> Vec<EitherOrBoth<&'t NamedTestRun>> {
    let (mut before, mut after) = (before.iter().collect_vec(), after.iter().collect_vec());
    let mut pairs = Vec::new();
    let likenesses: [fn(&NamedTestRun, &NamedTestRun) -> bool; 2] =
        [|a, b| a.0 == b.0, |a, b| a.1 == b.1];
    for is_like in likenesses {
        before.retain(|old| {
            let new = after.iter().position(|new| is_like(old, new)).map(|at| after.remove(at));
            pairs.extend(new.map(|new| EitherOrBoth::Both(*old, new)));
            new.is_none()
        });
    }
    pairs.into_iter().chain(before.into_iter().zip_longest(after)).collect()
}

fn compare_test(pair: EitherOrBoth<&NamedTestRun>) -> Option<Failure> {
    match pair {
        EitherOrBoth::Both((name, before), (_, after)) => compare(Some(name), before, after),
        EitherOrBoth::Left((name, _)) => {
            let gone = Difference::new(Some(name.clone()), DifferenceKind::TestGone);
            let failure =
                Failure::new(Verdict::BehaviourChanged, format!("the test `{name}` is gone"));
            Some(failure.with_symptom("a test is gone").observing(Symptom::Difference(gone)))
        }
        EitherOrBoth::Right(_) => None,
    }
}

/// Compares two runs of `test`, or else of the program itself.
fn compare(test: Option<&str>, before: &Run, after: &Run) -> Option<Failure> {
    let context = test.map(|name| format!("in the test `{name}`, ")).unwrap_or_default();
    if before.ending.is_cut_short() {
        let detail = format!("{context}the input reaches a limit: it {}", before.ending);
        return Some(Failure::new(Verdict::Inconclusive, detail));
    }
    let (kind, detail) = if before.ending != after.ending {
        let (before, after) = (before.ending, after.ending);
        (
            DifferenceKind::Ending { before, after },
            format!("the input {before} and the result {after}"),
        )
    } else {
        let (at, pair) = lines(before)
            .zip_longest(lines(after))
            .find_position(|pair| pair.clone().both().is_none_or(|(a, b)| a != b))?;
        let (line, [was, is]) = (at + 1, quoted(pair));
        let kind = DifferenceKind::Output { line, change: output_change(before, after) };
        (kind, format!("line {line} of the output was {was} and is {is}"))
    };
    let difference = Difference::new(test.map(str::to_owned), kind);
    let detail = match test {
        Some(name) if difference.is_failing_test() => {
            format!("the test `{name}` passed and now fails")
        }
        _ => context + &detail,
    };
    let mut failure = Failure::new(Verdict::BehaviourChanged, detail)
        .with_symptom(in_general(kind))
        .with_evidence(format!("before: {}\nafter: {}", show(before), show(after)))
        .observing(Symptom::Difference(difference));
    failure.runs = Some(Box::new([before.clone(), after.clone()]));
    Some(failure)
}

fn output_change(before: &Run, after: &Run) -> OutputChange {
    let [before, after] =
        [before, after].map(|run| lines(run).map(without_end).sorted().collect_vec());
    match after.len().cmp(&before.len()) {
        Ordering::Greater => OutputChange::More,
        Ordering::Less => OutputChange::Fewer,
        Ordering::Equal if before == after => OutputChange::Reordered,
        Ordering::Equal => OutputChange::OtherValues,
    }
}

/// Finding ids are made from these words, so they cannot change.
fn in_general(kind: DifferenceKind) -> &'static str {
    match kind {
        DifferenceKind::Output { change: OutputChange::More, .. } => "it prints more",
        DifferenceKind::Output { change: OutputChange::Fewer, .. } => "it prints less",
        DifferenceKind::Output { change: OutputChange::Reordered, .. } => {
            "it prints in another order"
        }
        DifferenceKind::Output { .. } => "it prints other values",
        _ => "it ends differently",
    }
}

/// Each with its line end.
fn lines(run: &Run) -> impl Iterator<Item = &[u8]> {
    run.bytes().split_inclusive(|&byte| byte == b'\n')
}

/// Two lines that differ, worded so that the difference shows.
fn quoted(pair: EitherOrBoth<&[u8]>) -> [String; 2] {
    let quote = |line: &[u8]| match line {
        b"\n" => "an empty line".to_owned(),
        _ => format!("`{}`", shown(line)),
    };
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

#[cfg(test)]
mod tests {
    use astgen_core::Ending;

    use super::*;

    fn run(output: &str, status: i32) -> Run {
        Run::new(output.to_owned(), Ending::Exited(status))
    }

    fn difference(before: &Run, after: Run) -> Option<Difference> {
        judge(before, &Ok(after))?.difference().cloned()
    }

    #[test]
    fn the_first_line_that_differs_is_found_and_the_change_is_named() {
        for (after, line, change) in [
            ("a\nb\nc\n", 3, OutputChange::More),
            ("b\n", 1, OutputChange::Fewer),
            ("b\na\n", 1, OutputChange::Reordered),
            ("a\nc\n", 2, OutputChange::OtherValues),
        ] {
            let found = difference(&run("a\nb\n", 0), run(after, 0)).unwrap();
            assert_eq!(found.kind, DifferenceKind::Output { line, change }, "{after:?}");
        }
        assert_eq!(difference(&run("a\n", 0), run("a\n", 0)), None);
    }

    #[test]
    fn an_empty_line_is_called_so() {
        assert_eq!(quoted(EitherOrBoth::Right(b"\n")), ["nothing", "an empty line"]);
    }

    #[test]
    fn only_a_test_can_be_a_failing_test() {
        let with_test = |status| {
            let mut program = run("", 0);
            program.tests.push(("adds".to_owned(), run("", status)));
            program
        };
        assert!(difference(&with_test(0), with_test(101)).unwrap().is_failing_test());
        assert!(!difference(&with_test(101), with_test(0)).unwrap().is_failing_test());
        assert!(!difference(&run("", 0), run("", 101)).unwrap().is_failing_test());
        assert_eq!(difference(&with_test(0), run("", 0)).unwrap().kind, DifferenceKind::TestGone);
    }
}
