//! The generators beside their peers.

use std::{collections::HashSet, fs, hint::black_box, num::NonZero, sync::Arc, time::Instant};

use anyhow::{Context, Result, ensure};
use astgen::{
    Bounds, BoxGen, Criterion, Gen, Grammar, Smaller, concat, literal, product,
    rayon::{ThreadPoolBuilder, prelude::*},
    recursive, values,
};
use bnf::{CoverageGuided, Expression, GenerationStrategy, Production};
use clap::Args;
use itertools::Itertools;

const GRAMMARS: [(&str, &str); 2] = [
    (
        "field",
        "<field> ::= <modifier> <type> <name> \";\"\n<modifier> ::= \"public\" | \"protected\" | \"private\" | \"\"\n<type> ::= \"int\" | \"boolean\" | \"Shape\"\n<name> ::= \"f\" | \"g\"\n",
    ),
    ("expression", include_str!("expression.bnf")),
];

#[derive(Args)]
pub(crate) struct Sizes {
    /// Of each tree
    #[arg(long, default_value_t = 15)]
    nodes: usize,
    /// How often to time each way of building the trees
    #[arg(long, default_value = "5")]
    rounds: NonZero<usize>,
    /// How many values of a product to go through
    #[arg(long, default_value_t = 100_000_000)]
    values: usize,
}

#[derive(Clone)]
enum BoxedTree {
    Leaf,
    Node(#[expect(dead_code)] Box<BoxedTree>, #[expect(dead_code)] Box<BoxedTree>),
}

#[derive(Clone)]
struct SharedTree(#[expect(dead_code)] Option<Arc<(SharedTree, SharedTree)>>);

pub(crate) fn compare(sizes: &Sizes) -> Result<()> {
    memory(sizes.values)?;
    trees(sizes.nodes, sizes.rounds.get())?;
    indexing()?;
    coverings()
}

fn rule<T: Clone + Send + Sync + 'static>(
    leaf: T,
    node: impl Fn((T, T)) -> T + Copy + Send + Sync + 'static,
) -> impl Fn(&Smaller<T>, usize) -> BoxGen<T> {
    move |trees, nodes| match nodes {
        0 => literal(leaf.clone()).boxed(),
        _ => concat((0..nodes).map(|left| (trees.of(left), trees.of(nodes - 1 - left))))
            .map(node)
            .boxed(),
    }
}

fn exhaustive(choices: &mut exhaustigen::Gen, nodes: usize) -> BoxedTree {
    let Some(below) = nodes.checked_sub(1) else { return BoxedTree::Leaf };
    let left = choices.r#gen(below);
    BoxedTree::Node(
        Box::new(exhaustive(choices, left)),
        Box::new(exhaustive(choices, below - left)),
    )
}

fn trees(nodes: usize, rounds: usize) -> Result<()> {
    let boxed = || {
        recursive(rule(BoxedTree::Leaf, |(left, right)| {
            BoxedTree::Node(Box::new(left), Box::new(right))
        }))
    };
    let shared = recursive(rule(SharedTree(None), |children| SharedTree(Some(Arc::new(children)))))
        .sharing();
    let on_threads = |threads: usize| -> Result<usize> {
        let trees = boxed().sharing().of(nodes);
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?
            .install(|| Ok(trees.par_iter()?.map(black_box).count()))
    };
    let peer = || {
        let mut choices = exhaustigen::Gen::new();
        Ok(std::iter::from_fn(|| {
            (!choices.done()).then(|| black_box(exhaustive(&mut choices, nodes)))
        })
        .count())
    };
    let rows: [(&str, &dyn Fn() -> Result<usize>); 6] = [
        ("`exhaustigen`, `Box`", &peer),
        ("astgen, `Box`, each tree built anew", &|| {
            Ok(boxed().of(nodes).iter()?.map(black_box).count())
        }),
        ("astgen, `Box`, small subtrees cloned", &|| {
            Ok(boxed().sharing().of(nodes).iter()?.map(black_box).count())
        }),
        ("astgen, `Arc`, small subtrees shared", &|| {
            Ok(shared.of(nodes).iter()?.map(black_box).count())
        }),
        ("astgen, `Box`, cloned, rayon on one thread", &|| on_threads(1)),
        ("astgen, `Box`, cloned, rayon on two threads", &|| on_threads(2)),
    ];
    println!(
        "| Binary trees of {nodes} nodes | Trees | Seconds | Times as fast |\n|---|--:|--:|--:|"
    );
    // The rows take turns, since a machine's speed drifts.
    let (mut times, mut counts) = (rows.map(|_| Vec::new()), HashSet::new());
    for _ in 0..rounds {
        for ((name, build), times) in rows.iter().zip(&mut times) {
            let start = Instant::now();
            counts.insert(build()?);
            times.push(start.elapsed());
            ensure!(counts.len() == 1, "{name} built another number of trees");
        }
    }
    let medians = times.map(|mut it| it.select_nth_unstable(rounds / 2).1.as_secs_f64());
    let count = counts.iter().join("");
    for ((name, _), seconds) in rows.iter().zip(medians) {
        println!("| {name} | {count} | {seconds:.2} | {:.2} |", medians[0] / seconds);
    }
    Ok(())
}

fn indexing() -> Result<()> {
    let trees = recursive(rule(BoxedTree::Leaf, |(left, right)| {
        BoxedTree::Node(Box::new(left), Box::new(right))
    }));
    let (start, trees) = (Instant::now(), trees.of(55));
    let count = trees.count()?.indices();
    let counting = start.elapsed();
    let start = Instant::now();
    let built = trees.sample(0)?.take(1000).map(black_box).count();
    println!(
        "\nOf the {:.1e} trees of 55 nodes, counted in {counting:.0?}, a random one takes {:.1?}.\n",
        count as f64,
        start.elapsed() / built as u32
    );
    Ok(())
}

fn memory(wanted: usize) -> Result<()> {
    let resident = || -> Result<String> {
        let status = fs::read_to_string("/proc/self/status")?;
        Ok(status
            .lines()
            .find_map(|it| it.strip_prefix("VmRSS:"))
            .context("no VmRSS")?
            .trim()
            .to_owned())
    };
    let digits = product((0..9).map(|at| values(at.to_string(), 0..10u8)));
    let mut all = digits.iter()?.map(black_box);
    let early = all.by_ref().take(wanted / 100).count();
    let before = resident()?;
    let later = early + all.take(wanted - early).count();
    println!(
        "Resident memory is {before} after {early} values of a product, and {} after {later}.\n",
        resident()?
    );
    Ok(())
}

/// Notes which productions `bnf` has used.
struct RecordingStrategy(CoverageGuided, HashSet<(String, String)>);

impl GenerationStrategy for RecordingStrategy {
    fn choose<'p>(&mut self, production: &'p Production, depth: usize) -> Option<&'p Expression> {
        // Left to itself, it recurses until the stack overflows.
        let chosen = self.0.choose(production, depth).filter(|_| depth < 200)?;
        self.1.insert((production.lhs.to_string(), chosen.to_string()));
        Some(chosen)
    }
}

fn coverings() -> Result<()> {
    println!(
        "| Grammar | Productions | Strings of astgen | Of `bnf`: fewest and median of 21 seeds |\n|---|--:|--:|--:|"
    );
    for (name, text) in GRAMMARS {
        let ours = Grammar::parse(text)?.cover(Criterion::Production, Bounds::default())?;
        let grammar: bnf::Grammar = text.parse()?;
        let needed = |seed: u8| {
            let (mut watched, mut strings) =
                (RecordingStrategy(CoverageGuided::from_seed([seed; 32]), HashSet::new()), 0);
            while watched.1.len() < ours.covered {
                // An attempt that is cut off counts as a string too, in the peer's favour.
                let _ = grammar.generate_seeded_with_strategy(&mut watched);
                strings += 1;
            }
            strings
        };
        let theirs = (0..21).map(needed).sorted().collect_vec();
        println!(
            "| {name} | {} | {} | {}, {} |",
            ours.covered,
            ours.strings.len(),
            theirs[0],
            theirs[10]
        );
        ensure!(
            ours.unreached.is_empty() && ours.strings.len() <= theirs[0],
            "astgen needs more strings"
        );
    }
    Ok(())
}
