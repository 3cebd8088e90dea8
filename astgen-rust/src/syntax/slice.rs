//! Cuts a crate down to what one place in it needs. Names stand in for name resolution, so a slice
//! is a guess that the compiler has to accept.

mod outline;

use std::collections::HashSet;

use astgen_core::{Program, Reduction, Target};
use itertools::{Itertools, iproduct};

use super::{lex, name_at, words};
use outline::{Kind, Node};

/// Which functions keep their bodies. The others get one that fits every type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bodies {
    /// The one that holds the target, and those that the target names.
    Target,
    /// Also all that use the name at the target.
    Users,
    /// All, which keeps behaviour.
    All,
}

pub(super) fn slices(program: &Program, target: &Target, clue: &str) -> Vec<Reduction> {
    let nodes = outline::nodes(program);
    let declared = nodes
        .iter()
        .filter(|it| it.kind != Kind::Import)
        .filter_map(|it| it.name.as_deref())
        .collect();
    let mut slicer = Slicer {
        nodes: &nodes,
        declared,
        target,
        name: name_at(program, target),
        clue,
        is_tight: true,
    };
    let slices = iproduct!([Bodies::Target, Bodies::Users, Bodies::All], [true, false]).map(
        |(bodies, is_tight)| {
            slicer.is_tight = is_tight;
            slicer.slice(bodies)
        },
    );
    slices.chain([comments(program)]).filter(|cut| !cut.is_empty()).dedup().collect()
}

struct Slicer<'a> {
    nodes: &'a [Node],
    declared: HashSet<&'a str>,
    target: &'a Target,
    name: Option<&'a str>,
    clue: &'a str,
    /// Whether to drop the traits that nothing names, though a method call may need them.
    is_tight: bool,
}

impl Slicer<'_> {
    fn slice(&self, bodies: Bodies) -> Reduction {
        let live = self.live(bodies);
        let mut cut = Reduction::new();
        for (at, node) in
            self.nodes.iter().enumerate().filter(|(_, it)| it.parent.is_none_or(|it| live[it]))
        {
            let place = |range: &std::ops::Range<usize>| Target::new(&node.file, range.clone());
            match &node.body {
                // The leaves of one import follow each other and share its range.
                _ if node.kind == Kind::Import => {
                    let leaves = (at..self.nodes.len())
                        .take_while(|&it| self.nodes[it].is_at(node))
                        .collect_vec();
                    let is_first = at == 0 || !self.nodes[at - 1].is_at(node);
                    if is_first && leaves.iter().any(|&it| !live[it]) {
                        let mut kept = leaves
                            .into_iter()
                            .filter(|&it| live[it])
                            .map(|it| &self.nodes[it].text);
                        cut.push((place(&node.range), kept.join("\n")));
                    }
                }
                _ if !live[at] => cut.push((place(&node.range), String::new())),
                Some((range, _))
                    if !self.keeps_body(node, bodies) && range.len() > HOLLOW.len() =>
                {
                    cut.push((place(range), HOLLOW.to_owned()));
                }
                _ => {}
            }
        }
        cut
    }

    fn holds_target(&self, node: &Node) -> bool {
        node.file == self.target.file && node.range.contains(&self.target.range.start)
    }

    fn uses_name(&self, node: &Node) -> bool {
        let in_body = node.body.iter().flat_map(|(_, words)| words);
        node.words.iter().chain(in_body).any(|word| Some(word.as_str()) == self.name)
    }

    fn keeps_body(&self, node: &Node, bodies: Bodies) -> bool {
        self.holds_target(node)
            || node.runs_in_build
            || match bodies {
                Bodies::Target => node.name.is_some() && node.name.as_deref() == self.name,
                Bodies::Users => self.uses_name(node),
                Bodies::All => true,
            }
    }

    fn is_root(&self, node: &Node, bodies: Bodies) -> bool {
        self.holds_target(node)
            || node.name.as_deref() == Some("main")
            || match bodies {
                Bodies::Target => false,
                Bodies::Users => self.uses_name(node),
                Bodies::All => words(self.clue).any(|word| node.name.as_deref() == Some(word)),
            }
    }

    /// Which nodes the roots need, through any number of names.
    fn live(&self, bodies: Bodies) -> Vec<bool> {
        let mut live = vec![false; self.nodes.len()];
        let (mut mentioned, mut files) = (HashSet::<&str>::new(), HashSet::<&str>::new());
        let mut modules = HashSet::<&str>::new();
        let mut fresh = self.nodes.iter().positions(|it| self.is_root(it, bodies)).collect_vec();
        while !fresh.is_empty() {
            while let Some(at) = fresh.pop() {
                let node = &self.nodes[at];
                if !std::mem::replace(&mut live[at], true) {
                    let body = node.body.iter().filter(|_| self.keeps_body(node, bodies));
                    mentioned.extend(
                        node.words
                            .iter()
                            .chain(body.flat_map(|(_, words)| words))
                            .map(String::as_str),
                    );
                    // The modules on the way to its file are needed too.
                    modules.extend(words(&node.file));
                    files.insert(&node.file);
                    fresh.extend(node.parent);
                }
            }
            // One letter is a type parameter.
            let is_foreign_type = |it: &str| {
                it.len() > 1 && it.starts_with(char::is_uppercase) && !self.declared.contains(it)
            };
            let is_needed = |node: &Node| {
                let is_named = node.name.as_deref().is_some_and(|name| mentioned.contains(name));
                let in_live_scope =
                    node.parent.map_or(files.contains(node.file.as_str()), |it| live[it]);
                let mut own = node
                    .words
                    .iter()
                    .map(String::as_str)
                    .filter(|it| self.declared.contains(it) || self.is_tight && is_foreign_type(it))
                    .peekable();
                match node.kind {
                    Kind::Item => is_named,
                    Kind::Module => {
                        is_named || node.name.as_deref().is_some_and(|it| modules.contains(it))
                    }
                    Kind::Member => is_named && in_live_scope,
                    Kind::Fixture => in_live_scope,
                    Kind::Impl => own.peek().is_some() && own.all(|word| mentioned.contains(word)),
                    // A glob or a foreign trait is used without being named.
                    Kind::Import => {
                        in_live_scope
                            && (is_named
                                || node
                                    .name
                                    .as_deref()
                                    .is_none_or(|name| !self.is_tight && is_foreign_type(name)))
                    }
                }
            };
            fresh = (0..live.len()).filter(|&at| !live[at] && is_needed(&self.nodes[at])).collect();
        }
        live
    }
}

const HOLLOW: &str = "{ unreachable!() }";

/// Removes every comment, documentation included.
fn comments(program: &Program) -> Reduction {
    let mut cut = Reduction::new();
    for (path, text) in program.files() {
        let Some(tokens) = lex(text) else { continue };
        let is_code = |span: std::ops::Range<usize>| {
            !["//", "/*"].iter().any(|it| text[span.start..].starts_with(it))
        };
        let code = tokens
            .iter()
            .filter(|token| is_code(token.span.byte_range()))
            .map(|token| token.range());
        let mut done = 0;
        for range in code.chain(std::iter::once(text.len()..text.len())) {
            if text.get(done..range.start).is_some_and(|gap| !gap.trim().is_empty()) {
                cut.push((Target::new(path, done..range.start), "\n".to_owned()));
            }
            done = done.max(range.end);
        }
    }
    cut
}
