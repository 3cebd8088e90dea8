//! Equations over several literals, in SMT-LIB, for a `z3` executable.

use std::{
    fmt::Write as _,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use itertools::Itertools;

use super::Unsolved;
use crate::{
    demand::Equation,
    term::{Assignment, Literal, Node, Term},
    value::{Value, unescape},
};

const SECONDS: u32 = 10;
/// A noncharacter, which is in no goal.
const NOWHERE: &str = "\u{FFFF}";
const MOST_CHANGES: usize = 6;
/// Changing a literal costs this, and changing the text of a format string one more.
const COST: usize = 2;

pub(super) fn solve(
    equations: &[&Equation],
    free: &[(Literal, Value)],
    z3: &Path,
) -> Result<Assignment, Unsolved> {
    let free = free.iter().filter(|(_, value)| sort(value).is_some()).cloned().collect_vec();
    let problem = problem(equations, &free).ok_or(Unsolved::Impossible)?;
    let costs = free.iter().enumerate().filter_map(|(at, (literal, old))| {
        Some(format!(
            "(ite (= x{at} {}) 0 {})",
            constant(old)?,
            COST + usize::from(literal.stretch.is_some())
        ))
    });
    let (cost, questions) = (
        format!("(+ 0 {})", costs.format(" ")),
        (0..free.len()).map(|at| format!("(eval x{at} :completion true)\n")).join(""),
    );

    for budget in COST..=(COST + 1) * free.len().min(MOST_CHANGES) {
        let answer =
            ask(z3, &format!("{problem}(assert (<= {cost} {budget}))\n(check-sat)\n{questions}"))
                .ok_or(Unsolved::NoSolver)?;
        let mut lines = answer.lines();
        match lines.next() {
            Some("unsat") => continue,
            Some("sat") => {}
            _ => break,
        }
        let values = free
            .iter()
            .zip(lines)
            .map(|((literal, old), line)| Some((*literal, old, read(line, old)?)));
        let values = values.collect::<Option<Vec<_>>>().ok_or(Unsolved::Impossible)?;
        return Ok(values
            .into_iter()
            .filter(|(_, old, new)| *old != new)
            .map(|(literal, _, new)| (literal, new))
            .collect());
    }
    Err(Unsolved::Impossible)
}

fn ask(z3: &Path, script: &str) -> Option<String> {
    let mut child = Command::new(z3)
        .args(["-in", &format!("-T:{SECONDS}")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let _ = child.stdin.take()?.write_all(script.as_bytes());
    String::from_utf8(child.wait_with_output().ok()?.stdout).ok()
}

fn problem(equations: &[&Equation], free: &[(Literal, Value)]) -> Option<String> {
    let mut script = String::new();
    for (at, (_, old)) in free.iter().enumerate() {
        let _ = writeln!(script, "(declare-const x{at} {})", sort(old)?);
        // The type is not known, but one that held the old value holds any of its sign and width.
        if let Value::Int(old) = *old {
            let most = [i32::MAX.into(), i64::MAX.into(), i128::MAX]
                .into_iter()
                .find(|&it| old.unsigned_abs() <= it as u128)
                .unwrap_or(i128::MAX);
            let _ = writeln!(
                script,
                "(assert (<= {} x{at} {most}))",
                if old < 0 { format!("(- {most})") } else { "0".to_owned() }
            );
        }
    }
    for Equation { term, goal, tolerance } in equations {
        let (term, goal) = (encode(term, free, &numbers_in(goal))?, constant(goal)?);
        let _ = match tolerance {
            Some(tolerance) => writeln!(
                script,
                "(assert (< (abs (- {term} {goal})) {}))",
                constant(&Value::Float(tolerance / 2.0))?
            ),
            None => writeln!(script, "(assert (= {term} {goal}))"),
        };
    }
    Some(script)
}

fn sort(value: &Value) -> Option<&'static str> {
    match value {
        Value::Int(_) => Some("Int"),
        Value::Float(_) => Some("Real"),
        Value::Text(_) => Some("String"),
        _ => None,
    }
}

fn constant(value: &Value) -> Option<String> {
    let signed =
        |is_negative: bool, size: String| if is_negative { format!("(- {size})") } else { size };
    match value {
        Value::Int(it) => Some(signed(*it < 0, it.unsigned_abs().to_string())),
        Value::Float(it) => Some(signed(
            *it < 0.0,
            if it.fract() == 0.0 { format!("{:.1}", it.abs()) } else { it.abs().to_string() },
        )),
        Value::Text(it) => {
            let escaped = it.chars().map(|c| {
                if c.is_ascii_alphanumeric() {
                    c.to_string()
                } else {
                    c.escape_unicode().to_string()
                }
            });
            Some(format!("\"{}\"", escaped.format("")))
        }
        _ => None,
    }
}

/// Every integer that could have been printed as a part of `goal`.
fn numbers_in(goal: &Value) -> Vec<i128> {
    const MOST_DIGITS: usize = 20;
    let Value::Text(text) = goal else { return Vec::new() };
    let parts = (0..text.len())
        .cartesian_product(1..=MOST_DIGITS)
        .filter_map(|(start, length)| text.get(start..start + length));
    parts.filter_map(|it| it.parse().ok()).unique().collect()
}

/// `numbers` are those that a formatted integer can usefully be.
fn encode(term: &Term, free: &[(Literal, Value)], numbers: &[i128]) -> Option<String> {
    let (value, position) =
        (term.value()?, |literal: &Literal| free.iter().position(|(it, _)| it == literal));
    if term.literals().iter().all(|(it, _)| position(it).is_none()) {
        return constant(&value);
    }
    let is_int = |term: &Term| matches!(term.value(), Some(Value::Int(_)));
    let text = |term: &Term| {
        match term.value()? {
            // Z3 times out on `str.from_int`, and is quick on a table.
            Value::Int(_) => {
                let table = numbers.iter().try_fold(
                    constant(&Value::Text(NOWHERE.to_owned()))?,
                    |others, &it| {
                        Some(format!(
                            "(ite (= n {}) \"{it}\" {others})",
                            constant(&Value::Int(it))?
                        ))
                    },
                );
                Some(format!("(let ((n {})) {})", encode(term, free, numbers)?, table?))
            }
            Value::Text(_) => encode(term, free, numbers),
            // A float is formatted in Rust, so it keeps its value.
            _ => constant(&Value::Text(term.text_with(&Assignment::new())?)),
        }
    };
    Some(match term.node() {
        Node::Literal(literal, _) => format!("x{}", position(literal)?),
        Node::Arithmetic(operator, left, right) => {
            let name = match operator {
                '/' if is_int(term) => "div".to_owned(),
                '%' => "mod".to_owned(),
                '+' | '-' | '*' | '/' => operator.to_string(),
                _ => return None,
            };
            format!("({name} {} {})", encode(left, free, numbers)?, encode(right, free, numbers)?)
        }
        Node::Absolute(it) => format!("(abs {})", encode(it, free, numbers)?),
        Node::Cast(it, to_float) if is_int(it) != *to_float => encode(it, free, numbers)?,
        Node::Cast(it, to_float) => {
            format!(
                "({} {})",
                if *to_float { "to_real" } else { "to_int" },
                encode(it, free, numbers)?
            )
        }
        Node::Formatted(it, format)
            if format.precision.is_none() && (is_int(it) || !format.is_debug) =>
        {
            text(it)?
        }
        Node::Concatenation(parts) => format!(
            "(str.++ \"\" {})",
            parts.iter().map(text).collect::<Option<Vec<_>>>()?.join(" ")
        ),
        _ => constant(&value)?,
    })
}

/// A value of the kind of `old`, as Z3 prints it.
fn read(line: &str, old: &Value) -> Option<Value> {
    let mut numbers = line.split(['(', ')', ' ', '-', '/']).filter(|it| !it.is_empty());
    let sign = if line.contains('-') { -1 } else { 1 };
    match old {
        Value::Int(_) => Some(Value::Int(numbers.next()?.parse::<i128>().ok()? * i128::from(sign))),
        Value::Float(_) => Some(Value::Float(
            numbers.next()?.parse::<f64>().ok()?
                / numbers.next().unwrap_or("1").parse::<f64>().ok()?
                * f64::from(sign),
        )),
        _ => {
            let text = line.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\"");
            Some(Value::Text(unescape(&text.replace('\\', "\\\\").replace("\\\\u{", "\\u{"))))
        }
    }
}
