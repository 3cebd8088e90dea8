//! Keeps a cut from reaching a file, the network or a process. Every result is run, and a cut can
//! turn `remove_dir_all(dir.join("old"))` into `remove_dir_all(dir)`.

use astgen_core::{Reduction, Target};
use itertools::Itertools;

use crate::syntax::{
    index::{IndexedTree, deleted, through},
    tree::holds,
};

/// No program changes anything outside itself without one of these.
const OUTSIDE: [&str; 6] = ["Command", "asm", "extern", "fs", "net", "os"];

/// Those of `cuts` after which the program runs nothing, or has no way out of itself.
pub(super) fn safe(index: &IndexedTree<'_>, mut cuts: Vec<Reduction>) -> Vec<Reduction> {
    let ways_out = OUTSIDE.iter().flat_map(|it| index.mentions(it)).collect_vec();
    if ways_out.is_empty() {
        return cuts;
    }
    let touches = |cut: &Reduction, place: &Target| cut.iter().any(|(it, _)| holds(it, place));
    let writes = |cut: &Reduction, word: &str| cut.iter().any(|(_, text)| text.contains(word));
    if index.runs_code() {
        cuts.retain(|cut| {
            ways_out.iter().all(|it| touches(cut, it)) && !OUTSIDE.iter().any(|it| writes(cut, it))
        });
        cuts.extend(running_nothing(index));
    } else {
        cuts.retain(|cut| !writes(cut, "main"));
    }
    cuts
}

/// Makes plain functions of `main` and of the tests.
fn running_nothing(index: &IndexedTree<'_>) -> Option<Reduction> {
    let (node, main) = index.main()?;
    let attribute = |word: &Target| {
        let [.., hash, open] = index.tokens_before(word) else { return None };
        let close = index.tokens_after(word).first().filter(|it| it.text == "]")?;
        let [first, last] = [hash, close].map(|it| Target::new(&word.file, it.range()));
        (hash.text == "#" && open.text == "[").then(|| deleted(through(&first, &last)))
    };
    let is_condition =
        |word: &&Target| matches!(index.tokens_before(word), [.., name, _] if name.text == "cfg");
    let tests = index.mentions("test").iter().filter(|it| !is_condition(it));
    // Any other use of the word may make a test in a way that this does not see.
    let mut cut: Reduction = tests.map(attribute).collect::<Option<_>>()?;
    if !main.block.stmts.is_empty() {
        let name = (0..).map(|it| format!("run{it}")).find(|it| index.mentions(it).is_empty())?;
        cut.extend([(node.place_of(&main.sig.ident), name), (node.end(), "\nfn main() {}".into())]);
    }
    Some(cut).filter(|it| !it.is_empty())
}
