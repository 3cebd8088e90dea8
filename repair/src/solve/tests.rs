//! Both solvers against Rust's own arithmetic, with the real Z3.

use std::sync::Arc;

use itertools::Itertools;

use super::{Solver, Unsolved, smt, solve};
use crate::{
    number::IntegerType,
    requirement::Equation,
    source::Place,
    term::{Assignment, Literal, Node, Term},
    value::Value,
};

fn literal(number: usize, value: &str) -> Term {
    let place = Place { file: 0, start: number, end: number };
    Node::Literal(Literal { place, segment: None }, Value::parse(value)).into()
}

fn typed(term: impl Into<Term>, ty: &str) -> Term {
    let term = term.into();
    term.learn_type(IntegerType::named(ty));
    term
}

fn operation(left: &Term, operator: char, right: &Term) -> Term {
    Node::Arithmetic(operator, left.clone(), right.clone()).into()
}

/// The values of the literals, in order, with which each term has its goal. `None` if there are none.
fn solved(pairs: &[(&Term, &str)], only_z3: bool) -> Option<String> {
    let equation = |(term, goal): &(&Term, &str)| Equation {
        calls: Default::default(),
        term: (*term).clone(),
        goal: Value::parse(goal),
        tolerance: None,
    };
    let equations = pairs.iter().map(equation).collect_vec();
    let free = pairs.iter().flat_map(|(it, _)| it.literals()).map(|(it, old)| (it, old.clone()));
    let free = free.unique_by(|it| it.0).sorted_by_key(|it| it.0).collect_vec();
    let z3 = astgen_xtask::program("z3").unwrap();
    let (solver, equations) =
        (Solver { z3: &z3, time: super::MAX_SOLVER_TIME, stop: &Arc::default() }, equations.iter());
    let answer = match only_z3 {
        true => smt::solve(&equations.collect_vec(), &free, solver),
        false => solve(&equations.collect_vec(), &free, Some(solver)),
    };
    match answer {
        Ok(new) => Some(free.iter().map(|(it, old)| new.get(it).unwrap_or(old)).join(" ")),
        Err(Unsolved::Impossible) => None,
        Err(_) => panic!("Z3 gave no answer"),
    }
}

/// Each operator, with what Rust makes of it.
macro_rules! operators {
    ($ty:ty) => {{
        let all: [(char, fn($ty, $ty) -> Option<$ty>); 10] = [
            ('+', <$ty>::checked_add),
            ('-', <$ty>::checked_sub),
            ('*', <$ty>::checked_mul),
            ('/', <$ty>::checked_div),
            ('%', <$ty>::checked_rem),
            ('&', |a, b| Some(a & b)),
            ('|', |a, b| Some(a | b)),
            ('^', |a, b| Some(a ^ b)),
            ('<', |a, b| a.checked_shl(i32::from(b).try_into().ok()?)),
            ('>', |a, b| a.checked_shr(i32::from(b).try_into().ok()?)),
        ];
        all
    }};
}

#[test]
fn a_term_has_the_value_that_rust_gives_it() {
    macro_rules! check {
        ($ty:ty) => {
            for (operator, rust) in operators!($ty) {
                let [left, right] = [0, 1].map(|it| literal(it, "1"));
                let term = typed(operation(&left, operator, &right), stringify!($ty));
                let names = term.literals().into_iter().map(|it| it.0).collect_vec();
                for (a, b) in (<$ty>::MIN..=<$ty>::MAX).cartesian_product(<$ty>::MIN..=<$ty>::MAX) {
                    let values = [a, b].map(|it| Value::Int(it.into()));
                    let new: Assignment = names.iter().copied().zip(values).collect();
                    let expected = rust(a, b).map(|it| Value::Int(it.into()));
                    assert_eq!(term.value_with(&new), expected, "{a} {operator} {b}");
                }
            }
        };
    }
    check!(i8);
    check!(u8);
}

#[test]
fn z3_computes_as_rust_does_and_rules_out_a_panic() {
    for (operator, rust) in operators!(i8) {
        for (a, b) in [(-7, 2), (100, -3), (-128, -1), (5, 0), (77, 7)] {
            let [left, right] = [0, 1].map(|it| literal(it, "1"));
            let term = typed(operation(&left, operator, &right), "i8");
            // The third literal takes whatever value the operation has.
            let difference = operation(&term, '-', &typed(literal(2, "1"), "i32"));
            let pairs = [(&left, &*a.to_string()), (&right, &b.to_string()), (&difference, "0")];
            let expected = rust(a, b).map(|it| format!("{a} {b} {it}"));
            assert_eq!(solved(&pairs, true), expected, "{a} {operator} {b}");
        }
    }
}

#[test]
fn casts_wrap_truncate_and_saturate() {
    for (old, from, new, to, expected) in [
        ("1", "i32", "300", "u8", (300i32 as u8).to_string()),
        ("1", "i8", "-2", "u64", (-2i8 as u64).to_string()),
        ("1", "u8", "200", "i8", (200u8 as i8).to_string()),
        ("1.0", "f64", "-2.5", "i32", (-2.5f64 as i32).to_string()),
        ("1.0", "f64", "300.5", "u8", (300.5f64 as u8).to_string()),
    ] {
        let inner = typed(literal(0, old), from);
        let cast = typed(Node::Cast(inner.clone(), false), to);
        let difference = operation(&cast, '-', &typed(literal(1, "0"), "i128"));
        let answer = solved(&[(&inner, new), (&difference, "0")], false);
        assert_eq!(answer, Some(format!("{new} {expected}")), "{new}{from} as {to}");
    }
}

#[test]
fn a_value_stays_within_its_type() {
    let sum = typed(operation(&literal(0, "100"), '+', &literal(1, "50")), "u8");
    assert_eq!(solved(&[(&sum, "10")], false).as_deref(), Some("10 0"));
    assert_eq!(solved(&[(&sum, "300")], false), None);
}

#[test]
fn of_several_solutions_the_nearest_is_taken() {
    let [total, count] = [literal(0, "-9"), literal(1, "3")];
    let each = typed(operation(&total, '/', &count), "i32");
    assert_eq!(solved(&[(&count, "10"), (&each, "-3")], false).as_deref(), Some("-30 10"));

    let [a, b, c] = [0, 1, 2].map(|it| literal(it, "1.5"));
    let sum = operation(&operation(&a, '+', &b), '+', &c);
    assert_eq!(solved(&[(&a, "2.25"), (&sum, "10.0")], false).as_deref(), Some("2.25 1.5 6.25"));
}

#[test]
fn a_text_is_cut_into_its_pieces() {
    let [name, gap, count] = [literal(0, "\"größe\""), literal(1, "\", \""), literal(2, "3")];
    let line = Term::from(Node::Concatenation(vec![name, gap.clone(), count, gap.clone()]));
    let answer = solved(&[(&line, "\"maß; 45; \"")], false);
    assert_eq!(answer.as_deref(), Some("\"maß\" \"; \" 45"));
    let answer = solved(&[(&line, "\"größe→4→\""), (&gap, "\"→\"")], false);
    assert_eq!(answer.as_deref(), Some("\"größe\" \"→\" 4"));
}
