//! Keeps a cut from reaching a file, the network or a process. Every result is run, and a cut can
//! turn `remove_dir_all(dir.join("old"))` into `remove_dir_all(dir)`.

use astgen_core::{Reduction, Target};

use crate::syntax::{
    index::{IndexedTree, deleted, through},
    tree::holds,
};

/// No program without dependencies changes anything outside itself without one of these.
const OUTSIDE: [&str; 6] = ["Command", "asm", "extern", "fs", "net", "os"];

/// Whether a changed version of the program must not be run.
pub(crate) fn could_reach_outside(index: &IndexedTree<'_>) -> bool {
    !ways_out(index).is_empty() && index.runs_code()
}

pub(super) fn ways_out<'i>(index: &'i IndexedTree<'_>) -> Vec<&'i Target> {
    OUTSIDE.iter().flat_map(|it| index.mentions(it)).collect()
}

/// Those of `cuts` after which the program runs nothing, or has no way out of itself.
pub(super) fn safe(index: &IndexedTree<'_>, mut cuts: Vec<Reduction>) -> Vec<Reduction> {
    let ways_out = ways_out(index);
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
    cuts.extend(under_other_names(index));
    cuts
}

/// The result builds only if all of the words were the program's own, as a field called `net` is.
fn under_other_names(index: &IndexedTree<'_>) -> Option<Reduction> {
    let renamed = OUTSIDE.iter().map(|word| {
        let name = index.unused_name(word)?;
        Some(index.mentions(word).iter().map(|it| (it.clone(), name.clone())).collect())
    });
    Some(renamed.collect::<Option<Vec<Reduction>>>()?.concat())
}

/// Makes plain functions of `main` and of the tests.
fn running_nothing(index: &IndexedTree<'_>) -> Option<Reduction> {
    let (node, main) = index.main().filter(|_| index.mentions("main").len() == 1)?;
    let attribute = |word: &Target| {
        let (hash, close) = match (index.tokens_before(word), index.tokens_after(word)) {
            ([.., hash, _, name, _], [_, close, ..]) if name.text == "cfg" => (hash, close),
            ([.., hash, _], [close, ..]) => (hash, close),
            _ => return None,
        };
        let [first, last] = [hash, close].map(|it| Target::new(&word.file, it.range()));
        (hash.text == "#" && close.text == "]").then(|| deleted(through(&first, &last)))
    };
    // Any other use of the word may make a test in a way that this does not see.
    let mut cut: Reduction = index.mentions("test").iter().map(attribute).collect::<Option<_>>()?;
    if !main.block.stmts.is_empty() {
        let name = index.unused_name("run")?;
        cut.extend([(node.place_of(&main.sig.ident), name), (node.end(), "\nfn main() {}".into())]);
    }
    Some(cut).filter(|it| !it.is_empty())
}
