//! Breaks a valid program with one named fault, and puts the cursor where an editor would show it.
//!
//! ```text
//! show(&a)    ->  show($0a)      missing-reference
//! ```
//!
//! A few faults leave the program valid, and only give it a style that a tool offers to mend.

mod expressions;
mod items;

use astgen_core::{Case, Program, Request, Shuffled, Target};

use super::{
    change::{Change, END, START},
    input::Input,
};
use crate::syntax::tree::Node;

/// Puts a fault at a node, if the node can have it.
type Fault = fn(&Input<'_>, &Node) -> Option<Change>;

/// A program with one fault.
#[derive(Clone, Debug)]
pub struct Broken {
    /// The name of the fault.
    pub fault: &'static str,
    /// The code of the valid program that got it.
    pub origin: Target,
    /// The program.
    pub program: Program,
    /// Where to ask for a fix.
    pub target: Target,
}

/// `program` with each fault, at up to `most` of the places where it can stand. `is_wanted` is given
/// the name of a fault and the code that it would change.
pub fn faults(
    program: &Program,
    most: usize,
    is_wanted: impl Fn(&str, &Target) -> bool,
) -> Vec<Broken> {
    let case = Case::new(program.clone(), Request::new("", Target::cursor(program.root(), 0)));
    let input = Input::of(&case);
    let (nodes, mut all) = (&input.tree.nodes, Vec::new());
    for &(fault, make) in expressions::FAULTS.iter().chain(items::FAULTS) {
        // The first places of most programs are in the same helpers.
        let shuffled = Shuffled::new(nodes.len() as u128, 0).map(|at| &nodes[at as usize]);
        let wanted = shuffled.filter(|it| is_wanted(fault, &it.place));
        let changes = wanted.filter_map(|it| Some((it.place.clone(), make(&input, it)?)));
        all.extend(changes.take(most).map(|(origin, change)| {
            let Case { program, request, .. } = change.apply(&case);
            Broken { fault, origin, program, target: request.target }
        }));
    }
    all
}

fn selected(text: &str) -> String {
    format!("{START}{text}{END}")
}

/// Puts `text` in the place of `node`, and selects it.
fn replace(node: &Node, text: &str) -> Option<Change> {
    Some(Change::new(node.place.clone(), selected(text)))
}

impl Change {
    /// Moves the target to `place`, which the change leaves as it is.
    fn selecting(self, input: &Input<'_>, place: &Target) -> Change {
        self.and(place.clone(), selected(input.copy(place)))
    }
}

impl<'p> Input<'p> {
    /// The text of `syntax`, which is a part of `node`.
    fn text_of(&self, node: &Node, syntax: &impl syn::spanned::Spanned) -> &'p str {
        self.copy(&node.place_of(syntax))
    }

    /// `place`, with the comma after it if there is one.
    fn with_comma(&self, place: &Target) -> Target {
        let rest = self.tree.tokens_in(&Target::new(&place.file, place.range.end..usize::MAX));
        let end =
            rest.first().filter(|it| it.text == ",").map_or(place.range.end, |it| it.range().end);
        Target::new(&place.file, place.range.start..end)
    }
}
