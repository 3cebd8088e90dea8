//! Keeps a cut from reaching a file, the network or a process. Every result is run, and a cut can
//! turn `remove_dir_all(dir.join("old"))` into `remove_dir_all(dir)`.

use astgen_core::{Reduction, Target};
use syn::Item;

use crate::syntax::{
    index::{IndexedTree, deleted, through},
    tree::{Syntax, holds},
};

/// No program without dependencies changes anything outside itself without one of these.
const OUTSIDE: [&str; 6] = ["Command", "asm", "extern", "fs", "net", "os"];

/// Whether a changed version of the program must not be run.
pub(crate) fn could_reach_outside(index: &IndexedTree<'_>) -> bool {
    !ways_out(index).is_empty() && index.runs_code()
}

/// The mentions of [`OUTSIDE`], less those that can only be names of the program's own.
pub(super) fn ways_out<'i>(index: &'i IndexedTree<'_>) -> Vec<&'i Target> {
    let has = |word| !index.mentions(word).is_empty();
    // Tokens that are not parsed, or that a macro may be given, can end up in a path.
    let is_in_path = |mention: &Target| {
        let mut around = index.tree.around(mention).peekable();
        let is_parsed = around.peek().is_some_and(|it| !it.is_macro_call());
        let is_in_string = index.tree.tokens_in(mention).is_empty();
        !(is_parsed || is_in_string)
            || has("macro_rules")
            || around.any(|it| matches!(it.syntax, Syntax::Item(Item::Use(_))))
            || index.with_next(mention, "::").is_some()
    };
    let leads_out = |word: &str, mention: &Target| match word {
        "Command" => has("process"),
        "fs" | "net" | "os" => is_in_path(mention),
        _ => true,
    };
    let mentions =
        OUTSIDE.iter().flat_map(|word| index.mentions(word).iter().map(move |it| (word, it)));
    mentions.filter(|(word, it)| leads_out(word, it)).map(|(_, it)| it).collect()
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
    cuts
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
