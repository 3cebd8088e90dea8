//! Decides whether a fix is to blame for an error, where the program did not build before it either.
//!
//! ```text
//! show($0a + 3)    ->  show(&a + 3)      the error at the cursor is still there
//! ```
//!
//! rustc reports by phase, so an error that was not there before may only have been hidden.

use astgen_core::{Case, CompileError, Program, Target};
use itertools::izip;

use super::{
    edit::{Edit, touches},
    parse,
    tree::{Syntax, Tree, holds},
};

/// When rustc finds an error. One can hide those of later phases, and others of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Names,
    Types,
    Later,
}

const OF_NAMES: &[&str] = &[
    "E0252", "E0255", "E0403", "E0404", "E0405", "E0407", "E0408", "E0411", "E0412", "E0415",
    "E0416", "E0422", "E0423", "E0424", "E0425", "E0426", "E0428", "E0432", "E0433", "E0434",
    "E0531", "E0532", "E0573", "E0574", "E0583", "E0603", "E0659",
];
/// Those of patterns, unsafety, borrows, privacy and constants.
const OF_LATER: &[&str] = &[
    "E0004", "E0005", "E0015", "E0080", "E0133", "E0373", "E0381", "E0382", "E0384", "E0451",
    "E0499", "E0502", "E0503", "E0505", "E0506", "E0507", "E0508", "E0509", "E0515", "E0521",
    "E0594", "E0596", "E0597", "E0716",
];

fn phase(error: &CompileError) -> Phase {
    let is_lint = error.code.as_ref().is_none_or(|it| !it.starts_with('E'));
    match () {
        _ if error.has_code(OF_NAMES) => Phase::Names,
        _ if error.has_code(OF_LATER) || is_lint => Phase::Later,
        _ => Phase::Types,
    }
}

pub(super) fn error_of_fix(
    case: &Case,
    after: &Program,
    [earlier, now]: [&CompileError; 2],
    mended: &[&str],
) -> Option<CompileError> {
    if parse(after).is_none() {
        return Some(now.clone());
    }
    let (old, new) = (Tree::of(&case.program), Tree::of(after));
    let edit = Edit::between(&old, &new);
    let touched = || [&case.request.target].into_iter().chain(&edit.removed);
    let is_at =
        |error: &CompileError, other: &Target| place(error).is_some_and(|it| touches(&it, other));

    // The engine cannot be held to a statement that is broken in another way too.
    let statements = touched()
        .filter_map(|it| old.around(it).find(|it| matches!(it.syntax, Syntax::Statement(_))));
    let others = earlier.all().filter(|it| !it.has_code(mended));
    if { statements }.any(|node| others.clone().any(|it| is_at(it, &node.place))) {
        return None;
    }

    let is_same = |was: &CompileError, is: &CompileError| {
        was.code == is.code
            && place(was).map_or(was.message == is.message, |it| is_at(is, &moved(&it, &edit)))
    };
    let aimed_at =
        earlier.all().filter(|it| it.has_code(mended) && touched().any(|at| is_at(it, at)));
    // One error may stand inside another, so it is their number there that has to fall.
    let left = aimed_at.map(|was| {
        let is_inside = |it: &&CompileError| {
            it.code == was.code && place(was).zip(place(it)).is_some_and(|(a, b)| holds(&a, &b))
        };
        let remaining = now.all().filter(|is| is_same(was, is));
        remaining.skip(earlier.all().filter(is_inside).count().saturating_sub(1)).last()
    });
    if let Some(error) = left.collect::<Option<Vec<_>>>().and_then(|it| it.first().copied()) {
        return Some(error.clone());
    }

    // An error without a code may be one of syntax or of a macro, which hides all others.
    let hiding =
        earlier.all().map(|it| it.code.as_ref().map_or(Phase::Names, |_| phase(it))).min()?;
    let is_own = |error: &&CompileError| {
        let Some(place) = place(error) else { return false };
        let is_written = edit.written.iter().any(|it| holds(it, &place));
        let is_near = edit.written.iter().any(|it| touches(it, &place));
        let was_never_hidden = phase(error) == Phase::Names && hiding > Phase::Names;
        is_written || is_near && phase(error) <= hiding || was_never_hidden
    };
    now.all().filter(|is| !earlier.all().any(|was| is_same(was, is))).find(is_own).cloned()
}

fn place(error: &CompileError) -> Option<Target> {
    let place = error.place.as_ref()?;
    Some(Target::new(&place.file, place.bytes.clone()?))
}

/// Where the input's `place` is in the result. It grows by what was written in it or at its ends.
fn moved(place: &Target, edit: &Edit<'_>) -> Target {
    let hunks = || izip!(&edit.removed, &edit.written).filter(|(it, _)| it.file == place.file);
    // Tokens are counted from the last change, since the space between them may have changed too.
    let position = |offset: usize| {
        let (from, to) = hunks()
            .rfind(|(it, _)| it.range.end <= offset)
            .map_or((0, 0), |(a, b)| (a.range.end, b.range.end));
        let passed = edit.before.tokens_in(&Target::new(&place.file, from..offset)).len();
        let rest = edit.after.tokens_in(&Target::new(&place.file, to..usize::MAX));
        (
            rest.get(passed).map_or(to, |it| it.range().start),
            rest[..passed.min(rest.len())].last().map_or(to, |it| it.range().end),
        )
    };
    let (mut start, mut end) = (position(place.range.start).0, position(place.range.end).1);
    for (_, written) in hunks().filter(|(it, _)| touches(it, place)) {
        (start, end) = (start.min(written.range.start), end.max(written.range.end));
    }
    Target::new(&place.file, start.min(end)..end)
}

#[cfg(test)]
mod tests {
    use astgen_core::{Place, Request};

    use super::*;

    /// A program whose errors are written as `<E0308|code>`, and those errors.
    fn marked(text: &str) -> (Program, CompileError) {
        let mut parts = text.split('<');
        let (mut plain, mut errors) =
            (format!("fn main() {{ {}", parts.next().unwrap()), Vec::new());
        for part in parts {
            let (code, rest) = part.split_once('|').unwrap();
            let mut place = Place::new("main.rs", 1);
            place.bytes = Some(plain.len()..plain.len() + rest.find('>').unwrap());
            errors.push(
                CompileError::new(Some(code.to_owned()), String::new(), String::new())
                    .at(Some(place)),
            );
            plain += &rest.replacen('>', "", 1);
        }
        let mut first = errors.remove(0);
        first.later = errors;
        (Program::new("main.rs", plain + " }", "2021"), first)
    }

    #[test]
    fn a_fix_answers_for_its_own_errors_and_not_for_those_that_it_uncovers() {
        for (before, after, blamed) in [
            ("f(<E0308|a + 1>);", "f(<E0308|&a + 1>);", Some("E0308")),
            ("f(<E0308|a>);", "f(<E0425|Sum>(a));", Some("E0425")),
            ("f(<E0308|a>); g(b);", "{ f(&a); } g(<E0425|b>);", Some("E0425")),
            ("f(<E0308|a>); g(<E0308|b>);", "f(&a); g(<E0308|b>);", None),
            ("f(<E0308|a>); g(b);", "f(&a); g(<E0382|b>);", None),
            ("f(<E0308|a>);", "f(<E0382|&a>);", None),
            ("f(<E0308|a>, <E0425|b>);", "f(<E0308|&a>, <E0425|b>);", None),
            ("f(<E0308|a>); g(<E0425|b>);", "f(<E0308|&a>); g(<E0425|b>);", Some("E0308")),
        ] {
            let ((program, earlier), (result, now)) = (marked(before), marked(after));
            let case = Case::new(program, Request::new("fix", place(&earlier).unwrap()));
            let own = error_of_fix(&case, &result, [&earlier, &now], &["E0308"]);
            assert_eq!(own.and_then(|it| it.code).as_deref(), blamed, "{after}");
        }
    }
}
