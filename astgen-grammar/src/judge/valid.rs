//! The strings that a parser has to accept. Most are the shortest with one feature, so that one
//! failure hides no other.

use astgen_core::{Scope, Shuffled};
use itertools::Itertools;

use crate::{
    derivation::Derivation,
    error::Error,
    generate::{Limits, Plan, Samples, grow_valid},
    graph::{Kind, Node},
    recognise::Membership,
    syntax::Syntax,
};

/// A bounded repeat is tried with its most rounds, if those are no more than this.
const MOST_ROUNDS: u32 = 300;

/// A valid string, and the position of the part that it was built for.
pub(super) type Example = (Derivation, usize);

/// One step of a scope. Each scope has the steps of the smaller ones first.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The length of its paths.
    pub(super) k: usize,
    /// Of its paths, and again of its strings. A large grammar gets a sample.
    pub(super) most: usize,
    pub(super) samples: usize,
}

pub(super) fn stages(scope: Scope) -> &'static [Stage] {
    const ALL: [Stage; 3] = [
        Stage { k: 1, most: 10_000, samples: 0 },
        Stage { k: 2, most: 10_000, samples: 500 },
        Stage { k: 3, most: 50_000, samples: 20_000 },
    ];
    match scope {
        Scope::Small => &ALL[..1],
        Scope::Medium => &ALL[..2],
        _ => &ALL,
    }
}

/// At most `most` of `items`, in their order.
pub(super) fn thinned<T>(items: Vec<T>, most: usize, seed: u64) -> Vec<T> {
    let mut is_kept = vec![false; items.len()];
    Shuffled::new(items.len() as u128, seed).take(most).for_each(|it| is_kept[it as usize] = true);
    items.into_iter().zip(is_kept).filter(|it| it.1).map(|it| it.0).collect()
}

/// What `each` makes of the plan for the shortest string of each path of `stage`.
pub(super) fn for_each_path<T>(
    syntax: &Syntax,
    stage: Stage,
    seed: u64,
    mut each: impl FnMut(Plan<'_>, &Node) -> Vec<T>,
) -> Result<Vec<T>, Error> {
    let paths = syntax.paths(stage.k)?;
    let of_path = |path| {
        let plan = Plan { route: &paths.route(path), seed: seed ^ path as u64, ..Plan::default() };
        each(plan, &syntax.recogniser.graph[paths.split(path).1])
    };
    Ok(thinned(paths.reachable(), stage.most, seed).into_iter().flat_map(of_path).collect())
}

/// None if the grammar is too large to weigh its derivations. Its paths still give strings then.
pub(super) fn samples(
    syntax: &Syntax,
    stage: Stage,
    seed: u64,
) -> impl Iterator<Item = Derivation> {
    let all = (stage.samples > 0)
        .then(|| Samples::new(syntax.recogniser.clone(), &Limits::default(), seed));
    all.into_iter().flatten().flatten().take(stage.samples)
}

pub(super) fn strings(syntax: &Syntax, scope: Scope, seed: u64) -> Result<Vec<String>, Error> {
    let recogniser = &*syntax.recogniser;
    let mut separators = recogniser.separators.iter().cycle();
    let mut all = Vec::new();
    for &stage in stages(scope) {
        let found = for_each_path(syntax, stage, seed, |plan, node| {
            let variants = match node.kind {
                Kind::Repeat(repeat) => {
                    let most = repeat.max.filter(|&it| it <= MOST_ROUNDS);
                    [repeat.min, repeat.min + 1].into_iter().chain(most).collect()
                }
                _ => (0..node.spellings.len().max(1) as u32).collect_vec(),
            };
            let plain = variants.into_iter().map(|it| (Plan { variant: Some(it), ..plan }, None));
            let spaced = separators.next().filter(|_| recogniser.defines_gaps());
            // In the shortest string all names are the same, which a parser may refuse for its own reasons.
            let varied = (stage.k > 1).then_some((Plan { chance: 0.15, ..plan }, None));
            let plans = plain.chain(spaced.map(|it| (plan, Some(it.as_str())))).chain(varied);
            let grown =
                plans.filter_map(|(plan, separator)| grow_valid(recogniser, plan, separator, None));
            grown.map(|it| it.0.text).collect()
        })?;
        all.extend(thinned(found.into_iter().unique().collect(), stage.most, seed));
        if stage.k == 1 {
            all.extend(padded(&all, syntax));
        }
        all.extend(samples(syntax, stage, seed).map(|it| it.text));
    }
    Ok(all.into_iter().unique().collect())
}

/// The simplest of `strings` that is not empty, with each separator before it and after it.
fn padded(strings: &[String], syntax: &Syntax) -> Vec<String> {
    let recogniser = &syntax.recogniser;
    let text = strings.iter().find(|it| !it.is_empty()).filter(|_| recogniser.defines_gaps());
    let pairs = text.into_iter().cartesian_product(&recogniser.separators);
    let all = pairs.flat_map(|(text, gap)| [format!("{gap}{text}"), format!("{text}{gap}")]);
    all.filter(|it| syntax.membership(it) == Membership::Inside).collect()
}
